extends SceneTree
## NavsmithBake3D in a running game.

const Kit := preload("kit.gd")
const EXTENSION: String = "res://addons/navsmith/navsmith.gdextension"

var node: NavsmithBake3D


func _initialize() -> void:
	await start_afresh()
	await Kit.run_cases(self, start_afresh)
	quit()


func start_afresh() -> void:
	await process_frame
	if is_instance_valid(node):
		node.free()
	node = Kit.add(root, NavsmithBake3D.new(), "Level")
	await process_frame


func bake_area() -> float:
	Kit.check(node.bake_now(), node.warnings)
	return Kit.get_area(node)


func ask(x: float, z: float, from_height: float = 20) -> String:
	return node.explain(Vector3(x, from_height, z), Vector3.DOWN).get("text", "")


func add_collider(body: Node3D, shape: Shape3D, at: Vector3) -> CollisionShape3D:
	var collider: CollisionShape3D = Kit.add(Kit.add(node, body, "Body", at), CollisionShape3D.new(), "Shape")
	collider.shape = shape
	return collider


func add_slow_ground() -> void:
	var ball: SphereMesh = SphereMesh.new()
	for i: int in 400:
		var hill: MeshInstance3D = Kit.add(node, MeshInstance3D.new(), "Hill", Vector3(i % 20, 0, floorf(i / 20.0)) * 9)
		hill.mesh = ball
		hill.scale = Vector3(12, 3, 12)


func test_empty_scene() -> void:
	Kit.check(bake_area() == 0 and "Put the level under" in node.warnings[0] and ask(0, 0) == "")
	Kit.add(node, MeshInstance3D.new(), "No Mesh")
	Kit.add(node, GridMap.new(), "No Library")
	Kit.add(node, CSGCombiner3D.new(), "No Shapes")
	Kit.add(node, MultiMeshInstance3D.new(), "No Instances")
	add_collider(StaticBody3D.new(), ConcavePolygonShape3D.new(), Vector3.ZERO)
	add_collider(StaticBody3D.new(), WorldBoundaryShape3D.new(), Vector3.ZERO)
	Kit.check(bake_area() == 0 and node.warnings.size() == 1 and "Nothing is walkable" in node.warnings[0], node.warnings)
	Kit.check(ask(0, 0) == "")


func test_defaults_are_the_librarys() -> void:
	var answers: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://answers.json"))
	var settings: Dictionary = answers.hall.agent_types[0].settings
	for key: String in NavsmithBake3D.SETTINGS:
		Kit.check(key == "drop_height" or node.get(key) == settings[key], key)


func test_godot_takes_drops_jumps_and_vaults() -> void:
	node.position = Vector3(300, 7, -200)
	node.rotation_degrees.y = 37
	Kit.add_floor(node, 20, 4)
	Kit.add_box(node, "Ledge", Vector3(-12, 1, 0), Vector3(4, 2, 4))
	Kit.add_box(node, "Fence", Vector3(0, 0.45, 0), Vector3(0.2, 0.9, 4))
	Kit.add_box(node, "Island", Vector3(13.5, -0.5, 0), Vector3(4, 1, 4))
	var top: Vector3 = node.to_global(Vector3(-12, 2, 0))
	var island: Vector3 = node.to_global(Vector3(13.5, 0, 0))
	node.bake()
	await node.baked
	Kit.check(not await Kit.godot_arrives(node, top, island))
	node.drop_height = 3
	node.jump_distance = 2
	node.vault_height = 1
	node.bake()
	await node.baked
	for origin: String in ["drop", "jump", "vault"]:
		Kit.check(Kit.count_links(node, origin) > 0, origin)
	Kit.check(await Kit.godot_arrives(node, top, island))
	Kit.check(not await Kit.godot_arrives(node, island, top))


