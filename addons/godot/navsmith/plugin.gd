@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const Probe := preload("probe.gd")

var _importers: Array[Importer] = []
var _probe: Probe
var _needs_look: bool = true
var _drawn: Array = []


func _enter_tree() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(Importer.COMMAND_SETTING):
		settings.set_setting(Importer.COMMAND_SETTING, "navsmith-cli")
	settings.set_initial_value(Importer.COMMAND_SETTING, "navsmith-cli", false)
	for extension: String in ["navmesh", "navlevel"]:
		_importers.append(Importer.new(extension))
		add_import_plugin(_importers[-1])
	_probe = Probe.new()
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _probe)
	set_input_event_forwarding_always_enabled()
	set_force_draw_over_forwarding_enabled()
	scene_changed.connect(_on_scene_changed)
	get_tree().node_added.connect(_on_node_moved)
	get_tree().node_removed.connect(_on_node_moved)


func _exit_tree() -> void:
	scene_changed.disconnect(_on_scene_changed)
	get_tree().node_added.disconnect(_on_node_moved)
	get_tree().node_removed.disconnect(_on_node_moved)
	for importer: Importer in _importers:
		remove_import_plugin(importer)
	_importers.clear()
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _probe)
	_probe.free()


func _process(_delta: float) -> void:
	if _needs_look:
		_needs_look = false
		_probe.set_scene(EditorInterface.get_edited_scene_root())
	var view: Array = _probe.get_view()
	if view != _drawn:
		_drawn = view
		update_overlays()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	return AFTER_GUI_INPUT_STOP if _probe.handle(camera, event) else AFTER_GUI_INPUT_PASS


func _forward_3d_force_draw_over_viewport(overlay: Control) -> void:
	_probe.draw_over(overlay)


func _on_scene_changed(_root: Node) -> void:
	_probe.button_pressed = false
	_needs_look = true


func _on_node_moved(node: Node) -> void:
	_needs_look = _needs_look or node is NavsmithBake3D
