#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>Copies a board's records out of the library, while the board is being made.</summary>
    internal sealed class RecordReader
    {
        private readonly Board board;

        public RecordReader(Board board) => this.board = board;

        public delegate int NameFunction(Handle board, uint index, out Structs.Text name);
        private delegate int CellFunction(Handle board, uint owner, byte[] column, out Structs.Text cell);
        private delegate int ListFunction(Handle board, uint owner, uint[] items, UIntPtr capacity, out UIntPtr count);

        public static T[] All<T>(uint count, Func<uint, T> read)
        {
            var items = new T[count];
            for (uint index = 0; index < count; index++) items[index] = read(index);
            return items;
        }

        public string[] Names(uint count, NameFunction function) => All(count, index =>
        {
            Check(function(board.Handle, index, out Structs.Text name));
            return Text(name);
        });

        public Location Location(uint id)
        {
            Check(Native.marchland_board_location(board.Handle, id, out Structs.Location row));
            string?[] extras = Cells(Native.marchland_location_extra, id, board.LocationColumns);
            return new Location(board, row, List(Native.marchland_location_steps, id), extras);
        }

        public Edge Edge(uint index)
        {
            Check(Native.marchland_board_edge(board.Handle, index, out Structs.Edge row));
            return new Edge(board, (int)index, row);
        }

        public Step Step(uint index)
        {
            Check(Native.marchland_board_step(board.Handle, index, out Structs.Step row));
            return new Step(board, (int)index, row);
        }

        public Group Group(uint index)
        {
            Check(Native.marchland_board_group(board.Handle, index, out Structs.Group row));
            uint[] children = List(Native.marchland_group_children, index);
            return new Group(board, (int)index, row, children, Locations(Native.marchland_group_locations, index));
        }

        public Faction Faction(uint index)
        {
            Check(Native.marchland_board_faction(board.Handle, index, out Structs.Faction row));
            string?[] extras = Cells(Native.marchland_faction_extra, index, board.FactionColumns);
            return new Faction(board, (int)index, row, Locations(Native.marchland_faction_holdings, index), extras);
        }

        private string?[] Cells(CellFunction function, uint owner, IReadOnlyList<string> columns) =>
            columns.Select(column =>
            {
                Check(function(board.Handle, owner, Encode(column), out Structs.Text cell));
                return OptionalText(cell);
            }).ToArray();

        private Location[] Locations(ListFunction function, uint owner) =>
            Array.ConvertAll(List(function, owner), id => board.Location((int)id));

        private uint[] List(ListFunction function, uint owner)
        {
            Check(function(board.Handle, owner, Array.Empty<uint>(), UIntPtr.Zero, out UIntPtr count));
            var items = new uint[(int)count];
            Check(function(board.Handle, owner, items, count, out _));
            return items;
        }
    }
}