func test_collision_shapes() -> void:
	Kit.add_floor(node, 20, 20)
	var box: BoxShape3D = BoxShape3D.new()
	var hull: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
	hull.points = BoxMesh.new().get_faces()
	var soup: ConcavePolygonShape3D = BoxMesh.new().create_trimesh_shape()
	var cylinder: CylinderShape3D = CylinderShape3D.new()
	cylinder.height = 1
	for shape: Shape3D in [box, hull, soup, cylinder, SphereShape3D.new(), CapsuleShape3D.new()]:
		var collider: CollisionShape3D = add_collider(StaticBody3D.new(), shape, Vector3(0, 2, 0))
		collider.scale = Vector3.ONE * 8
		Kit.check(ask(0.1, 0.2).begins_with("On Body"), [shape, ask(0.1, 0.2)])
		Kit.check("nside" in ask(0.1, 0.2, 1), [shape, ask(0.1, 0.2, 1)])
		collider.get_parent().free()
	var hills: HeightMapShape3D = HeightMapShape3D.new()
	hills.map_width = 9
	hills.map_depth = 9
	add_collider(StaticBody3D.new(), hills, Vector3(30, 0, 0))
	Kit.check_near(bake_area(), 19 * 19 + 7 * 7, 0.1)
	var prism: CollisionPolygon3D = Kit.add(node.get_node("Body"), CollisionPolygon3D.new(), "Prism", Vector3(20, 0, 0))
	prism.polygon = [Vector2(0, 0), Vector2(5, 0), Vector2(5, 1), Vector2(0, 1)]
	prism.depth = 5
	Kit.check_near(bake_area(), 19 * 19 + 7 * 7 + 4 * 4, 0.1)
	node.collision_mask = 2
	Kit.check_near(bake_area(), 19 * 19, 0.1)
	node.collision_mask = 1
	node.source = NavsmithBake3D.Source.COLLIDERS
	Kit.check_near(bake_area(), 7 * 7 + 4 * 4, 0.1)


func test_csg() -> void:
	var slab: CSGBox3D = Kit.add(node, CSGBox3D.new(), "Slab")
	slab.size = Vector3(11, 1, 11)
	var cut: CSGBox3D = Kit.add(slab, CSGBox3D.new(), "Cut", Vector3(20, 0, 0))
	cut.size = Vector3(10, 5, 20)
	cut.operation = CSGShape3D.OPERATION_SUBTRACTION
	await process_frame
	Kit.check_near(bake_area(), 100, 0.1)
	cut.position.x = 5.5
	await process_frame
	await process_frame
	Kit.check_near(bake_area(), 50, 0.1)
	var ramp: CSGBox3D = Kit.add(slab, CSGBox3D.new(), "Ramp", Vector3(-3, 1, 0))
	ramp.size = Vector3(3, 0.2, 3)
	ramp.rotation_degrees.z = 52
	await process_frame
	await process_frame
	Kit.check("slope on Ramp" in ask(-2.7, 0) and ask(-3, 4).begins_with("On Slab"), [ask(-2.7, 0), ask(-3, 4)])
	var shelf: CSGBox3D = Kit.add(slab, CSGBox3D.new(), "Shelf", Vector3(-3, 2, -4))
	shelf.size = Vector3(2, 0.2, 2)
	var tower: CSGBox3D = Kit.add(slab, CSGBox3D.new(), "Tower", Vector3(-3, 0, 14))
	tower.size = Vector3(20, 20, 20)
	await process_frame
	await process_frame
	for x: float in [-3.0, -1.7]:
		Kit.check("under Shelf" in ask(x, -4, 1), ask(x, -4, 1))
	Kit.check("Tower" in ask(-3, 3.7), ask(-3, 3.7))


func test_csg_from_the_same_frame() -> void:
	bake_area()
	Kit.add(node, CSGBox3D.new(), "Slab").set(&"size", Vector3(11, 1, 11))
	node.bake()
	await node.baked
	Kit.check_near(Kit.get_area(node), 100, 0.1)


func test_an_agent_learns_what_a_link_is() -> void:
	Kit.add_floor(node, 20, 4)
	Kit.add_box(node, "Ledge", Vector3(-12, 1, 0), Vector3(4, 2, 4))
	node.drop_height = 3
	bake_area()
	var body: Node3D = Kit.add(node, Node3D.new(), "Body", Vector3(-13, 2, 0))
	var agent: NavigationAgent3D = NavigationAgent3D.new()
	var links: Array[Node] = []
	body.add_child(agent)
	agent.link_reached.connect(func(details: Dictionary) -> void: links.append(details.owner))
	Kit.check(await Kit.godot_arrives(node, body.position, Vector3(-6, 0, 0)))
	agent.target_position = Vector3(-6, 0, 0)
	for i: int in 20:
		await physics_frame
		body.position = body.position.move_toward(agent.get_next_path_position(), 0.5)
	Kit.check(agent.is_target_reached() and links[0].get_meta(&"navsmith").origin == "drop", body.position)


