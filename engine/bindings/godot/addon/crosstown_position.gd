@tool
class_name CrosstownPosition
extends RefCounted
## Where the music is, from [method AudioStreamPlaybackCrosstown.get_position].

## Since the opening. It stands still in a pause.
var seconds: float = 0
## Quarter notes since the opening.
var beats: float = 0
## From 1.
var bar: int = 1
## From 1, so 2.5 is half way through the second beat of the bar.
var beat: float = 1
## In beats a minute.
var tempo: float = 0
## The upper number of the metre.
var numerator: int = 4
## The lower number of the metre.
var denominator: int = 4
## Such as [code]Am7[/code]. It is empty where the harmony is a scale, and not a written chord.
var chord: String = ""
## The key in force.
var key: String = ""
## The scale in force.
var scale: String = ""
## Empty in a score with no sections.
var section: String = ""


func _init(values: Dictionary = {}) -> void:
	for property: String in values:
		set(property, values[property])
