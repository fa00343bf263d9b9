//! GeoTIFF: which band to read, and what its numbers mean.

mod band;
mod coding;
mod keys;
mod lerc;
mod picture;
mod placement;
mod sidecar;

use std::io::Cursor;

use band::{Band, Kind};
use sidecar::Sidecar;
use tiff::tags::Tag;

use super::reduce::Plan;
use super::{Raster, load, metres_per};
use crate::error::Fault;
use crate::{Data, File, Options, Read, file};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(crate) fn read(file: &File, companions: &[File], options: &Options) -> Result<Read, Fault> {
    let mut decoder = Decoder::new(Cursor::new(&file.bytes)).map_err(Fault::damaged)?;
    if is_picture(&mut decoder, companions, options)? {
        let meaning = Meaning::of(&mut decoder, &Sidecar::among(companions, 0)?, 0)?;
        return Ok(Data::Image(picture::read(&file.bytes, &mut decoder, &meaning, options)?).into());
    }
    let (index, alpha) = choose_band(&mut decoder, options)?;
    let sidecar = Sidecar::among(companions, index)?;
    let (layout, crs) = placement::of(&mut decoder, &sidecar, companions, options)?;
    let meaning = Meaning::of(&mut decoder, &sidecar, index)?;
    let band = Band::new(&file.bytes, &mut decoder, index)?;
    let mask = alpha.or_else(|| seek_mask(&mut decoder).then_some(0));
    let mask = mask.map(|index| Band::new(&file.bytes, &mut decoder, index));
    let beside = || {
        let mask = file::companion(companions, &["msk"])?;
        Some(mask_beside(mask, [layout.width, layout.height], index).map_err(|fault| fault.in_companion(&mask.name)))
    };
    let mask = mask.or_else(beside).transpose()?;
    Ok(Data::Raster(load(layout, &crs, options, |plan| decode(plan, &band, mask.as_ref(), &meaning))?).into())
}

/// Whether the file's own tags say nothing of where it lies.
pub(crate) fn is_plain(file: &File) -> bool {
    let decoder = Decoder::new(Cursor::new(&file.bytes));
    decoder.is_ok_and(|mut decoder| is_picture(&mut decoder, &[], &Options::default()).unwrap_or(false))
}

/// With `bounds` a plain TIFF holds measurements, unless it is in colour and no one band is asked for.
fn is_picture(decoder: &mut Decoder, companions: &[File], options: &Options) -> Result<bool, Fault> {
    if options.flat {
        return Ok(true);
    }
    let is_placed = placement::declared(decoder, &Sidecar::among(companions, 0)?, companions)?.is_some();
    Ok(!is_placed && (options.bounds.is_none() || (picture::is_in_colour(decoder) && options.layer.is_none())))
}

/// The band of values, and the band of opacity if there is one.
fn choose_band(decoder: &mut Decoder, options: &Options) -> Result<(usize, Option<usize>), Fault> {
    let count = usize::from(decoder.get_tag_unsigned::<u16>(Tag::SamplesPerPixel).unwrap_or(1));
    let extras = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let alpha = (count > 1 && matches!(extras.last(), Some(1 | 2))).then(|| count - 1);
    let numbers: Vec<String> = (1..=alpha.unwrap_or(count)).map(|number| number.to_string()).collect();
    Ok((options.choose_layer("band", &numbers)?, alpha))
}

/// Moves to the mask that GDAL keeps as a further image in the file, among its overviews, if there is one.
fn seek_mask(decoder: &mut Decoder) -> bool {
    const FULL_SIZE_MASK: u32 = 4;
    const MOST_IMAGES: usize = 64;
    let size = decoder.dimensions().ok();
    let images = std::iter::from_fn(|| {
        decoder.next_image().ok()?;
        Some((decoder.get_tag_u32(Tag::NewSubfileType).ok(), decoder.dimensions().ok()))
    });
    images.take(MOST_IMAGES).any(|image| image == (Some(FULL_SIZE_MASK), size))
}

/// The mask that GDAL keeps in a `.msk`, with one band for all or one for each.
fn mask_beside(file: &File, size: [usize; 2], index: usize) -> Result<Band<'_>, Fault> {
    let mut decoder = Decoder::new(Cursor::new(&file.bytes)).map_err(Fault::damaged)?;
    let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
    if [width as usize, height as usize] != size {
        return Err(Fault::new("this mask is not the size of its raster; delete it, or export both again"));
    }
    let bands = decoder.get_tag_unsigned::<u16>(Tag::SamplesPerPixel).map_or(1, usize::from);
    Band::new(&file.bytes, &mut decoder, if index < bands { index } else { 0 })
}

/// How stored numbers become values.
struct Meaning {
    no_data: Option<f64>,
    scale: f64,
    offset: f64,
}

