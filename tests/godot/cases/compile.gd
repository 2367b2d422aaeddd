extends "res://case.gd"
# Loads every script, which prints its errors.


func run(folder = "res://"):
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			load(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		run(folder.path_join(inner))
