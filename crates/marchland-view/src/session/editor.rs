//! Following a recipe: the page's orders, in turn, and changes from outside.

use std::sync::{Mutex, PoisonError};

use super::follower::surviving;
use super::trial::{Draft, Trial, Verdict};
use super::watched::Watched;
use super::{Order, STARTING, Session, lock};
use crate::builder::{Builder, Failure, ModStep, News};
use crate::recipe::{Command, Context, RecipeFile, Version};

pub(crate) struct Editor {
    recipe: RecipeFile,
    builder: Box<dyn Builder>,
    watched: Watched,
    /// No order is taken before the first build, which gives the map that it is about.
    has_begun: bool,
    /// Whether the saved recipe is due to be built.
    is_stale: bool,
    /// Why the recipe's file cannot be read, while it cannot.
    unreadable: Option<String>,
}

impl Editor {
    pub(super) fn new(recipe: RecipeFile, builder: Box<dyn Builder>) -> Self {
        Self { recipe, builder, watched: Watched::default(), has_begun: false, is_stale: true, unreadable: None }
    }

    pub(super) fn follow(mut self, session: &Session) {
        // The last build is something to look at during the first. There may be none.
        _ = self.recipe.store.package().and_then(|package| session.load(package));
        loop {
            self.catch_up(session);
            session.rest();
        }
    }

    /// Obeys and builds until nothing is due.
    pub fn catch_up(&mut self, session: &Session) {
        if !self.has_begun {
            self.has_begun = true;
            self.rebuild(session);
        }
        loop {
            let order = session.take_order(|_| true);
            self.glance(session);
            if let Some(order) = order {
                self.obey(session, order);
            } else if self.is_stale && self.unreadable.is_none() {
                self.rebuild(session);
            } else {
                return session.tell_idle(|_| {});
            }
        }
    }

    /// Takes in what has changed in the store and on disk.
    fn glance(&mut self, session: &Session) {
        self.is_stale |= self.watched.look();
        let is_changed = self.recipe.refresh().map_err(|error| error.to_string());
        self.is_stale |= is_changed != Ok(false);
        if is_changed == Ok(true) {
            self.tell_outline(session);
        }
        self.unreadable = is_changed.err();
        if self.unreadable.is_some() {
            session.tell(|state| {
                state.error.clone_from(&self.unreadable);
                state.unsaved = false;
            });
        }
    }

    fn tell_outline(&self, session: &Session) {
        let outline = self.recipe.outline();
        session.tell(|state| {
            state.recipe = Some(outline);
            state.stage.get_or_insert_with(|| STARTING.to_owned());
        });
    }

    fn obey(&mut self, session: &Session, order: Order) {
        if let Some(reason) = &self.unreadable {
            return order.answer(Err(reason.clone()));
        }
        // A step through the history needs no trial, so a run of them is built only once.
        let outcome = match order.command {
            Command::Undo => self.recipe.undo(),
            Command::Redo => self.recipe.redo(),
            Command::Rebuild => Ok(()),
            Command::Remove(_) | Command::Set(_) | Command::Faction(_) => return self.try_alone(session, order, true),
            Command::Add(_) => return self.add(session, order),
            Command::Apply(step) => {
                let report = self.builder.apply(step).map_err(|failure| failure.message);
                self.is_stale |= report.is_ok() && step != ModStep::Preview;
                return order.report(report);
            }
        };
        self.is_stale |= outcome.is_ok();
        self.tell_outline(session);
        order.answer(outcome);
    }

    /// Edits that have piled up during a build share the next one. Only if that goes wrong is each tried alone.
    fn add(&mut self, session: &Session, first: Order) {
        let mut orders = vec![first];
        orders.extend(std::iter::from_fn(|| session.take_order(|command| matches!(command, Command::Add(_)))));
        if orders.len() > 1 {
            let mut draft = Draft { orders, versions: Vec::new() };
            if self.write(session, &mut draft).is_ok() {
                self.build(session, &mut draft);
            }
            orders = draft.orders;
        }
        let count = orders.len();
        for (number, order) in (1..).zip(orders) {
            self.try_alone(session, order, number == count);
        }
    }

