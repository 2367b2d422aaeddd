@tool
extends VBoxContainer
# The top of a score's inspector. It lists what the score answers to, and plays it so that each can be tried.

var _score: AudioStreamCrosstown
var _player := AudioStreamPlayer.new()
var _play := Button.new()
var _place := Label.new()
var _lists := VBoxContainer.new()
var _sections: Array[Button] = []


func _init(score: AudioStreamCrosstown = null) -> void:
	_score = score
	var transport := HBoxContainer.new()
	transport.add_child(_play)
	transport.add_child(_place)
	for child: Node in [_player, transport, _lists, HSeparator.new()]:
		add_child(child)
	_place.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_place.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_play.pressed.connect(func() -> void: _player.playing = not _player.playing)
	# The score's names are not the editor's words.
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED


func _ready() -> void:
	_score.changed.connect(_list_score, CONNECT_DEFERRED)
	_list_score()


func _process(_delta: float) -> void:
	if not is_visible_in_tree():
		_player.stop()
	var now := _music().get_position() if _player.playing else CrosstownPosition.new()
	_play.text = "Stop" if _player.playing else "Play"
	_play.icon = get_theme_icon(_play.text, "EditorIcons")
	_place.text = " Bar %d, beat %d   %s" % [now.bar, now.beat, now.chord] if _player.playing else ""
	for button: Button in _sections:
		button.set_pressed_no_signal(button.text == now.section)


func _list_score() -> void:
	for child: Node in _lists.get_children():
		child.queue_free()
	_player.stream = _without_separate_buses()
	_play.disabled = not _score.errors.is_empty()
	_sections = []
	for error: String in _score.errors:
		_add_label(error).add_theme_color_override("font_color", get_theme_color("error_color", "Editor"))
	if _score.errors.is_empty():
		_add_parameters()
		_sections = _add_buttons("Sections", _score.get_sections(), &"enter_section")
		_add_buttons("Signals", _score.get_signals(), &"send_signal")
	for button: Button in _sections:
		button.toggle_mode = true
		button.add_theme_color_override("font_pressed_color", get_theme_color("accent_color", "Editor"))


func _without_separate_buses() -> AudioStreamCrosstown:
	var whole: AudioStreamCrosstown = _score.duplicate()
	whole.separate_buses = []
	return whole


func _add_parameters() -> void:
	_add_heading("Parameters", _score.get_parameters().size())
	for parameter: Dictionary in _score.get_parameters():
		var property := "parameters/%s" % parameter.name
		var slider := EditorSpinSlider.new()
		slider.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		slider.step = 0.001
		slider.min_value = parameter.low
		slider.max_value = parameter.high
		slider.value = parameter.start
		slider.value_changed.connect(func(value: float) -> void: _player.set(property, value))
		_player.set(property, parameter.start)
		var label := Label.new()
		label.text = "%s, from %s to %s" % [parameter.name, parameter.low, parameter.high]
		var row := HBoxContainer.new()
		row.add_child(label)
		row.add_child(slider)
		_lists.add_child(row)


func _add_buttons(title: String, names: PackedStringArray, method: StringName) -> Array[Button]:
	_add_heading(title, names.size())
	var row := HFlowContainer.new()
	_lists.add_child(row)
	var buttons: Array[Button] = []
	for called: String in names:
		var button := Button.new()
		button.text = called
		button.tooltip_text = "%s(\"%s\")" % [method, called]
		button.pressed.connect(_try.bind(method, called))
		row.add_child(button)
		buttons.append(button)
	return buttons


func _add_heading(title: String, count: int) -> void:
	_add_label(title if count > 0 else title + ": none").theme_type_variation = &"HeaderSmall"


func _add_label(text: String) -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_lists.add_child(label)
	return label


func _try(method: StringName, called: String) -> void:
	if not _player.playing:
		_player.play()
	_music().call(method, called)


func _music() -> AudioStreamPlaybackCrosstown:
	return _player.get_stream_playback()
