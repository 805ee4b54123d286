extends RefCounted
## Compares the nodes under a NavsmithBake3D with what its baker has, and tells it what differs.

const Triangles := preload("triangles.gd")
const MOST_AREAS: int = 32

## Each Item, by the baker's ids for its objects, its link or its door.
var items_by_id: Dictionary[int, Item] = {}
var door_names: Dictionary = {}

var _baker: NavsmithBaker
var _items: Dictionary[int, Item] = {}  # by the node's instance id
var _geometries: Dictionary[Resource, Geometry] = {}
var _last_id: int = 0
var _has_stale_geometry: bool = false

# These are for the scan that is under way, or was last.
var _root: NavsmithBake3D
var _has_meshes: bool
var _has_colliders: bool
var _seen: Dictionary[int, Item] = {}
var _changed: Array[Item] = []
var _taken_names: Dictionary[String, bool] = {}
var _remarks: PackedStringArray = []
var _last_remarks: PackedStringArray = []


## A mesh or a shape as the baker has it.
class Geometry:
	var resource: Resource
	var id: int
	var users: int = 0
	var is_stale: bool = false


## A node as the baker has it.
class Item:
	var node: Node3D
	var name: String
	var stamp: Array
	var transform: Transform3D
	var area: int
	var is_static: bool
	var exclusion: String  # why it is not static
	var is_volume: bool
	var parts: Array = []  # see Triangles
	var ids: PackedInt64Array = []
	var geometries: Array[Geometry] = []
	var refusal: String = ""


func _init(baker: NavsmithBaker) -> void:
	_baker = baker


## Gives whether anything has changed.
func scan(root: NavsmithBake3D) -> bool:
	_root = root
	_has_meshes = root.source != NavsmithBake3D.Source.COLLIDERS
	_has_colliders = root.source != NavsmithBake3D.Source.MESHES
	_seen = {}
	_taken_names.clear()
	_last_remarks = _remarks
	_remarks = []
	for child: Node in root.get_children():
		_visit(child, "", 0)
	_has_stale_geometry = false
	var gone: Array[Item] = []
	if not _changed.is_empty() or _seen.size() != _items.size():
		for key: int in _items:
			if _seen.get(key) != _items[key]:
				gone.append(_items[key])
	_items = _seen
	# A name may pass from one door to another, and a geometry from one object to another.
	for item: Item in gone:
		_remove(item)
	for item: Item in _changed:
		_add(item)
	for item: Item in gone:
		_release_geometries(item)
	var has_changed: bool = not (gone.is_empty() and _changed.is_empty() and _remarks == _last_remarks)
	_changed.clear()
	return has_changed


## This waits for a bake that is running.
func list_warnings() -> PackedStringArray:
	var refusals: Dictionary = _baker.take_refusals()
	for id: int in refusals:
		if items_by_id.has(id):
			items_by_id[id].refusal = refusals[id]
	var warnings: PackedStringArray = _remarks.duplicate()
	for item: Item in _items.values():
		if item.refusal:
			warnings.append("%s is left out: %s." % [item.name, item.refusal])
	return warnings


## Each takes a cube of side 1 to a door.
func list_door_boxes() -> Array[Transform3D]:
	var boxes: Array[Transform3D] = []
	for id: int in door_names:
		if not items_by_id[id].refusal:
			boxes.append(items_by_id[id].transform)
	return boxes


## The first surface along a ray: its `position`, `normal`, `item`, and `id`, or 0 if not static.
func pick(origin: Vector3, direction: Vector3) -> Dictionary:
	var best: Dictionary = {}
	var least: float = INF
	var made: Dictionary[Resource, TriangleMesh] = {}
	for item: Item in _items.values():
		for i: int in 0 if item.is_volume or item.refusal else item.parts.size() >> 1:
			var offset: Transform3D = item.parts[2 * i]
			var resource: Resource = item.parts[2 * i + 1]
			var place: Transform3D = item.transform * offset
			if not place.is_finite() or place.basis.determinant() == 0:
				continue
			var inverse: Transform3D = place.affine_inverse()
			var from: Vector3 = inverse * origin
			var way: Vector3 = (inverse.basis * direction).normalized()
			var mesh: Mesh = resource as Mesh
			if mesh and mesh.get_aabb().grow(0.01).intersects_ray(from, way) == null:
				continue
			if not made.has(resource):
				made[resource] = Triangles.make_triangle_mesh(resource)
			var hit: Dictionary = made[resource].intersect_ray(from, way) if made[resource] else {}
			if hit.is_empty():
				continue
			var point: Vector3 = hit.position
			var normal: Vector3 = hit.normal
			point = place * point
			normal = (inverse.basis.transposed() * normal).normalized()
			# Of two that coincide, the one that was baked is meant.
			var distance: float = origin.distance_to(point) + (0.0 if item.is_static else 0.001)
			if distance < least:
				least = distance
				best = {"position": point, "item": item, "id": item.ids[i] if item.is_static else 0}
				best.normal = normal if normal.dot(direction) < 0 else -normal
	return best


