class_name MarchlandIds
extends RefCounted
## The id of each pixel's location: in tiles, since a world is larger than many graphics cards allow a texture to be.
##
## A tile holds an id's lowest byte in red, so that most maps can drop blue and take half the memory of the card.

## The width and height of every tile.
var tile_size: Vector2i
## How many tiles make a row.
var columns: int

var _board: MarchlandBoard
var _tiles: Array[Image] = []


## Reads the tiles in a map's folder. If one is missing or damaged, pushes an error and returns [code]null[/code].
static func open(board: MarchlandBoard, folder: String) -> MarchlandIds:
	var ids := MarchlandIds.new()
	ids._board = board
	var first := ids._read_tile(folder, 0, 0)
	if not first:
		return null
	ids.tile_size = first.get_size()
	ids.columns = ceili(float(board.size.x) / ids.tile_size.x)
	ids._tiles.resize(ids.columns * ceili(float(board.size.y) / ids.tile_size.y))
	var read := func(index: int) -> void:
		@warning_ignore("integer_division")
		ids._tiles[index] = ids._read_tile(folder, index % ids.columns, index / ids.columns) if index else first
	WorkerThreadPool.wait_for_group_task_completion(WorkerThreadPool.add_group_task(read, ids._tiles.size(), -1, true))
	return null if null in ids._tiles else ids


## Reads a PNG file as it is on disk, so that no import setting can change a pixel. [code]null[/code] if it cannot.
static func read_png(path: String) -> Image:
	var image := Image.new()
	var bytes := FileAccess.get_file_as_bytes(path)
	if bytes.is_empty() or image.load_png_from_buffer(bytes) != OK:
		push_error('%s: it is missing or damaged, or is not imported as "Keep File"' % path)
		return null
	return image


## The id at a pixel; 0 is off the map. On a map that wraps, any column will do.
func at(pixel: Vector2i) -> int:
	if _board.wraps:
		pixel.x = posmod(pixel.x, _board.size.x)
	if not Rect2i(Vector2i.ZERO, _board.size).has_point(pixel):
		return 0
	@warning_ignore("integer_division")
	var tile := pixel / tile_size
	var bytes := _tiles[tile.y * columns + tile.x].get_pixelv(pixel % tile_size)
	return bytes.r8 | bytes.g8 << 8 | bytes.b8 << 16


## The tiles as the layers of a new texture, row by row.
func make_texture() -> Texture2DArray:
	var texture := Texture2DArray.new()
	texture.create_from_images(_tiles)
	return texture


func _read_tile(folder: String, column: int, row: int) -> Image:
	var tile := read_png(folder.path_join("ids/%d_%d.png" % [column, row]))
	if tile and _board.location_count < 1 << 16:
		tile.convert(Image.FORMAT_RG8)
	return tile
