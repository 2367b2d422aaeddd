extends Node
# Runs the case that the first argument names. scripts/check-godot looks for the last line, and for any error.


func _ready():
	var arguments = Array(OS.get_cmdline_user_args())
	var case = load("res://cases/%s.gd" % arguments.pop_front()).new()
	add_child(case)
	await case.callv("run", arguments)
	print("The case has ended.")
	get_tree().quit()
