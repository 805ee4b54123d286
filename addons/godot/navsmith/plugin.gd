@tool
extends EditorPlugin

const Importer := preload("importer.gd")
const Inputs := preload("inputs.gd")
const Marks := preload("marks.gd")
const Probe := preload("probe.gd")

var _importers: Array[Importer] = []
var _marks: Marks = Marks.new()
var _before_export: BeforeExport = BeforeExport.new()
var _probe: Probe
var _needs_look: bool = true
var _is_edited: bool = false  # since the scene was shown or saved
var _drawn: Array = []
var _may_be_stale: bool = true
var _running_imports: int = 0  # frames go on during one, behind its progress bar
var _imported: PackedStringArray = []


## An export from the command line starts before the editor's first frame.
class BeforeExport:
	extends EditorExportPlugin

	signal began

	func _get_name() -> String:
		return "Navsmith"

	func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
		began.emit()


func _enter_tree() -> void:
	var settings: EditorSettings = EditorInterface.get_editor_settings()
	if not settings.has_setting(Importer.COMMAND_SETTING):
		settings.set_setting(Importer.COMMAND_SETTING, "navsmith-cli")
	settings.set_initial_value(Importer.COMMAND_SETTING, "navsmith-cli", false)
	settings.add_property_info(
		{"name": Importer.COMMAND_SETTING, "type": TYPE_STRING, "hint": PROPERTY_HINT_GLOBAL_FILE}
	)
	for extension: String in ["navmesh", "navlevel"]:
		_importers.append(Importer.new(extension))
		add_import_plugin(_importers[-1])
	add_inspector_plugin(_marks)
	add_export_plugin(_before_export)
	_probe = Probe.new()
	add_control_to_container(CONTAINER_SPATIAL_EDITOR_MENU, _probe)
	set_input_event_forwarding_always_enabled()
	set_force_draw_over_forwarding_enabled()
	for pair: Array in _list_connections():
		var source: Signal = pair[0]
		var handler: Callable = pair[1]
		source.connect(handler)


func _exit_tree() -> void:
	for pair: Array in _list_connections():
		var source: Signal = pair[0]
		var handler: Callable = pair[1]
		source.disconnect(handler)
	remove_inspector_plugin(_marks)
	remove_export_plugin(_before_export)
	for importer: Importer in _importers:
		remove_import_plugin(importer)
	_importers.clear()
	remove_control_from_container(CONTAINER_SPATIAL_EDITOR_MENU, _probe)
	_probe.free()


func _process(_delta: float) -> void:
	if _needs_look:
		_needs_look = false
		_look_at_scene(EditorInterface.get_edited_scene_root())
	var view: Array = _probe.get_view()
	if view != _drawn:
		_drawn = view
		update_overlays()
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	if _may_be_stale and not files.is_scanning() and _running_imports == 0:
		_import_stale_levels()


func _forward_3d_gui_input(camera: Camera3D, event: InputEvent) -> int:
	return AFTER_GUI_INPUT_STOP if _probe.handle(camera, event) else AFTER_GUI_INPUT_PASS


func _forward_3d_force_draw_over_viewport(overlay: Control) -> void:
	_probe.draw_over(overlay)


func _import_stale_levels() -> void:
	_may_be_stale = false
	var stale: PackedStringArray = Inputs.list_stale(Importer.get_program(), _imported)
	_imported.clear()
	if stale:
		EditorInterface.get_resource_filesystem().reimport_files(stale)


func _look_at_scene(root: Node) -> void:
	var nodes: Array[NavsmithBake3D] = []
	for node: Node in [root] + root.find_children("*", "NavsmithBake3D") if root else []:
		if node is NavsmithBake3D and (node as NavsmithBake3D).is_edited():
			nodes.append(node)
			if not nodes[-1].navigation_changed.is_connected(_on_navigation_changed):
				nodes[-1].navigation_changed.connect(_on_navigation_changed)
	_probe.set_nodes(nodes)


func _list_connections() -> Array[Array]:
	var files: EditorFileSystem = EditorInterface.get_resource_filesystem()
	return [
		[scene_changed, _on_scene_changed],
		[scene_saved, _on_scene_saved],
		[get_undo_redo().history_changed, _on_edited],
		[get_undo_redo().version_changed, _on_edited],
		[get_tree().node_added, _on_node_moved],
		[get_tree().node_removed, _on_node_moved],
		[_before_export.began, _import_stale_levels],
		[files.resources_reimporting, _on_importing],
		[files.resources_reimported, _on_imported],
		# Godot sends this each time that it has looked for changes, as when its window gets the focus.
		[files.sources_changed, _on_inputs_changed.unbind(1)],
		[EditorInterface.get_editor_settings().settings_changed, _on_inputs_changed],
	]


func _on_importing(_paths: PackedStringArray) -> void:
	_running_imports += 1


func _on_imported(paths: PackedStringArray) -> void:
	_running_imports = maxi(_running_imports - 1, 0)
	_imported.append_array(paths)
	_may_be_stale = true


func _on_inputs_changed() -> void:
	_may_be_stale = true


## When only an instanced scene or a mesh has changed, Godot sees nothing to save, and the game would
## get the old navmesh. An edit, or a drag that will become one, is left to the undo history.
func _on_navigation_changed() -> void:
	if not _is_edited and not Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
		EditorInterface.mark_scene_as_unsaved()


func _on_edited() -> void:
	_is_edited = true


func _on_scene_saved(_path: String) -> void:
	_is_edited = false


func _on_scene_changed(_root: Node) -> void:
	_is_edited = false
	_probe.button_pressed = false
	_needs_look = true


func _on_node_moved(node: Node) -> void:
	_needs_look = _needs_look or node is NavsmithBake3D
