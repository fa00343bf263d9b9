//! Loops over all cores.
//!
//! Each use of a `rayon` iterator compiles its whole scheduler again. These functions share one copy of it, and give
//! their results in order, so that nothing depends on the number of threads.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// A thread that finishes early finds another batch to take.
const BATCHES_PER_THREAD: usize = 16;

/// The result of `item` for each index below `count`.
pub fn map<T: Send>(count: usize, item: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let size = batch_size(count);
    let batch = |number: usize| (number * size..count.min(number * size + size)).map(&item).collect();
    let mut all = Vec::with_capacity(count);
    for mut batch in tasks::<Vec<T>>(count.div_ceil(size), &batch) {
        all.append(&mut batch);
    }
    all
}

/// The result of `item` for each of some things.
pub fn each<'a, S: Sync, T: Send>(things: &'a [S], item: impl Fn(&'a S) -> T + Sync) -> Vec<T> {
    map(things.len(), |index| item(&things[index]))
}

/// As [`each`], but works through the things by their `rank`, which can spare the processor's cache.
pub fn each_in_order_of<'a, S: Sync, T: Default + Send>(
    things: &'a [S],
    rank: impl Fn(&S) -> u32,
    item: impl Fn(&'a S) -> T + Sync,
) -> Vec<T> {
    let mut order: Vec<u64> = (0..).zip(things).map(|(index, thing)| u64::from(rank(thing)) << 32 | index).collect();
    order.sort_unstable();
    let index = |ranked: &u64| *ranked as u32 as usize;
    let mut results: Vec<T> = things.iter().map(|_| T::default()).collect();
    for (ranked, result) in order.iter().zip(each(&order, |ranked| item(&things[index(ranked)]))) {
        results[index(ranked)] = result;
    }
    results
}

/// As [`map`], for a few long tasks, each of which may go to another thread.
pub fn tasks<T: Send>(count: usize, task: &(dyn Fn(usize) -> T + Sync)) -> Vec<T> {
    let slots: Vec<Mutex<Option<T>>> = (0..count).map(|_| Mutex::new(None)).collect();
    run(count, &|index| {
        let result = task(index);
        *slots[index].lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    });
    slots.into_iter().filter_map(|slot| slot.into_inner().unwrap_or_else(PoisonError::into_inner)).collect()
}

/// As [`tasks`], for things of very different sizes. The largest are begun first, so that none is left to run alone.
pub fn largest_first<'a, S: Sync, T: Send>(
    things: &'a [S],
    size: impl Fn(&S) -> usize,
    task: &(dyn Fn(&'a S) -> T + Sync),
) -> Vec<T> {
    let mut results: Vec<Option<T>> = things.iter().map(|_| None).collect();
    let mut jobs: Vec<(&S, &mut Option<T>)> = things.iter().zip(&mut results).collect();
    jobs.sort_by_key(|&(thing, _)| Reverse(size(thing)));
    each_mut_in_turn(&mut jobs, &|(thing, result)| **result = Some(task(thing)));
    results.into_iter().flatten().collect()
}

/// Changes the rows of a table that is `width` wide, of which the last may be short. `change` is given each row's number too.
pub fn rows_mut<T: Send>(cells: &mut [T], width: usize, change: &(dyn Fn(usize, &mut [T]) + Sync)) {
    let width = width.max(1);
    let size = batch_size(cells.len() / width);
    let batches: Vec<Mutex<&mut [T]>> = cells.chunks_mut(size * width).map(Mutex::new).collect();
    run(batches.len(), &|number| {
        let mut batch = batches[number].lock().unwrap_or_else(PoisonError::into_inner);
        for (offset, row) in batch.chunks_mut(width).enumerate() {
            change(number * size + offset, row);
        }
    });
}

/// Changes each of some things.
pub fn each_mut<T: Send>(things: &mut [T], change: &(dyn Fn(&mut T) + Sync)) {
    rows_mut(things, 1, &|_, one| change(&mut one[0]));
}

/// As [`each_mut`], for a few long tasks, which are begun in order.
pub(crate) fn each_mut_in_turn<T: Send>(things: &mut [T], change: &(dyn Fn(&mut T) + Sync)) {
    let (count, waiting) = (things.len(), Mutex::new(things.iter_mut()));
    run(count, &|_| {
        let next = waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
        next.into_iter().for_each(change);
    });
}

/// Does two things, side by side if a thread is free.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    let (mut first, mut second) = (Some(first), Some(second));
    let (mut a, mut b) = (None, None);
    run_both(&mut || a = first.take().map(|work| work()), &mut || b = second.take().map(|work| work()));
    a.zip(b).expect("both have run")
}

fn batch_size(count: usize) -> usize {
    count.div_ceil(rayon::current_num_threads() * BATCHES_PER_THREAD).max(1)
}

fn run(count: usize, task: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(task);
}

fn run_both(first: &mut (dyn FnMut() + Send), second: &mut (dyn FnMut() + Send)) {
    rayon::join(first, second);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_whatever_the_count() {
        for count in [0, 1, 31, 1000] {
            assert_eq!(map(count, |index| index), (0..count).collect::<Vec<_>>());
            let numbers: Vec<usize> = (0..count).collect();
            assert_eq!(largest_first(&numbers, |number| number % 7, &|&number| number), numbers);
            let mut cells = vec![0; 3 * count];
            rows_mut(&mut cells, 3, &|y, row| row.fill(y));
            assert_eq!(cells, (0..3 * count).map(|index| index / 3).collect::<Vec<_>>());
        }
    }
}
