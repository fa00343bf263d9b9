class_name MarchlandGroup
extends RefCounted
## A set of a [MarchlandBoard]'s locations, such as a province or a region. Compare groups by [member key].

## Such as [code]"province"[/code].
var level: String:
	get:
		return _tables.text(&"groups.level", _row)
## Its permanent name.
var key: String:
	get:
		return _tables.text(&"groups.key", _row)
## For display.
var name: String:
	get:
		return _tables.text(&"groups.name", _row)
## What its members are.
var kind: MarchlandLocation.Kind:
	get:
		return _tables.number(&"groups.kind", _row) as MarchlandLocation.Kind

var _board: MarchlandBoard
var _tables: MarchlandTables
var _row: int


func _init(board: MarchlandBoard, row: int) -> void:
	_board = board
	_tables = board.tables
	_row = row


func _to_string() -> String:
	return key


## Its group at the next level, or [code]null[/code].
func parent() -> MarchlandGroup:
	var row := _tables.number(&"groups.parent", _row)
	return MarchlandGroup.new(_board, row) if row else null


## Its groups at the level below.
func children() -> Array[MarchlandGroup]:
	var found: Array[MarchlandGroup] = []
	for row in _tables.list(&"groups.children_end", _row, &"children.group"):
		found.append(MarchlandGroup.new(_board, row))
	return found


## The ids of all the locations under it.
func location_ids() -> PackedInt32Array:
	var found := PackedInt32Array()
	var last := _tables.number(&"groups.members_last", _row)
	for member in range(_tables.number(&"groups.members_first", _row, 1), last + 1):
		found.append(_tables.number(&"members.location", member))
	return found