func test_scaled_and_mirrored_parents() -> void:
	var wing: Node3D = Kit.add(node, Node3D.new(), "Wing")
	Kit.add_floor(wing, 11, 11)
	node.transform = Transform3D(Basis(Vector3.UP, 0.6).scaled_local(Vector3(2, 1, 1)), Vector3(50, 3, 0))
	for size: float in [1.0, -2.0]:
		wing.scale.z = size
		Kit.check_near(bake_area(), 21 * (11 * absf(size) - 1), 0.1)
		Kit.check(await Kit.godot_arrives(node, wing.to_global(Vector3(-4, 0, -4)), wing.to_global(Vector3(4, 0, 4))))


func test_warns_of_other_navmeshes() -> void:
	var old: NavigationRegion3D = Kit.add(node, NavigationRegion3D.new(), "Old")
	Kit.add_floor(old, 11, 11)
	node.follow_in_game = true
	await node.baked
	old.navigation_mesh = NavigationMesh.new()
	await node.baked
	Kit.check(node.warnings[0].begins_with("Old has a navmesh"), node.warnings)
	old.enabled = false
	await node.baked
	Kit.check(node.warnings.is_empty(), node.warnings)


func test_many_links_take_many_frames() -> void:
	# It has a world of its own, since Godot goes on building that map for a while.
	var viewport: SubViewport = SubViewport.new()
	viewport.own_world_3d = true
	root.add_child(viewport)
	node.reparent(viewport)
	Kit.add_floor(node, 130, 130)
	for i: int in 225:
		Kit.add_box(node, "Block", Vector3(i % 15 - 7, 0.125, floorf(i / 15.0) - 7) * 8, Vector3(5, 2, 5))
	var map: RID = node.get_world_3d().navigation_map
	NavigationServer3D.map_set_use_async_iterations(map, true)
	node.drop_height = 3
	var steps: int = await count_steps()
	Kit.check(steps > 2 and Kit.count_links(node, "drop") > 1500, steps)
	node.drop_height = 0
	await count_steps()
	Kit.check(Kit.count_links(node, "drop") == 0)
	NavigationServer3D.map_set_use_async_iterations(map, false)
	node.drop_height = 3
	Kit.check(await count_steps() == 1, "each step would hold the main thread for a new map")


## Bakes, and gives the number of frames in which links came or went.
func count_steps() -> int:
	var counts: Dictionary[int, bool] = {Kit.count_links(node, "drop"): true}
	node.bake()
	while node.is_behind():
		await process_frame
		counts[Kit.count_links(node, "drop")] = true
	return counts.size() - 1


func test_grid_map() -> void:
	var library: MeshLibrary = MeshLibrary.new()
	var tile: BoxMesh = BoxMesh.new()
	tile.size = Vector3(2, 2, 2)
	var shape: BoxShape3D = BoxShape3D.new()
	shape.size = tile.size
	library.create_item(0)
	library.set_item_mesh(0, tile)
	library.set_item_shapes(0, [shape, Transform3D.IDENTITY])
	var grid: GridMap = Kit.add(node, GridMap.new(), "Grid")
	grid.mesh_library = library
	for x: int in 5:
		grid.set_cell_item(Vector3i(x, 0, 0), 0)
	Kit.check_near(bake_area(), 9, 0.1)
	grid.set_cell_item(Vector3i(5, 0, 0), 0)
	for source: NavsmithBake3D.Source in NavsmithBake3D.Source.values():
		node.source = source
		Kit.check_near(bake_area(), 11, 0.1)


func test_multimesh() -> void:
	var many: MultiMeshInstance3D = Kit.add(node, MultiMeshInstance3D.new(), "Slabs")
	many.multimesh = MultiMesh.new()
	many.multimesh.mesh = BoxMesh.new()
	many.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	many.multimesh.instance_count = 2
	many.multimesh.buffer = [5, 0, 0, 0, 0, 1, 0, 0, 0, 0, 3, 0, 5, 0, 0, 5, 0, 1, 0, 0, 0, 0, 3, 0]
	Kit.check_near(bake_area(), 9 * 2, 0.1)


