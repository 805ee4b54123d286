@tool
extends EditorImportPlugin
## Imports a `.navmesh` or a `.navlevel` as a scene. The root's metadata `navmesh` has the bytes
## for NavsmithMesh.load_bytes().

const BakedNodes := preload("baked_nodes.gd")
const COMMAND_SETTING: String = "navsmith/command_line_program"
const MARKED_KINDS: Array[int] = [
	NavsmithMesh.ITEM_AGENT, NavsmithMesh.ITEM_SPAWN, NavsmithMesh.ITEM_DOOR, NavsmithMesh.ITEM_KEY
]

var _extension: String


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
		if item.kind in [NavsmithMesh.ITEM_DOOR, NavsmithMesh.ITEM_LINK]:
			names[item.id] = item.name
		if properties or item.kind in MARKED_KINDS:
			var marker: Marker3D = Marker3D.new()
			marker.name = str(item.name).validate_node_name() if item.name else "Item"
			marker.position = item.position
			marker.rotation_degrees = item.rotation
			marker.set_meta(&"navsmith", {"name": item.name, "properties": properties})
			items.add_child(marker, true)
	BakedNodes.update(_add_folder(root, "Navigation"), layout, mesh.get_area_names(), names, true)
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
	var arguments: PackedStringArray = ["bake", ProjectSettings.globalize_path(source)]
	arguments.append_array(["-o", scene_path, "-o", asset_path, "--option", "fine_merge=true"])
	arguments.append_array(["--option", "geometry=%s" % options.geometry])
	if options.agent_type:
		arguments.append("--agent-type=%s" % options.agent_type)
	var root: Node = null
	if _run(source, arguments, scene_path):
		var scene: PackedScene = ResourceLoader.load(scene_path, "", ResourceLoader.CACHE_MODE_IGNORE)
		root = scene.instantiate() if scene else null
	if root:
		root.scene_file_path = ""
		root.set_meta(&"navmesh", FileAccess.get_file_as_bytes(asset_path))
	for path: String in [scene_path, asset_path]:
		if FileAccess.file_exists(path):
			DirAccess.remove_absolute(path)
	return root


## OS.execute() would pass the file's name through a shell.
func _run(source: String, arguments: PackedStringArray, output: String) -> bool:
	var program: String = EditorInterface.get_editor_settings().get_setting(COMMAND_SETTING)
	var process: Dictionary = OS.execute_with_pipe(program, arguments)
	var status: int = -1
	var lines: PackedStringArray = []
	if process:
		var errors: FileAccess = process.stderr
		var pid: int = process.pid
		var line: String = errors.get_line()
		while line or errors.get_error() == OK:
			lines.append(line)
			line = errors.get_line()
		while OS.is_process_running(pid):
			OS.delay_msec(5)
		status = OS.get_process_exit_code(pid)
	var text: String = "\n".join(lines).replace(output + ": ", "").strip_edges()
	if status in [1, 2]:
		push_error("%s: %s" % [source, text])
	elif status != 0:
		var advice: String = "Install Navsmith, or set %s in the Editor Settings." % COMMAND_SETTING
		push_error("%s: could not run \"%s\". %s" % [source, program, advice])
	elif text:
		push_warning("%s: %s" % [source, text])
	return status == 0
