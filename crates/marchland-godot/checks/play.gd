extends "check.gd"
## Plays the demo with the mouse, reads the screen, and leaves pictures of it in a folder.

const Demo := preload("res://demo/demo.gd")

var _demo: Demo
var _map: MarchlandMap
var _pictures: String


func _run(pictures: String) -> void:
	_pictures = pictures
	_demo = (load("res://demo/demo.tscn") as PackedScene).instantiate()
	root.add_child(_demo)
	_map = _demo.map
	await _photograph("whole")
	await _conquer()
	await _move_the_camera()
	for mode in MarchlandModes.all_for(_map.board):
		_map.mode = mode
		await _photograph(mode.title.to_snake_case())
	await _read_ids_from_the_screen()


func _conquer() -> void:
	var journey := _find_a_frontier()
	var home := journey[0]
	var prize := journey[1]
	_demo.camera.focus(home.position, 2.0)
	await _click(home)
	expect(_map.hovered_id, home.id, "the hovered id")
	expect(_demo.country, _map.owner_of(home.id), "the chosen country")

	var before := _map.colour_table.image.get_data().to_int32_array()
	_demo.army.seconds_per_step = 1e6
	_demo.camera.focus(prize.position)
	await _click(prize)
	await _photograph("march")
	_demo.army.seconds_per_step = 1e-3
	while _demo.army.is_marching():
		await process_frame
	expect(_map.owner_of(prize.id), _demo.country, "the owner of %s" % prize)

	_map.set_owner_of(prize.id, "[b]Rebels")
	var after := _map.colour_table.image.get_data().to_int32_array()
	var changed := range(after.size()).filter(func(id: int) -> bool: return after[id] != before[id])
	expect(changed, [prize.id], "the list of changed texels")


# The most populous location that has a foreign neighbour on land, and the nearest such neighbour.
func _find_a_frontier() -> Array[MarchlandLocation]:
	var best: Array[MarchlandLocation] = []
	for home in _map.board.locations():
		if best and home.population <= best[0].population:
			continue
		var steps := home.steps().filter(func(step: MarchlandStep) -> bool: return step.is_by_land())
		steps.sort_custom(func(a: MarchlandStep, b: MarchlandStep) -> bool: return a.distance_m < b.distance_m)
		if steps and (_map.owner_of(steps[0].to) != _map.owner_of(home.id) or not _map.owner_of(home.id)):
			var prize := _map.board.location(steps[0].to)
			if _is_under_its_point(home) and _is_under_its_point(prize):
				best = [home, prize]
	return best


func _is_under_its_point(location: MarchlandLocation) -> bool:
	return _map.ids.at(location.position) == location.id


func _move_the_camera() -> void:
	var camera := _demo.camera
	var middle := root.get_visible_rect().size / 2.0
	camera.focus(Vector2(1.0, _map.board.size.y / 2.0), 4.0)
	var start := camera.position
	var selected := _map.selected_id
	_press(middle, MOUSE_BUTTON_LEFT, true)
	var drag := InputEventMouseMotion.new()
	drag.button_mask = MOUSE_BUTTON_MASK_LEFT
	drag.relative = Vector2(80, 0)
	drag.position = middle + drag.relative
	root.push_input(drag, true)
	_press(drag.position, MOUSE_BUTTON_LEFT, false)
	await _photograph("edge")
	expect(_map.selected_id, selected, "the goal after a drag")
	expect(camera.position.x, _map.board.size.x - 19.0 if _map.board.wraps else start.x, "the camera after a drag")

	_press(middle, MOUSE_BUTTON_WHEEL_UP, true)
	await _photograph("edge")
	expect(camera.zoom.x > 4.0, true, "zooming in")
	camera.show_all()


# Paints each location with its own id, and turns off all that would shade it.
func _read_ids_from_the_screen() -> void:
	_map.mode = MarchlandMode.new("Ids", func(id: int) -> Color: return Color.hex(id << 8 | 0xff))
	_map.selected_id = 0
	_map.show_labels = false
	_map.show_rivers = false
	_map.show_crossings = false
	_demo.army.hide()
	_demo.hud.hide()
	for strength: StringName in [&"relief_strength", &"border_strength", &"grain_strength", &"hovered"]:
		_map.surface.set_shader_parameter(strength, 0)
	var read := 0
	for across: float in [0.0, 0.25, 0.5, 0.75]:
		_demo.camera.focus(Vector2(across, 0.25) * Vector2(_map.board.size), 1.5)
		var screen := await _photograph("")
		for sample in 2000:
			var pixel := Vector2i(sample * 7919, sample * 6007) % screen.get_size()
			var at := (
				_map.view.position + _map.view.size * (Vector2(pixel) + Vector2.ONE / 2) / Vector2(screen.get_size())
			)
			if _is_deep_in_settled_land(at):
				expect(screen.get_pixelv(pixel).to_rgba32() >> 8, _map.location_at(at).id, "the id drawn at %s" % at)
				read += 1
	expect(read > 100, true, "finding land to read")


func _is_deep_in_settled_land(at: Vector2) -> bool:
	var location := _map.location_at(at)
	for x in range(-2, 3):
		for y in range(-2, 3):
			if not location or _map.ids.at(Vector2i(at.floor()) + Vector2i(x, y)) != location.id:
				return false
	return location.is_passable()


func _click(location: MarchlandLocation) -> void:
	await _photograph("")
	var on_screen := _map.get_global_transform_with_canvas() * _map.position_of(location.id)
	_press(on_screen, MOUSE_BUTTON_LEFT, true)
	_press(on_screen, MOUSE_BUTTON_LEFT, false)


func _press(at: Vector2, button: MouseButton, is_down: bool) -> void:
	var event := InputEventMouseButton.new()
	event.position = at
	event.button_index = button
	event.pressed = is_down
	root.push_input(event, true)


func _photograph(title: String) -> Image:
	await process_frame
	await RenderingServer.frame_post_draw
	var screen := root.get_texture().get_image()
	if title:
		screen.save_png(_pictures.path_join(title + ".png"))
	return screen
