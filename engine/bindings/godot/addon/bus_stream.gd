@tool
extends AudioStream
# One bus of a playback. It does not keep that alive, and its player finishes when that has gone.

var _playback: WeakRef
var _index: int


func _init(playback: CrosstownEngine = null, index: int = 0) -> void:
	_playback = weakref(playback)
	_index = index


func _instantiate_playback() -> AudioStreamPlayback:
	var playback: CrosstownEngine = _playback.get_ref()
	if playback == null:
		push_error("The music of this bus has stopped. Call get_bus_stream() again each time that it is played.")
		return null
	return playback._bus_playback(_index)
