@tool
extends EditorPlugin
## The harbour's greybox under a NavsmithBake3D, with the probe at the jetty's edge.

const Kit := preload("../tests/kit.gd")
const Probe := preload("../navsmith/probe.gd")
const SCENE: String = "res://harbour.tscn"


func _ready() -> void:
	await settle()
	save_scene()
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("3D")
	await settle()
	var node: NavsmithBake3D = EditorInterface.get_edited_scene_root().get_node("Navigation")
	EditorInterface.edit_node(node)
	while not node.get_navsmith_mesh():
		await node.baked
	var camera: Camera3D = EditorInterface.get_editor_viewport_3d().get_camera_3d()
	camera.look_at_from_position(Vector3(5, 23, 25), Vector3(-0.5, 0, 3))
	probe(camera, Vector3(11.5, 0, 12.8))
	await settle()
	RenderingServer.force_draw()
	get_tree().root.get_texture().get_image().save_png(OS.get_cmdline_user_args()[0])
	get_tree().quit()


func settle() -> void:
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().create_timer(0.1).timeout
	for frame: int in 3:
		await get_tree().process_frame


func save_scene() -> void:
	var packed: PackedScene = load("res://greybox.tscn")
	var greybox: Node = packed.instantiate()
	var level: Node3D = Node3D.new()
	level.name = "Harbour"
	var node: NavsmithBake3D = Kit.add(level, NavsmithBake3D.new(), "Navigation")
	node.radius = 0.4
	node.height = 1.8
	node.max_slope = 33
	node.jump_distance = 2.5
	node.area_names.append("Shallows")
	node.area_costs.append(8.0)
	var sun: DirectionalLight3D = Kit.add(level, DirectionalLight3D.new(), "Sun", Vector3(0, 100, 0))
	sun.rotation_degrees = Vector3(-55, 35, 0)
	sun.light_energy = 0.7
	greybox.find_child("Sea").set_meta(&"navsmith_area", "Shallows")
	for body: Node in greybox.find_children("*", "StaticBody3D"):
		body.free()
	for group: Node in greybox.get_node("Geometry").get_children():
		if group.get_child_count() == 0:
			continue
		var copy: Node = group.duplicate()
		node.add_child(copy)
		for item: Node in [copy] + copy.find_children("*", "", true, false):
			item.owner = level
	var scene: PackedScene = PackedScene.new()
	scene.pack(level)
	ResourceSaver.save(scene, SCENE)
	greybox.free()
	level.free()


func probe(camera: Camera3D, spot: Vector3) -> void:
	var click: InputEventMouseButton = InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	click.position = camera.unproject_position(spot)
	for button: Node in EditorInterface.get_base_control().find_children("*", "Button", true, false):
		if button is Probe:
			(button as Probe).button_pressed = true
			(button as Probe).handle(camera, click)
	update_overlays()
