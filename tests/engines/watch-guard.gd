# Runs the tutorial's scene, and writes the guard's place in each frame to answers.json. Given a path, it saves a picture there instead.
extends SceneTree

const FRAMES: int = 60 * 60
const PICTURE_FRAME: int = 570


func _initialize() -> void:
	var packed: PackedScene = load("res://main.tscn")
	var scene: Node = packed.instantiate()
	var guard: Node3D = scene.get_node("Agents/Guard")
	var picture: PackedStringArray = OS.get_cmdline_user_args()
	root.add_child(scene)
	RenderingServer.render_loop_enabled = false
	# The frames here take no real time, and the navigation map is built on another thread.
	var map: RID = root.world_3d.navigation_map
	while NavigationServer3D.map_get_iteration_id(map) == 0 or not NavigationServer3D.map_get_closest_point_owner(map, Vector3.ZERO).is_valid():
		await physics_frame
	var track: Array = []
	for frame: int in PICTURE_FRAME if picture else FRAMES:
		await physics_frame
		track.append([guard.global_position.x, guard.global_position.y, guard.global_position.z])
	if picture:
		root.msaa_3d = Viewport.MSAA_4X
		RenderingServer.render_loop_enabled = true
		for frame: int in 3:
			await RenderingServer.frame_post_draw
		root.get_texture().get_image().save_png(picture[0])
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(track))
	quit()
