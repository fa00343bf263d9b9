//! The hash by which Europa Universalis looks up a name: MurmurHash3, of 32 bits and with the seed 0.

pub(crate) fn key_hash(key: &str) -> u32 {
    let scrambled = |bytes: &[u8]| {
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte));
        word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593)
    };
    let (words, tail) = key.as_bytes().as_chunks::<4>();
    let step =
        |hash: u32, word: &[u8; 4]| (hash ^ scrambled(word)).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64);
    let hash = words.iter().fold(0, step) ^ scrambled(tail) ^ key.len() as u32;
    let hash = (hash ^ hash >> 16).wrapping_mul(0x85eb_ca6b);
    let hash = (hash ^ hash >> 13).wrapping_mul(0xc2b2_ae35);
    hash ^ hash >> 16
}
