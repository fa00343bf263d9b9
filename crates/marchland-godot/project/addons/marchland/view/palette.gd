class_name MarchlandPalette
extends RefCounted
## A colour for each name, such that neighbours differ.

const _COLOURS := preload("colours.gd").OWNERS

## The colours so far, by name.
var colours: Dictionary[String, Color] = {}


## A colour that depends on a name alone; transparent for an empty one.
static func colour_from(name: String) -> Color:
	return _shade(name.hash() % _COLOURS.size(), name) if name else Color.TRANSPARENT


# Borders are drawn where the colour changes, so realms that come to meet should not have quite the same one.
static func _shade(index: int, name: String) -> Color:
	var noise := name.md5_buffer()
	return _COLOURS[index] + Color(noise[0] - 128, noise[1] - 128, noise[2] - 128, 0) / 4000.0


## The colour of a name.
func colour_of(name: String) -> Color:
	if name not in colours:
		colours[name] = colour_from(name)
	return colours[name]


## Takes the colours in an export's [code]owners.json[/code]. Returns whether there is such a file.
func read(path: String) -> bool:
	if not FileAccess.file_exists(path):
		return false
	var by_name: Variant = JSON.parse_string(FileAccess.get_file_as_string(path))
	if by_name is not Dictionary:
		return false
	for name: String in by_name:
		colours[name] = Color.from_string(str(by_name[name]), colour_from(name))
	return true


## Chooses colours for a list of names that is indexed by id, each the least used among its neighbours.
func fit(board: MarchlandBoard, names: PackedStringArray) -> void:
	var lesser := board.tables.numbers(&"edges.a")
	var greater := board.tables.numbers(&"edges.b")
	var neighbours: Dictionary[String, Array] = {}
	for edge in lesser.size():
		var a := names[lesser[edge]]
		var b := names[greater[edge]]
		if a != b and a and b:
			_list_in(neighbours, a).append(b)
			_list_in(neighbours, b).append(a)

	var chosen: Dictionary[String, int] = {}
	for name in neighbours:
		var uses := PackedInt32Array()
		uses.resize(_COLOURS.size())
		for other: String in neighbours[name]:
			if other in chosen:
				uses[chosen[other]] += 1
		var best := name.hash() % _COLOURS.size()
		for turn in range(best, best + _COLOURS.size()):
			if uses[turn % _COLOURS.size()] < uses[best]:
				best = turn % _COLOURS.size()
		chosen[name] = best
		colours[name] = _shade(best, name)


func _list_in(lists: Dictionary[String, Array], name: String) -> Array:
	return lists.get_or_add(name, [])
