// Prints what `marchland-c/examples/transcript.rs` prints, through the NuGet package. Then tries what must be refused.

using System.Text;
using Marchland;

static class Transcript
{
    const int Journeys = 12, Picks = 2000;

    static readonly StringBuilder Lines = new();
    static readonly Search Search = new();

    static void Main(string[] arguments)
    {
        string folder = arguments[0];
        using Board board = Board.Open(folder);
        using Picker picker = Picker.Open(board, folder);
        SayAbout(board);
        SayLocations(board);
        SayEdges(board);
        SayGroupsAndFactions(board);
        SayPicks(board, picker);
        using TravelNetwork marching = TravelNetwork.Of(board, MarchingCost);
        SayJourneys(marching);
        SayJourneys(marching.Reversed());
        SayJourneys(marching.WithLandmarks().Adjusted(step => step.To.Id % 11 == 0 ? null : 20_000 * (step.To.Id % 5)));
        SayJourneys(TravelNetwork.Of(board, board.Steps.Select(step => (double)(step.To.Id % 3)).ToArray()));
        SaySupply(board);
        Console.OpenStandardOutput().Write(Encoding.UTF8.GetBytes(Lines.ToString()));
        ShareOneSearch(marching);
        TrySlips(folder, marching);
    }

    static string Spell(object? cell) => cell switch
    {
        null => "-",
        bool or Enum => cell.ToString()!.ToLowerInvariant(),
        double number => Spell((long)Math.Floor(number * 1e6 + 0.5)),
        MapPoint point => $"{Spell(point.Lon)} {Spell(point.Lat)} {point.X} {point.Y}",
        Location location => Spell(location.Id),
        Step step => Spell(step.Index),
        Group group => Spell(group.Index),
        Faction faction => Spell(faction.Index),
        _ => FormattableString.Invariant($"{cell}"),
    };

    static void Say(params object?[] cells) => Lines.AppendJoin('|', cells.Select(Spell)).Append('\n');
    static string List<T>(IEnumerable<T> items) => string.Concat(items.Select(item => Spell(item) + ","));
    static int Id(Location? location) => location?.Id ?? 0;
    static Location Spread(Board board, int n) => board.Location(n * 7919 % board.Locations.Count + 1);

    static void SayAbout(Board board)
    {
        ImageGrid grid = board.Grid;
        var (west, south, east, north) = grid.Bounds;
        Say(board.Name, board.Method, board.Year, grid.Width, grid.Height, grid.Wraps, grid.Proj);
        Say(List([west, south, east, north]), grid.KmPerPixel);
        Say(List(board.Levels), List(board.LocationColumns), List(board.FactionColumns));
    }

    static void SayLocations(Board board)
    {
        foreach (Location it in board.Locations)
        {
            Say(it.Id, it.Serial, it.Key, it.Name, it.Kind, it.LandClass, it.Point);
            Say(it.IsPassable, it.IsOutside, it.IsCoastal, it.IsPopulationEstimated);
            Say(it.Terrain, it.Vegetation, it.Climate, it.Country, it.Owner);
            Say(it.AreaKm2, (double?)it.ElevationM, it.Value);
            Say(it.Population, it.TownPopulation);
            Say(it.Faction, it.Group(board.Levels[0]));
            if (it.Port is Port port) Say(Id(port.Water), port.Point);
            Say(List(board.LocationColumns.Select(it.Extra)));
            Say(List(it.Steps), List(it.Neighbours));
            Say(board.ByKey(it.Key), board.BySerial(it.Serial));
        }
    }

    static void SayEdges(Board board)
    {
        foreach (Edge it in board.Edges)
        {
            Say(it.A, it.B, it.Kind, Id(it.Via), it.LengthKm, it.DistanceKm);
            Say(it.DistanceM, it.River ?? 0, it.Road ?? 0, it.IsClosed);
            Say(it.Name, it.Waterway);
            if (it.Shores is var (a, b)) Say(a, b);
            foreach (Step step in new[] { board.Steps[2 * it.Index], board.Steps[2 * it.Index + 1] })
            {
                Say(step.Edge.Index, step.From, step.To, Id(step.Shore), step.Waterway);
                Say(step.IsByLand, step.IsBySea, step.IsBySea || step.IsByCanal);
            }
        }
    }

    static void SayGroupsAndFactions(Board board)
    {
        foreach (Group it in board.Groups)
        {
            Say(it.Level, it.Key, it.Name, it.Kind, it.Parent);
            Say(List(it.Children), List(it.Locations));
            Say(board.Group(it.Key));
        }
        foreach (Faction it in board.Factions)
        {
            Say(it.Key, it.Name, it.ShortName, it.Colour.Red, it.Colour.Green, it.Colour.Blue, it.Capital);
            Say(List(it.Holdings), List(board.FactionColumns.Select(it.Extra)));
            Say(board.Faction(it.Key));
        }
    }

