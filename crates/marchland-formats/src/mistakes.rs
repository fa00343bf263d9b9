//! Files that people take for data that can be read: what each is, and how to get from it to one that can.

use crate::File;

pub(crate) const EMPTY: &str = "the file is empty; download or export it again";
pub(crate) const BINARY: &str = "this is raw binary data, or a format that cannot be read; save heights as a 16-bit \
                                 PNG, a picture as PNG, shapes as GeoJSON and a table as CSV";
const RAW_HEIGHTS: &str = "this is raw binary, which does not say how wide it is; save the heights as a 16-bit PNG";
const WEB_PAGE: &str = "this is a web page, not data; open it, and download the file itself, as with GitHub's \"Raw\"";

/// The bytes that a format has at an offset, and what to say of it.
const SIGNATURES: [(usize, &[u8], &str); 23] = [
    (0, b"\xff\xd8\xff", "this is a JPEG, which blurs a map into far too many colours; save the original as PNG"),
    (0, b"GIF8", "this is a GIF; save it as PNG"),
    (0, b"8BPS", "this is a Photoshop file; export it as PNG"),
    (0, b"gimp xcf", "this is a GIMP file; export it as PNG"),
    (0, b"PDN3", "this is a Paint.NET file; save it as PNG"),
    (0, b"DDS |", "this is a DDS texture; save it as PNG"),
    (0, b"v/1\x01", "this is an OpenEXR image; save it as a TIFF of floats, or as a 16-bit PNG"),
    (4, b"ftypavif", "this is an AVIF image; save it as PNG"),
    (4, b"ftypheic", "this is a HEIC image; save it as PNG"),
    (4, b"jP  \r\n", "this is JPEG 2000; export it as a GeoTIFF or PNG"),
    (0, b"\xd0\xcf\x11\xe0", "this is an old or encrypted Excel file; save it as .xlsx with no password, or as CSV"),
    (0, b"7z\xbc\xaf", "this is a 7z archive; unpack it first"),
    (0, b"Rar!\x1a", "this is a RAR archive; unpack it first"),
    (0, b"\xfd7zXZ", "this is an xz archive; unpack it first"),
    (0, b"\x28\xb5\x2f\xfd", "this is a Zstandard archive; unpack it first"),
    (4, b"1AY&SY", "this is a bzip2 archive; unpack it first"),
    (257, b"ustar\0", "this is a tar archive; unpack it first"),
    (257, b"ustar  \0", "this is a tar archive; unpack it first"),
    (0, b"%PDF-", "this is a PDF or an Illustrator file; export its map as SVG or PNG"),
    (0, b"%!PS", "this is PostScript; export its map as SVG or PNG"),
    (0, b"fgb\x03", "this is FlatGeobuf; export it as a GeoPackage or GeoJSON"),
    (0, b"PAR1\x15", "this is Parquet; export it as a GeoPackage or CSV"),
    (0, b"version https://git-lfs", "this is a Git LFS pointer, not data; fetch the file with `git lfs pull`"),
];

/// Members that show an archive to be a format of its own, by the end of their names.
const MEMBERS: [(&str, &str); 6] = [
    ("META-INF/manifest.xml", "this is an OpenDocument file; save it as .xlsx or CSV"),
    ("xl/workbook.bin", "this is a binary Excel workbook; save it as .xlsx or CSV"),
    ("word/document.xml", "this is a Word document; copy its table into a spreadsheet, and save that as CSV"),
    (".gdbtable", "this is a file geodatabase; export the layer as a GeoPackage"),
    (".qgs", "this is a QGIS project, which only points to its data; export the layer as a GeoPackage"),
    ("mergedimage.png", "this is a Krita or OpenRaster file; export it as PNG"),
];

pub(crate) fn by_signature(bytes: &[u8]) -> Option<&'static str> {
    let has = |offset: usize, signature| bytes.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    SIGNATURES.into_iter().find(|&(offset, signature, _)| has(offset, signature)).map(|(.., advice)| advice)
}

pub(crate) fn by_member(name: &str) -> Option<&'static str> {
    MEMBERS.into_iter().find(|(end, _)| name.ends_with(end)).map(|(_, advice)| advice)
}

/// Text that would pass for a table.
pub(crate) fn by_text(head: &str) -> Option<&'static str> {
    let first_line = head.lines().next()?;
    let words: Vec<String> = head.split_whitespace().take(3).map(str::to_lowercase).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["ncols", _, "nrows"] => {
            Some("this is an Esri ASCII grid; export it as a GeoTIFF, with gdal_translate or QGIS")
        }
        ["0", "section", _] => Some("this is a DXF drawing; export it as SVG or GeoJSON"),
        _ if first_line.contains("|File can be loaded in azgaar") => {
            Some("this is a save of Azgaar's Fantasy Map Generator; load it there, and export it as SVG or GeoJSON")
        }
        _ => None,
    }
}

/// XML that is neither KML nor SVG, by the name of its root element.
pub(crate) fn by_root(root: &str, head: &str) -> &'static str {
    let head = head.to_lowercase();
    match root {
        "gpx" => "this is GPX; open it in QGIS, and export it as GeoJSON",
        "osm" => "this is OpenStreetMap XML; open it in QGIS, and export one layer as GeoJSON",
        "Workbook" => "this is an Excel 2003 XML workbook; save it as .xlsx or CSV",
        "qgis" => "this is a QGIS project or style, which holds no data; export the layer as a GeoPackage",
        "VRTDataset" => "this is a GDAL virtual raster; export it as a GeoTIFF, with gdal_translate or QGIS",
        "PAMDataset" | "metadata" => "this is XML that describes another file; give that file",
        "Error" | "ExceptionReport" | "ServiceExceptionReport" => {
            "this is a server's error message in XML, not data; check the address, and download it again"
        }
        _ if head.contains("<html") || head.contains("<!doctype html") || head.contains("<body") => WEB_PAGE,
        _ if head.contains("opengis.net/gml") => "this is GML; open it in QGIS, and export it as a GeoPackage",
        _ => "this is XML, but neither KML nor SVG; export it as GeoJSON or CSV",
    }
}

/// Files with no signature, which only their names give away.
pub(crate) fn by_extension(file: &File) -> Option<&'static str> {
    let kinds: [(&[&str], &str); 5] = [
        (&["dbf", "prj", "cpg"], "this is one part of a shapefile; give the .shp, or save a lone .dbf as CSV"),
        (&["raw", "r8", "r16", "r32", "f32"], RAW_HEIGHTS),
        (&["hgt", "bil", "flt"], "this is a raw binary grid; export it as a GeoTIFF, with gdal_translate or QGIS"),
        (&["tga"], "this is a TGA image; save it as PNG"),
        (&["tfw", "tifw", "pgw", "wld"], "this is a world file, which places an image; give the image"),
    ];
    kinds.into_iter().find(|(extensions, _)| file.has_extension(extensions)).map(|(_, advice)| advice)
}
