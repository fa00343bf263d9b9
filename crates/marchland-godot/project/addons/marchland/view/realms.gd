class_name MarchlandRealms
extends RefCounted
## Which realm each location is in, and where each realm's name fits.

const _SAMPLES := 8

var _board: MarchlandBoard
var _ids: MarchlandIds
var _areas: PackedFloat32Array
var _realm_of := PackedStringArray()
var _stale: Dictionary[String, bool] = {}
var _banners: Dictionary[String, Banner] = {}
var _largest_first: Array[Banner] = []


## [param areas] are the locations' areas in pixels, by id.
func _init(board: MarchlandBoard, ids: MarchlandIds, areas: PackedFloat32Array) -> void:
	_board = board
	_ids = ids
	_areas = areas
	_realm_of.resize(board.location_count + 1)


## Moves a location to a realm, and tells whether that is a change.
func assign(id: int, realm: String) -> bool:
	if _realm_of[id] == realm:
		return false
	_stale[_realm_of[id]] = true
	_stale[realm] = true
	_realm_of[id] = realm
	return true


## A banner for each realm, the largest first. Only those of realms that have changed are worked out again.
func banners() -> Array[Banner]:
	if _stale.is_empty():
		return _largest_first
	var is_seen := PackedByteArray()
	is_seen.resize(_realm_of.size())
	for realm in _stale:
		_banners.erase(realm)
	for id in _realm_of.size():
		var realm := _realm_of[id]
		if realm and not is_seen[id] and realm in _stale:
			var banner := _banner_over(_piece_at(id, is_seen))
			if realm not in _banners or banner.weight > _banners[realm].weight:
				_banners[realm] = banner
	_stale.clear()
	_largest_first.assign(_banners.values())
	_largest_first.sort_custom(func(a: Banner, b: Banner) -> bool: return a.weight > b.weight)
	return _largest_first


# The locations of one realm that are joined by borders.
func _piece_at(first: int, is_seen: PackedByteArray) -> PackedInt32Array:
	var ends := _board.tables.numbers(&"locations.links_end")
	var links := _board.tables.numbers(&"links.edge")
	var lesser := _board.tables.numbers(&"edges.a")
	var greater := _board.tables.numbers(&"edges.b")
	var kinds := _board.tables.numbers(&"edges.kind")
	var piece := PackedInt32Array([first])
	is_seen[first] = 1
	var next := 0
	while next < piece.size():
		var id := piece[next]
		next += 1
		for edge in links.slice(ends[id - 1] + 1, ends[id] + 1):
			var other := lesser[edge] + greater[edge] - id
			if not is_seen[other] and _realm_of[other] == _realm_of[first] and kinds[edge] == MarchlandStep.Kind.BORDER:
				if not _are_far_apart(id, other):
					is_seen[other] = 1
					piece.append(other)
	return piece


# A merged region may be in parts far apart, and so border one that its main part does not.
func _are_far_apart(id: int, other: int) -> bool:
	var here := _board.position_of(id)
	var there := _board.copy_nearest(_board.position_of(other), here)
	var is_long := here.distance_to(there) > sqrt(_areas[id]) + sqrt(_areas[other])
	return is_long and _realm_of[_ids.at(here.lerp(there, 0.5))] != _realm_of[id]


# Lays a banner along the long axis of a piece.
func _banner_over(piece: PackedInt32Array) -> Banner:
	var xs := _board.tables.numbers(&"locations.x")
	var ys := _board.tables.numbers(&"locations.y")
	var origin := _board.position_of(piece[0])
	var banner := Banner.new()
	var mean := Vector2.ZERO
	var moments := Vector3.ZERO
	var here := origin
	for id in piece:
		# Each is placed beside the one before, since a piece may reach more than half way round the world.
		here = _board.copy_nearest(Vector2(xs[id], ys[id]), here)
		var offset := here - origin
		var own_spread := _areas[id] / 12.0
		banner.weight += _areas[id]
		mean += offset * _areas[id]
		moments += Vector3(offset.x ** 2 + own_spread, offset.y ** 2 + own_spread, offset.x * offset.y) * _areas[id]
	mean /= banner.weight
	moments = moments / banner.weight - Vector3(mean.x ** 2, mean.y ** 2, mean.x * mean.y)
	var stretch := Vector2(moments.x - moments.y, 2.0 * moments.z)
	var spread := moments.x + moments.y

	banner.text = _realm_of[piece[0]]
	banner.angle = stretch.angle() / 2.0 if stretch.length() > 0.4 * spread else 0.0
	var length := sqrt(6.0 * (spread + (stretch.length() if banner.angle else 0.0)))
	banner.size = Vector2(length, minf(banner.weight / length, length))
	banner.centre = origin + mean
	_move_onto_realm(banner)
	return banner


# The middle of a bent realm is abroad, so the banner slides sideways to where most of it lies at home.
func _move_onto_realm(banner: Banner) -> void:
	var along := Vector2.from_angle(banner.angle)
	var middle := banner.centre
	var most := -1
	for slide: float in [0.0, -0.25, 0.25, -0.5, 0.5, -0.9, 0.9]:
		var centre := middle + along.orthogonal() * slide * banner.size.y
		var at_home := 0
		for sample in _SAMPLES:
			var at := centre + along * banner.size.x * 0.75 * ((sample + 0.5) / _SAMPLES - 0.5)
			at_home += int(_realm_of[_ids.at(Vector2i(at))] == banner.text)
		# One sample may have hit a lake.
		at_home = mini(at_home, _SAMPLES - 1)
		if at_home > most:
			most = at_home
			banner.centre = centre


## The room for a realm's name, in pixels of the map.
class Banner:
	var text: String
	var centre: Vector2
	var size: Vector2
	var angle: float
	var weight: float
