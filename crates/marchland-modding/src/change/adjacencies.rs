//! `adjacencies.csv`: `From;To;Type;Through;start_x;start_y;stop_x;stop_y;…`.

use std::collections::BTreeSet;

use marchland_geo::Pixel;
use marchland_paradox::sheet::{ADJACENCIES, Sheet};
use marchland_paradox::table::Row;
use marchland_paradox::{Editor, Span};

use super::{Draft, Succession};
use crate::games::BARRIER;
use crate::world::{Crossing, Place, Province};

const THROUGH: usize = 3;
/// The column of each end's x. Its y is in the next.
const POINTS: [usize; 2] = [4, 6];

/// What a game asks of the table.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Demands {
    /// Whether it has rows that close a border. Such a game refuses a strait between lands that touch.
    pub has_barriers: bool,
    /// Whether a row must say where it leaves each shore.
    pub needs_points: bool,
    /// Whether a column for the name of a rule comes before the comment.
    pub has_rules: bool,
}

pub(crate) fn write(draft: &Draft, succession: &Succession, path: &str, demands: Demands) {
    let table = Table { draft, succession, demands };
    let is_there = draft.edit_sheet(path, ADJACENCIES, |editor, sheet @ Sheet { rows, .. }| {
        let mut written = BTreeSet::new();
        for row in rows {
            table.mend(editor, row, &mut written);
        }
        // Some games read no further than a row of -1.
        let closing = rows.iter().find(|row| row.cell(0) == "-1");
        for line in
            succession.linked.iter().filter_map(|crossing| table.new_row(crossing)).map(|cells| sheet.line(&cells))
        {
            match closing {
                Some(closing) => editor.replace(Span::at(closing.span.start), &(line + "\n")),
                None => editor.append(editor.encode(&line)),
            }
        }
    });
    if is_there.is_none() && !succession.linked.is_empty() {
        draft.refuse(format_args!("a link needs {path}; copy the game's own there first"));
    }
}

struct Table<'a> {
    draft: &'a Draft<'a>,
    succession: &'a Succession<'a>,
    demands: Demands,
}

