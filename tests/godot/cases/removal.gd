@tool
extends "res://cases/editor.gd"
# Takes the add-on away from an editor that is playing a score, and puts it back.

const ADDON = "res://addons/crosstown"
const AWAY = "res://.away"

# The editor compiles every script again each time, which ends each await. So the steps go by frames.
var step = 0
var waited = 0


func run():
	await open_cave()
	await play_preview()
	step = 1
	# The last step ends the case.
	await until(func(): return false)


func _process(_delta):
	var is_loaded = GDExtensionManager.is_extension_loaded(ADDON + "/crosstown.gdextension")
	if step == 0 or is_loaded == (step == 2) or files.is_scanning():
		return
	waited += 1
	if waited % 30 != 0:
		return
	match step:
		1: move(ADDON, AWAY)
		2: move(AWAY, ADDON)
		# This waits for the editor's thread that writes its help. Godot crashes if it quits before that is done.
		3: EditorInterface.get_script_editor().goto_help("class_name:Node")
		4: get_parent().end()
	step += 1


func move(from, to):
	check_equal(DirAccess.rename_absolute(from, to), OK)
	files.scan()