## CSG is baked as one mesh. This names the smallest of its shapes that a point is on.
static func name_part(item: Item, point: Vector3) -> String:
	var name: String = item.name
	var least: float = INF
	for shape: CSGShape3D in item.node.find_children("*", "CSGPrimitive3D", true, false) if item.node is CSGShape3D else []:
		var box: AABB = shape.get_aabb().grow(0.02)
		var is_solid: bool = shape.operation == CSGShape3D.OPERATION_UNION and shape.global_basis.determinant() != 0
		if is_solid and box.get_volume() < least and box.has_point(shape.to_local(point)):
			least = box.get_volume()
			name = shape.name
	return name


## `exclusion` says why the nodes above leave it out, or is empty.
func _visit(node: Node, exclusion: String, area: int) -> void:
	var is_baked: bool = node.name == NavsmithBake3D.FOLDER
	if is_baked and node.get_parent() == _root:
		return
	if is_baked or (node is NavigationRegion3D and node.get(&"enabled") and node.get(&"navigation_mesh")):
		var other: Node = node.get_parent() if is_baked else node
		_remarks.append("%s has a navmesh of its own, which lies over this one." % _root.get_path_to(other))
		if is_baked:
			return
	if node is RigidBody3D or node is CharacterBody3D or node is AnimatableBody3D:
		exclusion = "%s is a body that moves" % node.name
	elif node.get_parent() is Area3D and not _is_collider(node) and node is not CollisionObject3D:
		exclusion = "%s is an Area3D, which is not solid" % node.get_parent().name
	var static_mark: Variant = _get_mark(node, "navsmith_static")
	if static_mark != null:
		exclusion = "" if static_mark else "Navigation Static is off for %s" % node.name
	var area_mark: Variant = _get_mark(node, "navsmith_area")
	if area_mark != null:
		area = _root.area_names.find(str(area_mark))
		if area < 0 or area >= MOST_AREAS:
			_remarks.append("%s has the unknown area \"%s\"." % [node.name, area_mark])
			area = 0
	var stamp: Array = _stamp(node)
	if not stamp.is_empty():
		_note(node as Node3D, stamp, exclusion, area)
	if node is NavsmithDoor3D:
		exclusion = "it is part of the door %s" % node.name
	for child: Node in node.get_children():
		_visit(child, exclusion, area)


## A glTF file's extras come as one dictionary.
func _get_mark(node: Node, key: String) -> Variant:
	if node.has_meta(key):
		return node.get_meta(key)
	var extras: Variant = node.get_meta(&"extras", false)
	if extras is not Dictionary:
		return null
	var marks: Dictionary = extras
	return marks.get(key)


func _is_collider(node: Node) -> bool:
	return node is CollisionShape3D or node is CollisionPolygon3D


func _is_volume(node: Node) -> bool:
	var parent: Node = node.get_parent()
	return parent is Area3D and _is_collider(node) and _get_mark(parent, "navsmith_area") != null


func _collides(layer: int) -> bool:
	return _has_colliders and layer & _root.collision_mask != 0


## What a node's part in the bake depends on, or nothing if it has none.
func _stamp(node: Node) -> Array:
	var stamp: Array = []
	if node is MeshInstance3D:
		var mesh: Mesh = (node as MeshInstance3D).mesh
		stamp = [Transform3D.IDENTITY, mesh] if _has_meshes and mesh else []
	elif _is_collider(node):
		var body: PhysicsBody3D = node.get_parent() as PhysicsBody3D
		if node.get(&"disabled") or not (_collides(body.collision_layer) if body else _is_volume(node)):
			return []
		if node is CollisionPolygon3D:
			stamp = [node.get(&"polygon"), node.get(&"depth")]
		elif node.get(&"shape"):
			stamp = [Transform3D.IDENTITY, node.get(&"shape")]
	elif node is CSGShape3D:
		var shape: CSGShape3D = node
		var collides: bool = shape.use_collision and _collides(shape.collision_layer)
		if shape.is_root_shape() and (_has_meshes or collides):
			stamp = shape.get_meshes()
	elif node is GridMap and (node as GridMap).mesh_library:
		var grid: GridMap = node
		stamp = Triangles.stamp_grid(grid) + [_has_meshes, _collides(grid.collision_layer)]
	elif node is MultiMeshInstance3D and _has_meshes:
		var many: MultiMesh = (node as MultiMeshInstance3D).multimesh
		if many and many.mesh and many.transform_format == MultiMesh.TRANSFORM_3D:
			stamp = [many.mesh, many.visible_instance_count, hash(many.buffer)]
	elif node is NavsmithDoor3D:
		var door: NavsmithDoor3D = node
		stamp = [_take_name(door), var_to_bytes([door.size, door.state, door.key, door.open_time])]
	elif node is NavigationLink3D:
		var link: NavigationLink3D = node
		stamp = [_take_name(link), link.start_position, link.end_position, link.bidirectional, link.enabled]
		stamp.append(var_to_bytes([link.enter_cost, link.travel_cost]))
	return stamp