impl Table<'_> {
    fn mend(&self, editor: &mut Editor, row: &Row, written: &mut BTreeSet<[Place; 2]>) -> Option<()> {
        let succession @ Succession { before, after, .. } = self.succession;
        let ends = [before.find(row.cell(0))?, before.find(row.cell(1))?];
        if succession.unlinked.contains(&ends) {
            editor.remove(row.span);
            return None;
        }
        let is_reshaped = ends.iter().any(|end| succession.reshaped.contains(end));
        let is_barrier = row.cell(2) == BARRIER;
        let mut pairs = match (is_reshaped, is_barrier) {
            (false, _) => vec![ends],
            (true, false) => vec![[0, 1].map(|side| self.landing(row, ends, side))],
            (true, true) => {
                let pairs = |one| succession.descendants(ends[1]).map(move |other| [one, other]);
                succession.descendants(ends[0]).flat_map(pairs).filter(|&pair| after.ground.touch(pair)).collect()
            }
        };
        pairs.retain(|&[one, other]| {
            let has_closed = after.ground.touch([one, other]) && !before.ground.touch(ends) && after[one].is_land();
            let is_first = written.insert([one.min(other), one.max(other)]);
            !is_reshaped || is_first && one != other && !(has_closed && self.demands.has_barriers)
        });
        let mut pairs = pairs.into_iter();
        match pairs.next() {
            Some(pair) => self.fill(editor, row, pair, is_reshaped),
            None => {
                editor.remove(row.span);
                let [one, other] = ends.map(|end| before[end].label());
                self.draft.note(&row.at, format_args!("the row from {one} to {other} has no purpose now, and is gone"));
            }
        }
        for pair in pairs {
            editor.add_line_after(row.span, editor.copy(row.span, |copy| self.fill(copy, row, pair, true)));
        }
        Some(())
    }

    fn point(&self, row: &Row, side: usize) -> Option<Pixel> {
        let [x, y] = [0, 1].map(|axis| row.cell(POINTS[side] + axis));
        self.succession.before.ground.pixel_at(x, y).filter(|_| !x.starts_with('-'))
    }

    /// The descendant of one end that has the shore which the crossing leaves from.
    fn landing(&self, row: &Row, ends: [Place; 2], side: usize) -> Place {
        let succession @ Succession { before, after, .. } = self.succession;
        let (own, other) = (ends[side], ends[1 - side]);
        let facing = || before.ground.nearest(other, before.centre(own));
        let Some(target) = self.point(row, side).or_else(facing) else { return succession.heir(own) };
        let through = before.find(row.cell(THROUGH)).map(|through| succession.heir(through));
        let rank = |&heir: &Place| {
            let distance = after.ground.nearest(heir, target).map(|shore| after.ground.distance(shore, target));
            (through.is_some_and(|through| !after.ground.touch([heir, through])), distance.map(f64::to_bits))
        };
        succession.descendants(own).min_by_key(rank).unwrap_or(own)
    }

    fn fill(&self, editor: &mut Editor, row: &Row, ends: [Place; 2], is_reshaped: bool) {
        let succession @ Succession { before, after, .. } = self.succession;
        let shores = |&it: &Place| ends.iter().filter(|&&end| !after.ground.touch([it, end])).count();
        let through = before.find(row.cell(THROUGH)).and_then(|old| succession.descendants(old).min_by_key(shores));
        for (column, place) in [(0, ends[0]), (1, ends[1])].into_iter().chain(through.map(|place| (THROUGH, place))) {
            if !row.cell(column).eq_ignore_ascii_case(&after[place].id) {
                editor.replace(row.cell_spans[column], &after[place].id);
            }
        }
        for (side, end) in ends.into_iter().enumerate().filter(|_| is_reshaped) {
            let is_lost = |&point: &Pixel| {
                after.ground.at(point) != end && succession.reshaped.contains(&before.ground.at(point))
            };
            if let Some(shore) = self.point(row, side).filter(is_lost).and_then(|old| after.ground.nearest(end, old)) {
                succession.write_site(editor, shore, [0, 1].map(|axis| row.cell_spans[POINTS[side] + axis]));
            }
        }
    }

    /// The water that a strait crosses, or the land that a canal does: one that touches both ends, or lies between them.
    fn between(&self, ends: [Place; 2], [near, far]: [Pixel; 2]) -> Option<Place> {
        let (after, ground) = (&self.succession.after, &self.succession.after.ground);
        let touches_both = |&place: &Place| ends.iter().all(|&end| ground.touch([end, place]));
        let crossed = ground.grid.between(near, far).into_iter().map(|pixel| ground.at(pixel));
        let all = crossed.chain(ground.beside(ends[0]).filter(touches_both));
        all.filter(|&it| it != 0 && after[it].is_land() != after[ends[0]].is_land()).min_by_key(|it| !touches_both(it))
    }

    fn new_row(&self, Crossing { ends, through, name, is_barrier }: &Crossing) -> Option<Vec<String>> {
        let (after, ground) = (&self.succession.after, &self.succession.after.ground);
        let [one, other] = ends.map(|end| &after[end]);
        if *is_barrier && !self.demands.has_barriers {
            self.draft.refuse(format_args!(
                "the game cannot close the border of {} and {}",
                one.label(),
                other.label()
            ));
            return None;
        }
        let far = ground.nearest(ends[1], after.centre(ends[0]))?;
        let near = ground.nearest(ends[0], far)?;
        let through = through.or_else(|| self.between(*ends, [near, far])).filter(|_| !is_barrier);
        if through.is_none() && !is_barrier {
            let [one, other] = [one, other].map(Province::label);
            self.draft.remark(format_args!("the link from {one} to {other} passes through no province; name one"));
        }
        let shore = |end: Place, near: Pixel| {
            let water = through.filter(|&through| ground.touch([end, through]));
            water.and_then(|water| ground.shore([end, water], near)).map_or(near, |[dry, _]| dry)
        };
        let points = match self.demands.needs_points {
            true => {
                let shores = [shore(ends[0], near), shore(ends[1], far)];
                shores.into_iter().flat_map(|pixel| ground.position(pixel)).map(|axis| axis.to_string()).collect()
            }
            false => vec!["-1".to_owned(); 4],
        };
        let through = through.map_or("-1", |place| &after[place].id);
        let head = [&*one.id, &other.id, if *is_barrier { BARRIER } else { "sea" }, through].map(String::from);
        let rule = self.demands.has_rules.then(String::new);
        let comment = marchland_package::fold(name);
        Some(head.into_iter().chain(points).chain(rule).chain([comment]).collect())
    }
}