impl Meaning {
    fn of(decoder: &mut Decoder, sidecar: &Sidecar, band: usize) -> Result<Self, Fault> {
        let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        let item = |role: &str| {
            let (sample, role) = (format!("sample=\"{band}\""), format!("role=\"{role}\""));
            let mut elements = metadata.split('<').filter_map(|element| element.split_once('>'));
            elements.find(|(tag, _)| tag.contains(&sample) && tag.contains(&role)).map(|(_, text)| text.trim())
        };
        let number = |element, tag: Option<&str>| {
            Ok::<_, Fault>(sidecar.numbers(element)?.first().copied().or_else(|| tag?.trim().parse().ok()))
        };
        // Lengths come out in metres, whatever unit the file declares; other measures stay as they are.
        let unit = (sidecar.text("UnitType").or_else(|| item("unittype")))
            .map_or_else(|| keys::metres_per_height_unit(decoder), |unit| metres_per(unit).unwrap_or(1.0));
        Ok(Self {
            no_data: number("NoDataValue", decoder.get_tag_ascii_string(Tag::GdalNodata).ok().as_deref())?,
            scale: number("Scale", item("scale"))?.unwrap_or(1.0) * unit,
            offset: number("Offset", item("offset"))?.unwrap_or(0.0) * unit,
        })
    }

    /// The value for no data, if `T` can hold it.
    fn whole_no_data<T: TryFrom<i64>>(&self) -> Option<T> {
        T::try_from(self.no_data.filter(|value| value.fract() == 0.0)? as i64).ok()
    }

    fn values(&self, kind: Kind, samples: &[u8]) -> Vec<f32> {
        match kind {
            Kind::U8 => self.convert(samples, |bytes| u8::from_le_bytes(bytes).into()),
            Kind::U16 => self.convert(samples, |bytes| u16::from_le_bytes(bytes).into()),
            Kind::U32 => self.convert(samples, |bytes| u32::from_le_bytes(bytes).into()),
            Kind::U64 => self.convert(samples, |bytes| u64::from_le_bytes(bytes) as f64),
            Kind::I8 => self.convert(samples, |bytes| i8::from_le_bytes(bytes).into()),
            Kind::I16 => self.convert(samples, |bytes| i16::from_le_bytes(bytes).into()),
            Kind::I32 => self.convert(samples, |bytes| i32::from_le_bytes(bytes).into()),
            Kind::I64 => self.convert(samples, |bytes| i64::from_le_bytes(bytes) as f64),
            Kind::F16 => {
                let no_data = self.no_data.map(|value| half::f16::from_f64(value).to_f64());
                Self { no_data, ..*self }.convert(samples, |bytes| half::f16::from_le_bytes(bytes).to_f64())
            }
            Kind::F32 => self.convert(samples, |bytes| f32::from_le_bytes(bytes).into()),
            Kind::F64 => self.convert(samples, f64::from_le_bytes),
        }
    }

    fn convert<const N: usize>(&self, samples: &[u8], widen: impl Fn([u8; N]) -> f64) -> Vec<f32> {
        // The tag is text, often with fewer digits than the samples.
        let no_data = self.no_data.unwrap_or(f64::NAN);
        let tolerance = if N >= 4 && no_data.is_finite() { no_data.abs() * 2e-6 } else { 0.0 };
        let value = |stored: f64| {
            let is_void = (stored - no_data).abs() <= tolerance || !stored.is_finite();
            if is_void { f32::NAN } else { (stored * self.scale + self.offset) as f32 }
        };
        samples.as_chunks().0.iter().map(|&sample| value(widen(sample))).collect()
    }
}

fn decode(plan: &Plan, band: &Band, mask: Option<&Band>, meaning: &Meaning) -> Result<Raster, Fault> {
    let is_plain = meaning.scale == 1.0 && meaning.offset == 0.0 && mask.is_none();
    let rows_at_once = band.chunk_size[1];
    match band.kind {
        Kind::U8 if is_plain => {
            let no_data = meaning.whole_no_data();
            plan.read(rows_at_once, no_data, |area, cells| {
                band.read(area, no_data.unwrap_or(0), |samples| samples, cells)
            })
        }
        Kind::I16 if is_plain => {
            let no_data = meaning.whole_no_data();
            let pair =
                |samples: Vec<u8>| samples.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect();
            plan.read(rows_at_once, no_data, |area, cells| band.read(area, no_data.unwrap_or(0), pair, cells))
        }
        _ => plan.read(rows_at_once, None, |area, cells| {
            let (start, unwritten) = (cells.len(), meaning.no_data.map_or(meaning.offset as f32, |_| f32::NAN));
            band.read(area, unwritten, |samples| meaning.values(band.kind, &samples), cells)?;
            if let Some(mask) = mask {
                let (mut opacities, as_stored) = (Vec::new(), Meaning { no_data: None, scale: 1.0, offset: 0.0 });
                mask.read(area, 0.0, |samples| as_stored.values(mask.kind, &samples), &mut opacities)?;
                let hidden = cells[start..].iter_mut().zip(opacities).filter(|&(_, opacity)| opacity == 0.0);
                for (cell, _) in hidden {
                    *cell = f32::NAN;
                }
            }
            Ok(())
        }),
    }
}
