//! The names and keys of a package's locations, which are given.

use marchland_package::{Location, Package};
use marchland_recipe::Result;

use super::keys::Identity;
use super::{Keyed, Name};
use crate::ids::ByLocation;

pub(crate) fn names(package: &Package) -> Result<ByLocation<Name>> {
    Ok(package.map.locations.iter().map(|location| Name::given(&location.name)).collect())
}

/// The ledger has them all by now.
pub(crate) fn keys(package: &Package) -> Result<Keyed> {
    let identity = |location: &Location| Identity { key: location.key.clone(), serial: location.serial };
    Ok(Keyed { identities: package.map.locations.iter().map(identity).collect(), births: Vec::new() })
}
