@tool
extends RefCounted
## Remembers what each level was imported from, since Godot looks only at the level's own file.

const SECTION: String = "navsmith"
const KEY: String = "inputs"


## A failed import names no files, so those of the one before are kept.
static func record(level: String, files: PackedStringArray, program: String, has_failed: bool) -> void:
	var records: Dictionary = _read()
	var before: Dictionary = records.get(level, {"stamps": {}})
	var known: Dictionary = before.stamps
	var stamps: Dictionary = {}
	for file: String in PackedStringArray(known.keys()) if has_failed else files:
		stamps[file] = _stamp(file)
	records[level] = {"stamps": stamps, "program": program, "has_failed": has_failed}
	EditorInterface.get_editor_settings().set_project_metadata(SECTION, KEY, records)


## A level that failed is tried again with another program, or after other files were `imported`:
## one of those may be what it lacked.
static func list_stale(program: String, imported: PackedStringArray) -> PackedStringArray:
	var records: Dictionary = _read()
	var has_news: bool = false
	for file: String in imported:
		has_news = has_news or not (records.has(file) and records[file].has_failed)
	var stale: PackedStringArray = []
	for level: String in records:
		var entry: Dictionary = records[level]
		var stamps: Dictionary = entry.stamps
		var is_stale: bool = entry.has_failed and (has_news or entry.program != program)
		for file: String in stamps:
			is_stale = is_stale or stamps[file] != _stamp(file)
		if is_stale and FileAccess.file_exists(level):
			stale.append(level)
	return stale


static func _read() -> Dictionary:
	var records: Dictionary = EditorInterface.get_editor_settings().get_project_metadata(SECTION, KEY, {})
	return records.duplicate()


static func _stamp(file: String) -> Array:
	return [FileAccess.get_modified_time(file), FileAccess.get_size(file)] if FileAccess.file_exists(file) else []
