//! What is promised not to allocate does not.

use marchland_map::{Depot, Network, Search};

use crate::isles;

#[test]
fn look_ups_walks_and_repeated_searches_allocate_nothing() {
    let (board, mut search) = (isles::board(), Search::new());
    let network = Network::new(&board, |_| Some(1)).with_landmarks();
    let mut turn = || {
        let aldby = board.by_key("aldby").unwrap();
        assert_eq!((aldby.neighbours().count(), aldby.extra("resource")), (4, Some("fish")));
        assert_eq!(aldby.group("area").unwrap().locations().count(), 8);
        assert_eq!(search.path(&network, 5, 7).unwrap().legs().count(), 3);
        assert_eq!(search.reach(&network, [1], 1).iter().len(), 5);
        assert_eq!(search.supply(&network, &[Depot { location: 1, strength: 9 }]).iter().len(), 11);
    };
    turn();
    assert_eq!(allocation_counter::measure(turn).count_total, 0);
}
