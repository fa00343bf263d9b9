//! Simplifying shapes until they fit.

use crate::shapes::Shapes;
use crate::{Error, Format, Options};

/// Each step lets triangles this many times as large go. The steps do not depend on the budget, so the least size that
/// a refusal names can always be met.
const GROWTH: f64 = 1.25;
/// The borders of an oversized path give way only when its coast is this many times as coarse as they are.
const COAST_FIRST: f64 = 30.0;
/// A road or river may lose triangles this many times as large as a border may, since nothing has to fit it.
const LINES_FIRST: f64 = 4.0;
/// No format spends more on a vertex, with all the shapes and lines that pass through it.
const MOST_BYTES_PER_VERTEX: usize = 128;
/// Unless told otherwise, a path may take its share of the first, or the second if that is more.
const BYTES_FOR_ALL_PATHS: usize = 1_500_000;
const LEAST_PATH_BYTES: usize = 4500;
/// Larger than any triangle of 32-bit coordinates.
const EXHAUSTED: f64 = 1e18;

/// A file's bytes, and the length of each location's path in it.
pub(crate) struct Rendering {
    pub bytes: Vec<u8>,
    pub paths: Vec<usize>,
}

impl Rendering {
    pub fn of(bytes: impl Into<Vec<u8>>) -> Self {
        Self { bytes: bytes.into(), paths: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Budget {
    file: usize,
    path: usize,
    /// Whether each was asked for. A default that cannot be met is only approached.
    is_file_firm: bool,
    is_path_firm: bool,
}

impl Budget {
    pub fn new(format: Format, locations: usize, options: &Options) -> Self {
        let (least, per_location) = match format {
            Format::Svg => (700_000, 800),
            Format::Json => (830_000, 1000),
            Format::GeoJson => (8_000_000, 1500),
            Format::TopoJson => (4_000_000, 750),
            Format::Gltf => (20_000_000, 3000),
        };
        let usual_path = (BYTES_FOR_ALL_PATHS / locations.max(1)).max(LEAST_PATH_BYTES);
        let path = if options.max_bytes.is_some() { usize::MAX } else { usual_path };
        Self {
            file: options.max_bytes.unwrap_or((per_location * locations).max(least)),
            path: options.max_path_bytes.unwrap_or(path),
            is_file_firm: options.max_bytes.is_some(),
            is_path_firm: options.max_path_bytes.is_some(),
        }
    }

    /// The bytes of the last draft, unless it breaks a limit that was asked for.
    fn accept(self, Rendering { bytes, paths }: Rendering) -> Result<Vec<u8>, Error> {
        let longest = paths.into_iter().max().unwrap_or(0);
        if self.is_file_firm && bytes.len() > self.file {
            Err(Error::Budget { what: "the file", wanted: self.file, least: bytes.len() })
        } else if self.is_path_firm && longest > self.path {
            Err(Error::Budget { what: "each path", wanted: self.path, least: longest })
        } else {
            Ok(bytes)
        }
    }
}

/// Simplifies the shapes until a draft of them fits, and gives that draft. `grain` is the size of the finest detail, in
/// the shapes' units.
pub(crate) fn fit(
    shapes: &mut Shapes,
    grain: f64,
    budget: Budget,
    draft: impl Fn(&Shapes) -> Rendering,
) -> Result<Vec<u8>, Error> {
    let owners = shapes.locations().owners();
    let mut overall = grain * grain;
    let mut by_location = vec![overall; shapes.locations().shapes.len()];
    // Drafting is the dear part, so none is made while there are more vertices than could fit.
    let mut most_vertices = usize::MAX;
    loop {
        shapes.thin_lines(LINES_FIRST * overall);
        let (mut is_too_large, mut oversized) = (true, Vec::new());
        if shapes.vertex_count() <= most_vertices || overall >= EXHAUSTED {
            let Rendering { bytes, paths } = draft(shapes);
            oversized = (1..).zip(&paths).filter(|&(_, &bytes)| bytes > budget.path).map(|(id, _)| id).collect();
            is_too_large = bytes.len() > budget.file;
            let can_grow =
                is_too_large && overall < EXHAUSTED || oversized.iter().any(|&id: &usize| by_location[id] < EXHAUSTED);
            if !can_grow {
                return budget.accept(Rendering { bytes, paths });
            }
            if oversized.is_empty() {
                most_vertices =
                    shapes.vertex_count().saturating_sub((bytes.len() - budget.file) / MOST_BYTES_PER_VERTEX);
            } else if !budget.is_file_firm {
                // What the oversized paths must give up anyway may be enough, and then the rest keep their detail.
                let shrinking = oversized.iter().filter(|&&id| by_location[id] < EXHAUSTED);
                let excess: usize = shrinking.map(|&id| paths[id - 1] - budget.path).sum();
                is_too_large = bytes.len() - excess > budget.file;
            }
        }
        // The limits grow until something has gone.
        loop {
            overall *= if is_too_large { GROWTH } else { 1.0 };
            for &id in &oversized {
                by_location[id] = by_location[id].max(overall) * GROWTH;
            }
            let limit = |arc: usize| match owners[arc].map(|id| id as usize) {
                [0, id] => overall.max(by_location[id]),
                [a, b] => overall.max(by_location[a].max(by_location[b]) / COAST_FIRST),
            };
            if shapes.thin_borders(limit) + shapes.thin_borders(limit) > 0
                || overall >= EXHAUSTED
                || oversized.iter().any(|&id| by_location[id] >= EXHAUSTED)
            {
                break;
            }
        }
    }
}
