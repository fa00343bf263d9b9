//! The memo: each stage's result, remembered by a digest of exactly the stage's inputs.
//!
//! A stage is a plain `fn`, so it can see nothing that is not in its key. An input is a value that can be hashed, such
//! as a table of the recipe, or the result of another stage, whose key then stands for it. Keys are therefore known
//! before anything is worked out, and a stage is not run if all that need it are remembered.

mod inputs;
mod log;
mod output;
mod stored;

use std::any::{Any, type_name};
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use marchland_recipe::Result;
use rustc_hash::FxHashMap;

pub(crate) use self::inputs::{ByValue, Lazy, Shared, WithLog};
use self::inputs::{Context, Inputs};
pub(crate) use self::log::Log;
use self::log::Warnings;
pub(crate) use self::output::{Evolving, Output};
pub(crate) use self::stored::{Slot, Storable};
use crate::digest::Digest;
use crate::host::{Event, Host, Store};

/// A result stays for this many compiles after the last that could have used it, so that an undo is quick.
const KEPT_COMPILES: u64 = 2;

/// The results that a resident compiler holds between compiles.
#[derive(Default)]
pub(crate) struct Table {
    entries: Mutex<FxHashMap<Digest, Held>>,
    compiles: u64,
}

struct Held {
    /// An [`Output`].
    output: Box<dyn Any + Send>,
    /// The last compile that could have used it.
    named: u64,
}

impl Table {
    /// Ends a compile, and frees what is out of date.
    pub fn sweep(&mut self) {
        let now = self.compiles;
        lock(&self.entries).retain(|_, held| held.named + KEPT_COMPILES > now);
        self.compiles += 1;
    }

    fn get<T: 'static>(&self, key: Digest) -> Option<Output<T>> {
        let mut entries = lock(&self.entries);
        let Held { output, named } = entries.get_mut(&key)?;
        *named = self.compiles;
        output.downcast_ref().cloned()
    }

    fn put<T: Send + Sync + 'static>(&self, output: &Output<T>) {
        lock(&self.entries).insert(output.key, Held { output: Box::new(output.clone()), named: self.compiles });
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One compile's way to its results: in the table, in the host's store, or worked out.
pub(crate) struct Memo<'a> {
    host: &'a dyn Host,
    table: Option<&'a Table>,
    /// What the host has been told in this compile.
    told: Warnings,
    /// The stages that are at work, in the order in which they began.
    running: Mutex<Vec<&'static str>>,
}

impl<'m> Memo<'m> {
    /// Without a table, a result lives only as long as the caller holds it.
    pub fn new(host: &'m dyn Host, table: Option<&'m Table>) -> Self {
        Self { host, table, told: Warnings::default(), running: Mutex::default() }
    }

    /// Names a stage and its inputs. Nothing is worked out until it is run, or is needed by a stage that is.
    ///
    /// Two functions may share a name in the report of progress, unless their inputs and their results are of one type.
    pub fn stage<'a, I, T>(&'a self, name: &'static str, inputs: I, function: I::Function<T>) -> Stage<'a, T>
    where
        I: Inputs<'a> + 'a,
        T: Send + Sync + 'static,
    {
        let key = Digest::with(|hasher| {
            (name, type_name::<T>()).hash(hasher);
            inputs.identify(hasher);
        });
        let held = self.table.and_then(|table| table.get(key));
        let work = move || {
            let context = Context::new(self);
            let value = inputs.call(function, &context, name)?;
            Ok((value, context.into_warnings()))
        };
        let output = held.map_or_else(OnceLock::new, |held| OnceLock::from(Ok(held)));
        Stage { memo: self, key, work: Box::new(work), codec: None, output }
    }

    /// A place for the parts of one result, such as the bands of a picture, that depend on `inputs` and on a key each.
    pub fn parts<'a>(&'a self, name: &'static str, inputs: impl Inputs<'a>) -> Parts<'a> {
        let key = Digest::with(|hasher| {
            name.hash(hasher);
            inputs.identify(hasher);
        });
        Parts { slot: self.host.store().map(|store| Slot::new(store, key)) }
    }

    pub fn begin(&self, stage: &'static str) {
        self.host.report(Event::Stage(stage));
    }

    /// Does a stage's work, and keeps the host told of which stage is the latest at work.
    fn attend<T>(&self, stage: &'static str, work: impl FnOnce() -> T) -> T {
        lock(&self.running).push(stage);
        self.begin(stage);
        let result = work();
        self.end(stage);
        result
    }

    fn end(&self, stage: &'static str) {
        let mut running = lock(&self.running);
        if let Some(place) = running.iter().rposition(|&other| other == stage) {
            running.remove(place);
        }
        if let Some(&other) = running.last() {
            self.host.report(Event::Resumed(other));
        }
    }

    /// Tells the host of a warning, once in a compile.
    pub fn warn(&self, warning: &str) {
        if self.told.add(warning) {
            self.host.report(Event::Warning(warning));
        }
    }

    fn store(&self) -> Option<&'m dyn Store> {
        self.host.store()
    }
}

/// A stage with its inputs.
pub(crate) struct Stage<'a, T> {
    memo: &'a Memo<'a>,
    key: Digest,
    work: Work<'a, T>,
    codec: Option<Codec<T>>,
    output: OnceLock<Result<Output<T>>>,
}

