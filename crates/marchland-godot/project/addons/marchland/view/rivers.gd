class_name MarchlandRivers
extends Node2D
## The layer of a [MarchlandMap] that draws rivers, all as one mesh.

var _mesh := ArrayMesh.new()
var _shifts: Array[int] = []
var _ribbon := ShaderMaterial.new()


func _draw() -> void:
	for shift in _shifts:
		draw_mesh(_mesh, null, Transform2D(0.0, Vector2(shift, 0)))


## Reads a list of rivers, each a width from 0 to 1 and then the x and y of each point.
func read(board: MarchlandBoard, path: String) -> void:
	var rivers: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if rivers is not Array:
		push_error("%s: it is missing or damaged" % path)
		return
	var points := PackedVector2Array()
	var banks := PackedVector2Array()
	var traits := PackedColorArray()
	for river: Array in rivers:
		var numbers := PackedFloat32Array(river)
		var line := PackedVector2Array()
		for index in range(1, numbers.size() - 1, 2):
			line.append(Vector2(numbers[index], numbers[index + 1]))
		for index in line.size():
			var bank := line[maxi(index - 1, 0)].direction_to(line[mini(index + 1, line.size() - 1)]).orthogonal()
			# Triangles of no area at each end join one river's strip to the next.
			var sides: Array[int] = [0, 1]
			if index == 0 or index == line.size() - 1:
				sides.insert(1, signi(index))
			for side in sides:
				points.append(line[index])
				banks.append(bank if side else -bank)
				traits.append(Color(side, numbers[0], 0))
	if points.is_empty():
		return
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = points
	arrays[Mesh.ARRAY_TEX_UV] = banks
	arrays[Mesh.ARRAY_COLOR] = traits
	_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLE_STRIP, arrays)
	_shifts.assign([-board.size.x, 0, board.size.x] if board.wraps else [0])
	_ribbon.shader = preload("rivers.gdshader")
	material = _ribbon


## Tells it how many pixels of the screen make one of the map.
func set_zoom(zoom: float) -> void:
	_ribbon.set_shader_parameter(&"zoom", zoom)
