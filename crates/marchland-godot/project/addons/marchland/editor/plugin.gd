@tool
extends EditorPlugin
## The classes of the add-on work without this plugin. It only sees that an exported game has its map.

var _packer := Packer.new()


func _enter_tree() -> void:
	add_export_plugin(_packer)


func _exit_tree() -> void:
	remove_export_plugin(_packer)


## Godot leaves files that are not resources out of an exported game, unless they are added to it.
class Packer:
	extends EditorExportPlugin

	func _get_name() -> String:
		return "Marchland"

	func _export_begin(_features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
		_add_maps_under("res://")

	func _add_maps_under(folder: String) -> void:
		if FileAccess.file_exists(folder.path_join(".gdignore")):
			return
		if FileAccess.file_exists(folder.path_join("tables.bin")):
			for file: String in ["tables.bin", "CREDITS.md"]:
				var path := folder.path_join(file)
				if FileAccess.file_exists(path):
					add_file(path, FileAccess.get_file_as_bytes(path), false)
		for child in DirAccess.get_directories_at(folder):
			_add_maps_under(folder.path_join(child))
