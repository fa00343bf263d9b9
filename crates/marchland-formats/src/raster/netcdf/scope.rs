//! Groups. A variable finds its axes and its grid mapping in its own group, or else in the nearest round it.

use netcdf_reader::{NcFile, NcGroup, NcVariable};

use super::filters::refusal;
use crate::error::Fault;
use crate::limits;

/// A variable, and the path by which the file knows it.
#[derive(Clone)]
pub(super) struct Variable<'a> {
    pub header: &'a NcVariable,
    pub path: String,
}

/// What can be seen from one group.
#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub file: &'a NcFile,
    /// From the root to this one, each with its path, which ends with a slash unless it is empty.
    groups: Vec<(&'a NcGroup, String)>,
}

impl<'a> Scope<'a> {
    /// One for each group of the file.
    pub fn all(file: &'a NcFile) -> Result<Vec<Self>, Fault> {
        let mut scopes = vec![Self { file, groups: vec![(file.root_group().map_err(refusal)?, String::new())] }];
        let mut next = 0;
        while let Some(outer) = scopes.get(next).cloned() {
            limits::NESTING.check(outer.groups.len())?;
            let (group, path) = &outer.groups[outer.groups.len() - 1];
            for inner in &group.groups {
                let mut scope = outer.clone();
                scope.groups.push((inner, format!("{path}{}/", inner.name)));
                scopes.push(scope);
            }
            next += 1;
        }
        Ok(scopes)
    }

    /// The variables of this group alone.
    pub fn own(&self) -> impl Iterator<Item = Variable<'a>> {
        self.groups.last().into_iter().flat_map(|(group, path)| variables_of(group, path))
    }

    /// By its name, or by its path from the root.
    pub fn find(&self, name: &str) -> Option<Variable<'a>> {
        let by_path = || Some(Variable { header: self.file.variable(name).ok()?, path: name.to_owned() });
        self.visible().find(|variable| variable.header.name == name).or_else(by_path)
    }

    /// The variables that have one value for each step of a dimension, nearest first.
    pub fn along(&self, dimension: &str) -> impl Iterator<Item = Variable<'a>> {
        self.visible()
            .filter(move |variable| matches!(&variable.header.dimensions[..], [only] if only.name == dimension))
    }

    /// The variable named like a dimension, or else the only one along it.
    pub fn coordinates(&self, dimension: &str) -> Option<Variable<'a>> {
        let only = || self.along(dimension).next().filter(|_| self.along(dimension).count() == 1);
        self.along(dimension).find(|variable| variable.header.name == dimension).or_else(only)
    }

    pub fn all_values(&self, variable: &Variable) -> Result<Vec<f64>, Fault> {
        limits::ROWS.check(variable.header.num_elements().map_err(Fault::damaged)?)?;
        Ok(self.file.read_variable_unpacked(&variable.path).map_err(refusal)?.into_iter().collect())
    }

    fn visible(&self) -> impl Iterator<Item = Variable<'a>> {
        self.groups.iter().rev().flat_map(|(group, path)| variables_of(group, path))
    }
}

fn variables_of<'a>(group: &'a NcGroup, path: &str) -> impl Iterator<Item = Variable<'a>> {
    group.variables.iter().map(move |header| Variable { header, path: format!("{path}{}", header.name) })
}
