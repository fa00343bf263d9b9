extends "screen.gd"
## Plays the game of [code]docs/first-game.md[/code] to its end, and leaves pictures of it in a folder.

const Game := preload("res://game.gd")
const _MOST_TURNS := 150

var _game: Game


func _run(pictures: String) -> void:
	_pictures = pictures
	_game = (load("res://game.tscn") as PackedScene).instantiate()
	root.add_child(_game)
	_map = _game.map
	await _photograph("start")
	await _take_a_neighbour_by_road()
	await _end_a_turn()
	while not _game.is_over() and _game.rules.turn < _MOST_TURNS:
		_game.rules.play(_game.player)
		_game.end_turn()
	expect(_game.button.disabled, true, "the end of the game")
	# If the player has fallen, the others fight on.
	while not _game.rules.winner() and _game.rules.turn < _MOST_TURNS:
		for army: Game.Army in _game.rules.armies.duplicate():
			if army in _game.rules.armies:
				_game.rules.play(army)
		_game.end_turn()
	expect(_game.status.text.contains(" is shogun"), true, "a winner in `%s`" % _game.status.text)
	for army in _game.rules.armies:
		army.place(army.location)
	_game.camera.show_all()
	await _photograph("end")


func _take_a_neighbour_by_road() -> void:
	var player := _game.player
	var prize := 0
	for id in _game.rules.roads.reach([player.location]):
		if _is_a_prize(id):
			prize = id
			break
	var soldiers := player.soldiers
	await _click(_map.board.location(prize))
	expect([player.location, _map.faction_of(prize).key], [prize, Game.PLAYER], "the army and the holder after a click")
	expect(player.soldiers < soldiers and player.movement < Game.Rules.MOVEMENT, true, "the price of a conquest")
	var deadline := Time.get_ticks_msec() + 20_000
	while player.position != _map.position_of(prize) and Time.get_ticks_msec() < deadline:
		await process_frame
	await _photograph("march")
	expect(player.position, _map.position_of(prize), "where the army has walked to")


## Whether a road leads from the player's own land into a location that the army can take.
func _is_a_prize(id: int) -> bool:
	var player := _game.player
	if _map.owner_of(id) == player.clan.name or _game.rules.defence_of(id) >= player.soldiers:
		return false
	var steps := _game.rules.roads.path(player.location, id).steps
	var is_at_home := func(step: MarchlandStep) -> bool: return _map.owner_of(step.to) == player.clan.name
	return steps[-1].road and steps.slice(0, -1).all(is_at_home)


func _end_a_turn() -> void:
	var soldiers := _game.player.soldiers
	var unheld := _map.held_by("").size()
	for is_down: bool in [true, false]:
		_press(_game.button.get_global_rect().get_center(), MOUSE_BUTTON_LEFT, is_down)
	await _photograph("")
	expect(_game.rules.turn, 2, "the turn")
	expect(_game.player.soldiers, soldiers + _game.rules.income_of(_game.player), "the soldiers after income")
	expect(_map.held_by("").size() < unheld, true, "conquests by the other clans")
