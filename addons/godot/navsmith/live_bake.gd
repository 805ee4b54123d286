@tool
extends Node3D
## The hidden child that does a NavsmithBake3D's work.
##
## No signal tells of every edit, so it looks over the scene: often while that is cheap, and never
## for more than a tenth of the time.

const BakedNodes := preload("baked_nodes.gd")
const Overlay := preload("overlay.gd")
const Scanner := preload("scanner.gd")
const LEAST_SCAN_USEC: int = 15_000
## A bake that has run this long gives way to a newer edit. Shorter ones finish, to show a drag.
const PATIENCE_USEC: int = 1_000_000
const LINKS_USEC_A_FRAME: int = 4_000
const QUIET_USEC: int = 300_000  # before the viewport says that a bake is running
const SAVE_WAIT_USEC: int = 20_000_000

var mesh: NavsmithMesh

var _node: NavsmithBake3D
var _baker: NavsmithBaker = NavsmithBaker.new()
var _scanner: Scanner = Scanner.new(_baker)
var _overlay: Overlay
var _making: BakedNodes  # while the last bake's links are being made
var _settings: Dictionary = {}
var _others: PackedByteArray = []
var _is_stale: bool = false
var _is_wanted: bool = false
var _is_baking: bool = false
var _next_scan: int = 0
var _started: int = 0
var _to_local: Transform3D


func _ready() -> void:
	_node = get_parent()
	top_level = true
	transform = Transform3D.IDENTITY
	process_mode = PROCESS_MODE_ALWAYS


func _process(_delta: float) -> void:
	if get_parent() is not NavsmithBake3D:
		queue_free()
		return
	if _is_wanted:
		_is_wanted = false
		_scan()
		_start()
	elif _is_baking and not _baker.is_baking():
		_finish()
	elif _making:
		_make_some_links()
	if _is_baking and Time.get_ticks_usec() - _started > QUIET_USEC:
		_node.summary = "Baking…"
	if _overlay:
		_overlay.visible = _node.show_navmesh
	var follows: bool = _node.is_edited() if Engine.is_editor_hint() else _node.follow_in_game
	if follows and Time.get_ticks_usec() >= _next_scan:
		_scan()
	if _is_stale and (not _is_baking or Time.get_ticks_usec() - _started > PATIENCE_USEC):
		_start()


## CSG that was changed in this frame gets its mesh in a deferred call, which must come first.
func request() -> void:
	set_deferred(&"_is_wanted", true)


func is_behind() -> bool:
	return _scan() or _is_baking or _making != null


func bake_now() -> bool:
	_scan()
	var is_baked: bool = _start() and _finish()
	_make_links(INF)
	return is_baked


## Brings the baked nodes up to date, unless that takes too long for a save to wait.
func catch_up() -> void:
	if _scan():
		_start()
	var deadline: int = Time.get_ticks_usec() + SAVE_WAIT_USEC
	while _baker.is_baking() and Time.get_ticks_usec() < deadline:
		OS.delay_msec(2)
	if _baker.is_baking():
		push_warning("%s is still baking, so its last result was saved." % _node.name)
	elif _is_baking:
		_finish()
	_make_links(INF)


func explain(origin: Vector3, direction: Vector3) -> Dictionary:
	if is_behind():
		catch_up()
	var hit: Dictionary = {} if _is_baking else _scanner.pick(origin, direction)
	if hit.is_empty():
		return {}
	var point: Vector3 = hit.position
	var normal: Vector3 = hit.normal
	var id: int = hit.id
	var finding: Dictionary = _baker.survey(point, normal, id)
	if finding.is_empty():
		return {}
	var culprit_id: int = finding.culprit
	var culprit: Scanner.Item = _scanner.items_by_id.get(culprit_id, hit.item)
	var area: int = finding.area
	var area_name: String = _get_area_names().get(area, "")
	var place: Vector3 = finding.on_culprit
	var title: String = Scanner.name_part(culprit, place)
	if id == 0:
		finding.text = "%s is not baked: %s" % [title, culprit.exclusion]
	else:
		finding.text = _baker.describe(title, culprit.is_volume, area_name)
	finding.erase("culprit")
	finding.erase("on_culprit")
	return finding


