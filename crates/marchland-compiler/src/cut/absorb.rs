//! Giving scraps to their neighbours. Slivers of atoms, specks of waste and stray pieces of locations all go this way.

use std::cmp::Reverse;

use marchland_geo::{Contact, Grid, Pieces, contacts, contacts_of};

/// As [`Neighbours::absorb`], which measures no borders but the scraps'.
pub(super) fn absorb<T>(
    pieces: &Pieces<T>,
    grid: &Grid,
    is_scrap: impl Fn(usize) -> bool,
    suits: impl Fn(usize, usize) -> Option<u8>,
) -> Vec<usize> {
    let is_scrap: Vec<bool> = (0..pieces.list.len()).map(is_scrap).collect();
    let contacts = contacts_of(&pieces.image, grid, |piece| is_scrap[piece as usize]);
    Neighbours::from(contacts, is_scrap.len()).absorb(pieces, |piece| is_scrap[piece], suits)
}

/// Which pieces touch which, and along how many kilometres.
pub(super) struct Neighbours(Vec<Vec<(usize, f64)>>);

impl Neighbours {
    pub fn of<T>(pieces: &Pieces<T>, grid: &Grid) -> Self {
        Self::from(contacts(&pieces.image, grid), pieces.list.len())
    }

    fn from(contacts: Vec<Contact>, count: usize) -> Self {
        let mut lists = vec![Vec::new(); count];
        for contact in contacts {
            lists[contact.a as usize].push((contact.b as usize, contact.km));
            lists[contact.b as usize].push((contact.a as usize, contact.km));
        }
        Self(lists)
    }

    pub fn around(&self, piece: usize) -> impl Iterator<Item = usize> {
        self.0[piece].iter().map(|&(other, _)| other)
    }

    /// For each piece, the piece that it is to be part of: itself, unless it is a scrap.
    ///
    /// A scrap joins the host that `suits` it best, and among equals the one with the longest border; `None` forbids a
    /// host. Of scraps that touch only each other, the largest becomes the host.
    pub fn absorb<T>(
        &self,
        pieces: &Pieces<T>,
        is_scrap: impl Fn(usize) -> bool,
        suits: impl Fn(usize, usize) -> Option<u8>,
    ) -> Vec<usize> {
        let mut hosts: Vec<Option<usize>> =
            (0..pieces.list.len()).map(|piece| (!is_scrap(piece)).then_some(piece)).collect();
        let mut scraps: Vec<usize> = (0..hosts.len()).filter(|&piece| hosts[piece].is_none()).collect();
        let spread = |hosts: &mut [Option<usize>], mut front: Vec<usize>| {
            while !front.is_empty() {
                let best_host = |scrap: usize| {
                    let offers = self.0[scrap].iter().filter_map(|&(other, km)| {
                        let host = hosts[other]?;
                        Some((suits(scrap, host)?, km, host))
                    });
                    offers.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, host)| (scrap, host))
                };
                let joined: Vec<_> =
                    front.iter().copied().filter(|&scrap| hosts[scrap].is_none()).filter_map(best_host).collect();
                joined.iter().for_each(|&(scrap, host)| hosts[scrap] = Some(host));
                front = joined.iter().flat_map(|&(scrap, _)| self.around(scrap)).collect();
                front.sort_unstable();
                front.dedup();
            }
        };
        spread(&mut hosts, scraps.clone());
        scraps.sort_by_key(|&scrap| Reverse(pieces.list[scrap].pixels));
        for scrap in scraps {
            if hosts[scrap].is_none() {
                hosts[scrap] = Some(scrap);
                spread(&mut hosts, self.around(scrap).collect());
            }
        }
        hosts.into_iter().flatten().collect()
    }
}
