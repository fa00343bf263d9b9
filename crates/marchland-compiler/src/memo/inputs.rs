//! What may be handed to a stage. Each kind of input adds to the stage's key, and becomes one of its arguments.

use std::hash::Hash;
use std::sync::Arc;

use marchland_geo::parallel;
use marchland_recipe::Result;

use super::{Evolving, Log, Memo, Output, Stage};
use crate::digest::DigestHasher;

/// A stage that is being worked out.
pub(crate) struct Context<'a>(Log<'a>);

impl<'a> Context<'a> {
    pub(super) fn new(memo: &'a Memo<'a>) -> Self {
        Self(Log::new(memo))
    }

    /// The warnings of an input are the stage's too, since the input will not be looked at once the stage is stored.
    fn take<'o, T>(&self, output: &'o Output<T>) -> &'o T {
        for warning in output.warnings.iter() {
            self.0.warnings.add(warning);
        }
        output
    }

    pub(super) fn into_warnings(self) -> Vec<String> {
        self.0.warnings.to_vec()
    }
}

pub(crate) trait Input<'a>: Sync {
    type Argument;

    fn identify(&self, hasher: &mut DigestHasher);
    fn argument(&self, context: &Context<'a>) -> Result<Self::Argument>;
}

/// Settings, and whatever else is small enough to hash.
impl<'a, T: Hash + Sync + ?Sized> Input<'a> for &'a T {
    type Argument = &'a T;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.hash(hasher);
    }

    fn argument(&self, _: &Context<'a>) -> Result<&'a T> {
        Ok(self)
    }
}

impl<'a, T: Send + Sync> Input<'a> for &'a Output<T> {
    type Argument = &'a T;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.key.hash(hasher);
    }

    fn argument(&self, context: &Context<'a>) -> Result<&'a T> {
        Ok(context.take(self))
    }
}

impl<'a, T: Sync> Input<'a> for &'a Evolving<T> {
    type Argument = &'a T;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.key.hash(hasher);
    }

    fn argument(&self, _: &Context<'a>) -> Result<&'a T> {
        Ok(&self.value)
    }
}

/// An earlier stage, which is run only if this one is.
impl<'a, T: Send + Sync + 'static> Input<'a> for &'a Stage<'a, T> {
    type Argument = &'a T;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.key.hash(hasher);
    }

    fn argument(&self, context: &Context<'a>) -> Result<&'a T> {
        Ok(context.take(self.force()?))
    }
}

/// Several earlier stages that need nothing of each other, and so run side by side.
impl<'a, T: Send + Sync + 'static> Input<'a> for Vec<&'a Stage<'a, T>> {
    type Argument = Vec<&'a T>;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.iter().map(|stage| stage.key).collect::<Vec<_>>().hash(hasher);
    }

    fn argument(&self, context: &Context<'a>) -> Result<Vec<&'a T>> {
        parallel::tasks(self.len(), &|index| self[index].prepare());
        self.iter().map(|stage| stage.argument(context)).collect()
    }
}

impl<'a, I: Input<'a>> Input<'a> for Option<I> {
    type Argument = Option<I::Argument>;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.is_some().hash(hasher);
        if let Some(input) = self {
            input.identify(hasher);
        }
    }

    fn argument(&self, context: &Context<'a>) -> Result<Self::Argument> {
        self.as_ref().map(|input| input.argument(context)).transpose()
    }
}

/// A small value that the stage gets a copy of.
pub(crate) struct ByValue<T>(pub T);

impl<'a, T: Hash + Clone + Sync> Input<'a> for ByValue<T> {
    type Argument = T;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.0.hash(hasher);
    }

    fn argument(&self, _: &Context<'a>) -> Result<T> {
        Ok(self.0.clone())
    }
}

/// A result that the stage's own is to hold on to.
pub(crate) struct Shared<'a, T>(pub &'a Output<T>);

impl<'a, T: Send + Sync> Input<'a> for Shared<'a, T> {
    type Argument = Arc<T>;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.0.key.hash(hasher);
    }

    fn argument(&self, context: &Context<'a>) -> Result<Arc<T>> {
        context.take(self.0);
        Ok(self.0.shared())
    }
}

/// An earlier stage that is seldom needed, and is run only if this one asks. It must give no warnings.
pub(crate) struct Lazy<'a, T>(pub &'a Stage<'a, T>);

impl<'a, T: Send + Sync + 'static> Lazy<'a, T> {
    pub fn get(&self) -> Result<&'a T> {
        Ok(self.0.force()?)
    }
}

impl<'a, T: Send + Sync + 'static> Input<'a> for Lazy<'a, T> {
    type Argument = Self;

    fn identify(&self, hasher: &mut DigestHasher) {
        self.0.key.hash(hasher);
    }

    fn argument(&self, _: &Context<'a>) -> Result<Self> {
        Ok(Self(self.0))
    }
}

/// Gives the stage a [`Log`].
pub(crate) struct WithLog;

impl<'a> Input<'a> for WithLog {
    type Argument = Log<'a>;

    fn identify(&self, _: &mut DigestHasher) {}

    fn argument(&self, context: &Context<'a>) -> Result<Log<'a>> {
        Ok(context.0.clone())
    }
}

/// A tuple of inputs, and the type of the functions that take them.
pub(crate) trait Inputs<'a>: Sync {
    type Function<T: 'static>: Copy + Sync + 'a;

    fn identify(&self, hasher: &mut DigestHasher);

    /// The stage begins when its inputs are ready.
    fn call<T: 'static>(&self, function: Self::Function<T>, context: &Context<'a>, stage: &'static str) -> Result<T>;
}

macro_rules! inputs {
    ($($input:ident $index:tt),*) => {
        impl<'a, $($input: Input<'a, Argument: 'a>),*> Inputs<'a> for ($($input,)*) {
            type Function<T: 'static> = fn($($input::Argument),*) -> Result<T>;

            fn identify(&self, hasher: &mut DigestHasher) {
                $(self.$index.identify(hasher);)*
            }

            fn call<T: 'static>(
                &self,
                function: Self::Function<T>,
                context: &Context<'a>,
                stage: &'static str,
            ) -> Result<T> {
                let arguments = ($(self.$index.argument(context)?,)*);
                context.0.memo.attend(stage, || function($(arguments.$index),*))
            }
        }
    };
}

inputs!(A 0);
inputs!(A 0, B 1);
inputs!(A 0, B 1, C 2);
inputs!(A 0, B 1, C 2, D 3);
inputs!(A 0, B 1, C 2, D 3, E 4);
inputs!(A 0, B 1, C 2, D 3, E 4, F 5);
inputs!(A 0, B 1, C 2, D 3, E 4, F 5, G 6);
