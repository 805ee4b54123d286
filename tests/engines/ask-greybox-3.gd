# Casts the rays of rays.json in a Godot 3 scene, and writes the hits to answers.json.
extends SceneTree


func _initialize() -> void:
	var file := File.new()
	file.open("rays.json", File.READ)
	var job: Dictionary = parse_json(file.get_as_text())
	var scene: Node = load(job.scene).instance()
	root.add_child(scene)
	for _frame in range(3):
		yield(self, "physics_frame")
	var hits: Array = []
	for ray in job.rays:
		var hit: Dictionary = root.world.direct_space_state.intersect_ray(Vector3(ray[0], ray[1], ray[2]), Vector3(ray[3], ray[4], ray[5]))
		hits.append([hit.position.x, hit.position.y, hit.position.z] if hit else null)
	var ramp: MeshInstance = scene.get_node("Geometry/Ramp")
	file.open("answers.json", File.WRITE)
	file.store_string(to_json({"hits": hits, "height": ramp.get_aabb().size.y}))
	file.close()
	printerr("Done")
	quit()
