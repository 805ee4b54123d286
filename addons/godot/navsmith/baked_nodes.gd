extends RefCounted
## Makes Godot's own navigation nodes from a NavsmithMesh's layout, with the metadata of an export.

const KINDS: PackedStringArray = ["manual", "drop", "jump", "vault", "lift"]
const MOTIONS: PackedStringArray = ["jump", "climb", "walk", "teleport", "vault", "ride"]
const SEARCH_CAP: int = 4096


## Nodes that are there already are used again. `names` has those of doors and links, by id.
static func update(
	folder: Node, layout: Dictionary, areas: Dictionary, names: Dictionary, has_manual_links: bool
) -> void:
	var unused: Dictionary[String, Node] = {}
	for child: Node in folder.get_children():
		unused[str(child.name)] = child
	var counts: Dictionary[String, int] = {}
	for entry: Dictionary in layout.regions:
		var meta: Dictionary = _describe(entry, areas, names)
		var name: String = meta.area + (" Crouched" if entry.crouched else "")
		if meta.has("obstacles"):
			var doors: Array = meta.obstacles
			name += " under " + ", ".join(doors)
		var region: NavigationRegion3D = _take(folder, unused, _number(name, counts), &"NavigationRegion3D")
		_fill_region(region, entry)
		region.set_meta(&"navsmith", meta)
	for entry: Dictionary in layout.links:
		if entry.kind == NavsmithMesh.LINK_MANUAL and not has_manual_links:
			continue
		var meta: Dictionary = _describe(entry, areas, names)
		var kind: String = KINDS[entry.kind]
		meta.merge({"origin": kind, "motion": MOTIONS[entry.motion]})
		meta.merge({"apex": entry.apex, "active": entry.active})
		var name: String = names.get(entry.id, kind.capitalize())
		var link: NavigationLink3D = _take(folder, unused, _number(name, counts), &"NavigationLink3D")
		_fill_link(link, entry)
		link.set_meta(&"navsmith", meta)
	for node: Node in unused.values():
		node.free()


static func list_warnings(layout: Dictionary) -> PackedStringArray:
	var warnings: PackedStringArray = []
	var conflicts: PackedVector3Array = layout.conflicts
	if not conflicts.is_empty():
		warnings.append("Edges near %.2v are too close together for Godot to join." % conflicts[0])
	var links: Array = layout.links
	var count: int = links.size()
	for region: Dictionary in layout.regions:
		var polygons: Array = region.polygons
		count += polygons.size()
	if count > SEARCH_CAP:
		var text: String = "There are %d polygons and links, and Godot stops a search after %d. "
		text += "Set path_search_max_polygons to 0 on each NavigationAgent3D."
		warnings.append(text % [count, SEARCH_CAP])
	return warnings


static func _number(text: String, counts: Dictionary[String, int]) -> String:
	var stem: String = text.validate_node_name() if text else "Unnamed"
	var name: String = stem
	while counts.has(name):
		counts[stem] += 1
		name = "%s %d" % [stem, counts[stem]]
	counts[name] = 1
	return name


static func _take(folder: Node, unused: Dictionary[String, Node], name: String, type: StringName) -> Node:
	var node: Node = unused.get(name)
	unused.erase(name)
	if node and node.is_class(type):
		return node
	if node:
		node.free()
	node = ClassDB.instantiate(type)
	node.name = name
	folder.add_child(node)
	return node


static func _describe(entry: Dictionary, areas: Dictionary, names: Dictionary) -> Dictionary:
	var meta: Dictionary = {"area": areas.get(entry.area, "Area %d" % entry.area)}
	if entry.crouched:
		meta.crouched = true
	var doors: Dictionary = entry.doors
	for id: int in doors:
		for key: String in ["obstacles"] if doors[id] else ["obstacles", "starts_open"]:
			var list: Array = meta.get_or_add(key, [])
			list.append(names.get(id, "Door"))
	return meta


static func _is_locked(entry: Dictionary) -> bool:
	var doors: Dictionary = entry.doors
	return true in doors.values()


static func _fill_region(region: NavigationRegion3D, entry: Dictionary) -> void:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.vertices = entry.vertices
	mesh.set(&"polygons", entry.polygons)
	# Saving the same result again then leaves the scene's file as it is.
	if region.navigation_mesh and region.navigation_mesh.resource_scene_unique_id:
		mesh.resource_scene_unique_id = region.navigation_mesh.resource_scene_unique_id
	region.navigation_mesh = mesh
	# They would join regions through thin walls.
	region.use_edge_connections = false
	region.navigation_layers = entry.layers
	region.travel_cost = entry.travel_cost
	region.enabled = not _is_locked(entry)


static func _fill_link(link: NavigationLink3D, entry: Dictionary) -> void:
	link.start_position = entry.start
	link.end_position = entry.end
	link.bidirectional = entry.bidirectional
	link.navigation_layers = entry.layers
	link.enter_cost = entry.enter_cost
	link.travel_cost = entry.travel_cost
	link.enabled = entry.active and not _is_locked(entry)
