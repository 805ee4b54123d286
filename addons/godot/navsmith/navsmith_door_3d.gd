@tool
class_name NavsmithDoor3D
extends Node3D
## A door under a [NavsmithBake3D]. Its ground is a region of its own, which a game can switch.
##
## Its children are not baked, so put the leaf there. Scripts know the door by this node's name.

enum State { CLOSED, OPEN, LOCKED }

## The box round this node that the door fills while it is shut.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size: Vector3 = Vector3(1.5, 2.25, 0.2)
## Anyone opens a closed door. Only a holder of its key passes a locked one.
@export var state: State = State.CLOSED
## The name of the key that opens it while it is locked.
@export var key: String = ""
@export_range(0, 10, 0.01, "or_greater", "suffix:s") var open_time: float = 1.0
