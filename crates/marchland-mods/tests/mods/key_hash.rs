//! The hash by which Europa Universalis V tells keys apart.

#[path = "../../src/world/key_hash.rs"]
mod source;

use source::key_hash;

#[test]
fn it_agrees_with_clashes_that_the_game_has_logged() {
    assert_eq!(key_hash("TWS_THE"), 243_924_145);
    assert_eq!(key_hash("kanishushteu"), key_hash("lde_ctry_KIM"));
}
