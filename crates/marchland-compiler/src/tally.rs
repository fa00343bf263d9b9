//! Small sums and lists that every stage needs.

use std::borrow::Borrow;
use std::ops::AddAssign;

/// Adds to the entry for `key` in a short list.
pub(crate) fn tally<K: PartialEq, N: AddAssign>(list: &mut Vec<(K, N)>, key: K, amount: N) {
    match list.iter_mut().rev().find(|(known, _)| *known == key) {
        Some((_, sum)) => *sum += amount,
        None => list.push((key, amount)),
    }
}

/// The key with the largest sum; the last of them, in a tie.
pub(crate) fn commonest<K: PartialEq>(amounts: impl IntoIterator<Item = (K, f64)>) -> Option<K> {
    let mut sums = Vec::new();
    for (key, amount) in amounts {
        tally(&mut sums, key, amount);
    }
    sums.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
}

/// The examples that a message gives of a long list.
pub(crate) fn first_few(names: &[impl Borrow<str>]) -> String {
    names[..names.len().min(5)].join(", ")
}

/// A number with at most so many digits after the point.
pub(crate) fn rounded(number: f64, digits: u32) -> f64 {
    let scale = 10_u64.pow(digits) as f64;
    (number * scale).round() / scale + 0.0
}

/// The nearest of some steps that grow by a like share, so that a small change seldom moves it.
pub(crate) fn in_steps(figure: f64, per_doubling: f64) -> f64 {
    libm::exp2((libm::log2(figure.max(1e-12)) * per_doubling).round() / per_doubling)
}
