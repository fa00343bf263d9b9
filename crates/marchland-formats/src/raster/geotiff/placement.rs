//! Where a TIFF lies: by its tags, by a world file beside it, or by the caller's bounds.

use tiff::tags::Tag;

use super::Decoder;
use super::keys::Keys;
use crate::crs::Crs;
use crate::error::Fault;
use crate::raster::Layout;
use crate::{File, Options, file, text};

/// `x = a·column + b·row + c` and `y = d·column + e·row + f`, from `a` to `f`.
type Affine = [f64; 6];

pub(super) fn of(decoder: &mut Decoder, companions: &[File], options: &Options) -> Result<(Layout, Crs), Fault> {
    let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
    let (width, height) = (width as usize, height as usize);
    let keys = Keys::of(decoder);
    let crs = Crs::choose(options, || {
        keys.crs().unwrap_or_else(|| file::crs_of_prj(companions, "it has no coordinate system and no .prj"))
    })?;
    let (affine, gives_middles) =
        match (from_tags(decoder)?, file::companion(companions, &file::WORLD_FILES), options.bounds) {
            (Some(affine), ..) => (affine, keys.pixels_are_points()),
            (None, Some(world), _) => (from_world_file(world).map_err(|fault| fault.in_companion(&world.name))?, true),
            (None, None, Some(bounds)) => return Ok((Layout::within(bounds, width, height), crs)),
            (None, None, None) => {
                return Err(Fault::new("it has no georeferencing; give its `bounds` as west, south, east and north"));
            }
        };
    let [across, shear_x, x, shear_y, down, y] = affine;
    // A turn that moves no cell by a tenth of its size is rounding.
    if (shear_x * height as f64 / across).abs() > 0.1 || (shear_y * width as f64 / down).abs() > 0.1 {
        return Err(not_upright());
    }
    let to_corner = if gives_middles { 0.5 } else { 0.0 };
    Ok((Layout { width, height, origin: [x - to_corner * across, y - to_corner * down], step: [across, down] }, crs))
}

fn from_tags(decoder: &mut Decoder) -> Result<Option<Affine>, Fault> {
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
    let [scale, ties, matrix] = tags.map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    match (&scale[..], &ties[..], &matrix[..]) {
        (&[across, up, ..], &[column, row, _, x, y, ..], _) => {
            Ok(Some([across, 0.0, x - column * across, 0.0, -up, y + row * up]))
        }
        (_, _, &[a, b, _, c, d, e, _, f, ..]) => Ok(Some([a, b, c, d, e, f])),
        (_, [], _) => Ok(None),
        _ => Err(not_upright()),
    }
}

fn from_world_file(world: &File) -> Result<Affine, Fault> {
    let text = text::decode_file(&world.bytes, &Options::default())?;
    let numbers: Result<Vec<f64>, _> = text.split_whitespace().map(|number| number.replace(',', ".").parse()).collect();
    let Ok(&[a, d, b, e, c, f]) = numbers.as_deref() else { return Err(Fault::damaged("it is not six numbers")) };
    Ok([a, b, c, d, e, f])
}

fn not_upright() -> Fault {
    Fault::new("its grid is rotated or placed by control points; make it upright first, with gdalwarp or QGIS")
}
