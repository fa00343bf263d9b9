#nullable enable
using System.Collections.Generic;

namespace Marchland
{
    /// <summary>The cheapest way between two locations.</summary>
    public sealed class TravelPath
    {
        /// <summary>A marchland_leg is a step, the id that it enters and a cost.</summary>
        private const int LegWords = 3;

        internal TravelPath(Location from, in Structs.Path path)
        {
            uint[] words = Interop.Words(path.Legs, path.LegCount, LegWords);
            var legs = new List<(Step, long)>();
            var locations = new List<Location> { from };
            for (int at = 0; at < words.Length; at += LegWords)
            {
                Step step = from.Board.Steps[(int)words[at]];
                legs.Add((step, words[at + 2]));
                locations.Add(step.To);
            }
            (Cost, Legs, Locations) = (path.Cost, legs, locations);
        }

        public long Cost { get; }
        /// <summary>With both ends.</summary>
        public IReadOnlyList<Location> Locations { get; }
        /// <summary>Each step, and what it alone costs.</summary>
        public IReadOnlyList<(Step Step, long Cost)> Legs { get; }
    }
}
