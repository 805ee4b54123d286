extends SceneTree
## Times res://level.tscn, and prints JSON. A bake runs from the nodes to a filled region, and a
## path from two points to a PackedVector3Array.

const REPEATS: int = 3
const PAIRS: int = 1000


func _initialize() -> void:
	await process_frame
	var level: Node = (load("res://level.tscn") as PackedScene).instantiate()
	var geometry: Node = level.get_node("Geometry")
	geometry.propagate_call(&"set_owner", [null])
	level.remove_child(geometry)
	level.free()
	var times: Dictionary[String, float] = {"godot_bake": INF, "bake": INF, "bake_threads": INF}
	var theirs: NavigationMesh
	var ours: NavsmithMesh
	for i: int in REPEATS:
		for key: String in times:
			var node: NavsmithBake3D = NavsmithBake3D.new()
			node.source = NavsmithBake3D.Source.MESHES
			node.thread_count = 1 if key == "bake" else 0
			root.add_child(node)
			node.add_child(geometry)
			var start: int = Time.get_ticks_usec()
			if key == "godot_bake":
				theirs = bake_with_godot(node)
			elif node.bake_now():
				ours = node.get_navsmith_mesh()
			times[key] = minf(times[key], (Time.get_ticks_usec() - start) / 1000.0)
			node.remove_child(geometry)
			node.free()
	geometry.free()
	times.merge(await time_paths(theirs, ours))
	print(JSON.stringify(times))
	quit()


## With the same agent, and the cells that Recast has in Navsmith's other benchmarks.
func bake_with_godot(node: NavsmithBake3D) -> NavigationMesh:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.geometry_parsed_geometry_type = NavigationMesh.PARSED_GEOMETRY_MESH_INSTANCES
	mesh.cell_size = node.radius / 3
	mesh.cell_height = 0.1
	# Godot rounds the radius up and the step down to whole cells, in floats.
	mesh.agent_radius = node.radius - 0.0001
	mesh.agent_max_climb = node.step_height + 0.0001
	mesh.agent_height = node.height
	mesh.agent_max_slope = node.max_slope
	mesh.region_min_size = sqrt(node.min_region_area) / mesh.cell_size
	var source: NavigationMeshSourceGeometryData3D = NavigationMeshSourceGeometryData3D.new()
	NavigationServer3D.parse_source_geometry_data(mesh, source, node)
	NavigationServer3D.bake_from_source_geometry_data(mesh, source)
	return mesh


## Each searches its own navmesh, between points that both have, and that both can join.
func time_paths(theirs: NavigationMesh, ours: NavsmithMesh) -> Dictionary[String, float]:
	var map: RID = root.world_3d.navigation_map
	NavigationServer3D.map_set_cell_size(map, theirs.cell_size)
	NavigationServer3D.map_set_cell_height(map, theirs.cell_height)
	var region: NavigationRegion3D = NavigationRegion3D.new()
	region.navigation_mesh = theirs
	root.add_child(region)
	for i: int in 5:
		await physics_frame
	var query: NavsmithQuery = NavsmithQuery.new()
	query.set_mesh(ours)
	var ends: PackedVector3Array = []
	seed(1)
	for i: int in 50 * PAIRS:
		var from: Vector3 = NavigationServer3D.map_get_random_point(map, 1, true)
		var to: Vector3 = NavigationServer3D.map_get_random_point(map, 1, true)
		query.find_path(from, to)
		if query.get_path_status() == NavsmithQuery.PATH_COMPLETE:
			var path: PackedVector3Array = NavigationServer3D.map_get_path(map, from, to, true)
			if not path.is_empty() and path[-1].distance_to(to) < 0.1:
				ends.append_array([from, to])
		if ends.size() == 2 * PAIRS:
			break
	var times: Dictionary[String, float] = {"godot_path": INF, "path": INF}
	for repeat: int in REPEATS:
		var start: int = Time.get_ticks_usec()
		for i: int in range(0, ends.size(), 2):
			NavigationServer3D.map_get_path(map, ends[i], ends[i + 1], true)
		var middle: int = Time.get_ticks_usec()
		query = NavsmithQuery.new()
		query.set_mesh(ours)
		for i: int in range(0, ends.size(), 2):
			query.find_path(ends[i], ends[i + 1])
		times.path = minf(times.path, 2.0 * (Time.get_ticks_usec() - middle) / ends.size())
		times.godot_path = minf(times.godot_path, 2.0 * (middle - start) / ends.size())
	return times
