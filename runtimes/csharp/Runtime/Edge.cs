#nullable enable
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>A strait joins land over water, a canal water over land, and a route merged regions by sea.</summary>
    public enum EdgeKind { Border, Strait, Canal, Route }

    /// <summary>A link between two locations, usable both ways. What does not apply is null.</summary>
    public sealed class Edge
    {
        internal Edge(Board board, int index, in Structs.Edge row)
        {
            Index = index;
            A = board.Location((int)row.A);
            B = board.Location((int)row.B);
            Kind = (EdgeKind)row.Kind;
            Via = board.OptionalLocation(row.Via);
            LengthKm = OptionalNumber(row.LengthKm);
            DistanceKm = row.DistanceKm;
            DistanceM = row.DistanceM;
            River = row.River == 0 ? null : (int)row.River;
            Road = row.Road == 0 ? null : (int)row.Road;
            IsClosed = row.IsClosed != 0;
            Name = OptionalText(row.Name);
            Waterway = OptionalText(row.Waterway);
            Shores = row.HasShores != 0 ? (new MapPoint(row.ShoreA), new MapPoint(row.ShoreB)) : null;
        }

        /// <summary>Its place in <see cref="Board.Edges"/>.</summary>
        public int Index { get; }
        /// <summary>The end with the lesser id.</summary>
        public Location A { get; }
        public Location B { get; }
        public EdgeKind Kind { get; }
        /// <summary>The location that a strait or canal passes through.</summary>
        public Location? Via { get; }
        /// <summary>Of a border.</summary>
        public double? LengthKm { get; }
        /// <summary>Between the two locations' points.</summary>
        public double DistanceKm { get; }
        /// <summary>That distance as a whole number, to make costs from.</summary>
        public long DistanceM { get; }
        /// <summary>The size of the river that is crossed, from 1.</summary>
        public int? River { get; }
        /// <summary>The size of its road, from 1 to 3.</summary>
        public int? Road { get; }
        /// <summary>No search crosses it, whatever your costs say.</summary>
        public bool IsClosed { get; }
        /// <summary>Of a named strait, canal, route, road or pass.</summary>
        public string? Name { get; }
        /// <summary>The navigable river that the border runs along.</summary>
        public string? Waterway { get; }
        /// <summary>Where a strait or a route meets the land at each end.</summary>
        public (MapPoint A, MapPoint B)? Shores { get; }
    }

    /// <summary>An edge, taken in one direction.</summary>
    public sealed class Step
    {
        internal Step(Board board, int index, in Structs.Step row)
        {
            Index = index;
            Edge = board.Edges[(int)row.Edge];
            From = board.Location((int)row.From);
            To = board.Location((int)row.To);
            Shore = board.OptionalLocation(row.Shore);
            IsByLand = row.IsByLand != 0;
            IsBySea = row.IsBySea != 0;
            IsByCanal = row.IsByCanal != 0;
            Waterway = OptionalText(row.Waterway);
        }

        /// <summary>Its place in <see cref="Board.Steps"/>, and in an array of costs.</summary>
        public int Index { get; }
        public Edge Edge { get; }
        public Location From { get; }
        public Location To { get; }
        public long DistanceM => Edge.DistanceM;
        /// <summary>If it leads between passable land and the sea, either way, that land.</summary>
        public Location? Shore { get; }
        /// <summary>From passable land to passable land, over an open border or a strait.</summary>
        public bool IsByLand { get; }
        /// <summary>From sea to sea, or along a route.</summary>
        public bool IsBySea { get; }
        /// <summary>A ship can take it if your game has opened the canal, which the edge names.</summary>
        public bool IsByCanal { get; }
        /// <summary>The navigable river that both ends lie on.</summary>
        public string? Waterway { get; }
    }
}
