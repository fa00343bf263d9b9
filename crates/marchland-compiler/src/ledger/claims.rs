//! Pairing keys with the locations or groups that hold their homes.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::Ledger;

/// That a row of the ledger falls to a location or a group. It must follow from that row and the map alone.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Claim {
    pub row: usize,
    pub heir: usize,
    /// Decides between rows of one turn. It must be highest for a row that was written for this very heir.
    pub likeness: u8,
}

/// Gives each heir that has no row yet the oldest that falls to it. No key is given twice.
pub(crate) fn oldest_first(mut claims: Vec<Claim>, heirs: &mut [Option<usize>], ledger: &Ledger) {
    let entries = ledger.entries();
    let mut given: FxHashSet<&str> = heirs.iter().flatten().map(|&row| entries[row].key.as_str()).collect();
    claims.sort_unstable_by_key(|claim| (entries[claim.row].turn, Reverse(claim.likeness), claim.row));
    for claim in claims {
        if heirs[claim.heir].is_none() && given.insert(&entries[claim.row].key) {
            heirs[claim.heir] = Some(claim.row);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ledger::{Deeds, Entry};

    #[test]
    fn age_decides_before_likeness_and_a_key_goes_to_one_heir() {
        let entry = |(key, turn): (&str, u32)| Entry { key: key.into(), turn, ..Entry::default() };
        let entries = [("a", 1), ("b", 1), ("b", 2), ("c", 2)].map(entry);
        let ledger = Ledger::new(entries.into(), Deeds::new(), Vec::new());
        let claims = [(0, 0, 0), (1, 0, 1), (3, 0, 9), (2, 1, 9)];
        let mut heirs = [None; 2];
        oldest_first(claims.map(|(row, heir, likeness)| Claim { row, heir, likeness }).into(), &mut heirs, &ledger);
        assert_eq!(heirs, [Some(1), None]);
    }
}
