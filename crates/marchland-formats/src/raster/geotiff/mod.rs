//! GeoTIFF: which band to read, and what its numbers mean.

mod band;
mod keys;
mod placement;

use tiff::decoder::DecodingResult;
use tiff::tags::Tag;

use super::reduce::Plan;
use super::{Raster, load, metres_per};
use crate::error::Fault;
use crate::{Data, File, Options, Read};
use band::{Band, Decoder, Kind};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

pub(crate) fn read(file: &File, companions: &[File], options: &Options) -> Result<Read, Fault> {
    let mut decoder = band::decoder(&file.bytes)?;
    let (layout, crs) = placement::of(&mut decoder, companions, options)?;
    let (index, alpha) = choose_band(&mut decoder, options)?;
    let meaning = Meaning::of(&mut decoder, index);
    let band = Band::new(&file.bytes, 0, index)?;
    let mask = match alpha {
        Some(alpha) => Some(Band::new(&file.bytes, 0, alpha)?),
        None => mask_image(&mut decoder).map(|image| Band::new(&file.bytes, image, 0)).transpose()?,
    };
    Ok(Data::Raster(load(layout, &crs, options, |plan| decode(plan, &band, mask.as_ref(), &meaning))?).into())
}

/// The band of values, and the band of opacity if there is one.
fn choose_band(decoder: &mut Decoder, options: &Options) -> Result<(usize, Option<usize>), Fault> {
    let count = usize::from(decoder.get_tag_unsigned::<u16>(Tag::SamplesPerPixel).unwrap_or(1));
    let extras = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let alpha = (count > 1 && matches!(extras.last(), Some(1 | 2))).then(|| count - 1);
    let numbers: Vec<String> = (1..=alpha.unwrap_or(count)).map(|number| number.to_string()).collect();
    Ok((options.choose_layer("band", &numbers)?, alpha))
}

/// GDAL keeps a mask as a further image in the file.
fn mask_image(decoder: &mut Decoder) -> Option<usize> {
    const FULL_SIZE_MASK: u32 = 4;
    let size = decoder.dimensions().ok()?;
    let mut kinds = std::iter::from_fn(|| {
        decoder.next_image().ok()?;
        Some((decoder.get_tag_u32(Tag::NewSubfileType).ok(), decoder.dimensions().ok()?))
    });
    Some(1 + kinds.by_ref().take(64).position(|kind| kind == (Some(FULL_SIZE_MASK), size))?)
}

/// How stored numbers become values.
struct Meaning {
    no_data: Option<f64>,
    scale: f64,
    offset: f64,
}

impl Meaning {
    fn of(decoder: &mut Decoder, band: usize) -> Self {
        let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
        let item = |role: &str| {
            let (sample, role) = (format!("sample=\"{band}\""), format!("role=\"{role}\""));
            let mut elements = metadata.split('<').filter_map(|element| element.split_once('>'));
            elements.find(|(tag, _)| tag.contains(&sample) && tag.contains(&role)).map(|(_, text)| text.trim())
        };
        let number = |role| item(role).and_then(|text| text.parse().ok());
        let unit = item("unittype").map_or_else(|| keys::metres_per_height_unit(decoder), metres_per);
        let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok());
        Self { no_data, scale: number("scale").unwrap_or(1.0) * unit, offset: number("offset").unwrap_or(0.0) * unit }
    }

    /// The value for no data, if `T` can hold it.
    fn whole_no_data<T: TryFrom<i64>>(&self) -> Option<T> {
        T::try_from(self.no_data.filter(|value| value.fract() == 0.0)? as i64).ok()
    }

    fn values(&self, chunk: DecodingResult) -> Vec<f32> {
        match chunk {
            DecodingResult::U8(cells) => self.convert(cells, f64::from),
            DecodingResult::U16(cells) => self.convert(cells, f64::from),
            DecodingResult::U32(cells) => self.convert(cells, f64::from),
            DecodingResult::U64(cells) => self.convert(cells, |cell| cell as f64),
            DecodingResult::I8(cells) => self.convert(cells, f64::from),
            DecodingResult::I16(cells) => self.convert(cells, f64::from),
            DecodingResult::I32(cells) => self.convert(cells, f64::from),
            DecodingResult::I64(cells) => self.convert(cells, |cell| cell as f64),
            DecodingResult::F16(cells) => self.convert(cells, f64::from),
            DecodingResult::F32(cells) => self.convert(cells, f64::from),
            DecodingResult::F64(cells) => self.convert(cells, f64::from),
        }
    }

    fn convert<T>(&self, cells: Vec<T>, widen: impl Fn(T) -> f64) -> Vec<f32> {
        // The tag is text, often with fewer digits than the samples.
        let no_data = self.no_data.unwrap_or(f64::NAN);
        let tolerance = no_data.abs() * 2e-6;
        let value = |stored: f64| {
            let is_void = (stored - no_data).abs() <= tolerance || !stored.is_finite();
            if is_void { f32::NAN } else { (stored * self.scale + self.offset) as f32 }
        };
        cells.into_iter().map(|cell| value(widen(cell))).collect()
    }
}

fn decode(plan: &Plan, band: &Band, mask: Option<&Band>, meaning: &Meaning) -> Result<Raster, Fault> {
    let is_plain = meaning.scale == 1.0 && meaning.offset == 0.0 && mask.is_none();
    let rows_at_once = band.chunk_size[1];
    match band.kind {
        Kind::U8 if is_plain => {
            let no_data = meaning.whole_no_data();
            let unwrap = |chunk| if let DecodingResult::U8(cells) = chunk { cells } else { Vec::new() };
            plan.read(rows_at_once, no_data, |area, cells| band.read(area, no_data.unwrap_or(0), unwrap, cells))
        }
        Kind::I16 if is_plain => {
            let no_data = meaning.whole_no_data();
            let unwrap = |chunk| if let DecodingResult::I16(cells) = chunk { cells } else { Vec::new() };
            plan.read(rows_at_once, no_data, |area, cells| band.read(area, no_data.unwrap_or(0), unwrap, cells))
        }
        _ => plan.read(rows_at_once, None, |area, cells| {
            let (start, unwritten) = (cells.len(), meaning.no_data.map_or(meaning.offset as f32, |_| f32::NAN));
            band.read(area, unwritten, |chunk| meaning.values(chunk), cells)?;
            if let Some(mask) = mask {
                let (mut opacities, as_stored) = (Vec::new(), Meaning { no_data: None, scale: 1.0, offset: 0.0 });
                mask.read(area, 0.0, |chunk| as_stored.values(chunk), &mut opacities)?;
                let hidden = cells[start..].iter_mut().zip(opacities).filter(|&(_, opacity)| opacity == 0.0);
                hidden.for_each(|(cell, _)| *cell = f32::NAN);
            }
            Ok(())
        }),
    }
}
