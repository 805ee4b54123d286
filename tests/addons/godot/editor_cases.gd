@tool
extends EditorPlugin
## The add-on in the editor. Each case goes on from the one before.

const Kit := preload("kit.gd")
const Marks := preload("../navsmith/marks.gd")
const Probe := preload("../navsmith/probe.gd")
const SCENE: String = "res://level.tscn"
const EXTENSION: String = "res://addons/navsmith/navsmith.gdextension"

var node: NavsmithBake3D


func _ready() -> void:
	await settle()
	await Kit.run_cases(self, settle)
	get_tree().quit()


func settle() -> void:
	await get_tree().create_timer(0.1).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().create_timer(0.1).timeout


func wait_for_area(area: float) -> void:
	while not node.get_navsmith_mesh() or absf(Kit.get_area(node) - area) > 0.1:
		await node.baked


func write(path: String, bytes: PackedByteArray) -> void:
	var file: FileAccess = FileAccess.open(path, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()


func import_again() -> void:
	EditorInterface.get_resource_filesystem().scan()
	await EditorInterface.get_resource_filesystem().resources_reimported
	await settle()


func has_node_named(file: String, text: String) -> bool:
	var scene: PackedScene = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
	var level: Node = scene.instantiate()
	var has_it: bool = level.find_child(text) != null
	level.free()
	return has_it


func is_unsaved() -> bool:
	var bars: Array[Node] = EditorInterface.get_base_control().find_children("*", "TabBar", true, false)
	return bars.any(func(bar: TabBar) -> bool: return bar.tab_count > 0 and bar.get_tab_title(0) == "level(*)")


func test_follows_edits_and_undo() -> void:
	var level: Node3D = Node3D.new()
	level.name = "Level"
	var scene: PackedScene = PackedScene.new()
	scene.pack(level)
	level.free()
	ResourceSaver.save(scene, SCENE)
	EditorInterface.open_scene_from_path(SCENE)
	await settle()
	node = Kit.add(EditorInterface.get_edited_scene_root(), NavsmithBake3D.new(), "Navigation")
	var ground: MeshInstance3D = Kit.add_floor(node, 20, 4)
	Kit.add_box(node, "Ledge", Vector3(-12, 1, 0), Vector3(4, 2, 4))
	await wait_for_area(19 * 3 + 9)
	var edits: EditorUndoRedoManager = get_undo_redo()
	edits.create_action("Remove the floor", UndoRedo.MERGE_DISABLE, node)
	edits.add_do_method(node, &"remove_child", ground)
	edits.add_undo_method(node, &"add_child", ground)
	edits.add_undo_property(ground, &"owner", node.owner)
	edits.add_undo_reference(ground)
	edits.commit_action()
	await wait_for_area(9)
	var history: UndoRedo = edits.get_history_undo_redo(edits.get_object_history_id(node))
	history.undo()
	await wait_for_area(19 * 3 + 9)
	Kit.check(history.get_history_count() == 1 and history.has_redo(), "a bake touched the history")


func test_probe_follows_a_slider() -> void:
	var probe: Probe
	for button: Node in EditorInterface.get_base_control().find_children("*", "Button", true, false):
		probe = button if button is Probe else probe
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = camera.unproject_position(Vector3(0, 0, 1.3))
	Kit.check(probe.visible and not probe.handle(camera, click))
	probe.button_pressed = true
	Kit.check(probe.get_status().begins_with("Click a spot"))
	Kit.check(probe.handle(camera, click) and probe.finding.walkable, probe.finding)
	node.radius = 1
	await node.baked
	await get_tree().process_frame
	Kit.check(not probe.finding.walkable and "Floor" in probe.finding.text, probe.finding)
	node.radius = 0.5
	probe.button_pressed = false
	Kit.check(probe.get_status().begins_with("Navigation: 40 m²"), probe.get_status())


func test_menus_mark_a_node_with_undo() -> void:
	var ledge: Node = node.get_node("Ledge")
	EditorInterface.inspect_object(ledge)
	await settle()
	var menus: Array[Node] = EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false)
	menus = menus.filter(func(menu: Node) -> bool: return menu is Marks.Menu)
	(menus[1] as Marks.Menu).choose(4)
	Kit.check(ledge.get_meta(&"navsmith_area") == "Climb")
	(menus[0] as Marks.Menu).choose(2)
	await wait_for_area(19 * 3)
	var history: UndoRedo = get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(node))
	history.undo()
	history.undo()
	await wait_for_area(19 * 3 + 9)
	Kit.check(ledge.get_meta_list().is_empty(), ledge.get_meta_list())
	EditorInterface.inspect_object(node)


func test_saves_the_latest() -> void:
	node.drop_height = 3
	EditorInterface.save_scene_as(SCENE, false)
	var text: String = FileAccess.get_file_as_string(SCENE)
	Kit.check("NavigationLink3D" in text and "NavigationRegion3D" in text and "overlay" not in text and "summary" not in text, text)
	Kit.check(node.get_node("NavsmithBaked/Drop").owner == null)
	Kit.check("uid://nn6lepnxjtow" in text, "a scene that was saved with one release must find the script in the next")
	EditorInterface.reload_scene_from_path(SCENE)
	await settle()
	node = EditorInterface.get_edited_scene_root().get_node("Navigation")
	await wait_for_area(19 * 3 + 9)
	await settle()
	Kit.check(not is_unsaved())
	EditorInterface.save_scene_as(SCENE, false)
	Kit.check(FileAccess.get_file_as_string(SCENE) == text, text + FileAccess.get_file_as_string(SCENE))


