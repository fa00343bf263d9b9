class_name MarchlandStep
extends RefCounted
## An edge of a [MarchlandBoard], taken in one direction. What does not apply is 0 or an empty text.

enum Kind { BORDER, STRAIT, CANAL, ROUTE }

## The id of the location that it leaves.
var from: int
## The id of the location that it enters.
var to: int
## The edge's row, from 1, which is the same both ways.
var edge: int
## How the two are joined.
var kind: Kind
## Between the two locations' points, as a whole number to make costs from.
var distance_m: int
## The length of a border.
var length_km: float:
	get:
		return _tables.number(&"edges.length_km", edge) / 1e3
## The id of the location that a strait or canal passes through.
var via: int:
	get:
		return _tables.number(&"edges.via", edge)
## The size class of the river that is crossed, from 1 for the smallest.
var river: int:
	get:
		return _tables.numbers(&"edges.river")[edge]
## The name of the navigable river that the border runs along.
var waterway: String:
	get:
		return _tables.text(&"edges.waterway", edge)
## The name of a named strait, canal or route.
var name: String:
	get:
		return _tables.text(&"edges.name", edge)

var _tables: MarchlandTables
var _lesser: PackedInt64Array
var _greater: PackedInt64Array
var _kinds: PackedInt64Array
var _distances: PackedInt64Array
var _location_kinds: PackedInt64Array
var _classes: PackedInt64Array


func _init(board: MarchlandBoard) -> void:
	_tables = board.tables
	_lesser = _tables.numbers(&"edges.a")
	_greater = _tables.numbers(&"edges.b")
	_kinds = _tables.numbers(&"edges.kind")
	_distances = _tables.numbers(&"edges.distance_km")
	_location_kinds = _tables.numbers(&"locations.kind")
	_classes = _tables.numbers(&"locations.class")


## Makes this the step from a location along one of its edges, and returns it.
func aim(start: int, along: int) -> MarchlandStep:
	from = start
	to = _lesser[along] + _greater[along] - start
	edge = along
	kind = _kinds[along] as Kind
	distance_m = _distances[along]
	return self


## Whether an army can take it: from passable land to passable land, over a border or a strait.
func is_by_land() -> bool:
	return kind <= Kind.STRAIT and _is_passable(from) and _is_passable(to)


## Whether a ship can take it: from sea to sea, along a route, or through a canal that is named as open.
func is_by_sea(open_canals: PackedStringArray = []) -> bool:
	if kind == Kind.BORDER:
		return _is_sea(from) and _is_sea(to)
	return kind == Kind.ROUTE or (kind == Kind.CANAL and name in open_canals)


## Whether it leads between passable land and the sea, either way.
func is_shore() -> bool:
	return kind == Kind.BORDER and (_is_passable(to) if _is_sea(from) else _is_sea(to) and _is_passable(from))


func _is_passable(id: int) -> bool:
	return _location_kinds[id] == MarchlandLocation.Kind.LAND and _classes[id] != MarchlandLocation.LandClass.IMPASSABLE


func _is_sea(id: int) -> bool:
	return _location_kinds[id] == MarchlandLocation.Kind.SEA
