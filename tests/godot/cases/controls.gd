extends "res://case.gd"
# What a game's scripts do.


func run():
	check_outline()
	await check_signals()
	check_calls()
	await check_save()
	await check_animation()
	await check_finish()


func check_outline():
	var cave = score("cave.yaml")
	check_equal(cave.get_parameters()[1], {"name": "depth", "low": -5.0, "high": 20.0, "start": 3.0})
	check_equal(Array(cave.get_sections()), ["explore", "chase", "rest"])
	check_equal(Array(cave.get_signals()), ["treasure"])
	check_equal(Array(cave.get_buses()), ["plucked"])
	var properties = player_of(cave).get_property_list().filter(func(one): return one.name.begins_with("parameters/"))
	check_equal(properties.map(func(one): return one.hint_string), ["0.0,1.0,0.001", "-5.0,20.0,0.001"])


func listen_to(music):
	var heard = []
	music.bar_started.connect(func(bar): heard.append("bar %d" % bar))
	music.beat_started.connect(func(bar, beat): heard.append("%d.%d" % [bar, beat]))
	music.chord_changed.connect(func(chord, root): heard.append("%s %d" % [chord, root]))
	music.section_changed.connect(func(section): heard.append(section))
	return heard


func play_for(music, count):
	mixed(music, count)
	await frames(2)


func check_signals():
	var music = started(score("cave.yaml"))
	var heard = listen_to(music)
	var bells = []
	music.note_started.connect(func(layer, pitch, _gain, _pan): if layer == "bells": bells.append(pitch))
	music.send_signal("treasure")
	music.enter_section("rest")
	await play_for(music, 2 * rate)
	check_equal(heard, ["explore", "D 62", "bar 1", "1.1", "1.2", "1.3", "1.4"])
	check_equal(bells, [74, 81, 86])
	heard.clear()
	await play_for(music, 1)
	check_equal(heard, ["rest", "Bm 71", "bar 2", "2.1"])
	await play_for(music, 2 * rate)
	check_equal(heard.slice(4), ["2.2", "2.3", "G 67", "bar 3", "3.1", "3.2"])
	var now = music.get_position()
	check_equal([now.bar, int(now.beat), now.numerator, now.tempo], [3, 2, 3, 120.0])
	check_equal([now.chord, now.section], ["G", "rest"])


func check_calls():
	var music = started(score("cave.yaml"))
	music.set_parameter("danger", 0.5)
	music.set_key("music.tempo", 90)
	music.send_signal("dive", {"to": 7, "who": "é", "is_deep": true})
	mixed(music, 3 * rate)
	check_equal([music.get_parameter("danger"), music.get_parameter("depth")], [0.5, 7.0])
	check(is_equal_approx(music.get_position().tempo, 90), "the tempo is set")
	var opening = mixed(started(score("cave.yaml")), rate)
	music.start()
	check(mixed(music, rate) == opening, "it starts again from the opening")
	check(mixed(started(score("cave.yaml", {"seed_override": 9})), rate) != opening, "a seed changes the music")


func check_save():
	var music = started(score("cave.yaml"))
	music.set_parameter("danger", 0.9)
	await play_for(music, 5 * rate)
	var resumed = started(score("cave.yaml").from_save(music.save()))
	var heard = [listen_to(music), listen_to(resumed)]
	await play_for(music, 3 * rate)
	await play_for(resumed, 3 * rate)
	check_equal(heard[1], ["chase", "Bb 70"] + heard[0])
	check(heard[0].size() > 8, "it played on")
	check_equal(resumed.get_parameter("danger"), 0.9)


func check_animation():
	var player = player_of(score("cave.yaml"))
	player.set("parameters/danger", 0.8)
	player.play()
	var music = player.get_stream_playback()
	check_equal(music.get_parameter("danger"), 0.8)
	var heard = listen_to(music)
	await music.bar_started
	check("chase" in heard, "the first bar is in the section that the parameter calls for")

	create_tween().tween_property(player, "parameters/danger", 0.25, 0.1)
	var animation = Animation.new()
	var track = animation.add_track(Animation.TYPE_VALUE)
	animation.track_set_path(track, ".:parameters/depth")
	animation.track_insert_key(track, 0, 3.0)
	animation.track_insert_key(track, 0.1, 12.0)
	var animator = AnimationPlayer.new()
	player.add_child(animator)
	animator.add_animation_library("", AnimationLibrary.new())
	animator.get_animation_library("").add_animation("dive", animation)
	animator.play("dive")
	await until(func(): return music.get_parameter("danger") == 0.25 and music.get_parameter("depth") == 12)
	player.free()


func check_finish():
	var player = player_of(score("cave.yaml"))
	player.play()
	player.get_stream_playback().finish()
	await player.finished
