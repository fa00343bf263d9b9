//! Where each province lies, which touch, and how text files spell a position.

use marchland_geo::{Extent, Grid, Pixel, Runs, contacts, extents, parallel};

use super::Place;

/// The games have no scale, so a pixel is as wide as on any flat map that states none.
const KM_PER_PIXEL: f64 = 2.0;

/// The provinces' pixels, and what follows from those.
#[derive(Debug, Clone)]
pub(crate) struct Ground {
    pub grid: Grid,
    pub image: Runs<u32>,
    pub extents: Vec<Extent>,
    /// For each place, those that it touches in order, with the length of the border.
    pub neighbours: Vec<Vec<(Place, f64)>>,
}

impl Ground {
    pub fn survey(image: Runs<u32>, count: usize, wraps: bool) -> Self {
        let grid = Grid::flat(image.size(), KM_PER_PIXEL, wraps);
        let (extents, contacts) = parallel::join(|| extents(&image, count, &grid), || contacts(&image, &grid));
        let mut neighbours = vec![Vec::new(); count];
        for contact in contacts.iter().filter(|contact| contact.a != 0) {
            neighbours[contact.a as Place].push((contact.b as Place, contact.km));
            neighbours[contact.b as Place].push((contact.a as Place, contact.km));
        }
        Self { grid, image, extents, neighbours }
    }

    pub fn at(&self, pixel: Pixel) -> Place {
        self.image.get(pixel) as Place
    }

    pub fn is_drawn(&self, place: Place) -> bool {
        place != 0 && self.extents.get(place).is_some_and(|extent| extent.pixels > 0)
    }

    pub fn beside(&self, place: Place) -> impl Iterator<Item = Place> {
        self.neighbours.get(place).into_iter().flatten().map(|&(other, _)| other)
    }

    pub fn touch(&self, [one, other]: [Place; 2]) -> bool {
        self.beside(one).any(|place| place == other)
    }

    /// The pixel of a place that is nearest to another pixel.
    pub fn nearest(&self, place: Place, to: Pixel) -> Option<Pixel> {
        let reach = if self.is_drawn(place) { self.grid.width.max(self.grid.height) } else { 0 };
        self.image.nearest(&self.grid, to, reach, |label| label as Place == place)
    }

    pub fn distance(&self, one: Pixel, other: Pixel) -> f64 {
        self.grid.distance_km(self.grid.centre(one), self.grid.centre(other)) / KM_PER_PIXEL
    }

    /// A pixel of some land and one of some water beside it, as near to a third as can be.
    pub fn shore(&self, [land, water]: [Place; 2], near: Pixel) -> Option<[Pixel; 2]> {
        let wet = self.nearest(water, self.nearest(land, near)?)?;
        let dry = self.nearest(land, wet)?;
        let across = |pixel: Pixel| self.grid.sides(pixel).find(|&side| self.at(side) == water).map(|it| [pixel, it]);
        across(dry).or_else(|| {
            let runs = self.image.iter().filter(|run| run.2 as Place == land);
            let all = runs.flat_map(|(y, xs, _)| xs.map(move |x| [x, y])).filter_map(across);
            all.min_by(|a, b| self.distance(a[0], near).total_cmp(&self.distance(b[0], near)))
        })
    }

    /// The pixel at a position in a text file, where y runs up from the bottom.
    pub fn pixel_at(&self, x: &str, y: &str) -> Option<Pixel> {
        let [x, y] = [x, y].map(|axis| axis.parse::<f64>().ok().filter(|axis| axis.abs() < 1e9));
        self.grid.pixel(x?.floor() as i64, i64::from(self.grid.height) - 1 - y?.floor() as i64)
    }

    /// The other way round: the position of a pixel's corner.
    pub fn position(&self, [x, row]: Pixel) -> [u32; 2] {
        [x, self.grid.height - 1 - row]
    }
}
