extends "res://case.gd"
# Listens to Godot's own buses, as its audio thread mixes them. The long lookahead keeps a busy machine out of it.

# Godot holds every stream back by this many frames.
const DELAY = 64

var captures = {}


func run():
	var whole = score("cave.yaml", {"lookahead": 10.0})
	var split = score("cave.yaml", {"lookahead": 10.0, "separate_buses": PackedStringArray(["plucked"])})
	var players = {"first": player_of(whole), "quiet": player_of(whole), "rest": player_of(split)}
	players.bus = player_of(null)
	for bus in players:
		add_captured_bus(bus)
		players[bus].bus = bus
	players.quiet.volume_linear = 0.25
	AudioServer.lock()
	for bus in ["first", "quiet", "rest"]:
		players[bus].play()
	for capture in captures.values():
		capture.clear_buffer()
	AudioServer.unlock()

	await until(func(): return players.rest.get_playback_position() > 0.1)
	players.bus.stream = players.rest.get_stream_playback().get_bus_stream("plucked")
	players.bus.play()
	var joined = int(players.rest.get_playback_position() * rate) + 1024
	await until(func(): return captures.bus.get_frames_available() > joined + rate + DELAY)
	check_what_was_heard(mixed(started(whole), joined + rate), joined)
	await check_beats_are_not_early(players.first)
	await check_pause(players)
	check_bus_before_mix(split)

	players.rest.stop()
	await players.bus.finished
	# Godot must quit cleanly while this still plays.
	var music = players.first.get_stream_playback()
	music.bar_started.connect(func(_bar): return music)
	music.set_meta("listener", func(): pass)


func add_captured_bus(bus):
	captures[bus] = AudioEffectCapture.new()
	captures[bus].buffer_length = 10
	AudioServer.add_bus()
	AudioServer.set_bus_name(AudioServer.bus_count - 1, bus)
	AudioServer.add_bus_effect(AudioServer.bus_count - 1, captures[bus])


func heard_on(bus, count):
	return captures[bus].get_buffer(count + DELAY).slice(DELAY)


func check_close(found, wanted, what):
	var errors = range(wanted.size()).map(func(index): return found[index] - wanted[index])
	check(peak_of(wanted) > 0.01 and peak_of(errors) < 1e-5, "%s is %s out" % [what, peak_of(errors)])


func sum_of(one, other):
	return range(one.size()).map(func(index): return one[index] + other[index])


func check_what_was_heard(wanted, joined):
	check_close(heard_on("first", wanted.size()), wanted, "the first player")
	check_close(Array(heard_on("quiet", wanted.size())).map(func(frame): return frame * 4), wanted, "the quiet one")
	var bus = heard_on("bus", wanted.size()).slice(joined)
	check(peak_of(bus) > 0.01, "the bus has sound")
	check_close(sum_of(heard_on("rest", wanted.size()).slice(joined), bus), wanted.slice(joined), "the sum")


# Godot mixes ahead of what is heard. At 120 beats a minute, a beat takes half a second.
func check_beats_are_not_early(player):
	for count in 4:
		var place = await player.get_stream_playback().beat_started
		AudioServer.lock()
		var heard = player.get_playback_position() - maxf(0, AudioServer.get_time_to_next_mix())
		AudioServer.unlock()
		check(heard > 2 * (place[0] - 1) + 0.5 * (place[1] - 1) - 0.001, "beat %s came at %s" % [place, heard])


func play_on(player):
	var from = player.get_playback_position()
	await until(func(): return player.get_playback_position() > from + 0.2)


func check_pause(players):
	players.rest.stream_paused = true
	await play_on(players.first)
	var music = players.rest.get_stream_playback()
	var place = music.get_position().seconds
	captures.bus.clear_buffer()
	await play_on(players.first)
	check_equal(music.get_position().seconds, place)
	check_equal(peak_of(captures.bus.get_buffer(4096)), 0.0)
	players.rest.stream_paused = false
	await play_on(players.rest)
	check(music.get_position().seconds > place, "it goes on after a pause")


# A player with a place in the world starts late, so a bus may start before it, and is then mixed after it.
func check_bus_before_mix(split):
	var music = split.instantiate_playback()
	var bus = started(music.get_bus_stream("plucked"))
	check_equal(peak_of(mixed(bus, 512)), 0.0)
	music.start()
	var sum = []
	for block in 40:
		sum += sum_of(mixed(music, 512), mixed(bus, 512))
	check_close(sum, mixed(started(score("cave.yaml")), sum.size()), "the sum with an early bus")
