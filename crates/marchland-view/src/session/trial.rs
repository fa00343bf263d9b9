//! One build of a recipe with some changes, which are saved only once they are seen to work.

use std::sync::Arc;
use std::time::Instant;

use marchland_package::Package;

use super::{Order, Session};
use crate::builder::{Failure, Problem};
use crate::recipe::{Command, Findings, RecipeFile, Version};

/// Orders, and the text after each. With none, it stands for the recipe as it is saved.
#[derive(Default)]
pub(super) struct Draft {
    pub orders: Vec<Order>,
    pub versions: Vec<Version>,
}

impl Draft {
    pub fn text<'a>(&'a self, recipe: &'a RecipeFile) -> &'a str {
        self.versions.last().map_or(recipe.text(), |version| &version.text)
    }

    /// Why one of the entries that it adds cannot be honoured, if one cannot.
    fn own_fault(&self, findings: &Findings) -> Option<String> {
        let added = self.orders.iter().filter(|order| matches!(order.command, Command::Add(_))).count();
        findings.against_last(added, &self.versions.last()?.text)
    }
}

pub(super) enum Verdict {
    /// The draft is saved, and its orders are answered.
    Accepted,
    /// The draft is at fault, or cannot be saved.
    Refused(String),
    /// There is no map, for reasons that lie in none of the draft's new entries.
    Failed(Findings),
}

pub(super) struct Trial<'a> {
    session: &'a Session,
    recipe: &'a mut RecipeFile,
    draft: &'a mut Draft,
    /// None in a browser, where an `Instant` panics.
    start: Option<Instant>,
    unmet: Vec<Problem>,
    verdict: Option<Verdict>,
    /// Whether the map could be shown, once one has been told.
    pub shown: Option<Result<(), Failure>>,
}

impl<'a> Trial<'a> {
    pub fn new(session: &'a Session, recipe: &'a mut RecipeFile, draft: &'a mut Draft) -> Self {
        let start = cfg!(not(target_family = "wasm")).then(Instant::now);
        Self { session, recipe, draft, start, unmet: Vec::new(), verdict: None, shown: None }
    }

    pub fn note_unmet(&mut self, problem: &Problem) {
        // A build may start over, and tell it again.
        if !self.unmet.contains(problem) {
            self.unmet.push(problem.clone());
        }
    }

    /// Shows the draft's map, if the draft is accepted.
    pub fn show(&mut self, package: &Arc<Package>) {
        if self.judge() {
            let outline = self.recipe.outline();
            let answer = || answer_all(self.draft);
            let build_time = self.start.map(|start| start.elapsed()).unwrap_or_default();
            let shown = self.session.show_unsaved(package.clone(), outline, build_time, answer);
            self.shown = Some(shown.map_err(Failure::new));
        }
    }

    /// Saves a draft that has made a map, unless an entry of its own was left out. Returns whether it is accepted.
    pub fn judge(&mut self) -> bool {
        if self.verdict.is_none() {
            let findings = Findings { failures: Vec::new(), unmet: self.unmet.clone() };
            let saved = self.draft.own_fault(&findings).map_or_else(|| self.recipe.commit(&self.draft.versions), Err);
            if saved.is_ok() {
                self.recipe.findings = findings;
            }
            self.verdict = Some(saved.map_or_else(Verdict::Refused, |()| Verdict::Accepted));
        }
        matches!(self.verdict, Some(Verdict::Accepted))
    }

    /// Tells the page how the build has ended, unless it was of a draft that came to nothing.
    pub fn end(self, outcome: Result<(), Failure>) -> Verdict {
        let Self { session, recipe, draft, unmet, .. } = self;
        let failure = outcome.err().or(self.shown.and_then(Result::err));
        let findings = Findings { failures: failure.iter().flat_map(|it| it.problems.clone()).collect(), unmet };
        let verdict = self.verdict.unwrap_or_else(|| match draft.own_fault(&findings) {
            Some(reason) => Verdict::Refused(reason),
            None => Verdict::Failed(findings.clone()),
        });
        if draft.versions.is_empty() || matches!(verdict, Verdict::Accepted) {
            recipe.findings = findings;
            let outline = recipe.outline();
            session.tell(|state| {
                state.recipe = Some(outline);
                state.unsaved = state.saving && failure.is_some();
                state.saving = false;
                state.error = failure.map(|failure| failure.message);
            });
            answer_all(draft);
        }
        verdict
    }
}

fn answer_all(draft: &mut Draft) {
    for order in draft.orders.drain(..) {
        order.answer(Ok(()));
    }
}
