@tool
class_name AudioStreamCrosstown
extends AudioStream
## A score that Crosstown composes and plays as the game runs.
##
## Put a score's YAML file into the project, and give it to an [AudioStreamPlayer] as its stream. Each of the
## score's parameters is then a property of the player, such as [code]parameters/danger[/code], which a script, a
## [Tween] or an [AnimationPlayer] can move. [AudioStreamPlaybackCrosstown] has the other methods, and the signals.
## [br][br]
## Set the properties below in the Import dock, or from a script before the player starts.

## The seed of the music, or -1 for the score's own. Use [code]randi()[/code] to hear something new each time.
@export var seed_override: int = -1
## Keys that take the place of the score's own, each written as [code]music.tempo=100[/code].
@export var overrides := PackedStringArray()
## Buses or layers of the score that are left out of this stream, so that each can have a player of its own.
## See [method AudioStreamPlaybackCrosstown.get_bus_stream].
@export var separate_buses := PackedStringArray()
## How far the composer works ahead of the sound, and so how soon the game is answered.
@export_range(0.005, 10, 0.005, "suffix:s") var lookahead: float = 0.1
## Whether the score's own city or event log conducts it, as it does in [code]crosstown render[/code].
@export var simulate: bool = false
## Whether each playback keeps what it is told, for [method AudioStreamPlaybackCrosstown.get_recording].
@export var record: bool = false
## The port on which a game that was started from the editor takes edits from
## [code]crosstown play --connect[/code]. With 0, there is no live update. An exported game never has any.
@export_range(0, 65535) var live_update_port: int = 27677

## The file that was imported.
@export_storage var source_path: String = ""
## The file that holds the score and all that it reads.
@export_storage var pack_path: String = ""
## What is wrong with the score, each with its file and line. A score that has any does not play.
@export_storage var errors := PackedStringArray()
@export_storage var _outline: Dictionary = {}:
	set(outline):
		_outline = outline
		parameter_list_changed.emit()
		emit_changed()

var _saved_state := PackedByteArray()


## The score's own parameters, each with its [code]name[/code], its range from [code]low[/code] to
## [code]high[/code], and its [code]start[/code].
func get_parameters() -> Array[Dictionary]:
	var parameters: Array[Dictionary] = []
	var listed: Array = _outline.get("parameters", [])
	parameters.assign(listed.duplicate(true))
	return parameters


## The names that [method AudioStreamPlaybackCrosstown.enter_section] takes.
func get_sections() -> PackedStringArray:
	return _names_of("sections")


## The names that [method AudioStreamPlaybackCrosstown.send_signal] takes.
func get_signals() -> PackedStringArray:
	return _names_of("signals")


## The names that [signal AudioStreamPlaybackCrosstown.note_started] gives.
func get_layers() -> PackedStringArray:
	return _names_of("layers")


## The names of the score's buses, for [member separate_buses].
func get_buses() -> PackedStringArray:
	return _names_of("buses")


## A copy of this stream that goes on from a [method AudioStreamPlaybackCrosstown.save], with the seed and the
## parameters that it had then.
## [codeblock]
## $Music.stream = preload("res://cave.yaml").from_save(bytes)
## $Music.play()
## [/codeblock]
func from_save(bytes: PackedByteArray) -> AudioStreamCrosstown:
	var copy: AudioStreamCrosstown = duplicate()
	copy._saved_state = bytes
	return copy


func _names_of(kind: String) -> PackedStringArray:
	var names: PackedStringArray = _outline.get(kind, PackedStringArray())
	return names.duplicate()


func _instantiate_playback() -> AudioStreamPlayback:
	return AudioStreamPlaybackCrosstown.new(self)


func _get_stream_name() -> String:
	return source_path.get_file().get_basename()


func _get_parameter_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = []
	for parameter: Dictionary in get_parameters():
		properties.append({
			"name": parameter.name,
			"type": TYPE_FLOAT,
			"hint": PROPERTY_HINT_RANGE,
			"hint_string": "%s,%s,0.001" % [parameter.low, parameter.high],
			"usage": PROPERTY_USAGE_DEFAULT,
			"default_value": parameter.start,
		})
	return properties
