@tool
extends EditorInspectorPlugin
## Gives each node under a NavsmithBake3D two menus in the Inspector, for its metadata.

const STATIC: StringName = &"navsmith_static"
const AREA: StringName = &"navsmith_area"


class Menu:
	extends EditorProperty

	var _node: Node
	var _key: StringName
	var _values: Array  # by item. Null is no metadata
	var _button: OptionButton = OptionButton.new()

	func _init(node: Node, key: StringName, choices: Dictionary) -> void:
		_node = node
		_key = key
		_values = choices.values()
		for text: String in choices:
			_button.add_item(text)
		_button.clip_text = true
		_button.fit_to_longest_item = false
		_button.item_selected.connect(choose)
		add_child(_button)
		add_focusable(_button)
		_show()

	func choose(index: int) -> void:
		var edits: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
		edits.create_action("Set %s" % _key.capitalize(), UndoRedo.MERGE_DISABLE, _node)
		edits.add_do_method(_node, &"set_meta", _key, _values[index])
		edits.add_undo_method(_node, &"set_meta", _key, _read())
		edits.add_do_method(_node, &"notify_property_list_changed")
		edits.add_undo_method(_node, &"notify_property_list_changed")
		edits.commit_action()

	func _read() -> Variant:
		return _node.get_meta(_key) if _node.has_meta(_key) else null

	func _show() -> void:
		_button.select(_values.find(_read()))
		if _button.selected < 0:
			_button.text = str(_read())


func _can_handle(object: Object) -> bool:
	return object is Node3D and object is not NavsmithDoor3D and NavsmithBake3D.find_above(object as Node) != null


func _parse_begin(object: Object) -> void:
	var node: Node = object
	if node is CSGShape3D and not (node as CSGShape3D).is_root_shape():
		return  # only the whole has a mesh
	var areas: Dictionary = {"Inherit": null}
	for area: String in NavsmithBake3D.find_above(node).area_names:
		areas[area] = area
	var baked: Menu = Menu.new(node, STATIC, {"Automatic": null, "On": true, "Off": false})
	baked.label = "Navigation Static"
	baked.tooltip_text = "Whether Navsmith bakes this node and its children."
	add_custom_control(baked)
	var ground: Menu = Menu.new(node, AREA, areas)
	ground.label = "Navigation Area"
	ground.tooltip_text = "The area of the ground on this node and its children, or inside an Area3D."
	add_custom_control(ground)
