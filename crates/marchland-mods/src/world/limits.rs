//! What a game asks of a map, and the settings that would make a package meet it. Ids are never resampled.

use marchland_geo::{Grid, four_way_corners};
use marchland_package::{Location, MIN_PIXELS, Method, Package};

use super::cut::Cut;
use super::{Bounds, Province, bounds};
use crate::report::some_of;
use crate::{Error, Game};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Limits {
    /// Both sides are multiples of this.
    pub side_step: u32,
    pub most_side: u32,
    pub most_area: u64,
    pub fewest_provinces: usize,
    pub most_provinces: usize,
    pub fewest_pixels: u64,
    /// A merged map's image is only a picture of its arcs, so a region with fewer pixels than this is drawn larger.
    pub region_pixels: u64,
    /// A province's box is at most the map's size divided by this, and a larger one is cut.
    pub box_divisor: u32,
    /// Whether a province that lies in every column is cut.
    pub cuts_belts: bool,
    /// Whether no more than three provinces may meet at a corner.
    pub three_way_corners: bool,
    /// Whether the game tells keys apart only by their hashes.
    pub hashes_keys: bool,
    /// Whether a route that the recipe has named links its ends, however much water lies between them.
    pub keeps_named_routes: bool,
    /// Whether the game's map wraps, unless that is up to the package.
    pub wraps: Option<bool>,
}

impl Limits {
    pub const NONE: Self = Self {
        side_step: 1,
        most_side: u32::MAX,
        most_area: u64::MAX,
        fewest_provinces: 1,
        most_provinces: usize::MAX,
        fewest_pixels: 1,
        region_pixels: 9,
        box_divisor: 1,
        cuts_belts: false,
        three_way_corners: false,
        hashes_keys: false,
        keeps_named_routes: false,
        wraps: None,
    };

    pub(super) fn largest_box(&self, size: [u32; 2]) -> [u32; 2] {
        size.map(|side| side / self.box_divisor)
    }

    /// Refuses a package for every limit that it breaks. `boxes` is by location id.
    pub(super) fn admit(&self, package: &Package, boxes: &[Bounds], game: Game) -> Result<(), Error> {
        let (mut causes, mut settings) = (Vec::new(), Vec::new());
        let ([width, height], locations) = (package.grid.size(), &package.map.locations);
        let fitting = self.fitting_size([width, height]);
        if fitting != [width, height] {
            let rules = [
                (self.side_step > 1).then(|| format!("sides that are multiples of {}", self.side_step)),
                (self.most_side < u32::MAX).then(|| format!("sides of at most {}", self.most_side)),
                (self.most_area < u64::MAX).then(|| format!("at most {} pixels", self.most_area)),
            ];
            let rules = rules.into_iter().flatten().collect::<Vec<_>>().join(" and ");
            causes.push(format!("it is {width} × {height}, and the game wants {rules}"));
            match package.map.manifest.method {
                Method::Painted => settings.push(self.canvas_advice([width, height])),
                _ => settings.extend([format!("grid.width={}", fitting[0]), format!("grid.height={}", fitting[1])]),
            }
        }
        if locations.len() > self.most_provinces {
            causes.push(format!("it has {} locations, and the game takes {}", locations.len(), self.most_provinces));
            settings.extend(scaled_counts(package, self.advised_count(), locations.len()));
        }
        let fewest = if package.map.manifest.method == Method::Merge { 1 } else { self.fewest_pixels };
        let is_small = |location: &&Location| boxes[location.id as usize].pixels < fewest;
        let placed = |location: &Location| match boxes[location.id as usize] {
            Bounds { pixels: 0, .. } => location.key.clone(),
            Bounds { least: [x, y], .. } => format!("{} (near pixel {x},{y})", location.key),
        };
        let small: Vec<_> = locations.iter().filter(is_small).map(placed).collect();
        if !small.is_empty() {
            causes.push(format!("these have fewer pixels than {fewest}: {}", some_of(&small)));
        }
        if !locations.iter().any(Location::is_passable) {
            return Err(Error::file(package.label(), "this map has no passable land, so there is nothing to play on"));
        }
        if causes.is_empty() {
            return Ok(());
        }
        // Any new cut may make small locations, so this is advised whatever the cause.
        if self.fewest_pixels > 1 || !small.is_empty() {
            settings.extend(self.against_specks(package, !small.is_empty()));
        }
        Err(refusal(package, game, causes, settings))
    }