func test_follows_edits_and_rests() -> void:
	var ground: MeshInstance3D = Kit.add_floor(node, 11, 11)
	node.follow_in_game = true
	await node.baked
	Kit.check_near(Kit.get_area(node), 100, 0.1)
	(ground.mesh as BoxMesh).size.x = 21
	await node.baked
	Kit.check_near(Kit.get_area(node), 200, 0.1)
	node.radius = 1
	await node.baked
	Kit.check_near(Kit.get_area(node), 19 * 9, 0.1)
	var before: RefCounted = node.get_navsmith_mesh()
	await create_timer(0.2).timeout
	Kit.check(node.get_navsmith_mesh() == before, "it baked with nothing changed")
	ground.free()
	await node.baked
	Kit.check(node.find_children("*", "NavigationRegion3D", true, false).is_empty())


func test_marks_and_areas() -> void:
	Kit.add_floor(node, 20, 20)
	Kit.add_box(node, "Ghost", Vector3(5, 1, 5), Vector3.ONE * 2).set_meta(&"extras", {"navsmith_static": 0})
	Kit.add_box(Kit.add(node, CharacterBody3D.new(), "Player"), "Skin", Vector3(5, 1, -5), Vector3.ONE)
	var coin: Node3D = Kit.add(node, Area3D.new(), "Coin", Vector3(-5, 1, 5))
	Kit.add_box(coin, "MeshInstance3D", Vector3.ZERO, Vector3.ONE)
	var pond: BoxShape3D = BoxShape3D.new()
	pond.size = Vector3.ONE * 4
	add_collider(Area3D.new(), pond, Vector3.ZERO).get_parent().set_meta(&"navsmith_area", "Water")
	Kit.check_near(bake_area(), 19 * 19, 0.1)
	Kit.check("unknown area" in "".join(node.warnings))
	node.area_names.append("Water")
	node.area_costs.append(5)
	bake_area()
	var water: NavigationRegion3D = node.get_node("NavsmithBaked/Water")
	Kit.check(water.travel_cost == 5 and water.navigation_layers == 1 | 1 << 4 and node.warnings.is_empty())
	Kit.check("Water" in ask(0, 0), ask(0, 0))
	Kit.check("Ghost" in ask(5, 5) and "Static" in ask(5, 5), ask(5, 5))
	Kit.check(ask(5, -5) == "Skin is not baked: Player is a body that moves", ask(5, -5))
	Kit.check(ask(-5, 5).begins_with("Coin is not baked"), ask(-5, 5))


func test_explains() -> void:
	Kit.add_floor(node, 20, 20)
	Kit.add_box(node, "Ramp", Vector3(5, 1, 5), Vector3(4, 0.2, 4)).rotation_degrees.z = 52
	Kit.add_box(node, "Shelf", Vector3(-5, 1.6, -5), Vector3(4, 0.2, 4))
	Kit.add_box(node, "Wall", Vector3(-5, 1.5, 5), Vector3(4, 3, 0.2))
	Kit.check(ask(5, 5) == "52° slope on Ramp, the limit is 45°", ask(5, 5))
	Kit.check("Shelf" in ask(-5, -5, 1) and "1.5" in ask(-5, -5, 1), ask(-5, -5, 1))
	Kit.check("Wall" in ask(-5, 5.3), ask(-5, 5.3))
	Kit.check(node.explain(Vector3(0, 9, 0), Vector3.DOWN).walkable)
	Kit.check(node.explain(Vector3(NAN, 9, 0), Vector3.ZERO).is_empty())