## A second door or link of one name goes by its path.
func _take_name(node: Node) -> String:
	var name: String = node.name
	if _taken_names.has(name):
		name = "./%s" % _root.get_path_to(node)
	_taken_names[name] = true
	return name


func _note(node: Node3D, stamp: Array, exclusion: String, area: int) -> void:
	var is_static: bool = exclusion.is_empty()
	var key: int = node.get_instance_id()
	var item: Item = _items.get(key)
	var transform: Transform3D = node.global_transform
	var is_volume: bool = _is_volume(node)
	# A NaN would never equal itself.
	stamp.append([transform.is_finite(), is_static, area, is_volume])
	stamp.append(transform if transform.is_finite() else Transform3D.IDENTITY)
	if not item or item.stamp != stamp or (_has_stale_geometry and _uses_stale_geometry(item)):
		item = Item.new()
		item.node = node
		item.stamp = stamp
		item.transform = transform
		item.area = area
		item.is_static = is_static
		item.is_volume = is_volume
		_changed.append(item)
	item.exclusion = exclusion
	# One that was never renamed, or a shape, is better known by its parent.
	var is_unnamed: bool = node.name == node.get_class() and node.get_parent() != _root
	item.name = node.get_parent().name if is_unnamed or _is_collider(node) else node.name
	_seen[key] = item


func _uses_stale_geometry(item: Item) -> bool:
	return item.geometries.any(func(geometry: Geometry) -> bool: return geometry.is_stale)


func _list_parts(item: Item) -> Array:
	if item.node is GridMap:
		var grid: GridMap = item.node
		return Triangles.list_grid_parts(grid, _has_meshes, _collides(grid.collision_layer))
	if item.node is MultiMeshInstance3D:
		return Triangles.list_instances((item.node as MultiMeshInstance3D).multimesh)
	if item.node is CollisionPolygon3D:
		return Triangles.list_polygon_parts(item.node as CollisionPolygon3D)
	return item.stamp.slice(0, 2)


func _add(item: Item) -> void:
	if item.node is NavsmithDoor3D:
		_add_door(item, item.node as NavsmithDoor3D)
	elif item.node is NavigationLink3D:
		_add_link(item, item.node as NavigationLink3D)
	else:
		item.parts = _list_parts(item)
		for i: int in range(0, item.parts.size() if item.is_static else 0, 2):
			var offset: Transform3D = item.parts[i]
			var resource: Resource = item.parts[i + 1]
			_last_id += 1
			item.ids.append(_last_id)
			if resource:
				var geometry: Geometry = _use_geometry(resource)
				item.geometries.append(geometry)
				_baker.set_object(_last_id, geometry.id, item.transform * offset, item.area, item.is_volume)
	for id: int in item.ids:
		items_by_id[id] = item


func _add_door(item: Item, door: NavsmithDoor3D) -> void:
	var name: String = item.stamp[0]
	item.transform = item.transform.scaled_local(door.size)
	item.ids.append(_baker.set_door(name, item.transform, door.state, door.key, door.open_time))
	door_names[item.ids[0]] = name


func _add_link(item: Item, link: NavigationLink3D) -> void:
	var name: String = item.stamp[0]
	var start: Vector3 = item.transform * link.start_position
	var end: Vector3 = item.transform * link.end_position
	var cost: float = link.enter_cost + link.travel_cost * start.distance_to(end)
	var flags: int = 0 if link.bidirectional else NavsmithBaker.LINK_ONE_WAY
	flags |= 0 if link.enabled else NavsmithBaker.LINK_OFF
	item.ids.append(_baker.set_link(name, start, end, cost, flags))


func _remove(item: Item) -> void:
	for id: int in item.ids:
		_baker.remove(id)
		items_by_id.erase(id)
		door_names.erase(id)


func _use_geometry(resource: Resource) -> Geometry:
	var geometry: Geometry = _geometries.get(resource)
	if not geometry:
		geometry = Geometry.new()
		geometry.resource = resource
		geometry.id = _baker.add_geometry(Triangles.list_surfaces(resource))
		_geometries[resource] = geometry
		resource.changed.connect(_on_resource_changed.bind(resource.get_instance_id()))
	geometry.users += 1
	return geometry


func _release_geometries(item: Item) -> void:
	for geometry: Geometry in item.geometries:
		geometry.users -= 1
		if geometry.users == 0:
			_baker.remove_geometry(geometry.id)
			_retire(geometry)


func _retire(geometry: Geometry) -> void:
	if not geometry.is_stale:
		geometry.is_stale = true
		geometry.resource.changed.disconnect(_on_resource_changed)
		_geometries.erase(geometry.resource)


func _on_resource_changed(instance_id: int) -> void:
	var resource: Resource = instance_from_id(instance_id)
	_has_stale_geometry = true
	_retire(_geometries[resource])
