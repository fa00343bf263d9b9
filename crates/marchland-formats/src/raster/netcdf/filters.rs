//! The compressions of NetCDF-4 beyond those that the library has: one is added, and the rest are named.

use std::io::Read;

use hdf5_reader::FilterRegistry;
use hdf5_reader::error::Error;

use crate::error::Fault;

const ZSTANDARD: u16 = 32015;
/// Filters that only round values as they are written, and leave nothing to undo.
const ROUNDINGS: [u16; 3] = [32022, 32023, 37373];
/// By their numbers in the HDF Group's register.
const UNREADABLE: [(u16, &str); 8] = [
    (305, "LZO"),
    (307, "bzip2"),
    (32000, "LZF"),
    (32001, "Blosc"),
    (32008, "Bitshuffle"),
    (32013, "ZFP"),
    (32017, "SZ"),
    (32026, "Blosc2"),
];

pub(super) fn registry() -> FilterRegistry {
    let mut registry = FilterRegistry::new();
    registry.register(ZSTANDARD, Box::new(|_, chunk, _| unpack_zstandard(chunk).map_err(Error::FilterError)));
    for id in ROUNDINGS {
        registry.register(id, Box::new(|_, chunk, _| Ok(chunk.to_vec())));
    }
    for (id, name) in UNREADABLE {
        registry.register(id, Box::new(move |_, _, _| Err(Error::UnsupportedFilter(name.to_owned()))));
    }
    registry
}

/// The library refuses a chunk that is longer than it should be, so there is no need to unpack all of one.
fn unpack_zstandard(chunk: &[u8]) -> Result<Vec<u8>, String> {
    let decoder = ruzstd::decoding::StreamingDecoder::new(chunk).map_err(|error| error.to_string())?;
    let mut bytes = Vec::new();
    let most = hdf5_reader::DEFAULT_MAX_CHUNK_BYTES as u64;
    decoder.take(most + 1).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
    Ok(bytes)
}

/// Tells a sound file that cannot be unpacked from a damaged one.
pub(super) fn refusal(error: netcdf_reader::Error) -> Fault {
    let mut cause = match &error {
        netcdf_reader::Error::Hdf5(cause) => cause,
        _ => return Fault::damaged(error),
    };
    while let Error::Context { source, .. } = cause {
        cause = source;
    }
    match cause {
        Error::UnsupportedFilter(name) => Fault::new(format!(
            "it is compressed with {name}, which cannot be read; save it again with zlib or, where NetCDF has the \
             plug-in for {name}, copy it with `nccopy -F none in.nc out.nc`"
        )),
        _ => Fault::damaged(error),
    }
}
