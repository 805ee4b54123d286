extends RefCounted
## What the cases share. run.py reads what these print.


## Runs each method whose name starts with "test_".
static func run_cases(cases: Object, after_each: Callable) -> void:
	for method: Dictionary in cases.get_method_list():
		var name: String = method.name
		if name.begins_with("test_"):
			print("CASE ", name.trim_prefix("test_"))
			await cases.call(name)
			await after_each.call()
			print("ENDED")
	print("ALL DONE")


static func check(is_true: Variant, what: Variant = "") -> void:
	if not is_true:
		push_error("check failed: ", what)


static func check_near(value: float, wanted: float, tolerance: float) -> void:
	check(absf(value - wanted) <= tolerance, "%f is not %f" % [value, wanted])


static func expect_error(text: String) -> void:
	print("EXPECT ", text)


static func add(parent: Node, node: Node3D, name: String, at: Vector3 = Vector3.ZERO) -> Node3D:
	node.name = name
	node.position = at
	parent.add_child(node)
	if Engine.is_editor_hint():
		node.owner = parent.owner if parent.owner else parent
	return node


static func add_box(parent: Node, name: String, at: Vector3, size: Vector3) -> MeshInstance3D:
	var mesh: BoxMesh = BoxMesh.new()
	mesh.size = size
	var node: MeshInstance3D = add(parent, MeshInstance3D.new(), name, at)
	node.mesh = mesh
	return node


## Its top is at 0.
static func add_floor(parent: Node, length: float, width: float) -> MeshInstance3D:
	return add_box(parent, "Floor", Vector3(0, -0.5, 0), Vector3(length, 1, width))


static func get_area(node: NavsmithBake3D) -> float:
	return node.get_navsmith_mesh().call(&"get_surface_area")


## Whether Godot's own navigation gets there.
static func godot_arrives(node: Node3D, from: Vector3, to: Vector3) -> bool:
	for i: int in 3:
		await node.get_tree().physics_frame
	var path: PackedVector3Array = NavigationServer3D.map_get_path(node.get_world_3d().navigation_map, from, to, true)
	return not path.is_empty() and path[-1].distance_to(to) < 0.3


static func count_links(node: Node, origin: String) -> int:
	var count: int = 0
	for link: Node in node.find_children("*", "NavigationLink3D", true, false):
		var meta: Dictionary = link.get_meta(&"navsmith", {})
		count += 1 if meta.get("origin") == origin else 0
	return count
