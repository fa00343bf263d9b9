#nullable enable
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>The size of the map's image, and where that lies.</summary>
    public sealed class ImageGrid
    {
        internal ImageGrid(in Structs.Info info)
        {
            Width = (int)info.Width;
            Height = (int)info.Height;
            Wraps = info.Wraps != 0;
            Proj = OptionalText(info.Proj);
            Bounds = (info.West, info.South, info.East, info.North);
            KmPerPixel = OptionalNumber(info.KmPerPixel);
        }

        public int Width { get; }
        public int Height { get; }
        /// <summary>Whether its left edge meets its right.</summary>
        public bool Wraps { get; }
        /// <summary>A PROJ string. A flat grid has none.</summary>
        public string? Proj { get; }
        /// <summary>The outer edges, in the projection's metres.</summary>
        public (double West, double South, double East, double North) Bounds { get; }
        /// <summary>The scale of a flat grid.</summary>
        public double? KmPerPixel { get; }
    }

    /// <summary>
    /// A place on the globe, and its column and row from the top left of the image.
    /// On a flat grid, Lon and Lat are in the image too.
    /// </summary>
    public readonly struct MapPoint
    {
        internal MapPoint(in Structs.Point point) =>
            (Lon, Lat, X, Y) = (point.Lon, point.Lat, (int)point.X, (int)point.Y);

        public double Lon { get; }
        public double Lat { get; }
        public int X { get; }
        public int Y { get; }
    }
}
