extends SceneTree
## The run-time classes, on the files that the editor imported.

const Kit := preload("kit.gd")
const WEST: Vector3 = Vector3(-8, 0, 0)
const MIDDLE: Vector3 = Vector3(0, 0, 0)
const EAST: Vector3 = Vector3(8, 0, 0)


func _initialize() -> void:
	await Kit.run_cases(self, func() -> void: pass)
	quit()


func load_mesh(file: String) -> NavsmithMesh:
	var level: Node = (load(file) as PackedScene).instantiate()
	var bytes: PackedByteArray = level.get_meta(&"navmesh")
	level.free()
	var mesh: NavsmithMesh = NavsmithMesh.new()
	Kit.check(mesh.load_bytes(bytes, ""), mesh.get_error())
	return mesh


func make_query(file: String) -> NavsmithQuery:
	var query: NavsmithQuery = NavsmithQuery.new()
	Kit.check(query.set_mesh(load_mesh(file)))
	return query


func arrives(query: NavsmithQuery, from: Vector3, to: Vector3) -> bool:
	var path: PackedVector3Array = query.find_path(from, to)
	return query.get_path_status() == NavsmithQuery.PATH_COMPLETE and path[-1].is_equal_approx(to)


func test_paths_are_the_command_lines() -> void:
	var answers: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://answers.json"))
	var query: NavsmithQuery = make_query("res://fort.navmesh")
	var pairs: Array = answers.pairs
	var complete: int = 0
	for i: int in pairs.size():
		var ends: PackedFloat64Array = pairs[i]
		var length: float = answers.paths[i].length
		query.find_path(Vector3(ends[0], ends[1], ends[2]), Vector3(ends[3], ends[4], ends[5]))
		Kit.check(["invalid", "partial", "complete"][query.get_path_status()] == answers.paths[i].status)
		Kit.check_near(query.get_path_length(), length, 0.001)
		complete += 1 if query.get_path_status() == NavsmithQuery.PATH_COMPLETE else 0
	Kit.check(complete >= 3)


func test_doors_and_keys() -> void:
	var query: NavsmithQuery = make_query("res://hall.navmesh")
	Kit.check(not arrives(query, MIDDLE, EAST))
	query.set_keys(["Brass"])
	Kit.check(arrives(query, MIDDLE, EAST))
	query.set_keys([])
	query.set_door_state("Gate", NavsmithMesh.DOOR_OPEN)
	Kit.check(arrives(query, MIDDLE, EAST))


func test_carving_and_areas() -> void:
	var query: NavsmithQuery = make_query("res://hall.navmesh")
	Kit.check(arrives(query, WEST, MIDDLE) and query.get_path_length() > 8.1)
	query.remove_obstacle("Crate")
	Kit.check(query.find_path(WEST, MIDDLE).size() >= 2 and is_equal_approx(query.get_path_length(), 8))
	query.set_obstacle("Wall", Transform3D(Basis.from_scale(Vector3(1, 2, 5)), Vector3(-2, 1, 0)), NavsmithMesh.SHAPE_BOX)
	Kit.check(not arrives(query, WEST, MIDDLE))
	Kit.check_near(query.get_closest_point(Vector3(-1.8, 0, 0)).x, -1, 0.02)
	Kit.check(arrives(query, Vector3(-12, 2, 0), WEST) and query.get_path_links().values() == [NavsmithMesh.LINK_DROP])
	query.set_avoided_areas(1 << 2)
	Kit.check(not arrives(query, Vector3(-12, 2, 0), WEST))


func test_crowd() -> void:
	var crowd: NavsmithCrowd = NavsmithCrowd.new()
	crowd.set_mesh(load_mesh("res://hall.navmesh"))
	var holder: int = crowd.add_agent(Vector3(-12, 2, 0), {"speed": 5})
	var other: int = crowd.add_agent(Vector3(2, 0, 0), {})
	var shut_out: int = crowd.add_agent(Vector3(9, 0, 1), {})
	crowd.give_key(holder, "Brass")
	crowd.set_destination(holder, EAST)
	crowd.set_destination(other, WEST)
	crowd.set_destination(shut_out, MIDDLE)
	var nearest: float = INF
	var widest: float = 0
	for i: int in 600:
		crowd.advance(1 / 30.0)
		var positions: PackedVector3Array = crowd.get_positions()
		nearest = minf(nearest, positions[0].distance_to(positions[1]))
		widest = maxf(widest, crowd.get_door_openness("Gate"))
	Kit.check(nearest > 0.9 and widest == 1, [nearest, widest])
	Kit.check(crowd.get_agent(holder).arrived and crowd.get_position(holder).distance_to(EAST) < 0.2)
	Kit.check(crowd.get_agent(other).arrived and crowd.get_agent(shut_out).unreachable)
	crowd.set_door_state("Gate", NavsmithMesh.DOOR_CLOSED)
	crowd.set_obstacle("Wall", Transform3D(Basis.from_scale(Vector3(1, 2, 5)), Vector3(-2, 1, 0)), NavsmithMesh.SHAPE_BOX)
	crowd.set_destination(other, MIDDLE)
	crowd.advance(10)
	Kit.check(crowd.get_position(shut_out).distance_to(MIDDLE) < 0.2 and crowd.get_position(other).x < -2)
	crowd.remove_agent(other)
	Kit.check(crowd.get_positions().size() == 2)


