@tool
extends "res://case.gd"
# Runs inside the editor.

const BAND = "res://music/band.yaml"

var files
var cave


func run():
	await open_cave()
	await check_preview()
	await check_edits()
	await check_live_update()


func open_cave():
	files = EditorInterface.get_resource_filesystem()
	await files.sources_changed
	await frames(10)
	cave = load("res://music/cave.yaml")
	EditorInterface.edit_resource(cave)
	await until(func(): return in_inspector("Button", "Play"))


func in_inspector(type, text):
	var controls = EditorInterface.get_inspector().find_children("*", type, true, false)
	return controls.filter(func(control): return text in control.text).pop_back()


func slider_of(parameter):
	return in_inspector("Label", parameter + ", from").get_parent().get_child(1)


func play_preview():
	in_inspector("Button", "Play").pressed.emit()
	await until(func(): return in_inspector("Button", "explore").button_pressed)


func check_preview():
	var depth = slider_of("depth")
	check_equal([depth.min_value, depth.max_value, depth.value], [-5.0, 20.0, 3.0])
	check(in_inspector("Button", "treasure") != null, "the signal is listed")
	await play_preview()
	slider_of("danger").value = 1
	await until(func(): return in_inspector("Button", "chase").button_pressed)
	in_inspector("Button", "rest").pressed.emit()
	await until(func(): return in_inspector("Button", "rest").button_pressed)
	in_inspector("Button", "Stop").pressed.emit()


func save_band(text):
	write(BAND, text)
	files.scan_sources()
	await files.sources_changed
	await frames(10)


func check_edits():
	var band = FileAccess.get_file_as_string(BAND)
	await save_band(band.replace("tempo: 120", "tempo: fast"))
	check(in_inspector("Label", BAND + ":3:") != null, "the inspector shows the mistake in the base")
	check_equal(cave.get_parameters().size(), 2)
	await save_band(band + "parameters: {wind: 0.5}\n")
	check(cave.errors.is_empty() and slider_of("wind").value == 0.5, "the mended score is back")


func check_live_update():
	EditorInterface.play_main_scene()
	await until(func(): return FileAccess.file_exists("res://.godot/playing"))
	await save_band(FileAccess.get_file_as_string(BAND).replace("layers:", "layers:\n  added: {generator: bassline}"))
	await until(func(): return not EditorInterface.is_playing_scene())
	check(FileAccess.file_exists("res://.godot/edited"), "the game heard the edit")
