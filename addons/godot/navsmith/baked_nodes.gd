extends RefCounted
## Makes Godot's own navigation nodes from a NavsmithMesh's layout, with the metadata of an export.
##
## Nodes that are there already are used again. There may be thousands of links, so work() can spread
## them over several frames.

const KINDS: PackedStringArray = ["manual", "drop", "jump", "vault", "lift"]
const MOTIONS: PackedStringArray = ["jump", "climb", "walk", "teleport", "vault", "ride"]
const SEARCH_CAP: int = 4096

## Whether any node now differs from what was there.
var has_changed: bool = false

var _folder: Node
var _mesh: NavsmithMesh
var _areas: Dictionary
var _names: Dictionary
var _has_manual_links: bool
var _unused: Dictionary[String, Node] = {}
var _counts: Dictionary[String, int] = {}
var _link_count: int
var _next_link: int = 0


## This makes the regions. `names` has those of doors, obstacles and manual links, by id.
func _init(
	folder: Node, mesh: NavsmithMesh, layout: Dictionary, areas: Dictionary, names: Dictionary, has_manual_links: bool
) -> void:
	_folder = folder
	_mesh = mesh
	_areas = areas
	_names = names
	_has_manual_links = has_manual_links
	_link_count = layout.link_count
	for child: Node in folder.get_children():
		_unused[child.name] = child
	for entry: Dictionary in layout.regions:
		_add_region(entry)
	# Old ground must not lie under the new, even for a frame.
	for name: String in _unused.keys():
		if _unused[name] is NavigationRegion3D:
			has_changed = true
			_unused[name].free()
			_unused.erase(name)


## Makes links for about that long, and gives whether all is done.
func work(microseconds: float = INF) -> bool:
	var deadline: float = Time.get_ticks_usec() + microseconds
	while _next_link < _link_count and is_instance_valid(_folder):
		_add_link(_mesh.get_layout_link(_next_link))
		_next_link += 1
		if Time.get_ticks_usec() > deadline:
			return false
	for name: String in _unused.keys():
		has_changed = true
		if is_instance_valid(_unused[name]):
			_unused[name].free()
		_unused.erase(name)
		if Time.get_ticks_usec() > deadline:
			return false
	return true


static func list_warnings(layout: Dictionary) -> PackedStringArray:
	var warnings: PackedStringArray = []
	var conflicts: PackedVector3Array = layout.conflicts
	if not conflicts.is_empty():
		warnings.append("Edges near %.2v are too close together for Godot to join." % conflicts[0])
	var count: int = layout.link_count
	for region: Dictionary in layout.regions:
		var polygons: Array = region.polygons
		count += polygons.size()
	if count > SEARCH_CAP:
		var text: String = "There are %d polygons and links, and Godot stops a search after %d. "
		text += "Set path_search_max_polygons to 0 on each NavigationAgent3D."
		warnings.append(text % [count, SEARCH_CAP])
	return warnings


func _add_region(entry: Dictionary) -> void:
	var meta: Dictionary = _describe(entry)
	var name: String = meta.area + (" Crouched" if entry.crouched else "")
	if meta.has("obstacles"):
		var blockers: Array = meta.obstacles
		name += " under " + ", ".join(blockers)
	var region: NavigationRegion3D = _take(_number(name), &"NavigationRegion3D")
	_fill_region(region, entry)
	region.set_meta(&"navsmith", meta)


func _add_link(entry: Dictionary) -> void:
	var is_manual: bool = entry.kind == NavsmithMesh.LINK_MANUAL
	if is_manual and not _has_manual_links:
		return
	var meta: Dictionary = _describe(entry)
	var kind: String = KINDS[entry.kind]
	meta.merge({"origin": kind, "motion": MOTIONS[entry.motion], "apex": entry.apex, "active": entry.active})
	var name: String = _names.get(entry.id, "Link") if is_manual else kind.capitalize()
	var link: NavigationLink3D = _take(_number(name), &"NavigationLink3D")
	_fill_link(link, entry)
	link.set_meta(&"navsmith", meta)


func _number(text: String) -> String:
	var stem: String = text.validate_node_name() if text else "Unnamed"
	var name: String = stem
	while _counts.has(name):
		_counts[stem] += 1
		name = "%s %d" % [stem, _counts[stem]]
	_counts[name] = 1
	return name


func _take(name: String, type: StringName) -> Node:
	var node: Node = _unused[name] if is_instance_valid(_unused.get(name)) else null
	_unused.erase(name)
	if node and node.is_class(type):
		node.remove_meta(&"navsmith_open")
		return node
	if node:
		node.free()
	has_changed = true
	node = ClassDB.instantiate(type)
	node.name = name
	_folder.add_child(node)
	return node


func _describe(entry: Dictionary) -> Dictionary:
	var meta: Dictionary = {"area": _areas[entry.area] if _areas.has(entry.area) else "Area %d" % entry.area}
	if entry.crouched:
		meta.crouched = true
	var blockers: Dictionary = entry.blockers
	for id: int in blockers:
		for key: String in ["obstacles"] if blockers[id] else ["obstacles", "starts_open"]:
			var list: Array = meta.get_or_add(key, [])
			list.append(_names.get(id, "Door"))
	return meta


static func _starts_closed(entry: Dictionary) -> bool:
	var blockers: Dictionary = entry.blockers
	return true in blockers.values()


func _fill_region(region: NavigationRegion3D, entry: Dictionary) -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = entry.vertices
	mesh.set(&"polygons", entry.polygons)
	var old: NavigationMesh = region.navigation_mesh
	has_changed = has_changed or not old or old.vertices != mesh.vertices or region.enabled == _starts_closed(entry)
	# Saving the same result again then leaves the scene's file as it is.
	if old and old.resource_scene_unique_id:
		mesh.resource_scene_unique_id = old.resource_scene_unique_id
	region.navigation_mesh = mesh
	# They would join regions through thin walls.
	region.use_edge_connections = false
	region.navigation_layers = entry.layers
	region.travel_cost = entry.travel_cost
	region.enabled = not _starts_closed(entry)


func _fill_link(link: NavigationLink3D, entry: Dictionary) -> void:
	has_changed = has_changed or link.start_position != entry.start or link.end_position != entry.end
	link.start_position = entry.start
	link.end_position = entry.end
	link.bidirectional = entry.bidirectional
	link.navigation_layers = entry.layers
	link.enter_cost = entry.enter_cost
	link.travel_cost = entry.travel_cost
	link.enabled = entry.active and not _starts_closed(entry)
