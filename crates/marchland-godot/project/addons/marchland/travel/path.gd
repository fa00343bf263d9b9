class_name MarchlandPath
extends RefCounted
## The cheapest way between two locations, from [method MarchlandNetwork.path].

## What it costs in all.
var cost: int
## The locations on it, with both ends.
var ids := PackedInt32Array()
## Its steps, in order: one fewer than the locations.
var steps: Array[MarchlandStep] = []
## What each step costs.
var step_costs := PackedInt64Array()
