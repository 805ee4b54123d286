extends SceneTree
## What the editor saved and imported, in a game that has no extension.

const Kit := preload("kit.gd")


func _initialize() -> void:
	await process_frame
	await Kit.run_cases(self, func() -> void: root.get_child(0).free())
	quit()


func open(file: String) -> Node3D:
	Kit.check(not NavsmithBake3D.has_extension())
	return Kit.add(root, (load(file) as PackedScene).instantiate() as Node3D, "Level")


func check_hall(file: String) -> Node3D:
	var level: Node3D = open(file)
	Kit.check(await Kit.godot_arrives(level, Vector3(-12, 2, 0), Vector3.ZERO))
	Kit.check(not await Kit.godot_arrives(level, Vector3.ZERO, Vector3(-4, 0, 0)), "the crate")
	Kit.check(not await Kit.godot_arrives(level, Vector3.ZERO, Vector3(8, 0, 0)), "the gate")
	Kit.check(NavsmithDoor3D.set_open(level, "Crate", true) and not NavsmithDoor3D.set_open(level, "Nope", true))
	Kit.check(await Kit.godot_arrives(level, Vector3.ZERO, Vector3(-4, 0, 0)), "with no crate")
	NavsmithDoor3D.set_open(level, "Gate", true)
	Kit.check(await Kit.godot_arrives(level, Vector3.ZERO, Vector3(8, 0, 0)))
	var den: Marker3D = level.find_child("Den")
	Kit.check(den.get_meta(&"navsmith").properties.wave == 2 and den.basis.z.is_equal_approx(Vector3.LEFT))
	return level


func test_saved_scene() -> void:
	var level: Node3D = open("res://level.tscn")
	Kit.check(await Kit.godot_arrives(level, Vector3(-12, 2, 0), Vector3(8, 0, 0)))


func test_navmesh() -> void:
	await check_hall("res://hall.navmesh")


func test_navlevel() -> void:
	var level: Node3D = await check_hall("res://hall $(touch ran) é.navlevel")
	Kit.check(level.find_child("Ledge") is MeshInstance3D and not FileAccess.file_exists("res://ran"))


func test_a_mesh_that_changed_before_the_export() -> void:
	var level: Node3D = open("res://town.navlevel")
	Kit.check(await Kit.godot_arrives(level, Vector3(1, 0, 1), Vector3(20, 0, 20)))
