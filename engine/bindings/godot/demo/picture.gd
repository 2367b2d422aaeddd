extends Node2D
# Draws the game. The lantern flares on each beat and sends out a ring on each bar, each section has its colour, and
# each note is a spark whose height is its pitch.

const SKIES: Dictionary[String, Color] = {
	"explore": Color("12303a"), "danger": Color("2c2145"), "chase": Color("4a1820"), "victory": Color("4a3d14"),
}
const FLAME := Color("ffd27a")
const SPARK_SECONDS := 6.0


class Spark:
	var pitch: int
	var colour: Color
	var age := 0.0


var _sky := SKIES["explore"]
var _section := "explore"
var _chord := ""
var _count := ""
var _since_beat := 1.0
var _since_bar := 9.0
var _sparks: Array[Spark] = []

@onready var _game: LanternGame = get_parent()


func _ready() -> void:
	_game.began.connect(_follow)


func _follow(music: AudioStreamPlaybackCrosstown) -> void:
	music.bar_started.connect(func(_bar: int) -> void: _since_bar = 0)
	music.beat_started.connect(_on_beat)
	music.chord_changed.connect(func(chord: String, _root: int) -> void: _chord = chord)
	music.section_changed.connect(func(section: String) -> void: _section = section)
	music.note_started.connect(_on_note)


func _on_beat(bar: int, beat: int) -> void:
	_since_beat = 0
	_count = "bar %d, beat %d" % [bar, beat]


func _on_note(layer: String, pitch: int, _gain: float, _pan: float) -> void:
	var spark := Spark.new()
	spark.pitch = maxi(pitch, 34)
	spark.colour = Color.from_hsv(layer.hash() % 97 / 97.0, 0.45, 1)
	_sparks.append(spark)


func _process(delta: float) -> void:
	_since_beat += delta
	_since_bar += delta
	var sky: Color = SKIES.get(_section, SKIES["explore"])
	_sky = _sky.lerp(sky, 1 - exp(-5 * delta))
	for spark: Spark in _sparks:
		spark.age += delta
	_sparks = _sparks.filter(func(spark: Spark) -> bool: return spark.age < SPARK_SECONDS)
	queue_redraw()


func _draw() -> void:
	var pulse := exp(-6 * _since_beat)
	draw_rect(Rect2(0, 0, 960, 540), _sky)
	for spark: Spark in _sparks:
		var left := 1 - spark.age / SPARK_SECONDS
		var place := Vector2(930 * left, remap(spark.pitch, 34, 96, 490, 80))
		_draw_disc(place, 3 + 6 * exp(-5 * spark.age), Color(spark.colour, 0.6 * left))
	for ring: int in range(6, 0, -1):
		_draw_disc(_game.hero, ring * (13 + 4 * pulse), Color(FLAME, 0.05))
	draw_circle(_game.hero, 30 + 170 * _since_bar, Color(FLAME, 0.5 * exp(-2 * _since_bar)), false, 2, true)
	_draw_disc(_game.hero, 10 + 3 * pulse, FLAME)
	if not _game.has_won():
		_draw_gem(_game.gem, 12 + 4 * pulse, Color.AQUAMARINE)
	for shadow: Vector2 in _game.shadows:
		_draw_shadow(shadow)
	_draw_captions()


func _draw_shadow(place: Vector2) -> void:
	_draw_disc(place, 24, Color(0, 0, 0, 0.85))
	var gaze := place.direction_to(_game.hero) * 7
	for side: int in [-7, 7]:
		_draw_disc(place + gaze + Vector2(side, -3), 3, Color.WHITE.lerp(Color.RED, _game.danger))


func _draw_captions() -> void:
	_draw_text("%s   %s" % [_section.capitalize(), _chord], Vector2(30, 44), 26)
	_draw_text("%s     danger %.2f" % [_count, _game.danger], Vector2(30, 70), 16)
	for index: int in LanternGame.GEMS_TO_WIN:
		var opacity := 1.0 if index < _game.gems_taken else 0.15
		_draw_gem(Vector2(600 + 22 * index, 36), 11, Color(Color.AQUAMARINE, opacity))
	var help := "Gather the gems with the arrow keys. G saves this play as a golden case."
	_draw_text(_game.notice if _game.notice else help, Vector2(30, 520), 16)


func _draw_disc(place: Vector2, radius: float, colour: Color) -> void:
	draw_circle(place, radius, colour, true, -1, true)


func _draw_gem(place: Vector2, size: float, colour: Color) -> void:
	var across := Vector2(0.7 * size, 0)
	var down := Vector2(0, size)
	draw_colored_polygon([place - down, place + across, place + down, place - across], colour)


func _draw_text(text: String, place: Vector2, size: int) -> void:
	draw_string(ThemeDB.fallback_font, place, text, HORIZONTAL_ALIGNMENT_LEFT, -1, size, Color(1, 1, 1, 0.85))
