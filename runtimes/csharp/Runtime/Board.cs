#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>How a map's locations were made.</summary>
    public enum Method { Grow, Merge, Painted }

    /// <summary>
    /// A map's records, as they are when a game starts. Any number of threads may use it.
    /// The records are copies, so they can still be read after it is disposed.
    /// </summary>
    public sealed class Board : IDisposable
    {
        private readonly Dictionary<string, Location> byKey;
        private readonly Dictionary<uint, Location> bySerial;
        private readonly Dictionary<string, Group> groups;
        private readonly Dictionary<string, Faction> factions;

        private Board(IntPtr address)
        {
            Handle = new Handle(address, Native.marchland_board_free);
            Check(Native.marchland_board_info(Handle, out Structs.Info info));
            Name = Text(info.Name);
            Method = (Method)info.Method;
            Year = info.Year;
            Grid = new ImageGrid(info);

            // Each kind of record may use those that are read before it.
            var reader = new RecordReader(this);
            Levels = reader.Names(info.LevelCount, Native.marchland_board_level);
            LocationColumns = reader.Names(info.LocationColumnCount, Native.marchland_board_location_column);
            FactionColumns = reader.Names(info.FactionColumnCount, Native.marchland_board_faction_column);
            Locations = RecordReader.All(info.LocationCount, index => reader.Location(index + 1));
            Edges = RecordReader.All(info.EdgeCount, reader.Edge);
            Steps = RecordReader.All(info.StepCount, reader.Step);
            Groups = RecordReader.All(info.GroupCount, reader.Group);
            Factions = RecordReader.All(info.FactionCount, reader.Faction);
            byKey = Locations.ToDictionary(location => location.Key);
            bySerial = Locations.ToDictionary(location => location.Serial);
            groups = Groups.ToDictionary(group => group.Key);
            factions = Factions.ToDictionary(faction => faction.Key);
        }

        /// <summary>The name of the recipe that built it.</summary>
        public string Name { get; }
        public Method Method { get; }
        public int Year { get; }
        public ImageGrid Grid { get; }
        /// <summary>In id order, so the first has the id 1.</summary>
        public IReadOnlyList<Location> Locations { get; }
        public IReadOnlyList<Edge> Edges { get; }
        /// <summary>Each edge from A to B, and then back.</summary>
        public IReadOnlyList<Step> Steps { get; }
        /// <summary>From the lowest level up.</summary>
        public IReadOnlyList<Group> Groups { get; }
        public IReadOnlyList<Faction> Factions { get; }
        /// <summary>The levels of groups, from the lowest up.</summary>
        public IReadOnlyList<string> Levels { get; }
        /// <summary>The names of the recipe's own columns.</summary>
        public IReadOnlyList<string> LocationColumns { get; }
        public IReadOnlyList<string> FactionColumns { get; }

        internal Handle Handle { get; }

        /// <summary>Reads the tables.bin in a package's folder.</summary>
        public static Board Open(string folder)
        {
            CheckInterface();
            Check(Native.marchland_board_open(Encode(Required(folder, nameof(folder))), out IntPtr address));
            return new Board(address);
        }

        /// <summary>Takes the bytes of a tables.bin, such as those of a Unity TextAsset.</summary>
        public static Board FromBytes(byte[] tables)
        {
            CheckInterface();
            Check(Native.marchland_board_from_bytes(
                Required(tables, nameof(tables)), Count(tables), out IntPtr address));
            return new Board(address);
        }

        /// <summary>The location with an id. Throws if there is none.</summary>
        public Location Location(int id) =>
            id >= 1 && id <= Locations.Count ? Locations[id - 1] : throw BadArgument($"no location has the id {id}");

        /// <summary>The location with a key. Throws if there is none.</summary>
        public Location Location(string key) => ByKey(key) ?? throw BadArgument($"no location has the key {key}");

        public Location? ByKey(string key) => byKey.TryGetValue(key, out Location found) ? found : null;

        public Location? BySerial(uint serial) => bySerial.TryGetValue(serial, out Location found) ? found : null;

        public Group? Group(string key) => groups.TryGetValue(key, out Group found) ? found : null;

        public Faction? Faction(string key) => factions.TryGetValue(key, out Faction found) ? found : null;

        /// <summary>Pickers and networks that were made of it go on working.</summary>
        public void Dispose() => Handle.Dispose();

        internal Location? OptionalLocation(uint id) => id == 0 ? null : Location((int)id);

        /// <summary>Refuses another board's location, whose id would mean some other place here.</summary>
        internal uint IdOf(Location location) =>
            Required(location, nameof(location)).Board == this
                ? (uint)location.Id
                : throw BadArgument($"{location.Key} is not a location of this board");

        internal static string? Cell(IReadOnlyList<string> columns, string?[] cells, string column)
        {
            for (int index = 0; index < cells.Length; index++)
            {
                if (columns[index] == column) return cells[index];
            }
            return null;
        }

        private static void CheckInterface()
        {
            if (Native.marchland_interface() == Native.Interface) return;
            throw new MarchlandException(Failure.BadFile, "marchland_c is from another version of this package");
        }
    }
}
