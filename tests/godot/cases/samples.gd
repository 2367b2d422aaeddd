extends "res://case.gd"
# Plays a score to an event log, and writes the samples.


func run(called, events, count, output):
	var music = started(score(called))
	for line in FileAccess.get_file_as_string(events).split("\n", false).slice(1):
		check(music.post_event(JSON.parse_string(line)), line)
	var samples = mixed(music, int(count))
	FileAccess.open(output, FileAccess.WRITE).store_buffer(samples.to_byte_array())
	check_equal(music.get_status().error, "")
	print("Held %d bytes." % music.get_status().bytes_held)
