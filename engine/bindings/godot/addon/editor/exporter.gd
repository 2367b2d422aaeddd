@tool
extends EditorExportPlugin
# Puts each score's pack into the game, where its clips stream from.

const Sources := preload("sources.gd")


func _get_name() -> String:
	return "Crosstown"


func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	Sources.import_stale_scores()


func _export_file(path: String, type: String, _features: PackedStringArray) -> void:
	if path.begins_with("res://addons/crosstown/editor/"):
		skip()
	var is_imported := type == "AudioStream" and path.get_extension() in Sources.EXTENSIONS
	var score := load(path) as AudioStreamCrosstown if is_imported else null
	if score == null:
		return
	for error: String in score.errors:
		get_export_platform().add_message(EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Crosstown", error)
	if score.errors.is_empty():
		add_file(score.pack_path, FileAccess.get_file_as_bytes(score.pack_path), false)
