@tool
extends MeshInstance3D
## Draws a navmesh, its links and its doors in the editor's viewport, in Navsmith's colours.

const BUILT_IN: PackedColorArray = [Color("1fa6f0"), Color("70757d"), Color("f0d800"), Color("009e73")]
const CUSTOM: PackedColorArray = [
	Color("14594a"), Color("541c80"), Color("8c5a2b"), Color("d8e8a0"),
	Color("882255"), Color("7fe8dc"), Color("cc79a7"), Color("7c8c28"),
]
const DOOR: Color = Color("a86c44")
const AREAS: int = 32


func _init() -> void:
	var material: StandardMaterial3D = StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	material.vertex_color_use_as_albedo = true
	material.vertex_color_is_srgb = true
	material.disable_fog = true
	material_override = material
	cast_shadow = SHADOW_CASTING_SETTING_OFF
	gi_mode = GI_MODE_DISABLED


func show_mesh(navmesh: NavsmithMesh, doors: Array[Transform3D]) -> void:
	mesh = ArrayMesh.new()
	_add(Mesh.PRIMITIVE_TRIANGLES, navmesh.get_drawing(NavsmithMesh.PART_GROUND, _make_palette(0.1, 0.75)))
	_add(Mesh.PRIMITIVE_LINES, navmesh.get_drawing(NavsmithMesh.PART_BORDER, _make_palette(0.6, 1)))
	var link_palette: PackedColorArray = _make_palette(0, 1)
	link_palette[0] = Color.WHITE
	_add(Mesh.PRIMITIVE_LINES, navmesh.get_drawing(NavsmithMesh.PART_LINKS, link_palette))
	_add(Mesh.PRIMITIVE_LINES, _draw_doors(doors))


## The edges of each box, and a cross through it, since the edges may be hidden in its frame.
func _draw_doors(doors: Array[Transform3D]) -> Array:
	var lines: PackedVector3Array = []
	var cube: AABB = AABB(-Vector3.ONE * 0.49, Vector3.ONE * 0.98)
	for door: Transform3D in doors:
		for corner: int in 8:
			for axes: int in [1, 2, 4, 7]:
				if corner ^ axes < corner:
					lines.append(door * cube.get_endpoint(corner))
					lines.append(door * cube.get_endpoint(corner ^ axes))
	var colors: PackedColorArray = []
	colors.resize(lines.size())
	colors.fill(DOOR)
	return [lines, colors]


## Crouch ground comes after the rest, and is darker.
func _make_palette(darkness: float, alpha: float) -> PackedColorArray:
	var palette: PackedColorArray = []
	for i: int in 2 * AREAS:
		var area: int = i % AREAS
		var custom: int = area - BUILT_IN.size()
		var color: Color = BUILT_IN[area] if custom < 0 else CUSTOM[custom % CUSTOM.size()]
		palette.append(Color(color.darkened(maxf(darkness, 0.0 if i < AREAS else 0.5)), alpha))
	return palette


func _add(primitive: Mesh.PrimitiveType, drawing: Array) -> void:
	var vertices: PackedVector3Array = drawing[0]
	if vertices.is_empty():
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_COLOR] = drawing[1]
	(mesh as ArrayMesh).add_surface_from_arrays(primitive, arrays)