func test_a_changed_mesh_needs_saving() -> void:
	var box: BoxMesh = (node.get_node("Ledge") as MeshInstance3D).mesh
	box.size.z = 5
	await wait_for_area(19 * 3 + 12)
	await settle()
	Kit.check(is_unsaved())
	box.size.z = 4
	EditorInterface.save_scene_as(SCENE, false)


func test_imports_again() -> void:
	Kit.expect_error("only the agent type")
	var level: String = FileAccess.get_file_as_string("res://hall $(touch ran) é.navlevel")
	write("res://second.navlevel", level.to_utf8_buffer())
	write("res://second.navmesh", FileAccess.get_file_as_bytes("res://hall.navmesh"))
	await import_again()
	Kit.check(has_node_named("res://second.navlevel", "Den") and has_node_named("res://second.navmesh", "Den"))
	# Godot notices a change by the file's time, in whole seconds.
	await get_tree().create_timer(1.1).timeout
	write("res://second.navlevel", level.replace("Den", "Lair").to_utf8_buffer())
	write("res://second.navmesh", FileAccess.get_file_as_bytes("res://fort.navmesh"))
	await import_again()
	Kit.check(has_node_named("res://second.navlevel", "Lair") and not has_node_named("res://second.navmesh", "Den"))


func write_level(path: String, objects: Array[Dictionary]) -> void:
	write(path, JSON.stringify({"format": "navlevel", "version": 1, "objects": objects}).to_utf8_buffer())


func write_square(path: String, side: float) -> void:
	write(path, ("v 0 0 0\nv 0 0 %s\nv %s 0 %s\nv %s 0 0\nf 1 2 3 4\n" % [side, side, side, side]).to_utf8_buffer())


func wait_for_import(file: String, area: float) -> void:
	EditorInterface.get_resource_filesystem().scan_sources()
	var mesh: NavsmithMesh = NavsmithMesh.new()
	while absf(mesh.get_surface_area() - area) > 0.1:
		var paths: PackedStringArray = await EditorInterface.get_resource_filesystem().resources_reimported
		if file in paths and "valid=false" not in FileAccess.get_file_as_string(file + ".import"):
			var scene: PackedScene = ResourceLoader.load(file, "", ResourceLoader.CACHE_MODE_IGNORE)
			var level: Node = scene.instantiate()
			var bytes: PackedByteArray = level.get_meta(&"navmesh")
			mesh.load_bytes(bytes, "")
			level.free()
	await settle()


func test_imports_again_for_a_prefab_or_a_mesh() -> void:
	# Godot does not look outside the project.
	var outside: String = ProjectSettings.globalize_path("res://").path_join("../ground.obj").simplify_path()
	write_square(outside, 5)
	for text: String in ["town.navlevel: navsmith-cli", "Error importing 'res://town."]:
		Kit.expect_error(text)
	write_level("res://town.navlevel", [{"shape": "prefab", "file": "hut.navlevel"}])
	await import_again()
	var ground: Dictionary = {"shape": "mesh", "file": "../ground.obj"}
	write_level("res://hut.navlevel", [ground])
	EditorInterface.get_resource_filesystem().scan()
	await wait_for_import("res://town.navlevel", 16)
	write_square(outside, 11)
	await wait_for_import("res://town.navlevel", 100)
	write_level("res://hut.navlevel", [ground, {"shape": "box", "position": [30, 0, 0], "size": [4, 1, 4]}])
	await wait_for_import("res://town.navlevel", 109)


func test_says_that_the_program_is_missing() -> void:
	for text: String in ["choose its navsmith-cli under Editor", "Error importing 'res://late."]:
		Kit.expect_error(text)
	EditorInterface.get_editor_settings().set_setting("navsmith/command_line_program", "no-such-navsmith")
	write_level("res://late.navlevel", [{"shape": "box", "size": [4, 1, 4]}])
	await import_again()
	EditorInterface.get_editor_settings().set_setting("navsmith/command_line_program", "navsmith-cli")
	await wait_for_import("res://late.navlevel", 9)


func test_refuses_damaged_files() -> void:
	for text: String in ["bad.navlevel: navsmith-cli", "bad.navmesh: ", "Error importing 'res://bad."]:
		Kit.expect_error(text)
	write("res://bad.navlevel", "{".to_utf8_buffer())
	write("res://bad.navmesh", FileAccess.get_file_as_bytes("res://hall.navmesh").slice(0, 99))
	await import_again()


func test_reloaded_during_a_bake() -> void:
	var hills: Node3D = Kit.add(node, Node3D.new(), "Hills")
	var ball: SphereMesh = SphereMesh.new()
	for i: int in 200:
		var hill: MeshInstance3D = Kit.add(hills, MeshInstance3D.new(), "Hill%d" % i, Vector3(i * 9, 0, 50))
		hill.mesh = ball
		hill.scale = Vector3(12, 3, 12)
	await get_tree().create_timer(0.05).timeout
	Kit.check(GDExtensionManager.reload_extension(EXTENSION) == GDExtensionManager.LOAD_STATUS_OK)
	hills.free()
	node.radius = 1
	await wait_for_area(18 * 2 + 4)
	EditorInterface.set_plugin_enabled("navsmith", false)
	EditorInterface.set_plugin_enabled("navsmith", true)
