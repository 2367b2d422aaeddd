extends "res://case.gd"
# Loads, plays and frees 500 times, and compares what the process holds with what it held after the first 50.


func run():
	# An await holds one more object from the second on.
	await frames(1)
	await cycle(50)
	var before = holdings()
	await cycle(450)
	var after = holdings()
	print(before, after)
	for kind in ["objects", "threads", "files"]:
		check_equal(after[kind], before[kind])
	# Each engine of cave.yaml holds 13 MB of samples. Smaller losses are left to LeakSanitizer.
	check(after.kilobytes < before.kilobytes + 26000, "memory has not grown")


func cycle(count):
	var playbacks = []
	for index in count:
		var path = ["res://music/cave.yaml", "res://music/sea.yaml"][index % 2]
		var player = player_of(ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_IGNORE))
		player.stream.separate_buses = ["strings"]
		player.play()
		var music = player.get_stream_playback()
		music.send_signal("treasure")
		var bus = player_of(music.get_bus_stream("strings"))
		bus.play()
		playbacks += [weakref(music), weakref(bus.get_stream_playback())]
		music = null
		await frames(1)
		player.free()
		bus.free()
		if index % 10 == 9:
			await until(func(): return playbacks.all(func(one): return one.get_ref() == null))
			playbacks.clear()


func holdings():
	var pages = FileAccess.open("/proc/%d/statm" % OS.get_process_id(), FileAccess.READ).get_line().split(" ")[1]
	return {
		"objects": Performance.get_monitor(Performance.OBJECT_COUNT),
		"threads": DirAccess.get_directories_at("/proc/self/task").size(),
		"files": DirAccess.get_files_at("/proc/self/fd").size(),
		"kilobytes": 4 * int(pages),
	}
