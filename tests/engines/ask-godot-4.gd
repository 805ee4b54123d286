# Loads scene.tscn afresh for each of jobs.json, and writes what it saw to answers.json.
extends SceneTree

const SPEED: float = 6.0

var map: RID


func numbers(vector: Vector3) -> Array:
	return [vector.x, vector.y, vector.z]


func point(values: Array, first: int = 0) -> Vector3:
	var axes := PackedFloat64Array(values.slice(first, first + 3))
	return Vector3(axes[0], axes[1], axes[2])


func plain(value: Variant) -> Variant:
	if value is Vector3:
		var vector: Vector3 = value
		return numbers(vector)
	if value is PackedVector3Array:
		var vectors: PackedVector3Array = value
		return Array(vectors).map(numbers)
	if value is Curve3D:
		var curve: Curve3D = value
		return range(curve.point_count).map(curve.get_point_position).map(numbers)
	if value is NavigationMesh:
		var mesh: NavigationMesh = value
		return {"vertices": plain(mesh.get_vertices()), "polygons": range(mesh.get_polygon_count()).map(mesh.get_polygon)}
	return value


func describe(scene: Node) -> Dictionary:
	var nodes: Dictionary = {}
	for node: Node3D in scene.find_children("*"):
		var entry: Dictionary = {"class": node.get_class(), "forward": numbers(-node.basis.z)}
		for property: Dictionary in node.get_property_list():
			var key: String = property.name
			if property.usage & PROPERTY_USAGE_STORAGE or key == "position":
				entry[key] = plain(node.get(key))
		nodes[str(scene.get_path_to(node))] = entry
	return nodes


func settle() -> void:
	for frame: int in 4:
		await physics_frame


func find_path(pair: Array, cap: int, layers: int) -> Array:
	var query := NavigationPathQueryParameters3D.new()
	var result := NavigationPathQueryResult3D.new()
	query.map = map
	query.navigation_layers = layers
	query.start_position = point(pair)
	query.target_position = point(pair, 3)
	query.path_search_max_polygons = cap
	NavigationServer3D.query_path(query, result)
	return plain(result.path)


# Gives each place that the agent passes. With `avoids`, it goes straight and leaves the rest to avoidance.
func walk(pair: Array, seconds: float, avoids: bool) -> Array:
	var body := Node3D.new()
	var agent := NavigationAgent3D.new()
	body.position = point(pair)
	body.add_child(agent)
	root.add_child(body)
	agent.avoidance_enabled = avoids
	agent.path_desired_distance = 0.3
	agent.target_desired_distance = 0.3
	agent.target_position = point(pair, 3)
	var tick: float = 1.0 / Engine.physics_ticks_per_second
	agent.velocity_computed.connect(func(velocity: Vector3) -> void: body.position += velocity * tick)
	var track: Array = []
	while track.size() * tick < seconds and not agent.is_navigation_finished():
		if avoids:
			agent.velocity = body.position.direction_to(agent.target_position) * SPEED
		else:
			body.position = body.position.move_toward(agent.get_next_path_position(), SPEED * tick)
		track.append(numbers(body.position))
		await physics_frame
	body.free()
	return track


func answer(job: Dictionary) -> Dictionary:
	var cell: float = job.cell
	var cap: int = job.cap
	var layers: int = job.layers
	var packed: PackedScene = load("res://scene.tscn")
	var scene: Node = packed.instantiate()
	NavigationServer3D.map_set_cell_size(map, cell)
	NavigationServer3D.map_set_cell_height(map, cell)
	if cell != 0.25:
		for region: NavigationRegion3D in scene.find_children("*", "NavigationRegion3D"):
			region.navigation_mesh = region.navigation_mesh.duplicate()
			region.navigation_mesh.cell_size = cell
			region.navigation_mesh.cell_height = cell
	var manual: GDScript = load("res://example.gd")
	scene.set_script(manual)
	root.add_child(scene)
	await settle()
	for change: Array in job.changes:
		scene.call("set_obstacle_open", change[0], change[1])
		await settle()
	var result: Dictionary = {"nodes": describe(scene), "paths": [], "closest": [], "walks": []}
	for pair: Array in job.pairs:
		result.paths += [find_path(pair, cap, layers)]
	for place: Array in job.points:
		result.closest += [numbers(NavigationServer3D.map_get_closest_point(map, point(place)))]
	for pair: Array in job.walks:
		result.walks += [await walk(pair, 120.0, job.avoids == true)]
	scene.free()
	await settle()
	return result


func _initialize() -> void:
	map = root.world_3d.navigation_map
	var answers: Array = []
	for job: Dictionary in JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json")):
		answers.append(await answer(job))
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers, "", false, true))
	quit()
