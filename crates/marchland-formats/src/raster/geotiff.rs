//! GeoTIFF.

use std::io::Cursor;
use std::ops::Range;

use rayon::prelude::*;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::tags::Tag;

use super::reduce::Plan;
use super::{Layout, Raster, Sample};
use crate::error::Fault;
use crate::{Data, File, Options, Read, limits};

pub(crate) fn read(file: &File, options: &Options) -> Result<Read, Fault> {
    let mut decoder = Decoder::new(Cursor::new(&file.bytes[..])).map_err(Fault::damaged)?;
    let (width, height) = decoder.dimensions().map_err(Fault::damaged)?;
    limits::SOURCE_CELLS.check(u64::from(width) * u64::from(height))?;
    let [scale, tie] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag].map(|tag| decoder.get_tag_f64_vec(tag).unwrap_or_default());
    let ([across, down, ..], [column, row, _, x, y, _]) = (&scale[..], &tie[..]) else {
        return Err(Fault::new("it has no georeferencing; give its `bounds`"));
    };
    let origin = [x - column * across, y + row * down];
    let layout = Layout { width: width as usize, height: height as usize, origin, step: [*across, -down] };
    let plan = Plan::new(layout, options)?;
    let no_data = decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse::<f64>().ok());
    let (chunk_width, chunk_height) = decoder.chunk_dimensions();
    let chunks = Chunks { bytes: &file.bytes, layout, size: [chunk_width as usize, chunk_height as usize] };
    let raster = match decoder.read_chunk(0).map_err(Fault::damaged)? {
        DecodingResult::U8(_) => chunks.read(&plan, no_data.map(|value| value as u8), |chunk| match chunk {
            DecodingResult::U8(cells) => cells,
            _ => Vec::new(),
        }),
        DecodingResult::I16(_) => chunks.read(&plan, no_data.map(|value| value as i16), |chunk| match chunk {
            DecodingResult::I16(cells) => cells,
            _ => Vec::new(),
        }),
        DecodingResult::F32(_) => chunks.read(&plan, None, |chunk| match chunk {
            DecodingResult::F32(cells) => cells
                .into_iter()
                .map(|cell| if Some(cell) == no_data.map(|value| value as f32) { f32::NAN } else { cell })
                .collect(),
            _ => Vec::new(),
        }),
        _ => Err(Fault::new("its sample type cannot be read; save it as 32-bit floats")),
    }?;
    Ok(Read { data: Data::Raster(raster), warnings: Vec::new() })
}

/// A file's tiles or strips.
struct Chunks<'a> {
    bytes: &'a [u8],
    layout: Layout,
    size: [usize; 2],
}

impl Chunks<'_> {
    fn read<T: Sample>(
        &self,
        plan: &Plan,
        no_data: Option<T>,
        convert: impl Fn(DecodingResult) -> Vec<T> + Sync,
    ) -> Result<Raster, Fault> {
        let [width, height] = self.size;
        let spanned = |cells: &Range<usize>, size: usize| cells.start / size..cells.end.div_ceil(size);
        plan.read(height, no_data, |columns, rows, cells| {
            let (across, down) = (spanned(&columns, width), spanned(&rows, height));
            let per_row = self.layout.width.div_ceil(width);
            let indices: Vec<usize> = down.clone().flat_map(|y| across.clone().map(move |x| y * per_row + x)).collect();
            let shares = indices.par_chunks(indices.len().div_ceil(rayon::current_num_threads())).map(|indices| {
                let mut decoder = Decoder::new(Cursor::new(self.bytes))?;
                indices.iter().map(|&index| decoder.read_chunk(index as u32).map(&convert)).collect()
            });
            let shares: Vec<Vec<Vec<T>>> = shares.collect::<Result<_, _>>().map_err(Fault::damaged)?;
            let chunks: Vec<Vec<T>> = shares.into_iter().flatten().collect();
            for y in rows {
                for (x, chunk) in across.clone().zip(&chunks[(y / height - down.start) * across.len()..]) {
                    let (left, right) = (x * width, self.layout.width.min((x + 1) * width));
                    let start = y % height * (right - left);
                    let wanted = start + columns.start.saturating_sub(left)..start + right.min(columns.end) - left;
                    cells.extend_from_slice(chunk.get(wanted).ok_or_else(|| Fault::damaged("a tile is too short"))?);
                }
            }
            Ok(())
        })
    }
}