    /// Refuses the shapes that handing over single pixels could not mend, as where an image is dithered.
    pub(super) fn admit_shapes(&self, package: &Package, cut: &Cut, grid: &Grid, game: Game) -> Result<(), Error> {
        if !self.three_way_corners {
            return Ok(());
        }
        let is_misshapen = |it: &&Bounds| it.pixels < self.fewest_pixels || !it.fits(self.largest_box(grid.size()));
        let boxes = bounds(&cut.ids, cut.parts.len() + 1);
        let misshapen = boxes[1..].iter().filter(is_misshapen).map(|found| found.least);
        let pixels = four_way_corners(&cut.ids, grid).into_iter().chain(misshapen);
        let pixels: Vec<_> = pixels.map(|[x, y]| format!("{x},{y}")).collect();
        if pixels.is_empty() {
            return Ok(());
        }
        let causes = vec![format!("its provinces are too tangled to mend near the pixels {}", some_of(&pixels))];
        let remedy = match package.map.manifest.method {
            Method::Painted => "give each province there one solid shape".to_owned(),
            Method::Merge => "cut.join_small_countries=true".to_owned(),
            _ => format!("cut.min_pixels={}", 4 * self.fewest_pixels),
        };
        Err(refusal(package, game, causes, vec![remedy]))
    }

    /// Refuses a number of provinces that only cutting has brought to light.
    pub(super) fn admit_provinces(&self, package: &Package, provinces: &[Province], game: Game) -> Result<(), Error> {
        let (cause, aim) = match provinces.len() {
            count if count < self.fewest_provinces => {
                (format!("the game needs {}", self.fewest_provinces), self.fewest_provinces * 2)
            }
            count if count > self.most_provinces => {
                (format!("the game takes {}", self.most_provinces), self.advised_count())
            }
            _ => return Ok(()),
        };
        let causes = vec![format!("it makes {} provinces, and {cause}", provinces.len())];
        Err(refusal(package, game, causes, scaled_counts(package, aim, provinces.len())))
    }

    /// A tenth under the limit, since a cut meets its count only roughly.
    fn advised_count(&self) -> usize {
        self.most_provinces * 9 / 10
    }

    /// The allowed size that is nearest in shape and size.
    fn fitting_size(&self, size: [u32; 2]) -> [u32; 2] {
        let fits = |[width, height]: [u32; 2]| {
            width.max(height) <= self.most_side && u64::from(width) * u64::from(height) <= self.most_area
        };
        let rounded = |side: u32| ((side + self.side_step / 2) / self.side_step).max(1) * self.side_step;
        let longest = u64::from(size[0].max(size[1]));
        let scaled = |to: u64| size.map(|side| rounded((u64::from(side) * to / longest) as u32));
        (1..=longest).rev().map(scaled).find(|&size| fits(size)).unwrap_or([self.side_step; 2])
    }

    /// How to bring a painted image to a size that fits. A wider canvas is best, since no pixel is lost.
    fn canvas_advice(&self, size: [u32; 2]) -> String {
        let extended = size.map(|side| side.next_multiple_of(self.side_step));
        match self.fitting_size(extended) == extended {
            true => format!("extend its canvas to {} × {}", extended[0], extended[1]),
            false => {
                let [width, height] = self.fitting_size(size);
                format!("crop it, or scale it without blending colours, to {width} × {height}")
            }
        }
    }

    fn against_specks(&self, package: &Package, has_specks: bool) -> Option<String> {
        match package.map.manifest.method {
            Method::Merge => has_specks.then(|| "cut.join_small_countries=true".to_owned()),
            Method::Painted => has_specks.then(|| "enlarge those provinces or paint them out".to_owned()),
            _ => Some(format!("cut.min_pixels={}", self.fewest_pixels.max(MIN_PIXELS.into()))),
        }
    }
}

/// A painted map is mended in its image, and any other in its recipe.
fn refusal(package: &Package, game: Game, causes: Vec<String>, remedies: Vec<String>) -> Error {
    match package.map.manifest.method {
        Method::Painted => Error::MustRepaint { game, causes, remedies },
        _ => Error::DoesNotFit { game, causes, settings: remedies },
    }
}

/// The settings that would make about `aim` provinces where there are `count`.
fn scaled_counts(package: &Package, aim: usize, count: usize) -> Vec<String> {
    let land = package.map.locations.iter().filter(|location| location.is_land()).count();
    let setting = |key: &str, now: usize| format!("cut.{key}={}", (now * aim).div_ceil(count).max(1));
    match package.map.manifest.method {
        Method::Merge => vec![setting("land", land)],
        Method::Painted => vec![format!("give it about {aim} colours")],
        _ => vec![setting("land", land), setting("water", package.map.locations.len() - land)],
    }
}
