@tool
class_name AudioStreamPlaybackCrosstown
extends CrosstownEngine
## One performance of an [AudioStreamCrosstown], with an engine of its own.
##
## A player makes a new one each time that it starts. Its signals come in the first frame after their moment is heard.
## [codeblock]
## $Music.play()
## var music: AudioStreamPlaybackCrosstown = $Music.get_stream_playback()
## music.beat_started.connect(func(bar: int, beat: int) -> void: print(bar, ".", beat))
## music.send_signal("treasure")
## [/codeblock]
## Call it from the main thread. A name that the score lacks is an error in the debugger, and the music plays on.
## Each method that tells the music something returns whether that was taken.

## A bar has begun. The first is 1.
signal bar_started(bar: int)
## A beat has begun. The first of each bar is 1, and a beat is a quarter note in every metre.
signal beat_started(bar: int, beat: int)
## The harmony has moved to a chord such as [code]Am7[/code], or to a scale. [param root] is a MIDI note from 60 to 71.
signal chord_changed(chord: String, root: int)
## A section has begun.
signal section_changed(section: String)
## A note or a clip has begun. [param pitch] is a MIDI note, or -1 if it has none, and [param pan] is from -1 to 1.
signal note_started(layer: String, pitch: int, gain: float, pan: float)

const _BusStream := preload("bus_stream.gd")
const _LiveUpdate := preload("live_update.gd")

var _stream: AudioStreamCrosstown
var _separate_buses := PackedStringArray()
var _starts: Dictionary[String, float] = {}
var _has_tried_to_open := false
var _is_open := false
var _bar := 0
var _beat := 0
var _recording := ""
var _latency := 0.0
var _next_slow_poll_msec := 0
var _live_update: _LiveUpdate


func _init(stream: AudioStreamCrosstown = null) -> void:
	_stream = stream


## Moves a parameter, which glides there as the score says. It is the same as setting the player's property, such as
## [code]parameters/danger[/code], except that the player does not remember it.
func set_parameter(parameter: String, value: float) -> bool:
	return _opens() and _move(parameter, value)


## The value that the score is following, which may be part of the way through a glide.
func get_parameter(parameter: String) -> float:
	return _value(parameter) if _opens() else 0.0


## Sends one of the score's signals. Its script gets any [param fields], which may be numbers, texts or flags.
func send_signal(signal_name: String, fields: Dictionary = {}) -> bool:
	return _opens() and _signal(signal_name, fields)


## Goes to a section on the next bar line, or where the score's transition says.
func enter_section(section: String) -> bool:
	return _opens() and _enter(section)


## Sets any key under music, layers, mix, buses or snapshots, such as [code]mix.strings.gain[/code].
## Text is read as YAML.
func set_key(key: String, value: Variant) -> bool:
	return _opens() and _assign(key, str(value))


## Posts one line of an event log, such as [code]{"type": "signal", "t": 4, "name": "treasure"}[/code].
## With no [code]t[/code], it is heard as soon as it can be.
func post_event(event: Dictionary) -> bool:
	return _opens() and _post(JSON.stringify(event.merged({"t": _now()}), "", false, true))


## Lets the music ring out. The player then emits [signal AudioStreamPlayer.finished].
func finish() -> bool:
	return post_event({"type": "end"})


## Where Godot has mixed to, which is ahead of what is heard by the latency of the sound card.
func get_position() -> CrosstownPosition:
	return CrosstownPosition.new(_position() if _opens() else {})


## How the engine is coping: its [code]voices[/code] and [code]bytes_held[/code]; the counts
## [code]late_blocks[/code], [code]dropped_voices[/code] and [code]clip_gaps[/code], which should stay at 0;
## [code]has_finished[/code]; and any [code]error[/code] that stopped it.
func get_status() -> Dictionary:
	return _status() if _opens() else {}


## A stream of one of the [member AudioStreamCrosstown.separate_buses], for another player. It stays in step with
## this playback, is silent while that is paused, and ends with it.
## [codeblock]
## $Drums.stream = music.get_bus_stream("drums")
## $Drums.play()
## [/codeblock]
func get_bus_stream(bus: String) -> AudioStream:
	if not _opens():
		return null
	if bus not in _separate_buses:
		push_error("\"%s\" is not a separate bus of %s. Add it in the Import dock." % [bus, _stream.source_path])
		return null
	return _BusStream.new(self, _separate_buses.find(bus))


## The state of the music, to keep with the game's own save. See [method AudioStreamCrosstown.from_save].
func save() -> PackedByteArray:
	return _save() if _opens() else PackedByteArray()


## All that the music has been told, as an event log that [code]crosstown render --events[/code] plays again.
## It needs [member AudioStreamCrosstown.record].
func get_recording() -> String:
	if not _opens():
		return ""
	if not _stream.record:
		push_error("%s keeps no recording. Turn on Record in the Import dock." % _stream.source_path)
		return ""
	_recording += _take_log()
	return _recording


