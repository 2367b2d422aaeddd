@tool
extends EditorPlugin


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if "drive" in arguments:
		var case = load("res://cases/%s.gd" % arguments[-1]).new()
		add_child(case)
		await case.run()
		end()


func end():
	print("The case has ended.")
	EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)
