//! The last look at a map before it becomes a package.

use marchland_package::words::counted;
use marchland_package::{FaultKind, Map};
use marchland_recipe::{Error, Result};

use crate::cut::Board;

const PAINTED_FAULTS: [(FaultKind, &str); 5] = [
    (FaultKind::TooSmall, "provinces that are only stray pixels"),
    (FaultKind::InPieces, "stray pieces of provinces"),
    (FaultKind::FourWayCorner, "four-way corners"),
    (FaultKind::Undefined, "colours that the definitions lack"),
    (FaultKind::Unreached, "provinces that cannot be reached"),
];

/// Refuses a map with faults, except those that it was painted with, of which it returns a warning for each kind.
pub(crate) fn examine(map: &Map, board: &Board, is_repaired: bool) -> Result<Vec<String>> {
    let mut faults = marchland_package::check(map, board.image(), &board.grid);
    let mut warnings = Vec::new();
    for (kind, what) in PAINTED_FAULTS.into_iter().filter(|_| board.keeps_faults()) {
        let found: Vec<String> = faults.extract_if(.., |it| it.kind == kind).map(|fault| fault.to_string()).collect();
        let can_repair = kind != FaultKind::Undefined && !is_repaired;
        let remedy = if can_repair { ", and `painted.repair = true` mends them" } else { "" };
        if !found.is_empty() {
            let (count, first) = (found.len(), found[..found.len().min(3)].join("; "));
            let of = if board.is_mod() { " of the built map" } else { "" };
            warnings.push(format!("{what}: {count}, first {first}. `marchland check`{of} lists them all{remedy}"));
        }
    }
    if faults.is_empty() {
        return Ok(warnings);
    }
    let listed: String = faults.iter().take(5).map(|fault| format!("\n  {fault}")).collect();
    let error =
        Error::new(format!("the map was not written, because it has {}:{listed}", counted(faults.len(), "fault")));
    Err(error.hint("another `seed` or a larger `grid.width` may avoid them; please report the recipe"))
}
