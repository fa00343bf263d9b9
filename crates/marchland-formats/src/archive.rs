//! Archives. Of a zip, finds the one data set inside, and unpacks no more than that.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use crate::error::{Fault, quote};
use crate::file::{is_companion, split_extension};
use crate::{File, Options, limits, mistakes};

/// Extensions of data, likeliest first: a `readme.txt` does not compete with a shapefile.
const KINDS: [&[&str]; 4] = [
    &["shp", "geojson", "topojson", "gpkg", "tif", "tiff", "nc", "nc4", "kml"],
    &["json", "csv", "tsv", "xlsx"],
    &["png", "bmp", "webp", "svg"],
    &["txt", "tab", "js", "zip", "kmz", "gz", "svgz"],
];

/// The member of a KMZ that is the map. The others are its pictures and what it links to.
const KMZ_DOCUMENT: &str = "doc.kml";

/// What was taken from a zip.
pub(crate) struct Unpacked {
    /// The chosen member's name in the archive.
    pub member: String,
    /// That member, then its companions.
    pub files: Vec<File>,
    /// `layer`, less the member's name and a slash if it starts with those.
    pub inner_layer: Option<String>,
}

/// The file within a gzip file, such as an `.svgz`.
pub(crate) fn gunzip(file: &File) -> Result<File, Fault> {
    let mut bytes = Vec::new();
    let decoder = flate2::bufread::MultiGzDecoder::new(&file.bytes[..]);
    decoder.take(limits::GUNZIPPED_BYTES.most + 1).read_to_end(&mut bytes).map_err(Fault::damaged)?;
    limits::GUNZIPPED_BYTES.check(bytes.len())?;
    Ok(File::new(file.name.as_str(), bytes))
}

/// An Excel workbook is a zip too.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    ZipArchive::new(Cursor::new(bytes)).is_ok_and(|archive| archive.index_for_name("xl/workbook.xml").is_some())
}

/// Refuses an archive that is too large to unpack whole.
pub(crate) fn check_size(file: &File) -> Result<(), Fault> {
    check_members(open(file)?.1.iter())
}

fn check_members<'a>(members: impl Iterator<Item = &'a Member>) -> Result<(), Fault> {
    limits::UNPACKED_BYTES.check(members.map(|member| u128::from(member.size)).sum::<u128>())
}

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

fn open(file: &File) -> Result<(Archive<'_>, Vec<Member>), Fault> {
    let mut archive = ZipArchive::new(Cursor::new(&file.bytes[..])).map_err(Fault::damaged)?;
    let mut members = Vec::new();
    for index in 0..archive.len() {
        let member = archive.by_index_raw(index).map_err(Fault::damaged)?;
        let name = member.name().map_err(Fault::damaged)?.replace('\\', "/");
        if !is_litter(&name) {
            members.push(Member { index, name, size: member.size() });
        }
    }
    Ok((archive, members))
}

pub(crate) fn unpack(file: &File, options: &Options) -> Result<Unpacked, Fault> {
    let (mut archive, members) = open(file)?;
    let layer = options.layer.as_deref();
    let within =
        members.iter().find_map(|member| Some((member, layer?.strip_prefix(&member.name)?.strip_prefix('/')?)));
    let (chosen, inner_layer) = match within {
        Some((member, inner)) => (member, Some(inner)),
        None => (choose(&members, layer)?, layer),
    };
    let companions =
        members.iter().filter(|other| other.index != chosen.index && is_companion(&chosen.name, &other.name));
    let needed: Vec<&Member> = [chosen].into_iter().chain(companions).collect();
    check_members(needed.iter().copied())?;

    let mut files = Vec::new();
    for member in needed {
        let packed = archive.by_index(member.index).map_err(|error| {
            Fault::new(format!("cannot unpack {} ({error}); unpack the archive first", quote(&member.name)))
        })?;
        let mut bytes = Vec::with_capacity(member.size as usize);
        // One byte more than it claims, so that the checksum is reached and a false size shows.
        packed.take(member.size + 1).read_to_end(&mut bytes).map_err(Fault::damaged)?;
        if bytes.len() as u64 != member.size {
            return Err(Fault::damaged(format!("{} is not the size that it claims", quote(&member.name))));
        }
        files.push(File::new(format!("{}/{}", file.name, member.name), bytes));
    }
    Ok(Unpacked { member: chosen.name.clone(), files, inner_layer: inner_layer.map(str::to_owned) })
}

struct Member {
    index: usize,
    name: String,
    size: u64,
}

/// Folders, and what a Mac adds.
fn is_litter(name: &str) -> bool {
    let last = name.rsplit('/').next().unwrap_or(name);
    last.is_empty() || last.starts_with('.') || name.contains("__MACOSX/")
}

/// Whether `layer` is the end of a member's name, with or without its extension.
pub(crate) fn is_named(name: &str, layer: &str) -> bool {
    let (name, layer) = (name.to_lowercase(), layer.to_lowercase());
    name.ends_with(&layer) || split_extension(&name).0.ends_with(&layer)
}

fn choose<'a>(members: &'a [Member], layer: Option<&str>) -> Result<&'a Member, Fault> {
    let mistake = members.iter().find_map(|member| mistakes::by_member(&member.name));
    if let Some(advice) = mistake.filter(|_| layer.is_none() && members.iter().all(|member| rank(member) > 1)) {
        return Err(Fault::new(advice));
    }
    let named = |test: &dyn Fn(&str, &str) -> bool| -> Vec<&Member> {
        likeliest(members.iter().filter(|member| layer.is_some_and(|layer| test(&member.name, layer))).collect())
    };
    let whole_names = named(&|name, layer| is_named(&format!("/{name}"), &format!("/{layer}")));
    // A `layer` that names no member may name a layer inside the only one.
    let main_kml = members.iter().filter(|member| member.name == KMZ_DOCUMENT).collect();
    let candidates = [whole_names, named(&is_named), main_kml, likeliest(members.iter().collect())];
    match candidates.iter().find(|candidates| !candidates.is_empty()).map(Vec::as_slice) {
        None => Err(Fault::new("the archive is empty; download or export it again")),
        Some([only]) => Ok(only),
        Some(_) if members.iter().any(|member| member.name.ends_with("tables.bin")) => {
            Err(Fault::new("this is a zipped package; unpack it, and give its folder"))
        }
        Some(several) => Err(Fault::several("files that would fit", several.iter().map(|member| &member.name))),
    }
}

fn rank(member: &Member) -> usize {
    let extension = split_extension(&member.name).1.to_ascii_lowercase();
    KINDS.iter().position(|kind| kind.contains(&extension.as_str())).unwrap_or(KINDS.len())
}

fn likeliest(members: Vec<&Member>) -> Vec<&Member> {
    let best = members.iter().map(|member| rank(member)).min();
    members.into_iter().filter(|member| Some(rank(member)) == best).collect()
}