func test_doors_and_own_links() -> void:
	Kit.add_floor(node, 4, 20)
	var door: NavsmithDoor3D = Kit.add(node, NavsmithDoor3D.new(), "Gate", Vector3(0, 1, 0))
	door.size.x = 4
	Kit.add_box(door, "Leaf", Vector3.ZERO, door.size)
	bake_area()
	Kit.check(await Kit.godot_arrives(node, Vector3(0, 0, -5), Vector3(0, 0, 5)))
	door.state = NavsmithDoor3D.State.LOCKED
	bake_area()
	Kit.check(not await Kit.godot_arrives(node, Vector3(0, 0, -5), Vector3(0, 0, 5)))
	Kit.check(node.get_node("NavsmithBaked/Walkable under Gate").get_meta(&"navsmith").obstacles == ["Gate"])
	for state: NavsmithDoor3D.State in [NavsmithDoor3D.State.OPEN, NavsmithDoor3D.State.LOCKED]:
		door.state = state
		var arrives: bool = await Kit.godot_arrives(node, Vector3(0, 0, -5), Vector3(0, 0, 5))
		Kit.check(arrives == (state == NavsmithDoor3D.State.OPEN), "with no bake")
	var link: NavigationLink3D = Kit.add(node, NavigationLink3D.new(), "Portal", Vector3(0, 0, 9))
	Kit.add_box(node, "Island", Vector3(0, -0.5, 20), Vector3(4, 1, 4))
	link.end_position.z = 11
	bake_area()
	var query: NavsmithQuery = NavsmithQuery.new()
	query.set_mesh(node.get_navsmith_mesh() as NavsmithMesh)
	query.find_path(Vector3(0, 0, 5), Vector3(0, 0, 20))
	Kit.check(query.get_path_links().values() == [NavsmithMesh.LINK_MANUAL] and Kit.count_links(node, "manual") == 0)
	var crowd: NavsmithCrowd = NavsmithCrowd.new()
	crowd.set_mesh(node.get_navsmith_mesh() as NavsmithMesh)
	var agent: int = crowd.add_agent(Vector3(0, 0, 5), {})
	Kit.check(query.set_link_enabled("Portal", false))
	bake_area()
	query.set_mesh(node.get_navsmith_mesh() as NavsmithMesh)
	crowd.set_mesh(node.get_navsmith_mesh() as NavsmithMesh)
	query.find_path(Vector3(0, 0, 5), Vector3(0, 0, 20))
	Kit.check(query.get_path_links().is_empty() and crowd.get_agents() == [agent], "they outlast a bake")


func test_bad_numbers() -> void:
	Kit.add_floor(node, 11, 11)
	var odd: MeshInstance3D = Kit.add_box(node, "Odd", Vector3.ZERO, Vector3.ONE)
	Kit.expect_error("is_finite")
	for place: Transform3D in [Transform3D(Basis(), Vector3(NAN, 0, INF)), Transform3D().scaled(Vector3.ONE * 1e30), Transform3D(Basis(), Vector3(1e9, 0, 0))]:
		odd.transform = place
		await process_frame
		Kit.check_near(bake_area(), 100, 0.1)
		Kit.check(node.warnings.size() == 1 and node.warnings[0].begins_with("Odd is left out"), node.warnings)
		Kit.check(ask(3, 3).begins_with("On Floor"))
	odd.transform = Transform3D(Basis.from_scale(Vector3.ZERO), Vector3(3, 0, 3))
	bake_area()
	odd.free()
	var broken: ConcavePolygonShape3D = ConcavePolygonShape3D.new()
	broken.set_faces([Vector3(NAN, 0, 0), Vector3.ONE, Vector3.UP])
	add_collider(StaticBody3D.new(), broken, Vector3.ZERO)
	Kit.check_near(bake_area(), 100, 0.1)
	for radius: float in [NAN, -1.0, 1e30]:
		node.radius = radius
		Kit.check(not node.bake_now() and "radius" in node.warnings[0], node.warnings)
		Kit.check(node.has_node("NavsmithBaked/Walkable"))


func test_huge_ground() -> void:
	var ground: MeshInstance3D = Kit.add_floor(node, 11, 11)
	bake_area()
	ground.scale = Vector3(1e5, 1, 1e5)
	Kit.check(not node.bake_now() and "failed" in node.warnings[0], node.warnings)
	ground.scale = Vector3.ONE
	Kit.check_near(bake_area(), 100, 0.1)


func test_freed_during_a_bake() -> void:
	add_slow_ground()
	node.bake()
	await create_timer(0.05).timeout
	Kit.check(node.get_navsmith_mesh() == null, "the bake was too quick")
	node.free()


## This is last, since it leaves no extension.
func test_unloaded_during_a_bake() -> void:
	Kit.add_floor(node, 11, 11)
	bake_area()
	add_slow_ground()
	node.bake()
	await create_timer(0.05).timeout
	Kit.check_near(Kit.get_area(node), 100, 0.1)
	Kit.check(GDExtensionManager.unload_extension(EXTENSION) == GDExtensionManager.LOAD_STATUS_OK)
	await node.baked
	Kit.check(not node.bake_now() and node.has_node("NavsmithBaked/Walkable"))
