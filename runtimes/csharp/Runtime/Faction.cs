#nullable enable
using System.Collections.Generic;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>A state, a clan or a player, as it is when a game starts.</summary>
    public sealed class Faction
    {
        private readonly string?[] extras;

        internal Faction(Board board, int index, in Structs.Faction row, Location[] holdings, string?[] extras)
        {
            this.extras = extras;
            Index = index;
            Key = Text(row.Key);
            Name = Text(row.Name);
            ShortName = Text(row.ShortName);
            Colour = unchecked(((byte)(row.Colour >> 16), (byte)(row.Colour >> 8), (byte)row.Colour));
            Capital = board.Location((int)row.Capital);
            Holdings = holdings;
        }

        /// <summary>Its place in <see cref="Board.Factions"/>.</summary>
        public int Index { get; }
        public string Key { get; }
        public string Name { get; }
        public string ShortName { get; }
        public (byte Red, byte Green, byte Blue) Colour { get; }
        public Location Capital { get; }
        public IReadOnlyList<Location> Holdings { get; }

        /// <summary>Its cell in one of the recipe's own columns, as factions.csv spells it.</summary>
        public string? Extra(string column) => Board.Cell(Capital.Board.FactionColumns, extras, column);

        public override string ToString() => Name;
    }
}