    static void SayPicks(Board board, Picker picker)
    {
        for (int n = 0; n < Picks; n++)
        {
            Say(Id(picker.AtPixel(n * 7919 % (board.Grid.Width + 40) - 20, n * 6007 % (board.Grid.Height + 4) - 2)));
        }
        foreach (MapPoint it in board.Locations.Select(location => location.Point))
        {
            var (x, y) = picker.ToImage(it.Lon, it.Lat);
            var (lon, lat) = picker.ToPoint(it.X, it.Y);
            Say(Id(picker.AtPoint(it.Lon, it.Lat)), x, y, lon, lat);
        }
    }

    static long? MarchingCost(Step step)
    {
        if (!step.IsByLand && step.Shore == null && !step.IsBySea) return null;
        return step.DistanceM * new[] { 100, 80, 65, 50 }[step.Edge.Road ?? 0] / 100 + 1000 * (step.To.Id % 7);
    }

    static void SayJourneys(TravelNetwork network)
    {
        for (int n = 0; n < Journeys; n++)
        {
            Location from = Spread(network.Board, n), to = Spread(network.Board, n * n);
            TravelPath? path = Search.Path(network, from, to);
            Say(path?.Cost);
            foreach (var (leg, end) in path?.Legs.Zip(path.Locations.Skip(1)) ?? []) Say(leg.Step, end, leg.Cost);
            Reach reach = Search.Reach(network, [from, to], path?.Cost / 4);
            foreach (Location it in reach.Locations)
            {
                Say(it, reach.Cost(it), reach.Source(it), Id(reach.WayBack(it).ElementAtOrDefault(1)));
            }
        }
    }

    sealed class Rules : SupplyRules
    {
        public override bool IsFriendly(Location location) => location.Id % 13 != 0;
        public override bool IsPort(Location land) => land.Id % 2 == 0;
        public override long? Cost(Step step, Carriage carriage) => carriage switch
        {
            Carriage.Land => 10 * (step.DistanceM / 1000),
            Carriage.River => 3 * (step.DistanceM / 1000),
            Carriage.Port => 500,
            _ => step.DistanceM / 1000,
        };
    }

    static void SaySupply(Board board)
    {
        using TravelNetwork network = TravelNetwork.ForSupply(board, new Rules());
        Say(List(board.Steps.Select(network.Cost)));
        Supply supply = Search.Supply(
            network, Enumerable.Range(0, Journeys).Select(n => (Spread(board, n), 2000L * n)));
        foreach (Location it in supply.Locations)
        {
            Say(it, supply.Level(it), supply.Depot(it), Id(supply.Line(it).ElementAtOrDefault(1)));
        }
    }

    static void ShareOneSearch(TravelNetwork network)
    {
        Board board = network.Board;
        string Way(int n) => List(Search.Path(network, Spread(board, n), Spread(board, n + 1))?.Locations ?? []);
        IEnumerable<int> trips = Enumerable.Range(0, 400);
        string[] together = trips.AsParallel().AsOrdered().WithDegreeOfParallelism(4).Select(Way).ToArray();
        if (!together.SequenceEqual(trips.Select(Way))) throw new Exception("threads found other paths");
    }

    static void TrySlips(string folder, TravelNetwork marching)
    {
        Board board = marching.Board;
        Location first = board.Location(1);
        using Board other = Board.FromBytes(File.ReadAllBytes(Path.Combine(folder, "tables.bin")));
        Refused<MarchlandException>("nowhère", () => Board.Open("nowhère"));
        Refused<MarchlandException>("not a Marchland tables.bin", () => Board.FromBytes([]));
        Refused<MarchlandException>("locations.png", () => Picker.FromBytes(board, [1, 2, 3]));
        Refused<MarchlandException>("has 1 items", () => TravelNetwork.Of(board, [1]));
        Refused<MarchlandException>("step 0 is -1", () => TravelNetwork.Of(board, _ => -1));
        Refused<MarchlandException>("not a location of this", () => Search.Path(marching, first, other.Location(1)));
        Refused<ArgumentNullException>("location", () => Search.Path(marching, first, null!));
        marching.Dispose();
        Refused<ObjectDisposedException>("Marchland.Handle", () => Search.Path(marching, first, first));
    }

    static void Refused<T>(string words, Action attempt) where T : Exception
    {
        try
        {
            attempt();
        }
        catch (T error) when (error.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"nothing said \"{words}\"");
    }
}
