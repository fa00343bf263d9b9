#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>What a location or a group is made of.</summary>
    public enum Kind { Land, Sea, Lake }

    /// <summary>What land is good for. A corridor is a way through a waste.</summary>
    public enum LandClass { Settled, Corridor, Impassable }

    /// <summary>One tile of a board. What does not apply is null.</summary>
    public sealed class Location
    {
        private readonly uint faction, parent;
        private readonly uint[] steps;
        private readonly string?[] extras;

        internal Location(Board board, in Structs.Location row, uint[] steps, string?[] extras)
        {
            (Board, faction, parent, this.steps, this.extras) = (board, row.Faction, row.Parent, steps, extras);
            Id = (int)row.Id;
            Serial = row.Serial;
            Key = Text(row.Key);
            Name = Text(row.Name);
            Kind = (Kind)row.Kind;
            LandClass = (LandClass?)OptionalIndex(row.LandClass);
            IsPassable = row.IsPassable != 0;
            IsOutside = row.IsOutside != 0;
            IsCoastal = row.IsCoastal != 0;
            IsPopulationEstimated = row.IsPopulationEstimated != 0;
            Point = new MapPoint(row.Point);
            AreaKm2 = row.AreaKm2;
            Terrain = OptionalText(row.Terrain);
            Vegetation = OptionalText(row.Vegetation);
            Climate = OptionalText(row.Climate);
            ElevationM = (int?)OptionalNumber(row.ElevationM);
            Population = OptionalCount(row.Population);
            TownPopulation = OptionalCount(row.TownPopulation);
            Value = OptionalNumber(row.Value);
            Country = OptionalText(row.Country);
            Owner = OptionalText(row.Owner);
            Port = row.HasPort != 0 ? new Port(board, row.PortWater, new MapPoint(row.Port)) : null;
        }

        public Board Board { get; }
        /// <summary>From 1. It may change with each build, so save the key or the serial.</summary>
        public int Id { get; }
        /// <summary>Its permanent number.</summary>
        public uint Serial { get; }
        /// <summary>Its permanent name.</summary>
        public string Key { get; }
        public string Name { get; }
        public Kind Kind { get; }
        public LandClass? LandClass { get; }
        /// <summary>Land that can be entered.</summary>
        public bool IsPassable { get; }
        /// <summary>Land beyond the playable area, which is never passable.</summary>
        public bool IsOutside { get; }
        /// <summary>Land that touches the sea, or water that touches land.</summary>
        public bool IsCoastal { get; }
        public bool IsPopulationEstimated { get; }
        /// <summary>Inside it, at its city if it has one: where to draw a unit.</summary>
        public MapPoint Point { get; }
        public double AreaKm2 { get; }
        public string? Terrain { get; }
        public string? Vegetation { get; }
        public string? Climate { get; }
        /// <summary>The mean, which is negative at sea.</summary>
        public int? ElevationM { get; }
        public long? Population { get; }
        /// <summary>Of the town at its point.</summary>
        public long? TownPopulation { get; }
        /// <summary>On a merged map, the worth that was balanced, with a mean of 1.</summary>
        public double? Value { get; }
        /// <summary>The code of today's country.</summary>
        public string? Country { get; }
        /// <summary>The name of the state that holds it in the map's year.</summary>
        public string? Owner { get; }
        public Port? Port { get; }
        /// <summary>Its holder when a game starts.</summary>
        public Faction? Faction => At(Board.Factions, faction);
        /// <summary>Its group at the lowest level.</summary>
        public Group? Parent => At(Board.Groups, parent);
        /// <summary>Every edge out of it, in order of the neighbour's id.</summary>
        public IEnumerable<Step> Steps => steps.Select(index => Board.Steps[(int)index]);
        /// <summary>The locations that any edge joins it to, even a closed border, each once.</summary>
        public IEnumerable<Location> Neighbours => Steps.Select(step => step.To).Distinct();

        /// <summary>Its group at a level, such as "region".</summary>
        public Group? Group(string level)
        {
            Group? group = Parent;
            while (group != null && group.Level != level) group = group.Parent;
            return group;
        }

        /// <summary>Its cell in one of the recipe's own columns, as locations.csv spells it.</summary>
        public string? Extra(string column) => Board.Cell(Board.LocationColumns, extras, column);

        public override string ToString() => Name;
    }

    /// <summary>The harbour of a location.</summary>
    public sealed class Port
    {
        private readonly Board board;
        private readonly uint water;

        internal Port(Board board, uint water, MapPoint point) =>
            (this.board, this.water, Point) = (board, water, point);

        /// <summary>The water that it opens on. A merged map has none.</summary>
        public Location? Water => board.OptionalLocation(water);
        /// <summary>On the shore.</summary>
        public MapPoint Point { get; }
    }
}