    /// `is_last` says that the next order in the session's queue is the one that followed this.
    fn try_alone(&mut self, session: &Session, order: Order, is_last: bool) {
        let mut draft = Draft { orders: vec![order], versions: Vec::new() };
        let outcome = self.write(session, &mut draft).and_then(|()| self.settle(session, &mut draft));
        // An undo that was meant for a refused change must not take back the one before.
        if outcome.is_err()
            && is_last
            && let Some(undo) = session.take_order(|command| matches!(command, Command::Undo))
        {
            undo.answer(Ok(()));
        }
        if let Some(order) = draft.orders.pop() {
            order.answer(outcome);
        }
    }

    /// Works out the text after each of a draft's orders.
    fn write(&self, session: &Session, draft: &mut Draft) -> Result<(), String> {
        let latest = session.latest();
        let was_used = |key: &str| self.builder.has_key(key);
        let faction_entry = |key: &str| self.builder.faction_entry(key);
        for order in &draft.orders {
            let context = latest.as_ref().map(|latest| Context {
                shown: &latest.scene.package,
                drawn_on: order.grid.as_ref(),
                was_used: &was_used,
                faction_entry: &faction_entry,
            });
            let version = Version::after(draft.text(&self.recipe), &order.command, context.as_ref())?;
            draft.versions.extend(version);
        }
        Ok(())
    }

    /// Saves a draft, unless it is to blame for something.
    fn settle(&mut self, session: &Session, draft: &mut Draft) -> Result<(), String> {
        let findings = match self.build(session, draft) {
            Verdict::Accepted => return Ok(()),
            Verdict::Refused(reason) => return Err(reason),
            Verdict::Failed(findings) => findings,
        };
        if matches!(self.rebuild(session), Verdict::Accepted) {
            return Err(findings.as_consequences(draft.text(&self.recipe)));
        }
        // The recipe fails without the change too, which may well be a step towards mending it.
        self.recipe.commit(&draft.versions)?;
        self.is_stale = true;
        self.tell_outline(session);
        Ok(())
    }

    /// Builds the recipe as it is saved.
    fn rebuild(&mut self, session: &Session) -> Verdict {
        session.tell(|state| {
            state.error = None;
            state.unsaved = false;
            state.stage = Some(STARTING.to_owned());
        });
        self.build(session, &mut Draft::default())
    }

    fn build(&mut self, session: &Session, draft: &mut Draft) -> Verdict {
        let Self { recipe, builder, watched, .. } = self;
        let store = recipe.store.clone();
        let text = draft.text(recipe).to_owned();
        let is_saved = draft.versions.is_empty();
        let watched = Mutex::new(watched);
        let trial = Mutex::new(Trial::new(session, recipe, draft));
        let outcome = surviving(|| {
            builder.build(&text, &|news| match news {
                // Any of the builder's threads may tell of a stage, even one that is in the midst of showing a map.
                News::Stage(stage) => session.note_stage(stage),
                News::Reads(paths) => lock(&watched).set(paths),
                News::FromPackage(is_so) => session.tell(|state| state.from_package = is_so),
                News::FromMod(is_so) => session.tell(|state| state.from_mod = is_so),
                News::Nature(nature) => session.tell(|state| state.nature = nature.clone()),
                News::Unmet(problem) => lock(&trial).note_unmet(problem),
                News::Mapped(package) => lock(&trial).show(package),
            })?;
            let mut trial = lock(&trial);
            if trial.shown == Some(Ok(())) {
                session.load_courses(&*store);
            } else if trial.shown.is_none() && trial.judge() {
                store.package().and_then(|package| session.load(package)).map_err(Failure::new)?;
            }
            Ok(())
        });
        let is_written = outcome.is_ok();
        let verdict = trial.into_inner().unwrap_or_else(PoisonError::into_inner).end(outcome);
        // A refused draft may have got as far as its package, which must then give way to the recipe's.
        self.is_stale = !is_saved && !matches!(verdict, Verdict::Accepted) && (self.is_stale || is_written);
        verdict
    }
}
