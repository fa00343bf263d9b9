//! Passing a build's news on, and keeping its time.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use marchland_compiler::Event;
use serde::Serialize;

/// How long a stage took.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StageTime {
    /// The stage's name.
    pub stage: &'static str,
    /// On the clock. Of stages that run side by side, the one that began last gets the time until it ends.
    pub seconds: f64,
}

pub(crate) struct Progress<'a> {
    listener: &'a (dyn Fn(Event) + Sync),
    starts: Mutex<Vec<(&'static str, Instant)>>,
    warnings: Mutex<Vec<String>>,
}

impl<'a> Progress<'a> {
    pub fn new(listener: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self { listener, starts: Mutex::default(), warnings: Mutex::default() }
    }

    pub fn report(&self, event: Event) {
        match event {
            Event::Stage(stage) | Event::Resumed(stage) => lock(&self.starts).push((stage, Instant::now())),
            Event::Warning(warning) if !self.is_new(warning) => return,
            Event::Unmet(warning) if !self.is_new(&warning.to_string()) => return,
            _ => {}
        }
        (self.listener)(event);
    }

    /// Notes a warning. A build that starts again gives its warnings again.
    fn is_new(&self, warning: &str) -> bool {
        let mut told = lock(&self.warnings);
        let is_new = !told.iter().any(|told| told == warning);
        told.extend(is_new.then(|| warning.to_owned()));
        is_new
    }

    pub fn warnings(&self) -> Vec<String> {
        lock(&self.warnings).clone()
    }

    /// The time of each stage so far, in the order in which they first began.
    pub fn times(&self) -> Vec<StageTime> {
        let starts = lock(&self.starts);
        let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([Instant::now()]);
        let mut times: Vec<StageTime> = Vec::new();
        for (&(stage, start), end) in starts.iter().zip(ends) {
            let seconds = (end - start).as_secs_f64();
            match times.iter_mut().find(|time| time.stage == stage) {
                Some(time) => time.seconds += seconds,
                None => times.push(StageTime { stage, seconds }),
            }
        }
        times
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