## Gives whether the last bake that was started is out of date.
func _scan() -> bool:
	if not is_inside_tree():
		return _is_stale
	var before: int = Time.get_ticks_usec()
	var settings: Dictionary = {}
	for key: String in NavsmithBake3D.SETTINGS:
		settings[key] = _node.get(key)
	# These are compared as bytes, in which a NaN equals itself.
	var others: PackedByteArray = var_to_bytes(
		[settings, _node.area_names, _node.area_costs, _node.global_transform]
	)
	_is_stale = _scanner.scan(_node) or others != _others or _is_stale
	_settings = settings
	_others = others
	if _node.global_transform.is_finite() and _node.global_basis.determinant() != 0:
		_to_local = _node.global_transform.affine_inverse()
	var after: int = Time.get_ticks_usec()
	_next_scan = after + clampi(9 * (after - before), LEAST_SCAN_USEC, PATIENCE_USEC)
	return _is_stale


func _start() -> bool:
	_is_stale = false
	# It is made now, since no child can be added to the node while the scene is being saved.
	if not _node.has_node(NodePath(NavsmithBake3D.FOLDER)):
		var folder: Node3D = Node3D.new()
		folder.name = NavsmithBake3D.FOLDER
		_node.add_child(folder)
	if _node.is_edited():
		_node.set_baked_owner(null)
	_started = Time.get_ticks_usec()
	_is_baking = _baker.start(_settings, _node.thread_count)
	if not _is_baking:
		_baker.cancel()
		_fail(_baker.get_error())
	return _is_baking


func _finish() -> bool:
	_is_baking = false
	var result: NavsmithMesh = NavsmithMesh.new()
	var is_loaded: bool = result.load_bake(_baker)
	var warnings: PackedStringArray = _scanner.list_warnings()
	if not is_loaded:
		_fail(result.get_error())
		return false
	mesh = result
	var area_names: Dictionary = _get_area_names()
	for area: int in area_names:
		var cost: float = _node.area_costs[area] if area < _node.area_costs.size() else 1.0
		if not mesh.set_area_cost(area, cost):
			warnings.append("%s: %s" % [area_names[area], mesh.get_error()])
	var layout: Dictionary = mesh.get_layout()
	var folder: Node3D = _node.get_node_or_null(NodePath(NavsmithBake3D.FOLDER))
	_making = null
	if folder:
		folder.transform = _to_local
		_making = BakedNodes.new(folder, mesh, layout, area_names, _scanner.door_names.duplicate(), false)
	if _node.is_edited():
		if not _overlay:
			_overlay = Overlay.new()
			add_child(_overlay)
		_overlay.show_mesh(mesh, _scanner.list_door_boxes())
	warnings.append_array(BakedNodes.list_warnings(layout))
	if _scanner.items_by_id.is_empty():
		warnings.append("There is nothing to bake. Put the level under this node.")
	elif mesh.get_polygon_count() == 0:
		warnings.append("Nothing is walkable. Press Probe Navmesh and click the ground to learn why.")
	var links: String = "1 link" if layout.link_count == 1 else "%d links" % layout.link_count
	_report("%.0f m² walkable, %s" % [mesh.get_surface_area(), links], warnings)
	if _making:
		_make_some_links()
	else:
		_node.baked.emit()
	return true


## Godot builds its map again after each frame's links. If it does so on the main thread, once is quicker.
func _make_some_links() -> void:
	var map: RID = get_world_3d().navigation_map if is_inside_tree() else RID()
	var is_in_background: bool = map.is_valid() and NavigationServer3D.map_get_use_async_iterations(map)
	_make_links(float(LINKS_USEC_A_FRAME) if is_in_background else INF)


func _make_links(microseconds: float) -> void:
	if not _making or not _making.work(microseconds):
		return
	var has_changed: bool = _making.has_changed
	_making = null
	if not Engine.is_editor_hint():
		_node.set_baked_owner(_node.owner if _node.owner else _node)
	if has_changed:
		_node.navigation_changed.emit()
	_node.baked.emit()


func _fail(error: String) -> void:
	_report("The bake failed. See the warning in the Scene dock", ["The bake failed, so the last result stays: %s." % error])
	_node.baked.emit()


func _report(summary: String, warnings: PackedStringArray) -> void:
	_node.summary = summary
	if warnings != _node.warnings:
		_node.warnings = warnings
		_node.update_configuration_warnings()


func _get_area_names() -> Dictionary:
	var names: Dictionary = {}
	for area: int in mini(_node.area_names.size(), Scanner.MOST_AREAS):
		names[area] = _node.area_names[area]
	return names
