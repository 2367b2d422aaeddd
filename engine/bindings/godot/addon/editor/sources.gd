@tool
extends RefCounted
# Godot watches only the file that it imported. This keeps a list of all that each score read, and watches those.

const EXTENSIONS: PackedStringArray = ["yaml", "crosstown"]
const _FOLDER := "res://.godot/imported"


static func remember(score: String, files: PackedStringArray) -> void:
	var list := ConfigFile.new()
	var stamps: Dictionary[String, String] = {}
	for file: String in files:
		stamps[ProjectSettings.localize_path(file)] = _stamp_of(file)
	list.set_value("sources", "stamps", stamps)
	list.save(_list_path(score))


static func import_stale_scores() -> void:
	var system := EditorInterface.get_resource_filesystem()
	var stale := _stale_scores_in(system.get_filesystem())
	if not stale.is_empty():
		system.reimport_files(stale)


static func _stale_scores_in(folder: EditorFileSystemDirectory) -> PackedStringArray:
	var stale := PackedStringArray()
	for index: int in folder.get_subdir_count():
		stale += _stale_scores_in(folder.get_subdir(index))
	for index: int in folder.get_file_count():
		var path := folder.get_file_path(index)
		if path.get_extension() not in EXTENSIONS:
			continue
		# Godot does not import a file that it had seen before the add-on came.
		var is_new := not FileAccess.file_exists(path + ".import")
		if is_new or (folder.get_file_type(index) == &"AudioStream" and _is_stale(path)):
			stale.append(path)
	return stale


static func _is_stale(score: String) -> bool:
	var list := ConfigFile.new()
	if list.load(_list_path(score)) != OK:
		return false
	var stamps: Dictionary[String, String] = list.get_value("sources", "stamps")
	return stamps.keys().any(func(file: String) -> bool: return stamps[file] != _stamp_of(file))


# Godot removes what has this beginning when the score is deleted.
static func _list_path(score: String) -> String:
	return _FOLDER.path_join("%s-%s.sources" % [score.get_file(), score.md5_text()])


# A file's time has whole seconds, which could hide a quick edit. So a small file is known by its bytes.
static func _stamp_of(file: String) -> String:
	if not FileAccess.file_exists(file):
		return ""
	var size := FileAccess.get_size(file)
	return FileAccess.get_md5(file) if size < 1 << 16 else "%d %d" % [size, FileAccess.get_modified_time(file)]
