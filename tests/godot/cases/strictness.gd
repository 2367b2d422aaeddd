extends "res://case.gd"
# Writes settings that make an error of each warning that Godot gives by default, and of those that are named, for the
# scripts in one folder.


func run(folder, named):
	var rules = {"res://": 0}
	rules[folder] = 1
	var settings = ConfigFile.new()
	settings.set_value("debug", "gdscript/warnings/directory_rules", rules)
	for setting in ProjectSettings.get_property_list():
		var value = ProjectSettings.get_setting(setting.name)
		var is_named = setting.name.get_file() in named.split(" ")
		if setting.name.begins_with("debug/gdscript/warnings/") and value is int and (value == 1 or is_named):
			settings.set_value("debug", setting.name.trim_prefix("debug/"), 2)
	settings.save("res://override.cfg")
