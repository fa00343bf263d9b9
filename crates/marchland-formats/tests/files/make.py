"""Writes the files in this folder with the libraries that users' files come from. The data are invented.

pip install numpy rasterio pyogrio pyproj shapely netCDF4 openpyxl pillow
"""

import datetime
import os
import zipfile
from pathlib import Path

import netCDF4
import numpy as np
import openpyxl
import pyogrio.raw
import pyproj
import rasterio
import shapely
from PIL import Image
from rasterio import Affine
from rasterio.control import GroundControlPoint

os.chdir(Path(__file__).parent)

# Every raster holds these cells, each half a degree wide, from 10°E 50°N. A cell of 7 has no data.
CELLS = np.arange(20 * 24).reshape(20, 24) * 7 % 101
NORTH_UP = Affine(0.5, 0, 10, 0, -0.5, 50)
TILES = {"tiled": True, "blockxsize": 16, "blockysize": 16}


def tiff(name, dtype, bands=(CELLS,), transform=NORTH_UP, crs=4326, edit=lambda file: None, **options):
    options = {"nodata": 7, "compress": "deflate"} | options
    with rasterio.open(name, "w", "GTiff", 24, 20, len(bands), crs, transform, dtype, **options) as file:
        file.write(np.stack(bands).astype(dtype))
        edit(file)


def pack(file):
    file.scales, file.offsets = [0.25], [50]


def rasters():
    tiff("lzw-tiles.tif", "uint8", compress="lzw", predictor=2, **TILES)
    tiff("big-endian-bigtiff.tif", "int16", predictor=2, endianness="big", bigtiff="yes")
    tiff("float-nan.tif", "float32", [np.where(CELLS == 7, np.nan, CELLS)], nodata=np.nan, predictor=3, **TILES)
    tiff("zstd.tif", "float64", compress="zstd")
    tiff("palette.tif", "uint8", compress="packbits", edit=lambda file: file.write_colormap(1, {1: (9, 9, 9)}))
    tiff("south-up.tif", "uint16", [CELLS[::-1]], Affine(0.5, 0, 10, 0, 0.5, 40))
    tiff("points.tif", "int32", edit=lambda file: file.update_tags(AREA_OR_POINT="Point"))
    tiff("packed.tif", "int16", [(CELLS - 50) * 4], nodata=(7 - 50) * 4, edit=pack)
    tiff("masked.tif", "uint8", nodata=None, edit=lambda file: file.write_mask(CELLS != 7))
    tiff("alpha.tif", "uint8", [CELLS, (CELLS != 7) * 255], nodata=None, alpha="yes")
    tiff("two-bands.tif", "uint8", [CELLS * 0, CELLS], interleave="band")
    tiff("plain.tif", "uint8", transform=None, crs=None)
    tiff("rotated.tif", "uint8", transform=NORTH_UP * Affine.rotation(10))
    kilometres = Affine(1000, 0, -3500, 0, -1000, 2500)
    tiff("own-projection.tif", "uint8", transform=kilometres, crs="+proj=laea +lat_0=40 +lon_0=20")


def rarer_rasters():
    tiff("lzma.tif", "int16", compress="lzma")
    tiff("lerc.tif", "float32", [np.where(CELLS == 7, np.nan, CELLS)], nodata=np.nan, compress="lerc_zstd", **TILES)
    tiff("twelve-bits.tif", "uint16", nbits=12)
    tiff("half-floats.tif", "float32", nbits=16)
    tiff("baseline.tif", "int16", [(CELLS - 50) * 4], nodata=(7 - 50) * 4, edit=pack, profile="baseline")
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        tiff("mask-beside.tif", "uint8", nodata=None, edit=lambda file: file.write_mask(CELLS != 7))
    corners = [GroundControlPoint(y, x, *(NORTH_UP * (x, y))) for x in (0, 24) for y in (0, 20)]
    tiff("control-points.tif", "uint8", transform=None, gcps=corners)
    tiff("bent.tif", "uint8", transform=None, gcps=[*corners, GroundControlPoint(10, 12, 18, 45)])


def projected_netcdf():
    """As own-projection.tif, in kilometres, with no WKT and with a grid of latitudes."""
    with netCDF4.Dataset("grid-mapping.nc", "w", format="NETCDF3_CLASSIC") as file:
        for axis, values in {"y": 2 - np.arange(20), "x": 97 + np.arange(24)}.items():
            file.createDimension(axis, len(values))
            file.createVariable(axis, "f4", axis)[:] = values
            file[axis].units = "km"
        origin = {"latitude_of_projection_origin": 40.0, "longitude_of_projection_origin": 20.0, "false_easting": 100.0}
        file.createVariable("crs", "i1").setncatts({"grid_mapping_name": "lambert_azimuthal_equal_area"} | origin)
        file.createVariable("lat", "i1", ("y", "x"))[:] = 40
        file.createVariable("z", "i1", ("y", "x"))[:] = CELLS
        file["z"].setncatts({"grid_mapping": "crs: x y", "coordinates": "lat"})


