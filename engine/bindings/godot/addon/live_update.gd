@tool
extends RefCounted
# Brings edits to one playback of a game that the editor has started: those that `crosstown play --connect` sends,
# and each version that the editor imports.

# A stopped playback may linger, so the newest takes the port from the one that had it.
static var _listeners: Dictionary[int, WeakRef] = {}

var _source_path: String
var _pack_path: String
var _imported_at: int = 0


func _init(engine: CrosstownEngine, source_path: String, pack_path: String, port: int) -> void:
	_source_path = source_path
	_pack_path = pack_path
	var earlier: CrosstownEngine = _listeners[port].get_ref() if port in _listeners else null
	if earlier != null:
		earlier._listen(0)
	_listeners[port] = weakref(engine)
	engine._listen(port)


func take_any_import(engine: CrosstownEngine) -> void:
	var written := FileAccess.get_modified_time(_source_path + ".import")
	# That time has whole seconds, and the editor may write again within one.
	if written == _imported_at or written == int(Time.get_unix_time_from_system()):
		return
	_imported_at = written
	var latest := ResourceLoader.load(_source_path, "", ResourceLoader.CACHE_MODE_IGNORE)
	var pack_path: String = latest.get("pack_path") if latest != null else ""
	if not pack_path.is_empty() and pack_path != _pack_path:
		_pack_path = pack_path
		engine._edit(FileAccess.get_file_as_bytes(pack_path))
