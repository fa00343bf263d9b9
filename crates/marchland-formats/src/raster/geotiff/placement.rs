//! Where a TIFF lies: by its `.aux.xml`, its tags, a world file beside it, or the caller's bounds.

use tiff::tags::Tag;

use super::Decoder;
use super::keys::Keys;
use super::sidecar::Sidecar;
use crate::crs::Crs;
use crate::error::Fault;
use crate::raster::Layout;
use crate::raster::affine::{Affine, Tie};
use crate::{File, Options, file, text};

pub(super) fn of(
    decoder: &mut Decoder,
    sidecar: &Sidecar,
    companions: &[File],
    options: &Options,
) -> Result<(Layout, Crs), Fault> {
    let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
    let (width, height) = (width as usize, height as usize);
    let keys = Keys::of(decoder);
    let crs = Crs::choose(options, || {
        (sidecar.text("SRS").map(Crs::parse).or_else(|| keys.crs()))
            .unwrap_or_else(|| file::crs_of_prj(companions, "it has no coordinate system and no .prj"))
    })?;
    match (declared(decoder, sidecar, companions)?, options.bounds) {
        (Some(affine), _) => Ok((Layout::placed_by(affine, width, height), crs)),
        (None, Some(bounds)) => Ok((Layout::within(bounds, width, height), crs)),
        (None, None) => Err(Fault::new("it has no georeferencing; give its `bounds` as west, south, east and north")),
    }
}

/// Where the file or its companions say that it lies.
pub(super) fn declared(decoder: &mut Decoder, sidecar: &Sidecar, companions: &[File]) -> Result<Option<Affine>, Fault> {
    let keys = Keys::of(decoder);
    (from_sidecar(sidecar).transpose())
        .or_else(|| from_tags(decoder, &keys).transpose())
        .or_else(|| file::companion(companions, &file::WORLD_FILES).map(from_world_file))
        .transpose()
}

fn from_sidecar(sidecar: &Sidecar) -> Result<Option<Affine>, Fault> {
    match sidecar.numbers("GeoTransform")?[..] {
        [c, a, b, f, d, e] => Ok(Some(Affine([a, b, c, d, e, f]))),
        [] => from_ties(&sidecar.ties),
        _ => Err(Fault::damaged("the transform in the .aux.xml is not six numbers")),
    }
}

fn from_tags(decoder: &mut Decoder, keys: &Keys) -> Result<Option<Affine>, Fault> {
    let tags = [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag];
    let [scale, ties, matrix] = tags.map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    let ties: Vec<Tie> = ties.as_chunks().0.iter().map(|&[column, row, _, x, y, _]| [[column, row], [x, y]]).collect();
    let affine = match (&scale[..], &ties[..], &matrix[..]) {
        (&[across, up, ..], &[[[column, row], [x, y]], ..], _) => {
            Some(Affine([across, 0.0, x - column * across, 0.0, -up, y + row * up]))
        }
        (_, _, &[a, b, _, c, d, e, _, f, ..]) => Some(Affine([a, b, c, d, e, f])),
        _ => from_ties(&ties)?,
    };
    Ok(affine.map(|affine| if keys.pixels_are_points() { affine.counted_from_corners() } else { affine }))
}

fn from_ties(ties: &[Tie]) -> Result<Option<Affine>, Fault> {
    let bent = || Fault::new("its control points do not fit one straight grid; warp it first, with gdalwarp or QGIS");
    (!ties.is_empty()).then(|| Affine::through(ties).ok_or_else(bent)).transpose()
}

fn from_world_file(world: &File) -> Result<Affine, Fault> {
    let in_world = |fault: Fault| fault.in_companion(&world.name);
    let text = text::decode_companion(&world.bytes);
    let numbers: Result<Vec<f64>, _> = text.split_whitespace().map(|number| number.replace(',', ".").parse()).collect();
    match numbers.as_deref() {
        Ok(&[a, d, b, e, c, f]) => Ok(Affine([a, b, c, d, e, f]).counted_from_corners()),
        _ => Err(in_world(Fault::damaged("it is not six numbers"))),
    }
}
