@tool
extends EditorImportPlugin
# Makes a pack of a score, and an AudioStreamCrosstown that names it. A wrong score is imported too, with its errors:
# Godot would never try a failed import again, and the scenes that use it would not open.

const Sources := preload("sources.gd")
const _OTHER_YAML := "If this file is not a score, choose Keep File for it in the Import dock."


func _get_importer_name() -> String:
	return "crosstown.score"


func _get_visible_name() -> String:
	return "Crosstown Score"


func _get_recognized_extensions() -> PackedStringArray:
	return Sources.EXTENSIONS


func _get_resource_type() -> String:
	return "AudioStream"


func _get_save_extension() -> String:
	return "res"


func _can_import_threaded() -> bool:
	return false


# They are the stream's own properties.
func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	var stream := AudioStreamCrosstown.new()
	for property: Dictionary in stream.get_property_list():
		var name: String = property.name
		if property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE and property.usage & PROPERTY_USAGE_EDITOR:
			options.append({
				"name": name,
				"default_value": stream.get(name),
				"property_hint": property.hint,
				"hint_string": property.hint_string,
			})
	return options


func _get_option_visibility(_path: String, _option: StringName, _options: Dictionary) -> bool:
	return true


func _import(source: String, base: String, options: Dictionary, _kinds: Array[String], _made: Array[String]) -> Error:
	var draft := base + ".draft"
	var result := CrosstownEngine._import(ProjectSettings.globalize_path(source), ProjectSettings.globalize_path(draft))
	var files: PackedStringArray = result.files
	Sources.remember(source, files)
	_tell_of(result, "warnings", source)

	var stream := AudioStreamCrosstown.new()
	for option: String in options:
		stream.set(option, options[option])
	stream.source_path = source
	stream.errors = _tell_of(result, "errors", source)
	if stream.errors.is_empty():
		stream._outline = result.outline
		# A game that is running may be reading the last one, so each has a name of its own.
		stream.pack_path = "%s.%s.crosstown" % [base, FileAccess.get_md5(draft).left(12)]
		if not FileAccess.file_exists(stream.pack_path):
			DirAccess.rename_absolute(draft, stream.pack_path)
	elif FileAccess.file_exists(base + ".res"):
		# So that a scene which is saved meanwhile keeps the values of its parameters.
		stream._outline = ResourceLoader.load(base + ".res", "", ResourceLoader.CACHE_MODE_IGNORE).get("_outline")
	else:
		print(source, ": ", _OTHER_YAML)
	if not EditorInterface.is_playing_scene():
		_remove_packs(base, stream.pack_path)
	return ResourceSaver.save(stream, base + ".res")


func _remove_packs(base: String, but: String) -> void:
	for file: String in DirAccess.get_files_at(base.get_base_dir()):
		var path := base.get_base_dir().path_join(file)
		if path.begins_with(base) and path.get_extension() in ["crosstown", "draft"] and path != but:
			DirAccess.remove_absolute(path)


# Shows each line of the errors or the warnings at its place in the project, and returns them as they were shown.
func _tell_of(result: Dictionary, kind: String, source: String) -> PackedStringArray:
	var text: String = result[kind]
	var here: String = result.here
	var told := PackedStringArray()
	for message: String in text.split("\n", false):
		var place := RegEx.create_from_string(r"^(.+?):(\d+): (.*)").search(message)
		var file := _in_project(place.get_string(1), here) if place != null else source
		var line := place.get_string(2).to_int() if place != null else 1
		var cause := place.get_string(3) if place != null else message
		CrosstownEngine._report(cause, kind == "errors", file, line)
		told.append("%s:%d: %s" % [file, line, cause])
	return told


func _in_project(file: String, here: String) -> String:
	var path := file if file.is_absolute_path() else here.path_join(file)
	return ProjectSettings.localize_path(path) if FileAccess.file_exists(path) else file
