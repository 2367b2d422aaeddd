extends Node
# What the cases share. An exported game has no assert.

var rate = int(AudioServer.get_mix_rate())


func check(is_true, what):
	if not is_true:
		push_error("Failed: " + what)


func check_equal(found, wanted):
	check(found == wanted, "found %s, and wanted %s" % [found, wanted])


func until(condition):
	while not condition.call():
		await get_tree().process_frame


func frames(count):
	for index in count:
		await get_tree().process_frame


func score(called, options = {}):
	var stream = load("res://music/" + called).duplicate()
	for option in options:
		stream.set(option, options[option])
	return stream


func started(stream):
	var music = stream.instantiate_playback()
	music.start()
	return music


# In blocks of the size that Godot asks for.
func mixed(music, count):
	var samples = PackedVector2Array()
	while samples.size() < count:
		samples.append_array(music.mix_audio(1, mini(512, count - samples.size())))
	return samples


func player_of(stream):
	var player = AudioStreamPlayer.new()
	player.stream = stream
	add_child(player)
	return player


func peak_of(samples):
	var peak = 0.0
	for frame in samples:
		peak = maxf(peak, frame.length())
	return peak


func write(path, text):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
