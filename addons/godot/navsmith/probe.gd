@tool
extends Button
## The viewport's button that makes a click say why a spot is not walkable, and its line of status.

const MARGIN: float = 8.0
const WALKABLE: Color = Color("1fa6f0")
const REJECTED: Color = Color("f0503c")

## What NavsmithBake3D.explain() last gave, or nothing.
var finding: Dictionary = {}

var _nodes: Array[NavsmithBake3D] = []
var _has_ray: bool = false
var _has_missed: bool = false
var _origin: Vector3
var _direction: Vector3
var _camera: Camera3D


func _init() -> void:
	text = "Probe Navmesh"
	tooltip_text = "Click a spot to learn why it is not walkable. Esc ends this."
	toggle_mode = true
	theme_type_variation = &"FlatButton"
	focus_mode = FOCUS_ACCESSIBILITY
	toggled.connect(_forget)


func _ready() -> void:
	icon = get_theme_icon(&"ColorPick", &"EditorIcons")


## It shows only for a scene that has something to probe.
func set_nodes(nodes: Array[NavsmithBake3D]) -> void:
	_nodes = nodes
	visible = not _nodes.is_empty()
	button_pressed = button_pressed and visible


## Gives whether the event was the probe's.
func handle(camera: Camera3D, event: InputEvent) -> bool:
	if button_pressed and event.is_action_pressed(&"ui_cancel"):
		button_pressed = false
		return true
	var click: InputEventMouseButton = event as InputEventMouseButton
	if not button_pressed or not click or click.button_index != MOUSE_BUTTON_LEFT or click.alt_pressed:
		return false
	if click.pressed:
		finding = {}
		_has_ray = true
		_camera = camera
		_origin = camera.project_ray_origin(click.position)
		_direction = camera.project_ray_normal(click.position)
		_ask()
	return true


## What the drawing depends on.
func get_view() -> Array:
	var has_spot: bool = finding and is_instance_valid(_camera)
	return [get_status()] + ([finding, _camera.global_transform, _camera.size] if has_spot else [])


func get_status() -> String:
	if button_pressed and finding.is_empty():
		return "Nothing that is baked is there" if _has_missed else "Click a spot to learn why it is not walkable"
	var parts: PackedStringArray = []
	for i: int in _nodes.size():
		if is_instance_valid(_nodes[i]) and _nodes[i].show_navmesh and _nodes[i].summary:
			parts.append("%s: %s" % [_nodes[i].name, _nodes[i].summary])
	return "    ".join(parts)


func draw_over(overlay: Control) -> void:
	if get_status():
		_draw_label(overlay, get_status(), Vector2(0, overlay.size.y))
	if finding.is_empty() or not is_instance_valid(_camera):
		return
	var spot: Vector3 = finding.position
	var place: Vector3 = finding.place
	# There is an overlay for each of the viewports.
	if _camera.is_position_behind(spot) or not overlay.get_parent().is_ancestor_of(_camera):
		return
	var at: Vector2 = _camera.unproject_position(spot)
	var color: Color = WALKABLE if finding.walkable else REJECTED
	if not finding.walkable and not _camera.is_position_behind(place):
		overlay.draw_line(at, _camera.unproject_position(place), color, 2, true)
	overlay.draw_circle(at, 7, Color.WHITE, true, -1, true)
	overlay.draw_circle(at, 5, color, true, -1, true)
	var sentence: String = finding.text
	_draw_label(overlay, sentence, at - Vector2(0, 2 * MARGIN))


## Above a point, as far as the viewport has room.
func _draw_label(overlay: Control, words: String, foot: Vector2) -> void:
	var font: Font = get_theme_font(&"font")
	var font_size: int = get_theme_font_size(&"font_size")
	var inset: Vector2 = Vector2.ONE * MARGIN
	var width: float = overlay.size.x - 4 * MARGIN
	var box: Vector2 = font.get_multiline_string_size(words, HORIZONTAL_ALIGNMENT_LEFT, width, font_size) + 2 * inset
	var corner: Vector2 = (foot - Vector2(box.x / 2, box.y)).min(overlay.size - box - inset).max(inset)
	overlay.draw_rect(Rect2(corner, box), Color(0.1, 0.1, 0.1, 0.9))
	var baseline: Vector2 = corner + inset + Vector2(0, font.get_ascent(font_size))
	overlay.draw_multiline_string(font, baseline, words, HORIZONTAL_ALIGNMENT_LEFT, width, font_size)


## It waits for no bake, and is called again after each. So the answer follows the sliders.
func _ask() -> void:
	var least: float = INF
	var nearest: Dictionary = {}
	for i: int in _nodes.size() if _has_ray else 0:
		if not is_instance_valid(_nodes[i]):
			continue
		if not _nodes[i].baked.is_connected(_ask):
			_nodes[i].baked.connect(_ask, CONNECT_DEFERRED)
		if _nodes[i].is_behind():
			return
		var answer: Dictionary = _nodes[i].explain(_origin, _direction)
		var spot: Vector3 = answer.get("position", Vector3.INF)
		if spot.distance_to(_origin) < least:
			least = spot.distance_to(_origin)
			nearest = answer
	finding = nearest
	_has_missed = _has_ray and nearest.is_empty()


func _forget(_is_on: bool) -> void:
	finding = {}
	_has_missed = false
	_has_ray = false