def netcdf(name, version):
    """The cells are right for 1025, a quarter of the way from one slice to the other."""
    with netCDF4.Dataset(name, "w", format=version) as file:
        axes = {"time": [0, 36500], "lat": 40.25 + np.arange(20) / 2, "lon": 10.25 + np.arange(24) / 2}
        for axis, values in axes.items():
            file.createDimension(axis, len(values))
            file.createVariable(axis, "f8", axis)[:] = values
        file["time"].setncatts({"units": "days since 1000-01-01", "calendar": "noleap"})
        heights = file.createVariable("z", "i2", tuple(axes), zlib=True, fill_value=-32768)
        heights.scale_factor = 0.5
        rows = np.ma.masked_equal(CELLS[::-1], 7)
        heights[:] = np.ma.stack([rows - 1, rows + 3])


def stored_netcdfs():
    """The heights are in a group, and their axes at the root."""
    for compression in "zstd", "bzip2":
        with netCDF4.Dataset(f"{compression}-group.nc", "w") as file:
            for axis, values in {"lat": 49.75 - np.arange(20) / 2, "lon": 10.25 + np.arange(24) / 2}.items():
                file.createDimension(axis, len(values))
                file.createVariable(axis, "f4", axis)[:] = values
            file.createVariable("survey/land/z", "i2", ("lat", "lon"), compression, fill_value=7)[:] = CELLS


def units(name, epsg, **options):
    shapes = [shapely.box(-3, 52, -2, 53) - shapely.box(-2.75, 52.25, -2.5, 52.5), shapely.box(-1, 52, 0, 53)]
    project = pyproj.Transformer.from_crs(4326, epsg, always_xy=True).transform
    shapes = shapely.force_3d(shapely.transform(shapes, project, interleaved=False))
    columns = [np.array(["Évora", "Wash"], object), np.array([1.125, np.nan])]
    options |= {"crs": f"EPSG:{epsg}", "geometry_type": "Polygon Z"}
    pyogrio.raw.write(name, shapely.to_wkb(shapes), columns, ["NAME", "SHARE"], **options)


def vectors():
    units("units.shp", 27700, encoding="cp1252")
    units("units.geojson", 3857)
    for layer in "units", "copy":
        units("units.gpkg", 32630, layer=layer, SPATIAL_INDEX="NO")
    with zipfile.ZipFile("units.gpkg.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write("units.gpkg")
    os.remove("units.gpkg")


def workbook():
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Towns")
    for row in ["Towns of Flanders"], [], ["Name", "Lat"], ["Gent", 51.054], [1066, "50,85"]:
        sheet.append(row)
    book.save("towns.xlsx")


def spoilt_workbook():
    book = openpyxl.Workbook()
    for row in ["name", "lat", "people", "note"], ["Gent", datetime.date(2024, 5, 1), "=2*6000", "=1+1"]:
        book.active.append(row)
    book.save("spoilt.xlsx")


def images():
    """Each is dark but for its top right pixel."""
    light = np.array([[0, 0, 1], [0, 0, 0]], np.uint8)
    white = np.full_like(light, 255)
    Image.fromarray(light * np.uint16(0xF0F1)).save("sixteen.png")
    Image.fromarray(np.dstack([white, white, white, light * 240])).save("transparent.png")
    Image.fromarray(np.dstack([light * 240] * 3)).quantize(2).save("palette.png")
    Image.fromarray(np.dstack([light * 255, light * 240, light * 200])).save("colour.bmp")
    colour = Image.open("colour.bmp")
    colour.save("colour.tif", compression="tiff_lzw")
    colour.save("lossless.webp", lossless=True)
    colour.resize((48, 32), Image.NEAREST).save("lossy.webp")
    for name in "sixteen", "transparent", "palette":
        Image.open(f"{name}.png").save(f"{name}-picture.tif")
    Image.fromarray(light == 1).save("one-bit.tif", tiffinfo={262: 0})
    Image.fromarray(light * np.float32(0.7654321)).save("float-picture.tif")
    Image.fromarray(light * np.float32(2500.25) - 500).save("metres.tif")
    colour.convert("CMYK").save("cmyk.tif")
    with rasterio.open("planes.tif", "w", "GTiff", 3, 2, 3, dtype="uint8", photometric="rgb", interleave="band") as file:
        file.write(np.moveaxis(np.array(colour), 2, 0))


rasters()
rarer_rasters()
projected_netcdf()
netcdf("classic.nc", "NETCDF3_CLASSIC")
netcdf("version-4.nc", "NETCDF4")
stored_netcdfs()
vectors()
workbook()
spoilt_workbook()
images()
