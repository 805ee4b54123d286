@tool
@icon("navsmith_door_3d.svg")
class_name NavsmithDoor3D
extends Node3D
## A door under a [NavsmithBake3D]. Its ground is a region of its own, which a game can switch.
##
## Its children are not baked, so put the leaf there. Scripts know the door by this node's name.

enum State { CLOSED, OPEN, LOCKED }

## The box round this node that the door fills while it is shut.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3(1.5, 2.25, 0.2)
## Anyone opens a closed door. Only a holder of its key passes a locked one. Setting this in a game
## switches the ground in the doorway, for Godot's own navigation.
@export var state: State = State.CLOSED:
	set(value):
		state = value
		var level: NavsmithBake3D = null if Engine.is_editor_hint() else NavsmithBake3D.find_above(self)
		# A second door of one name goes by its path.
		if level and not set_open(level, "./%s" % level.get_path_to(self), state != State.LOCKED):
			set_open(level, name, state != State.LOCKED)
## The name of the key that opens it while it is locked.
@export var key: String = ""
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var open_time: float = 1.0


## Switches the regions and links that a door or an obstacle of an imported or baked [param level]
## closes. Gives whether there are any.
static func set_open(level: Node, obstacle: String, is_open: bool) -> bool:
	var is_found: bool = false
	for node: Node in level.find_children("*", "Node3D", true, false):
		var meta: Dictionary = node.get_meta(&"navsmith", {})
		var obstacles: Array = meta.get("obstacles", [])
		if obstacle not in obstacles:
			continue
		is_found = true
		# Instances of one scene share `meta`, so each node keeps its own state beside it.
		var open: Array = node.get_meta(&"navsmith_open", meta.get("starts_open", []))
		open = open.filter(func(other: String) -> bool: return other != obstacle) + ([obstacle] if is_open else [])
		node.set_meta(&"navsmith_open", open)
		node.set(&"enabled", meta.get("active", true) and obstacles.all(open.has))
	return is_found
