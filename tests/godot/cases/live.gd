extends "res://case.gd"
# Plays until an edit brings a layer that the score lacked. With "off", it shows that nothing listens.


func run(source):
	var player = player_of(load("res://music/cave.yaml"))
	player.play()
	var stopped = player.get_stream_playback()
	player.play()
	var music = player.get_stream_playback()
	check(stopped != music, "a playback that lingers does not keep the port")
	var server = TCPServer.new()
	check_equal(server.listen(player.stream.live_update_port, "127.0.0.1") == OK, source == "off")
	if source == "off":
		return
	write("res://.godot/playing", "")
	while (await music.note_started)[0] != "added":
		pass
	write("res://.godot/edited", "")
