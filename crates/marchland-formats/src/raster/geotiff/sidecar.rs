//! The `.aux.xml` in which GDAL and ArcGIS keep what they did not put in a TIFF. As in GDAL, it wins over the tags.

use std::collections::BTreeMap;

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::error::{Fault, quote};
use crate::raster::affine::Tie;
use crate::{File, file, text};

#[derive(Default)]
pub(super) struct Sidecar {
    /// The text of each element that bears on the band being read.
    texts: BTreeMap<&'static str, String>,
    pub ties: Vec<Tie>,
}

const OF_DATASET: [&str; 2] = ["SRS", "GeoTransform"];
const OF_BAND: [&str; 4] = ["NoDataValue", "Scale", "Offset", "UnitType"];

impl Sidecar {
    /// The one beside a TIFF, or an empty one. `band` counts from 0.
    pub fn among(companions: &[File], band: usize) -> Result<Self, Fault> {
        let Some(sidecar) = file::companion(companions, &["xml"]) else { return Ok(Self::default()) };
        Self::read(sidecar, band).map_err(|fault| fault.in_companion(&sidecar.name))
    }

    fn read(file: &File, band: usize) -> Result<Self, Fault> {
        let text = text::decode_companion(&file.bytes);
        let (mut reader, mut sidecar) = (Reader::from_str(&text), Self::default());
        reader.config_mut().expand_empty_elements = true;
        // For each open element, the children that are wanted from it.
        let mut open: Vec<&[&str]> = Vec::new();
        loop {
            match reader.read_event().map_err(Fault::damaged)? {
                Event::Start(element) => {
                    let name = element.name();
                    match open.last().and_then(|wanted| wanted.iter().find(|&&wanted| wanted == name.as_ref())) {
                        Some(name) => {
                            let raw = reader.read_text(element.name()).map_err(Fault::damaged)?;
                            sidecar.texts.insert(name, unescape(&raw).map_err(Fault::damaged)?.into());
                        }
                        None => open.push(sidecar.enter(&element, band)?),
                    }
                }
                Event::End(_) => _ = open.pop(),
                Event::Eof if open.is_empty() => return Ok(sidecar),
                Event::Eof => return Err(Fault::damaged("an element is not closed")),
                _ => {}
            }
        }
    }

    fn enter(&mut self, element: &BytesStart, band: usize) -> Result<&'static [&'static str], Fault> {
        let attribute = |name: &str| {
            Some(element.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
        };
        match element.name().as_ref() {
            "PAMDataset" => return Ok(&OF_DATASET),
            "PAMRasterBand" if attribute("band") == Some((band + 1).to_string()) => return Ok(&OF_BAND),
            "GCPList" => self.texts.extend(attribute("Projection").map(|system| ("SRS", system))),
            "GCP" => {
                let [column, row, x, y] =
                    ["Pixel", "Line", "X", "Y"].map(|name| number(&attribute(name).unwrap_or_default()));
                self.ties.push([[column?, row?], [x?, y?]]);
            }
            "SourceGCPs" => {
                return Err(Fault::new("it warps the grid by ArcGIS's control points; export the raster as a GeoTIFF"));
            }
            _ => {}
        }
        Ok(&[])
    }

    pub fn text(&self, element: &str) -> Option<&str> {
        self.texts.get(element).map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    /// An element's numbers, between commas; none if it is not there.
    pub fn numbers(&self, element: &str) -> Result<Vec<f64>, Fault> {
        self.text(element).iter().flat_map(|text| text.split(',')).map(number).collect()
    }
}

fn number(text: &str) -> Result<f64, Fault> {
    text.trim().parse().map_err(|_| Fault::damaged(format!("{} in the .aux.xml is not a number", quote(text))))
}
