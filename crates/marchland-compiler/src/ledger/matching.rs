//! Pairing old keys with new locations or groups, one to one.

use std::cmp::Reverse;

/// How many keys may move over to make room for one that has no heir.
const MAX_CHAIN: usize = 6;

/// An old key's claim on something new.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Claim {
    pub heir: usize,
    /// How much they have in common.
    pub votes: u32,
    pub is_retired: bool,
}

impl Claim {
    /// The votes of a shared seed. Such a pair is never parted.
    pub const CERTAIN: u32 = 1000;
}

/// For each of `heirs`, the claimant that gets it. The strongest claims are met first; then a key that is left over may
/// take an heir whose key has another to go to.
pub(crate) fn best_matching(claims: &[Vec<Claim>], heirs: usize) -> Vec<Option<usize>> {
    let mut all: Vec<(usize, Claim)> =
        claims.iter().enumerate().flat_map(|(key, claims)| claims.iter().map(move |&claim| (key, claim))).collect();
    all.sort_by_key(|(_, claim)| {
        (claim.is_retired && claim.votes < Claim::CERTAIN, Reverse(claim.votes), claim.is_retired)
    });
    let (mut holders, mut is_placed) = (vec![None; heirs], vec![false; claims.len()]);
    for (key, claim) in all {
        if !is_placed[key] && holders[claim.heir].is_none() {
            (holders[claim.heir], is_placed[key]) = (Some((key, claim.votes)), true);
        }
    }
    for key in (0..claims.len()).filter(|&key| !is_placed[key] && claims[key].iter().all(|claim| !claim.is_retired)) {
        make_room(key, claims, &mut holders, &mut Vec::new());
    }
    holders.into_iter().map(|holder| holder.map(|(key, _)| key)).collect()
}

fn make_room(key: usize, claims: &[Vec<Claim>], holders: &mut [Option<(usize, u32)>], chain: &mut Vec<usize>) -> bool {
    claims[key].iter().any(|claim| {
        let is_free = match holders[claim.heir] {
            None => true,
            Some((_, votes)) if votes >= Claim::CERTAIN || chain.len() == MAX_CHAIN || chain.contains(&claim.heir) => {
                false
            }
            Some((holder, _)) => {
                chain.push(claim.heir);
                let has_moved = make_room(holder, claims, holders, chain);
                chain.pop();
                has_moved
            }
        };
        holders[claim.heir] = if is_free { Some((key, claim.votes)) } else { holders[claim.heir] };
        is_free
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claims(votes: &[(usize, u32)]) -> Vec<Claim> {
        votes.iter().map(|&(heir, votes)| Claim { heir, votes, is_retired: false }).collect()
    }

    #[test]
    fn a_key_moves_over_for_one_that_has_no_other_heir_unless_it_shares_a_seed() {
        assert_eq!(best_matching(&[claims(&[(0, 5), (1, 1)]), claims(&[(0, 2)])], 2), [Some(1), Some(0)]);
        assert_eq!(best_matching(&[claims(&[(0, Claim::CERTAIN), (1, 1)]), claims(&[(0, 2)])], 2), [Some(0), None]);
    }
}
