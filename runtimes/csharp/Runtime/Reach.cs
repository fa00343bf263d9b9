#nullable enable
using System.Collections.Generic;

namespace Marchland
{
    /// <summary>For each location that some sources reach: at what cost, from which, and by what way.</summary>
    public sealed class Reach
    {
        /// <summary>A marchland_arrival is a location, an amount, a source and the location before.</summary>
        private const int ArrivalWords = 4;

        private readonly Board board;
        private readonly Dictionary<uint, (uint Amount, uint Source, uint Previous)> byId = new();

        internal Reach(Board board, in Structs.Arrivals found)
        {
            this.board = board;
            uint[] words = Interop.Words(found.Items, found.Count, ArrivalWords);
            var locations = new List<Location>();
            for (int at = 0; at < words.Length; at += ArrivalWords)
            {
                locations.Add(board.Location((int)words[at]));
                byId.Add(words[at], (words[at + 1], words[at + 2], words[at + 3]));
            }
            Locations = locations;
        }

        /// <summary>The cheapest first.</summary>
        public IReadOnlyList<Location> Locations { get; }

        public long? Cost(Location location) => byId.TryGetValue(board.IdOf(location), out var it) ? it.Amount : null;

        /// <summary>The source that reaches it most cheaply.</summary>
        public Location? Source(Location location) =>
            byId.TryGetValue(board.IdOf(location), out var it) ? board.OptionalLocation(it.Source) : null;

        /// <summary>The way back to its source, with both ends; empty if it is not reached.</summary>
        public IEnumerable<Location> WayBack(Location location)
        {
            for (uint id = board.IdOf(location); byId.TryGetValue(id, out var it); id = it.Previous)
            {
                yield return board.Location((int)id);
            }
        }
    }

    /// <summary>For each location that is in supply: how much arrives, from which depot, and by what line.</summary>
    public sealed class Supply
    {
        /// <summary>The library gives supply in the same form as a reach.</summary>
        private readonly Reach reach;

        internal Supply(Reach reach) => this.reach = reach;

        /// <summary>The best supplied first.</summary>
        public IReadOnlyList<Location> Locations => reach.Locations;

        /// <summary>What is left of its depot's strength: 0 at the very limit, and null out of supply.</summary>
        public long? Level(Location location) => reach.Cost(location);

        public Location? Depot(Location location) => reach.Source(location);

        /// <summary>The line back to its depot, with both ends; empty out of supply.</summary>
        public IEnumerable<Location> Line(Location location) => reach.WayBack(location);
    }
}
