@tool
extends EditorPlugin

const Exporter := preload("exporter.gd")
const Importer := preload("importer.gd")
const Inspector := preload("inspector.gd")
const Sources := preload("sources.gd")

var _importer := Importer.new()
var _exporter := Exporter.new()
var _inspector := Inspector.new()
var _scripts := _scripts_in("res://addons/crosstown") + _scripts_in("res://addons/crosstown/editor")


func _enter_tree() -> void:
	add_import_plugin(_importer)
	add_export_plugin(_exporter)
	add_inspector_plugin(_inspector)
	EditorInterface.get_resource_filesystem().sources_changed.connect(_on_sources_changed)
	GDExtensionManager.extensions_reloaded.connect(_on_extensions_reloaded)


func _exit_tree() -> void:
	remove_import_plugin(_importer)
	remove_export_plugin(_exporter)
	remove_inspector_plugin(_inspector)
	EditorInterface.get_resource_filesystem().sources_changed.disconnect(_on_sources_changed)
	GDExtensionManager.extensions_reloaded.disconnect(_on_extensions_reloaded)


# For the scores that came into an open project together with the add-on.
func _enable_plugin() -> void:
	EditorInterface.get_resource_filesystem().scan_sources()


# Before the game is run.
func _build() -> bool:
	Sources.import_stale_scores()
	return true


# Whenever the editor has looked for changes, as it does on opening and on getting the focus.
func _on_sources_changed(_exist: bool) -> void:
	Sources.import_stale_scores()


# The editor is about to compile again each script that has a path, and it crashes on one whose types have gone.
func _on_extensions_reloaded() -> void:
	for path: String in _scripts:
		if ResourceLoader.has_cached(path) and not FileAccess.file_exists(path):
			ResourceLoader.get_cached_ref(path).resource_path = ""


static func _scripts_in(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	return paths
