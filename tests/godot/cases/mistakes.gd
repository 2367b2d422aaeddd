extends "res://case.gd"
# Each of these must print an error, and leave the game running.


func run():
	var music = started(score("cave.yaml"))
	check(not music.set_parameter("dangre", 1), "an unknown parameter is refused")
	check(not music.set_parameter("danger", NAN), "what is no number is refused")
	check(not music.enter_section("chace"), "an unknown section is refused")
	check(not music.send_signal("treasure", {"where": Vector2.ONE}), "a vector is refused")
	check(not music.set_key("mix.harp.gain", "loud"), "a wrong value is refused")
	check(not music.post_event({"type": "thunder"}), "an unknown event is refused")
	check(music.get_bus_stream("plucked") == null, "a bus must be separate")
	check_equal(music.get_recording(), "")
	check(peak_of(mixed(music, rate)) > 0.01, "the music plays on")

	var damaged = score("sea.yaml", {"pack_path": "user://damaged.crosstown"})
	write(damaged.pack_path, "crosstown-pack\nnot at all")
	for stream in [
		AudioStreamCrosstown.new(),
		damaged,
		score("broken.yaml"),
		score("cave.yaml").from_save("no save".to_utf8_buffer()),
		score("cave.yaml", {"separate_buses": PackedStringArray(["brass"])}),
		score("cave.yaml", {"overrides": PackedStringArray(["script=missing.lua"])}),
	]:
		var player = player_of(stream)
		player.play()
		check(not player.get_stream_playback().send_signal("treasure"), "a score that did not open takes nothing")
		await player.finished

	var failing = player_of(score("cave.yaml"))
	failing.play()
	failing.get_stream_playback().send_signal("dive", {"who": "nobody"})
	await failing.finished
