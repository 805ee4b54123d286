# Loads the scene that rays.json names, casts its rays, and writes the hits and the meshes to answers.json.
extends SceneTree


func cast(ray: Array) -> Variant:
	var ends := PackedFloat64Array(ray)
	var query := PhysicsRayQueryParameters3D.create(Vector3(ends[0], ends[1], ends[2]), Vector3(ends[3], ends[4], ends[5]))
	var hit: Dictionary = root.world_3d.direct_space_state.intersect_ray(query)
	if hit.is_empty():
		return null
	var place: Vector3 = hit.position
	return [place.x, place.y, place.z]


# How far any normal is from its front face's, and any edge's length from that in the texture.
func describe(instance: MeshInstance3D) -> Dictionary:
	var arrays: Array = instance.mesh.surface_get_arrays(0)
	var vertices: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	var uvs: PackedVector2Array = arrays[Mesh.ARRAY_TEX_UV]
	var indices: PackedInt32Array = arrays[Mesh.ARRAY_INDEX]
	var normal_error: float = 0.0
	var uv_error: float = 0.0
	for first: int in range(0, indices.size(), 3):
		var a: int = indices[first]
		var b: int = indices[first + 1]
		var front: Vector3 = (vertices[indices[first + 2]] - vertices[a]).cross(vertices[b] - vertices[a])
		if front.length() > 0.01:
			normal_error = maxf(normal_error, front.normalized().distance_to(normals[a]))
		uv_error = maxf(uv_error, absf(vertices[a].distance_to(vertices[b]) - uvs[a].distance_to(uvs[b])))
	var material: BaseMaterial3D = instance.get_active_material(0)
	return {
		"name": instance.name, "color": material.albedo_color.to_html(false), "mesh": instance.mesh.get_instance_id(),
		"normal_error": normal_error, "uv_error": uv_error,
	}


func _initialize() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("rays.json"))
	var packed: PackedScene = load(str(job.scene))
	var scene: Node = packed.instantiate()
	root.add_child(scene)
	for frame: int in 3:
		await physics_frame
	var rays: Array = job.rays
	var meshes: Array = scene.find_child("Geometry").find_children("*", "MeshInstance3D").map(describe)
	FileAccess.open("answers.json", FileAccess.WRITE).store_string(JSON.stringify({"hits": rays.map(cast), "meshes": meshes}))
	quit()
