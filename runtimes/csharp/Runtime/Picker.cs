#nullable enable
using System;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>Finds the location at a pixel, or at a longitude and latitude. Threads may share it.</summary>
    public sealed class Picker : IDisposable
    {
        private readonly Board board;
        private readonly Handle handle;

        private Picker(Board board, IntPtr address)
        {
            this.board = board;
            handle = new Handle(address, Native.marchland_picker_free);
        }

        /// <summary>Reads the locations.png in the folder that the board came from.</summary>
        public static Picker Open(Board board, string folder)
        {
            byte[] path = Encode(Required(folder, nameof(folder)));
            Check(Native.marchland_picker_open(Required(board, nameof(board)).Handle, path, out IntPtr address));
            return new Picker(board, address);
        }

        /// <summary>Decodes the bytes of the board's locations.png.</summary>
        public static Picker FromBytes(Board board, byte[] png)
        {
            Handle owner = Required(board, nameof(board)).Handle;
            Check(Native.marchland_picker_from_bytes(
                owner, Required(png, nameof(png)), Count(png), out IntPtr address));
            return new Picker(board, address);
        }

        /// <summary>The location at a pixel, from the top left. On a map that wraps, any column will do.</summary>
        public Location? AtPixel(int x, int y)
        {
            Check(Native.marchland_picker_at_pixel(handle, x, y, out uint id));
            return board.OptionalLocation(id);
        }

        /// <summary>The location at a longitude and latitude; on a flat grid, at a position in the image.</summary>
        public Location? AtPoint(double lon, double lat)
        {
            Check(Native.marchland_picker_at_point(handle, lon, lat, out uint id));
            return board.OptionalLocation(id);
        }

        /// <summary>Where a place lies in the image, perhaps beyond its edges. Pixel centres are at halves.</summary>
        public (double X, double Y) ToImage(double lon, double lat)
        {
            Check(Native.marchland_picker_to_image(handle, lon, lat, out Structs.Position position));
            return (position.X, position.Y);
        }

        /// <summary>The longitude and latitude at a position in the image.</summary>
        public (double Lon, double Lat) ToPoint(double x, double y)
        {
            Check(Native.marchland_picker_to_point(handle, x, y, out Structs.Position position));
            return (position.X, position.Y);
        }

        public void Dispose() => handle.Dispose();
    }
}
