@tool
extends EditorImportPlugin
## Imports a `.navmesh` or a `.navlevel` as a scene. The root's metadata `navmesh` has the bytes
## for NavsmithMesh.load_bytes().

const BakedNodes := preload("baked_nodes.gd")
const Inputs := preload("inputs.gd")
const COMMAND_SETTING: String = "navsmith/command_line_program"
const MARKED_KINDS: Array[int] = [
	NavsmithMesh.ITEM_AGENT,
	NavsmithMesh.ITEM_SPAWN,
	NavsmithMesh.ITEM_DOOR,
	NavsmithMesh.ITEM_KEY,
	NavsmithMesh.ITEM_OBSTACLE,
]

var _extension: String


static func get_program() -> String:
	var program: String = EditorInterface.get_editor_settings().get_setting(COMMAND_SETTING)
	# Windows puts quotes round a path that is copied.
	return program.strip_edges().trim_prefix("\"").trim_suffix("\"")


func _init(extension: String) -> void:
	_extension = extension


func _get_importer_name() -> String:
	return "navsmith." + _extension


func _get_visible_name() -> String:
	return "Navsmith Level" if _extension == "navlevel" else "Navsmith Navmesh"


func _get_recognized_extensions() -> PackedStringArray:
	return [_extension]


func _get_save_extension() -> String:
	return "scn"


func _get_resource_type() -> String:
	return "PackedScene"


func _can_import_threaded() -> bool:
	return false


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	var options: Array[Dictionary] = [
		{"name": "agent_type", "default_value": ""},
		{"name": "keep_navmesh", "default_value": true},
	]
	if _extension == "navlevel":
		options.append({"name": "geometry", "default_value": true})
	return options


func _import(
	source: String, save_path: String, options: Dictionary, _variants: Array[String], _files: Array[String]
) -> Error:
	var is_level: bool = _extension == "navlevel"
	var root: Node = _read_level(source, save_path, options) if is_level else _read_navmesh(source, options)
	if not root:
		return ERR_PARSE_ERROR
	root.name = source.get_file().get_basename().validate_node_name()
	if not options.keep_navmesh:
		root.remove_meta(&"navmesh")
	var scene: PackedScene = PackedScene.new()
	var error: Error = scene.pack(root)
	root.free()
	return error if error else ResourceSaver.save(scene, save_path + ".scn")


func _read_navmesh(source: String, options: Dictionary) -> Node:
	if not NavsmithBake3D.has_extension():
		push_error("%s: the Navsmith extension is not loaded." % source)
		return null
	var bytes: PackedByteArray = FileAccess.get_file_as_bytes(source)
	var mesh: NavsmithMesh = NavsmithMesh.new()
	var layout: Dictionary = mesh.get_layout() if mesh.load_bytes(bytes, str(options.agent_type)) else {}
	if layout.is_empty():
		push_error("%s: %s." % [source, mesh.get_error()])
		return null
	var root: Node3D = Node3D.new()
	var names: Dictionary = {}
	var items: Node3D = _add_folder(root, "Items")
	for item: Dictionary in mesh.get_items():
		var properties: Dictionary = item.properties
		if item.kind in [NavsmithMesh.ITEM_DOOR, NavsmithMesh.ITEM_LINK, NavsmithMesh.ITEM_OBSTACLE]:
			names[item.id] = item.name
		if properties or item.kind in MARKED_KINDS:
			var marker: Marker3D = Marker3D.new()
			marker.name = str(item.name).validate_node_name() if item.name else "Item"
			marker.position = item.position
			marker.rotation_degrees = item.rotation
			marker.set_meta(&"navsmith", {"name": item.name, "properties": properties})
			items.add_child(marker, true)
	BakedNodes.new(_add_folder(root, "Navigation"), mesh, layout, mesh.get_area_names(), names, true).work()
	for warning: String in BakedNodes.list_warnings(layout):
		push_warning("%s: %s" % [source, warning])
	for child: Node in root.get_children():
		child.propagate_call(&"set_owner", [root], true)
	root.set_meta(&"navmesh", bytes)
	return root


func _add_folder(root: Node, name: String) -> Node3D:
	var folder: Node3D = Node3D.new()
	folder.name = name
	root.add_child(folder)
	return folder


func _read_level(source: String, save_path: String, options: Dictionary) -> Node:
	var scene_path: String = ProjectSettings.globalize_path(save_path + ".tscn")
	var asset_path: String = ProjectSettings.globalize_path(save_path + ".navmesh")
	var arguments: PackedStringArray = ["bake", ProjectSettings.globalize_path(source), "--json"]
	arguments.append_array(["-o", scene_path, "-o", asset_path, "--option", "fine_merge=true"])
	arguments.append_array(["--option", "geometry=%s" % options.geometry])
	if options.agent_type:
		arguments.append("--agent-type=%s" % options.agent_type)
	var root: Node = null
	var summary: Dictionary = _run(source, arguments, scene_path)
	var files: PackedStringArray = summary.get("inputs", [])
	Inputs.record(source, files, get_program(), summary.is_empty())
	if summary:
		var scene: PackedScene = ResourceLoader.load(scene_path, "", ResourceLoader.CACHE_MODE_IGNORE)
		root = scene.instantiate() if scene else null
	if root:
		root.scene_file_path = ""
		root.set_meta(&"navmesh", FileAccess.get_file_as_bytes(asset_path))
	for path: String in [scene_path, asset_path]:
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)
	return root


## Gives the JSON that it printed, or nothing. OS.execute() would pass the file's name through a shell.
func _run(source: String, arguments: PackedStringArray, output: String) -> Dictionary:
	var process: Dictionary = OS.execute_with_pipe(get_program(), arguments, false)
	var printed: PackedByteArray = []
	var errors: PackedByteArray = []
	var status: int = -1
	var is_running: bool = not process.is_empty()
	while is_running:
		var pid: int = process.pid
		OS.delay_msec(5)
		is_running = OS.is_process_running(pid)
		# Both are emptied as it runs, since a full pipe would stop it.
		printed.append_array(_drain(process.stdio))
		errors.append_array(_drain(process.stderr))
		status = -1 if is_running else OS.get_process_exit_code(pid)
	var text: String = errors.get_string_from_utf8().replace("\r", "").replace(output + ": ", "").strip_edges()
	var json: JSON = JSON.new()
	if status == 0 and json.parse(printed.get_string_from_utf8()) == OK and json.data is Dictionary:
		if text:
			push_warning("%s: %s" % [source, text])
		return json.data
	if status in [1, 2] and text:
		push_error("%s: %s" % [source, text])
	else:
		var name: String = "navsmith-cli.exe" if OS.has_feature("windows") else "navsmith-cli"
		var advice: String = "Install Navsmith, and choose its %s under Editor > Editor Settings > Navsmith." % name
		push_error("%s: could not run \"%s\", which imports levels. %s" % [source, get_program(), advice])
	return {}


func _drain(pipe: Variant) -> PackedByteArray:
	var file: FileAccess = pipe
	var bytes: PackedByteArray = []
	var more: PackedByteArray = file.get_buffer(4096)
	while more:
		bytes.append_array(more)
		more = file.get_buffer(4096)
	return bytes
