extends SceneTree
## Loads every script, which reports any error in one.


func _initialize() -> void:
	for folder: String in ["res://addons/navsmith", "res://addons/tests"]:
		for file: String in DirAccess.get_files_at(folder):
			if file.ends_with(".gd"):
				load(folder.path_join(file))
	print("compiled")
	quit()
