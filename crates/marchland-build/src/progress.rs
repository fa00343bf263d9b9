//! What a build tells its caller while it runs.

use std::time::Instant;

use marchland_geo::Runs;
use serde::Serialize;

/// News from a running build.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A stage has begun.
    Stage(&'static str),
    /// Something was repaired, or came out otherwise than the recipe asked.
    Warning(&'a str),
    /// The locations have their last shapes: this is the image of ids that the package will have.
    Shaped(&'a Runs<u32>),
    /// More of a file has arrived.
    #[non_exhaustive]
    Download {
        /// Its address.
        url: &'a str,
        /// The bytes so far.
        done: u64,
        /// Its size, if the server says.
        total: Option<u64>,
    },
}

/// How long a stage took.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StageTime {
    /// The stage's name.
    pub stage: &'static str,
    /// On the clock.
    pub seconds: f64,
}

pub(crate) struct Progress<'a> {
    pub listener: &'a (dyn Fn(Event) + Sync),
    starts: Vec<(&'static str, Instant)>,
    pub warnings: Vec<String>,
}

impl<'a> Progress<'a> {
    pub fn new(listener: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self { listener, starts: Vec::new(), warnings: Vec::new() }
    }

    pub fn stage(&mut self, name: &'static str) {
        (self.listener)(Event::Stage(name));
        self.starts.push((name, Instant::now()));
    }

    pub fn warn(&mut self, warning: String) {
        (self.listener)(Event::Warning(&warning));
        self.warnings.push(warning);
    }

    /// The time of each stage so far.
    pub fn times(&self) -> Vec<StageTime> {
        let ends = self.starts.iter().skip(1).map(|&(_, start)| start).chain([Instant::now()]);
        self.starts
            .iter()
            .zip(ends)
            .map(|(&(stage, start), end)| StageTime { stage, seconds: (end - start).as_secs_f64() })
            .collect()
    }
}
