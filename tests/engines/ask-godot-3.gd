# Loads scene.tscn, finds a path for each of pairs.json, and writes what it saw to answer.json.
extends SceneTree

func numbers(vector):
	return [vector.x, vector.y, vector.z]

func describe(node, nodes):
	var entry = {"name": node.name, "class": node.get_class(), "forward": numbers(-node.transform.basis.z)}
	entry.position = numbers(node.translation)
	if node.has_meta("navsmith"):
		entry.meta = node.get_meta("navsmith")
	if node is Path:
		entry.points = []
		for i in node.curve.get_point_count():
			entry.points.append(numbers(node.curve.get_point_position(i)))
	nodes.append(entry)
	for child in node.get_children():
		describe(child, nodes)
	return nodes

func _initialize():
	root.add_child(load("res://scene.tscn").instance())

func _idle(_delta):
	var navigation = root.get_node("Navigation")
	var file = File.new()
	file.open("res://pairs.json", File.READ)
	var paths = []
	for pair in parse_json(file.get_as_text()):
		var from = Vector3(pair[0], pair[1], pair[2])
		var path = []
		for corner in navigation.get_simple_path(from, Vector3(pair[3], pair[4], pair[5])):
			path.append(numbers(corner))
		paths.append({"corners": path, "up": navigation.get_closest_point_normal(from).y})
	file.open("res://answer.json", File.WRITE)
	file.store_string(to_json({"paths": paths, "nodes": describe(navigation, [])}))
	file.close()
	quit()
