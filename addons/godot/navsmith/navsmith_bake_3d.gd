@tool
@icon("navsmith_bake_3d.svg")
class_name NavsmithBake3D
extends Node3D
## Bakes what is under it into [NavigationRegion3D] and [NavigationLink3D] nodes.
##
## Put the level under it. In the editor it follows every edit, and the nodes are saved with the scene.

# A game may ship without the extension, so this script names none of its classes.

## A bake has ended, whether or not it succeeded.
signal baked
## A bake has moved, added or removed ground or links.
@warning_ignore("unused_signal")
signal navigation_changed

enum Source { MESHES, COLLIDERS, BOTH }

const FOLDER: StringName = &"NavsmithBaked"
const SETTINGS: PackedStringArray = [
	"radius",
	"height",
	"max_slope",
	"step_height",
	"drop_height",
	"jump_distance",
	"jump_height",
	"jump_apex",
	"vault_height",
	"vault_depth",
	"crouch_height",
	"crouch_speed",
	"min_region_area",
]

# Compiled scripts still point into an extension that was unloaded, unless that was a reload.
static var _is_unloaded: bool = false

## Draws the navmesh, its links and its doors in the editor.
@export var show_navmesh: bool = true
## How far the agent keeps from walls and ledges.
@export_range(0.1, 2, 0.01, "or_greater", "suffix:m") var radius: float = 0.5
## The headroom that the agent needs.
@export_range(0.2, 5, 0.01, "or_greater", "suffix:m") var height: float = 2.0
## The steepest ground that the agent can walk.
@export_range(0, 85, 0.1, "degrees") var max_slope: float = 45.0
## The tallest step that the agent can take.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var step_height: float = 0.4
## The headroom that the agent needs to crouch or to vault; 0 is off.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var crouch_height: float = 0.0
## Crouch ground costs more by as much as this is slower than 3.5 m/s.
@export_range(0.1, 5, 0.01, "or_greater", "suffix:m/s") var crouch_speed: float = 1.5

@export_group("Links")
## The highest ledge that the agent drops from; 0 is off.
@export_range(0, 10, 0.01, "or_greater", "suffix:m") var drop_height: float = 0.0
## The widest gap that the agent jumps; 0 is off.
@export_range(0, 10, 0.01, "or_greater", "suffix:m") var jump_distance: float = 0.0
## The highest ledge that the agent jumps up to; 0 is off.
@export_range(0, 5, 0.01, "or_greater", "suffix:m") var jump_height: float = 0.0
## How far a jump rises above its higher end.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var jump_apex: float = 0.4
## The tallest fence, railing or sill that the agent vaults; 0 is off.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var vault_height: float = 0.0
## The thickest thing that the agent vaults.
@export_range(0, 2, 0.01, "or_greater", "suffix:m") var vault_depth: float = 1.0

@export_group("Geometry")
## Colliders are those of static bodies, GridMaps, and CSG that uses collision.
@export var source: Source = Source.BOTH
## The physics layers whose colliders are baked.
@export_flags_3d_physics var collision_mask: int = 0xffffffff
## Islands smaller than this are removed.
@export_range(0, 20, 0.1, "or_greater", "suffix:m²") var min_region_area: float = 2.0
## Bakes when the game starts, and follows the scene from then on. This needs the extension.
@export var follow_in_game: bool = false:
	set(value):
		follow_in_game = value
		if value and is_node_ready():
			_start()

@export_group("Areas")
## By id, up to 32. The metadata [code]navsmith_area[/code] gives one to a node and its children.
@export var area_names: Array[String] = ["Walkable", "Not Walkable", "Jump", "Climb"]
## Of a metre, by id: 1 or more.
@export var area_costs: Array[float] = [1.0, 1.0, 2.0, 2.0]

## The most threads that a bake takes; 0 is one for each processor.
var thread_count: int = 0
## The outcome of the last bake, in a few words.
var summary: String = ""
## What the last bake left out, or why it failed.
var warnings: PackedStringArray = []

