extends RefCounted
## The triangles of nodes, meshes and collision shapes.


## Gives the vertices and then the indices, which may be null, of each surface.
static func list_surfaces(resource: Resource) -> Array:
	if resource is ConcavePolygonShape3D:
		return [(resource as ConcavePolygonShape3D).get_faces(), null]
	var mesh: Mesh = resource as Mesh
	if resource is Shape3D and resource is not WorldBoundaryShape3D:
		# A copy has its faces filled, whatever its node's debug settings are.
		mesh = (resource.duplicate() as Shape3D).get_debug_mesh()
	var surfaces: Array = []
	var array_mesh: ArrayMesh = mesh as ArrayMesh
	for i: int in mesh.get_surface_count() if mesh else 0:
		if not array_mesh or array_mesh.surface_get_primitive_type(i) == Mesh.PRIMITIVE_TRIANGLES:
			var arrays: Array = mesh.surface_get_arrays(i)
			if arrays.size() == Mesh.ARRAY_MAX:
				surfaces.append_array([arrays[Mesh.ARRAY_VERTEX], arrays[Mesh.ARRAY_INDEX]])
	return surfaces


## For casting rays; or null.
static func make_triangle_mesh(resource: Resource) -> TriangleMesh:
	if resource is ConcavePolygonShape3D:
		var triangles: TriangleMesh = TriangleMesh.new()
		var faces: PackedVector3Array = (resource as ConcavePolygonShape3D).get_faces()
		return triangles if faces.size() >= 3 and triangles.create_from_faces(faces) else null
	if resource is Shape3D and resource is not WorldBoundaryShape3D:
		return (resource.duplicate() as Shape3D).get_debug_mesh().generate_triangle_mesh()
	return (resource as Mesh).generate_triangle_mesh() if resource is Mesh else null


## A node's parts are a transform in its own space and then a mesh or a shape, for each.
static func list_grid_parts(grid: GridMap, has_meshes: bool, has_colliders: bool) -> Array:
	var parts: Array = []
	var library: MeshLibrary = grid.mesh_library
	var known: PackedInt32Array = library.get_item_list()
	for cell: Vector3i in grid.get_used_cells():
		var item: int = grid.get_cell_item(cell)
		if item not in known:
			continue
		var basis: Basis = grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var place: Transform3D = Transform3D(basis, grid.map_to_local(cell))
		if has_meshes:
			parts.append(place * library.get_item_mesh_transform(item))
			parts.append(library.get_item_mesh(item))
		var shapes: Array = library.get_item_shapes(item) if has_colliders else []
		for i: int in range(0, shapes.size(), 2):
			var offset: Transform3D = shapes[i + 1]
			parts.append_array([place * offset, shapes[i]])
	return parts


## This differs whenever a GridMap's parts might, and is much quicker to get.
static func stamp_grid(grid: GridMap) -> Array:
	var stamp: Array = [grid.get(&"data"), grid.cell_size, grid.cell_scale, grid.map_to_local(Vector3i.ZERO)]
	var library: MeshLibrary = grid.mesh_library
	for item: int in library.get_item_list():
		stamp.append_array([item, library.get_item_mesh(item), library.get_item_shapes(item)])
		stamp.append(library.get_item_mesh_transform(item))
	return stamp


static func list_instances(multimesh: MultiMesh) -> Array:
	var parts: Array = []
	# A headless Godot has the buffer, but gives no instance's transform.
	var buffer: PackedFloat32Array = multimesh.buffer
	var stride: int = 12 + 4 * int(multimesh.use_colors) + 4 * int(multimesh.use_custom_data)
	var count: int = multimesh.visible_instance_count
	for first: int in range(0, buffer.size() if count < 0 else mini(buffer.size(), count * stride), stride):
		var columns: PackedVector3Array = []
		for at: int in range(first, first + 4):
			columns.append(Vector3(buffer[at], buffer[at + 4], buffer[at + 8]))
		parts.append_array([Transform3D(columns[0], columns[1], columns[2], columns[3]), multimesh.mesh])
	return parts


static func list_polygon_parts(polygon: CollisionPolygon3D) -> Array:
	var parts: Array = []
	for piece: PackedVector2Array in Geometry2D.decompose_polygon_in_convex(polygon.polygon):
		var points: PackedVector3Array = []
		for corner: Vector2 in piece:
			points.append(Vector3(corner.x, corner.y, polygon.depth / 2))
			points.append(Vector3(corner.x, corner.y, -polygon.depth / 2))
		var shape: ConvexPolygonShape3D = ConvexPolygonShape3D.new()
		shape.points = points
		parts.append_array([Transform3D.IDENTITY, shape])
	return parts
