extends "check.gd"
## Holds each map that the editor has imported to its package's locations.csv, which lies beside it as locations.txt.
## Leaves a picture beside each. The argument is the project's folder.

## Of the points, this share must be drawn in their locations' colours. The rest lie within a pixel of a border.
const LEAST_SEEN := 0.9


func _run(project: String) -> void:
	for map_name in DirAccess.get_directories_at("res://maps"):
		var folder := "maps/%s/" % map_name
		var scene: PackedScene = load("res://" + folder + "map.glb")
		var map: Node3D = scene.instantiate()
		root.add_child(map)
		_check_nodes(map, _keys("res://" + folder + "locations.txt"))
		await _check_picture(map, project.path_join(folder + "map.png"))
		map.free()


func _keys(table: String) -> Array[String]:
	var file := FileAccess.open(table, FileAccess.READ)
	var column := file.get_csv_line().find("key")
	var keys: Array[String] = []
	while file.get_position() < file.get_length():
		keys.append(file.get_csv_line()[column])
	return keys


func _meshes(under: Node) -> Array[Node]:
	return under.find_children("*", "MeshInstance3D")


func _check_nodes(map: Node3D, keys: Array[String]) -> void:
	var locations := _meshes(map.get_node("Locations"))
	expect(locations.size(), keys.size(), "the number of locations")
	for location in locations:
		var record: Dictionary = location.get_meta("extras")
		var key := keys[int(record["id"]) - 1]
		expect(String(location.name), key, "a node's name")
		expect(String(location.get_parent().name), record.get("parent", "Locations"), "the parent of " + key)
		expect(location.get_child_count(), 0, "the number of nodes under " + key)
	var borders: MeshInstance3D = map.get_node("Borders")
	var mesh: ArrayMesh = borders.mesh
	expect(mesh.surface_get_primitive_type(0), Mesh.PRIMITIVE_LINES, "the borders' primitive")


## A mesh that faces down, or lies elsewhere than its record says, leaves the wrong colour at its point.
func _check_picture(map: Node3D, picture: String) -> void:
	var locations := map.get_node("Locations")
	var camera := _camera_over(locations)
	map.add_child(camera)
	(await _screenshot()).save_png(picture)
	for layer: Node3D in map.get_children():
		layer.visible = layer == locations
	var image := await _screenshot()
	var seen := 0
	for location: MeshInstance3D in _meshes(locations):
		var at: Array = location.get_meta("extras")["position"]
		var pixel := Vector2i(camera.unproject_position(Vector3(at[0], at[1], at[2])))
		var material: BaseMaterial3D = location.get_active_material(0)
		var difference := image.get_pixelv(pixel.min(image.get_size() - Vector2i.ONE)) - material.albedo_color
		seen += int(Vector3(difference.r, difference.g, difference.b).length() < 0.03)
	expect(seen >= LEAST_SEEN * _meshes(locations).size(), true, "whether %d points are enough" % seen)


## Looks straight down, with north up, in an even white light.
func _camera_over(locations: Node) -> Camera3D:
	var extras: Dictionary = locations.get_meta("extras")
	var camera := Camera3D.new()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	camera.size = maxf(extras["depth"], extras["width"] / root.size.aspect())
	camera.position.y = 10
	camera.rotation_degrees.x = -90
	camera.environment = Environment.new()
	camera.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	camera.environment.ambient_light_color = Color.WHITE
	return camera


func _screenshot() -> Image:
	await RenderingServer.frame_post_draw
	await RenderingServer.frame_post_draw
	return root.get_texture().get_image()