var _live: Node3D


static func has_extension() -> bool:
	return not _is_unloaded and ClassDB.class_exists(&"NavsmithBaker")


## The nearest one that [param node] is under, or null.
static func find_above(node: Node) -> NavsmithBake3D:
	var above: Node = node.get_parent()
	while above and above is not NavsmithBake3D:
		above = above.get_parent()
	return above


func _ready() -> void:
	if not GDExtensionManager.extension_unloading.is_connected(_on_extension_unloading):
		GDExtensionManager.extension_unloading.connect(_on_extension_unloading)
	if Engine.is_editor_hint() or follow_in_game:
		_start()


func _notification(what: int) -> void:
	if what == NOTIFICATION_EDITOR_PRE_SAVE and is_edited():
		if is_instance_valid(_live):
			_live.call(&"catch_up")
		set_baked_owner(owner if owner else self)
	elif what == NOTIFICATION_EDITOR_POST_SAVE and is_edited() and is_instance_valid(_live):
		set_baked_owner(null)


func _get_configuration_warnings() -> PackedStringArray:
	if has_extension():
		return warnings
	return ["The Navsmith extension is not loaded, so the navigation stays as it was saved."]


## Starts a bake in the next frame, off the main thread. [signal baked] follows.
func bake() -> void:
	if _start():
		_live.call(&"request")
	else:
		baked.emit.call_deferred()


## Bakes and waits for it. False if it failed: see [member warnings].
func bake_now() -> bool:
	return _start() and _live.call(&"bake_now")


## Whether a bake is running, or the scene has changed since the last.
func is_behind() -> bool:
	return _start() and _live.call(&"is_behind")


## The [code]NavsmithMesh[/code] of the last bake that succeeded, in global space, or null.
func get_navsmith_mesh() -> RefCounted:
	return _live.get(&"mesh") if is_instance_valid(_live) else null


## Says why the first surface along a ray is walkable or not: [code]text[/code],
## [code]walkable[/code] and [code]position[/code]. It is empty if the ray meets nothing.
## While [method is_behind], this first waits for a bake.
func explain(origin: Vector3, direction: Vector3) -> Dictionary:
	return _live.call(&"explain", origin, direction) if _start() else {}


## Whether it is in the scene that is being edited, and not in an instance of another.
func is_edited() -> bool:
	if not Engine.is_editor_hint():
		return false
	if is_inside_tree():
		var root: Node = get_tree().edited_scene_root
		return self == root or (root and owner == root and scene_file_path.is_empty())
	return owner == null or (owner.owner == null and scene_file_path.is_empty())


## The baked nodes have an owner only while the scene is saved. That keeps them out of the Scene
## dock, so that no edit or undo step can refer to a node that the next bake frees.
func set_baked_owner(new_owner: Node) -> void:
	var folder: Node = get_node_or_null(NodePath(FOLDER))
	if not folder or (folder.owner == null and new_owner == null):
		return
	folder.propagate_call(&"set_owner", [new_owner], true)
	if not new_owner:
		folder.propagate_call(&"clear_gizmos")


func _start() -> bool:
	if not has_extension():
		warnings = _get_configuration_warnings()
		return false
	if not is_instance_valid(_live):
		var script: GDScript = load("res://addons/navsmith/live_bake.gd")
		_live = script.new()
		add_child(_live, false, INTERNAL_MODE_BACK)
	return true


func _on_extension_unloading(extension: GDExtension) -> void:
	if extension.resource_path.get_file() != "navsmith.gdextension":
		return
	_is_unloaded = true
	if is_instance_valid(_live):
		_live.free()
		baked.emit.call_deferred()
	_resume_if_reloaded.call_deferred(extension.resource_path)


func _resume_if_reloaded(path: String) -> void:
	if GDExtensionManager.is_extension_loaded(path):
		_is_unloaded = false
		_ready()
	update_configuration_warnings()
