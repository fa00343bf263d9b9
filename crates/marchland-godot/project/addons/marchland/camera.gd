class_name MarchlandCamera
extends Camera2D
## Moves about the [MarchlandMap] that is its parent: drag or use the arrow keys to pan, and scroll or pinch to zoom.
##
## It keeps to the map, and goes round and round one that wraps.

## The closest view, in pixels of the viewport to one of the map.
@export var max_zoom := 10.0
## How much one notch of the wheel zooms.
@export var zoom_step := 1.3
## How fast the arrow keys pan, in pixels of the viewport a second.
@export var key_speed := 900.0

var _board: MarchlandBoard
var _wanted_zoom := 0.0
# The place in the viewport, from its middle, that stays still while zooming.
var _pivot := Vector2.ZERO


func _ready() -> void:
	var map := get_parent() as MarchlandMap
	if not map:
		push_error("a MarchlandCamera must be the child of a MarchlandMap")
	if not map or not map.board:
		process_mode = PROCESS_MODE_DISABLED
		return
	_board = map.board
	show_all()


func _process(delta: float) -> void:
	position += Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down") * key_speed * delta / zoom.x
	_wanted_zoom = _allowed(_wanted_zoom)
	var eased := lerpf(_wanted_zoom, zoom.x, exp(-14.0 * delta))
	var next := _wanted_zoom if absf(eased / _wanted_zoom - 1.0) < 0.002 else eased
	position += _pivot / zoom.x - _pivot / next
	zoom = Vector2(next, next)
	_keep_to_map()


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	var pinch := event as InputEventMagnifyGesture
	var swipe := event as InputEventPanGesture
	if motion and motion.button_mask & (MOUSE_BUTTON_MASK_LEFT | MOUSE_BUTTON_MASK_MIDDLE):
		position -= motion.relative / zoom
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_UP:
		_zoom_about(button.position, zoom_step)
	elif button and button.pressed and button.button_index == MOUSE_BUTTON_WHEEL_DOWN:
		_zoom_about(button.position, 1.0 / zoom_step)
	elif pinch:
		_zoom_about(pinch.position, pinch.factor)
	elif swipe:
		position += swipe.delta * 16.0 / zoom


## Jumps to a position on the map, at a zoom if one is given.
func focus(at: Vector2, new_zoom := zoom.x) -> void:
	_wanted_zoom = _allowed(new_zoom)
	zoom = Vector2(_wanted_zoom, _wanted_zoom)
	position = at
	_keep_to_map()


## Jumps to the widest view.
func show_all() -> void:
	focus(_board.size / 2.0, 0.0)


func _zoom_about(in_viewport: Vector2, factor: float) -> void:
	_pivot = in_viewport - get_viewport_rect().size / 2.0
	_wanted_zoom = _allowed(_wanted_zoom * factor)


func _allowed(wanted: float) -> float:
	var fits := get_viewport_rect().size / Vector2(_board.size)
	# No more than one turn of a map that wraps is shown, so that each thing on it is drawn once.
	return maxf(minf(wanted, max_zoom), fits.x if _board.wraps else minf(fits.x, fits.y))


func _keep_to_map() -> void:
	var middle := _board.size / 2.0
	var slack := (middle - get_viewport_rect().size / zoom / 2.0).max(Vector2.ZERO)
	var kept := position.clamp(middle - slack, middle + slack)
	position = Vector2(fposmod(position.x, _board.size.x) if _board.wraps else kept.x, kept.y)
	force_update_scroll()
