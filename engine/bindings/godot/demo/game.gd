class_name LanternGame
extends Node2D
# Gather the gems, and keep away from the shadows. The play tells the music of danger and treasure, and the shadows
# step on the music's beats. The game plays itself until an arrow key is pressed.

signal began(music: AudioStreamPlaybackCrosstown)

const FIELD := Rect2(40, 90, 880, 390)
const LAIRS: Array[Vector2] = [Vector2(900, 110), Vector2(900, 460)]
const GEMS_TO_WIN := 16
const SPEED := 110.0
const STRIDE := 42.0
const REACH := 24.0

var hero: Vector2
var gem: Vector2
var shadows: Array[Vector2]
var gems_taken: int
var danger := 0.0
var plays_itself := true
var notice := ""

var _music: AudioStreamPlaybackCrosstown
var _steps: Array[Vector2]
var _places := RandomNumberGenerator.new()

@onready var _player: AudioStreamPlayer = $Music


func _ready() -> void:
	(_player.stream as AudioStreamCrosstown).record = true
	_player.finished.connect(_begin)
	_places.seed = 3
	_begin()


func _process(delta: float) -> void:
	hero = (hero + _heading() * SPEED * delta).clamp(FIELD.position, FIELD.end)
	for index: int in shadows.size():
		shadows[index] = shadows[index].lerp(_steps[index], 1 - exp(-10 * delta))
	var distance := hero.distance_to(_nearest_shadow())
	_set_danger(0.0 if has_won() else clampf(remap(distance, 460, 60, 0, 1), 0, 1))
	if has_won():
		return
	if distance < REACH:
		_be_caught()
	elif hero.distance_to(gem) < REACH:
		_take_gem()


func _unhandled_key_input(event: InputEvent) -> void:
	var key := (event as InputEventKey).keycode if event.is_pressed() else KEY_NONE
	if key == KEY_ESCAPE:
		get_tree().quit()
	elif key == KEY_G and _music.save_golden_case("lantern") == OK:
		notice = "Saved golden/lantern. Run `crosstown accept` in the project's folder."


func has_won() -> bool:
	return gems_taken == GEMS_TO_WIN


func _begin() -> void:
	hero = Vector2(120, FIELD.get_center().y)
	shadows = LAIRS.duplicate()
	_steps = LAIRS.duplicate()
	gems_taken = 0
	_place_gem()
	_player.play()
	_music = _player.get_stream_playback()
	_music.beat_started.connect(_on_beat)
	began.emit(_music)


# In steps, so that the recording stays small.
func _set_danger(value: float) -> void:
	if snappedf(value, 0.05) != danger:
		danger = snappedf(value, 0.05)
		_player.set("parameters/danger", danger)


func _take_gem() -> void:
	gems_taken += 1
	_music.send_signal("victory" if has_won() else "treasure")
	_place_gem()


func _be_caught() -> void:
	_music.send_signal("caught")
	gems_taken = maxi(0, gems_taken - 1)
	var lair := FIELD.position if hero.x > FIELD.get_center().x else FIELD.end
	_steps = [Vector2(lair.x, FIELD.position.y), Vector2(lair.x, FIELD.end.y)]
	shadows = _steps.duplicate()


func _on_beat(_bar: int, beat: int) -> void:
	var index := beat % _steps.size()
	_steps[index] = _steps[index].move_toward(LAIRS[index] if has_won() else hero, STRIDE)


func _place_gem() -> void:
	gem = FIELD.position + FIELD.size * Vector2(_places.randf_range(0.05, 0.95), _places.randf_range(0.1, 0.9))


func _heading() -> Vector2:
	var keys := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	plays_itself = plays_itself and keys == Vector2.ZERO
	if not plays_itself or has_won():
		return keys
	var away := hero - _nearest_shadow()
	return (hero.direction_to(gem) + away.normalized() * 60 / maxf(away.length(), 1)).normalized()


func _nearest_shadow() -> Vector2:
	return shadows[0] if hero.distance_to(shadows[0]) < hero.distance_to(shadows[1]) else shadows[1]