/// Gives a value and its warnings.
type Work<'a, T> = Box<dyn Fn() -> Result<(T, Vec<String>)> + Sync + 'a>;

struct Codec<T> {
    save: fn(&T, &Slot),
    load: fn(&Slot) -> Option<T>,
}

impl<T: Send + Sync + 'static> Stage<'_, T> {
    /// Has the result kept in the host's store too, for a later process.
    pub fn stored(self) -> Self
    where
        T: Storable,
    {
        Self { codec: Some(Codec { save: T::save, load: T::load }), ..self }
    }

    pub fn stored_if(self, is_worth_it: bool) -> Self
    where
        T: Storable,
    {
        if is_worth_it { self.stored() } else { self }
    }

    /// Whether running it would take none of its inputs.
    pub fn is_remembered(&self) -> bool {
        self.output.get().is_some() || self.slot().is_some_and(|slot| slot.is_filled())
    }

    /// The result. The host hears the warnings of all that went into it, whether or not any work is done now.
    pub fn run(&self) -> Result<Output<T>> {
        self.force().cloned()
    }

    fn force(&self) -> Result<&Output<T>> {
        self.prepare();
        let output = self.output.wait().as_ref().map_err(Clone::clone)?;
        for warning in output.warnings.iter() {
            self.memo.warn(warning);
        }
        Ok(output)
    }

    /// Works the result out. Its error and its own warnings wait until it is asked for.
    pub fn prepare(&self) {
        // Not `get_or_init`: a thread that waits for its helpers takes up other work, which may need this stage.
        if self.output.get().is_some() {
            return;
        }
        let output = self.load().map_or_else(|| self.work_out(), Ok);
        if let (Ok(output), Some(table)) = (&output, self.memo.table) {
            table.put(output);
        }
        _ = self.output.set(output);
    }

    fn slot(&self) -> Option<Slot<'_>> {
        self.codec.as_ref().and(self.memo.store()).map(|store| Slot::new(store, self.key))
    }

    fn load(&self) -> Option<Output<T>> {
        let slot = self.slot()?;
        let warnings: Vec<String> = Storable::load(&slot)?;
        let value = (self.codec.as_ref()?.load)(&slot.part("value"))?;
        Some(Output { key: self.key, value: Arc::new(value), warnings: warnings.into() })
    }

    fn work_out(&self) -> Result<Output<T>> {
        let (value, warnings) = (self.work)()?;
        if let Some((slot, codec)) = self.slot().zip(self.codec.as_ref()) {
            (codec.save)(&value, &slot.part("value"));
            warnings.save(&slot);
        }
        Ok(Output { key: self.key, value: Arc::new(value), warnings: warnings.into() })
    }
}

/// The parts of one result, in the host's store.
pub(crate) struct Parts<'a> {
    slot: Option<Slot<'a>>,
}

impl Parts<'_> {
    /// A part, which is made if it has not been. `key` must tell all else that it depends on.
    pub fn keep<K: Hash>(&self, key: impl FnOnce() -> K, make: &dyn Fn() -> Vec<u8>) -> Vec<u8> {
        let Some(slot) = self.slot.as_ref().map(|slot| slot.part(key())) else { return make() };
        slot.read().unwrap_or_else(|| {
            let bytes = make();
            slot.write(&bytes);
            bytes
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sketch::TestHost;

    fn double(number: &u32, log: Log) -> Result<u32> {
        log.warn(format!("doubling {number}"));
        Ok(2 * number)
    }

    fn add(a: &u32, b: &u32) -> Result<u32> {
        Ok(a + b)
    }

    /// `2a + b`, and the stages that it took.
    fn sum(host: &TestHost, table: Option<&Table>, [a, b]: [u32; 2]) -> (u32, Vec<&'static str>) {
        let memo = Memo::new(host, table);
        let doubled = memo.stage("double", (&a, WithLog), double);
        let sum = *memo.stage("add", (&doubled, &b), add).stored().run().unwrap();
        assert_eq!(host.take_warnings(), [format!("doubling {a}")]);
        (sum, host.take_stages())
    }

    #[test]
    fn only_the_stages_whose_inputs_changed_run_again() {
        let (host, table) = (TestHost::default(), Table::default());
        assert_eq!(sum(&host, Some(&table), [1, 5]), (7, vec!["double", "add"]));
        assert_eq!(sum(&host, Some(&table), [1, 6]), (8, vec!["add"]));
        assert_eq!(sum(&host, Some(&table), [1, 5]), (7, vec![]));
    }

    #[test]
    fn a_stored_result_needs_none_of_its_inputs_and_keeps_their_warnings() {
        let host = TestHost::with_store();
        assert_eq!(sum(&host, None, [1, 5]), (7, vec!["double", "add"]));
        assert_eq!(sum(&host, None, [1, 5]), (7, vec![]));
    }

    #[test]
    fn what_two_compiles_have_not_named_is_freed() {
        let (host, mut table) = (TestHost::default(), Table::default());
        for (a, runs) in [(1, 2), (2, 2), (1, 0), (3, 2), (4, 2), (1, 2)] {
            assert_eq!(sum(&host, Some(&table), [a, 0]).1.len(), runs, "{a}");
            table.sweep();
        }
    }
}
