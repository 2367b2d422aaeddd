extends "res://case.gd"
# Plays as a game would, and writes both the samples and the recording.


func run(output):
	var music = score("cave.yaml", {"record": true, "seed_override": 5}).instantiate_playback()
	music.call("_set_parameter", "depth", 9.5)
	music.start()
	var samples = mixed(music, rate)
	music.set_parameter("danger", 0.9)
	samples += mixed(music, 2 * rate)
	check("danger" in music.get_recording(), "the recording can be read as it grows")
	music.send_signal("treasure")
	samples += mixed(music, 3 * rate)
	FileAccess.open(output + ".raw", FileAccess.WRITE).store_buffer(samples.slice(0, 5 * rate).to_byte_array())
	write(output + ".jsonl", music.get_recording())