func test_plays_a_level() -> void:
	var crowd: NavsmithCrowd = NavsmithCrowd.new()
	Kit.check(crowd.play_level(load_mesh("res://hall.navmesh")))
	var guard: int = crowd.find_agent("Guard")
	var added: int = crowd.add_agent(MIDDLE, {})
	crowd.advance(3)
	Kit.check(crowd.find_agent("Nope") == 0 and crowd.get_agents().size() > 2 and added in crowd.get_agents())
	Kit.check(crowd.get_position(guard).distance_to(Vector3(-7, 0, 1)) < 0.3, crowd.get_position(guard))
	Kit.check(crowd.get_obstacle_position("Crate") == Vector3(-4, 0.5, 0))
	crowd.remove_obstacle("Crate")
	Kit.check(crowd.get_obstacle_position("Crate") == Vector3.INF)
	crowd.set_mesh(load_mesh("res://fort.navmesh"))
	Kit.check(crowd.get_agents().is_empty())


func test_another_level_starts_afresh() -> void:
	var query: NavsmithQuery = make_query("res://hall.navmesh")
	query.set_obstacle("Wall", Transform3D(Basis.from_scale(Vector3(1, 2, 5)), Vector3(-2, 1, 0)), NavsmithMesh.SHAPE_BOX)
	query.set_mesh(load_mesh("res://hall.navmesh"))
	Kit.check(arrives(query, WEST, MIDDLE))


func test_damaged_files() -> void:
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes("res://hall.navmesh")
	var mesh: NavsmithMesh = NavsmithMesh.new()
	Kit.check(mesh.get_layout().is_empty() and mesh.get_items().is_empty() and not mesh.prepare())
	Kit.check(not mesh.load_bytes([], "") and not mesh.load_bytes(bytes.slice(0, -9), "") and mesh.get_error())
	Kit.check(not mesh.load_bytes(bytes, "Elf") and "Elf" in mesh.get_error())
	Kit.check(mesh.load_bytes(bytes, "Ogre") and not mesh.load_bake(null) and mesh.get_polygon_count() > 0)


func test_bad_calls() -> void:
	for text: String in ["set_mesh() first", "no NavsmithMesh", "no link or lift", "no door \"Nope\"", "no agent 7", "no setting \"sped\"", "speed", "cost", "transform", "finite", "seconds"]:
		Kit.expect_error(text)
	var query: NavsmithQuery = NavsmithQuery.new()
	Kit.check(query.find_path(WEST, EAST).is_empty() and not query.set_mesh(null) and not query.call(&"set_mesh", RefCounted.new()))
	query = make_query("res://hall.navmesh")
	Kit.check(query.find_path(Vector3(NAN, 0, 0), Vector3.INF).is_empty() and query.find_path(WEST, Vector3.ONE * 1e30).is_empty())
	Kit.check(query.get_closest_point(Vector3(NAN, 0, 0)) == Vector3.INF)
	Kit.check(not query.set_door_state("Nope", 0) and not query.set_area_cost(99, NAN))
	Kit.check(not query.set_link_enabled("Nope", false) and "Nope" in query.get_error())
	Kit.check(not query.set_obstacle("A", Transform3D(Basis(), Vector3.INF), 0))
	Kit.check(query.call(&"set_area_cost", 0, 2) and query.call(&"set_door_state", &"Gate", 1))
	var crowd: NavsmithCrowd = NavsmithCrowd.new()
	crowd.set_mesh(load_mesh("res://hall.navmesh"))
	Kit.check(crowd.get_agent(7).is_empty() and crowd.add_agent(WEST, {"sped": 1}) == 0)
	Kit.check(crowd.add_agent(WEST, {"speed": NAN}) == 0 and crowd.add_agent(WEST, {"speed": "fast"}) == 0)
	var agent: int = crowd.add_agent(WEST, {})
	for point: Vector3 in [Vector3(NAN, 0, 0), Vector3.INF, Vector3.ONE * 1e30]:
		crowd.set_destination(agent, point)
		crowd.advance(0.1)
		crowd.steer(agent, point)
		crowd.advance(0.1)
		crowd.warp(agent, point)
		crowd.advance(0.1)
	Kit.check(not crowd.advance(NAN) and crowd.get_position(agent).is_finite())
