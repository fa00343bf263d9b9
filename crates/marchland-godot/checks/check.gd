extends SceneTree
## What the checks share. Each overrides [method _run], and the exit status tells whether every expectation held.

var _count := 0
var _failures := 0


func _initialize() -> void:
	await process_frame
	@warning_ignore("redundant_await")
	await _run(OS.get_cmdline_user_args()[0])
	print("%d of %d expectations held" % [_count - _failures, _count])
	quit(1 if _failures or not _count else 0)


func _run(_argument: String) -> void:
	pass


func expect(found: Variant, wanted: Variant, what: String) -> void:
	_count += 1
	if found != wanted:
		_failures += 1
		printerr("FAILED: %s is %s, not %s" % [what, found, wanted])
