class_name MarchlandCrossings
extends Node2D
## The layer of a [MarchlandMap] that dots the water where there is a strait, or a route between merged regions.

const _COLOUR := Color(0.98, 0.92, 0.75, 0.5)
# Both in pixels of the viewport.
const _DASH := 4.0
const _SHORTEST := 14.0
const _SAMPLES := 48

var _map: MarchlandMap
# The points of the two ends of each crossing.
var _lines: Array[PackedVector2Array] = []
# By index in `_lines`, the stretches that lie over water, found when the line is first seen.
var _wet_parts: Dictionary[int, PackedVector2Array] = {}


func _draw() -> void:
	for index in _lines.size():
		var line := _lines[index]
		var shift := _map.board.copy_nearest(line[0], _map.view.get_center()) - line[0]
		var box := Rect2(line[0] + shift, Vector2.ZERO).expand(line[1] + shift).grow(1.0)
		if box.size.length() * _map.zoom < _SHORTEST or not box.intersects(_map.view):
			continue
		if index not in _wet_parts:
			_wet_parts[index] = _over_water(line[0], line[1])
		draw_set_transform(shift, 0.0, Vector2.ONE / _map.zoom)
		var ends := _wet_parts[index]
		for end in range(0, ends.size(), 2):
			draw_dashed_line(ends[end] * _map.zoom, ends[end + 1] * _map.zoom, _COLOUR, 1.0, _DASH, true, true)


## Starts to draw a map's crossings.
func attach(map: MarchlandMap) -> void:
	_map = map
	var tables := map.board.tables
	var kinds := tables.numbers(&"edges.kind")
	for edge in kinds.size():
		if kinds[edge] == MarchlandStep.Kind.STRAIT or kinds[edge] == MarchlandStep.Kind.ROUTE:
			var a := map.board.position_of(tables.number(&"edges.a", edge))
			_lines.append([a, map.board.copy_nearest(map.board.position_of(tables.number(&"edges.b", edge)), a)])
	map.view_changed.connect(queue_redraw)


# The start and end of each such stretch, one after another.
func _over_water(from: Vector2, to: Vector2) -> PackedVector2Array:
	var ends := PackedVector2Array()
	for sample in _SAMPLES + 1:
		var location := _map.location_at(from.lerp(to, float(sample) / _SAMPLES))
		var is_wet := sample < _SAMPLES and not (location and location.is_land())
		if is_wet != (ends.size() % 2 == 1):
			ends.append(from.lerp(to, (sample - 0.5) / _SAMPLES))
	return ends