## Writes the recording as a case in [code]res://golden[/code], in a game that was started from the editor.
## [code]crosstown accept[/code] in the project's folder then makes it a golden.
func save_golden_case(case_name: String) -> Error:
	var recording := get_recording()
	if recording.is_empty():
		return ERR_UNCONFIGURED
	var folder := "res://golden".path_join(case_name.validate_filename())
	var scenario := "../..".path_join(_stream.source_path.trim_prefix("res://"))
	var files: Dictionary[String, String] = {
		"res://golden/.gdignore": "",
		folder.path_join("game.events.jsonl"): recording,
		folder.path_join("case.yaml"): "scenario: %s\nevents: game.events.jsonl\n" % JSON.stringify(scenario),
	}
	DirAccess.make_dir_recursive_absolute(folder)
	for path: String in files:
		var file := FileAccess.open(path, FileAccess.WRITE)
		if file == null or not file.store_string(files[path]):
			push_error("Cannot write %s." % path)
			return ERR_FILE_CANT_WRITE
	return OK


# Before it starts, a player gives the value of every parameter that any of its streams has had.
func _set_parameter(parameter: StringName, value: Variant) -> void:
	if _has_tried_to_open:
		_move(parameter, value)
	else:
		_starts[parameter] = value


func _get_parameter(parameter: StringName) -> Variant:
	return get_parameter(parameter)


func _start(from_position: float) -> void:
	if from_position != 0:
		push_warning("A Crosstown score cannot seek, so it plays from its opening. Use from_save() instead.")
	if not _opens():
		return
	_begin()
	_recording = ""
	var position := get_position()
	_bar = position.bar - (1 if position.beat == 1 else 0)
	_beat = ceili(position.beat) - 1
	# The editor also plays scores on other threads, to draw their waves.
	var tree := Engine.get_main_loop() as SceneTree
	if Thread.is_main_thread() and tree != null and not tree.process_frame.is_connected(_follow):
		tree.process_frame.connect(_follow)


# The engine is opened as late as it can be, so that it opens with the player's parameters.
func _opens() -> bool:
	if _has_tried_to_open:
		return _is_open
	_has_tried_to_open = true
	var file := _open_pack()
	if file == null:
		return false
	_separate_buses = _stream.separate_buses.duplicate()
	_is_open = _open({
		"file": file,
		"name": _stream._get_stream_name() + ".crosstown",
		"source": _stream.source_path,
		"seed": _stream.seed_override,
		"set": _stream.overrides + _start_overrides(),
		"rate": AudioServer.get_mix_rate(),
		"lookahead": _stream.lookahead,
		"save": _stream._saved_state,
		"simulate": _stream.simulate,
		"buses": _separate_buses,
		"records": _stream.record,
	})
	if _is_open and OS.has_feature("editor_runtime") and _stream.live_update_port != 0:
		_live_update = _LiveUpdate.new(self, _stream.source_path, _stream.pack_path, _stream.live_update_port)
	return _is_open


func _open_pack() -> FileAccess:
	if _stream == null or _stream.source_path.is_empty():
		push_error("This AudioStreamCrosstown has no score. Put a score's file into the project, and load that.")
		return null
	if not _stream.errors.is_empty():
		# The editor has shown them already.
		if not Engine.is_editor_hint():
			push_error("%s cannot play:\n%s" % [_stream.source_path, "\n".join(_stream.errors)])
		return null
	var file := FileAccess.open(_stream.pack_path, FileAccess.READ)
	if file == null:
		push_error("Cannot read %s. Import %s again." % [_stream.pack_path, _stream.source_path])
	return file


func _start_overrides() -> PackedStringArray:
	var overrides := PackedStringArray()
	for parameter: Dictionary in _stream.get_parameters():
		var value: float = clamp(_starts.get(parameter.name, parameter.start), parameter.low, parameter.high)
		if value != parameter.start:
			overrides.append("parameters.%s.start=%s" % [parameter.name, value])
	return overrides


func _follow() -> void:
	# Whatever hears a signal may let go of this playback.
	var _held := self
	if not is_playing():
		return
	_poll(AudioServer.get_mix_rate())
	if Time.get_ticks_msec() >= _next_slow_poll_msec:
		_poll_slowly()
	var delay := maxf(0, AudioServer.get_time_to_next_mix()) + _latency
	for moment: Dictionary in _take_moments(delay, note_started.has_connections()):
		_tell(moment)


func _poll_slowly() -> void:
	_next_slow_poll_msec = Time.get_ticks_msec() + 250
	_latency = AudioServer.get_output_latency()
	if _live_update != null:
		_live_update.take_any_import(self)
	var status := _status()
	if status.has_finished:
		if status.error:
			push_error(status.error)
		stop()


func _tell(moment: Dictionary) -> void:
	match moment.track:
		"bar":
			_bar += 1
			_beat = 0
			bar_started.emit(_bar)
		"beat":
			_beat += 1
			beat_started.emit(_bar, _beat)
		"harmony":
			chord_changed.emit(moment.label, moment.pitch)
		"section":
			section_changed.emit(moment.label)
		_:
			note_started.emit(moment.track, moment.pitch, moment.gain, moment.pan)
