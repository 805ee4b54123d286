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
## Godot's lines are one pixel wide, which is lost on a bright floor. So each is drawn once for each
## of these offsets: first its dark edge, and then its middle.
const OFFSETS: PackedVector2Array = [
	Vector2(2, 0), Vector2(-2, 0), Vector2(0, 2), Vector2(0, -2),
	Vector2(1, 0), Vector2(-1, 0), Vector2(0, 1), Vector2(0, -1), Vector2(0, 0),
]
const LINE_SHADER: String = """
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_never;

void vertex() {
	POSITION = PROJECTION_MATRIX * MODELVIEW_MATRIX * vec4(VERTEX, 1.0);
	POSITION.xy += INSTANCE_CUSTOM.xy * 2.0 / VIEWPORT_SIZE * POSITION.w;
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
	ALPHA = 1.0;
}
"""

var _ground: StandardMaterial3D = StandardMaterial3D.new()
var _borders: StandardMaterial3D
var _lines: MultiMeshInstance3D = MultiMeshInstance3D.new()


func _init() -> void:
	_ground.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_ground.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_ground.cull_mode = BaseMaterial3D.CULL_DISABLED
	_ground.vertex_color_use_as_albedo = true
	_ground.vertex_color_is_srgb = true
	_ground.disable_fog = true
	_borders = _ground.duplicate()
	_borders.render_priority = 1
	var bold: ShaderMaterial = ShaderMaterial.new()
	bold.shader = Shader.new()
	bold.shader.code = LINE_SHADER
	bold.render_priority = 2
	_lines.material_override = bold
	_lines.multimesh = MultiMesh.new()
	_lines.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	_lines.multimesh.use_colors = true
	_lines.multimesh.use_custom_data = true
	_lines.multimesh.instance_count = OFFSETS.size()
	for i: int in OFFSETS.size():
		_lines.multimesh.set_instance_transform(i, Transform3D.IDENTITY)
		_lines.multimesh.set_instance_color(i, Color.WHITE.darkened(0.75 if OFFSETS[i].length() > 1 else 0.0))
		_lines.multimesh.set_instance_custom_data(i, Color(OFFSETS[i].x, OFFSETS[i].y, 0))
	add_child(_lines)
	for drawing: GeometryInstance3D in [self, _lines]:
		drawing.cast_shadow = SHADOW_CASTING_SETTING_OFF
		drawing.gi_mode = GI_MODE_DISABLED


func show_mesh(navmesh: NavsmithMesh, doors: Array[Transform3D]) -> void:
	var ground: ArrayMesh = ArrayMesh.new()
	_add(ground, Mesh.PRIMITIVE_TRIANGLES, navmesh.get_drawing(NavsmithMesh.PART_GROUND, _make_palette(0.1, 0.75)))
	_add(ground, Mesh.PRIMITIVE_LINES, navmesh.get_drawing(NavsmithMesh.PART_BORDER, _make_palette(0.6, 1)))
	_add(ground, Mesh.PRIMITIVE_LINES, _draw_doors(doors))
	for i: int in ground.get_surface_count():
		var is_ground: bool = ground.surface_get_primitive_type(i) == Mesh.PRIMITIVE_TRIANGLES
		ground.surface_set_material(i, _ground if is_ground else _borders)
	mesh = ground
	var links: ArrayMesh = ArrayMesh.new()
	var link_palette: PackedColorArray = _make_palette(0, 1)
	link_palette[0] = Color.WHITE
	_add(links, Mesh.PRIMITIVE_LINES, navmesh.get_drawing(NavsmithMesh.PART_LINKS, link_palette))
	_lines.multimesh.mesh = links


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


func _add(to: ArrayMesh, primitive: Mesh.PrimitiveType, drawing: Array) -> void:
	var vertices: PackedVector3Array = drawing[0]
	if vertices.is_empty():
		return
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_COLOR] = drawing[1]
	to.add_surface_from_arrays(primitive, arrays)
