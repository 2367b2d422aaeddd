@tool
extends EditorPlugin


func _ready():
	if "drive" in OS.get_cmdline_user_args():
		var case = load("res://cases/editor.gd").new()
		add_child(case)
		await case.run()
		print("The case has ended.")
		EditorInterface.get_base_control().get_parent().notification(NOTIFICATION_WM_CLOSE_REQUEST)
