#nullable enable
using System;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>
    /// The steps that one kind of traveller can take, and what each costs: a whole number from 0 to 4,294,967,295, in
    /// a unit of your own. It never changes, so any number of threads may search it.
    /// </summary>
    public sealed class TravelNetwork : IDisposable
    {
        /// <summary>In an array of costs, a step that cannot be taken.</summary>
        public const double Closed = double.PositiveInfinity;

        // As in marchland.h.
        private const int FriendlyFlag = 1, PortFlag = 2, Carriages = 4;

        private TravelNetwork(Board board, IntPtr address)
        {
            Board = board;
            Handle = new Handle(address, Native.marchland_network_free);
        }

        public Board Board { get; }

        internal Handle Handle { get; }

        /// <summary>Takes a cost for each of <see cref="Board.Steps"/>. The map's closed borders stay closed.</summary>
        public static TravelNetwork Of(Board board, double[] costs)
        {
            Handle owner = Required(board, nameof(board)).Handle;
            Check(Native.marchland_network_new(
                owner, Required(costs, nameof(costs)), Count(costs), out IntPtr address));
            return new TravelNetwork(board, address);
        }

        /// <summary>Asks about each step, once. Null closes it.</summary>
        public static TravelNetwork Of(Board board, Func<Step, long?> cost) => Of(board, CostArray(board, cost));

        /// <summary>The steps that supply can take: over friendly land, along rivers, and between ports.</summary>
        public static TravelNetwork ForSupply(Board board, SupplyRules rules)
        {
            Required(rules, nameof(rules));
            var flags = new byte[Required(board, nameof(board)).Locations.Count + 1];
            foreach (Location location in board.Locations)
            {
                bool isPort = location.Kind == Kind.Land && rules.IsPort(location);
                flags[location.Id] = (byte)((rules.IsFriendly(location) ? FriendlyFlag : 0) | (isPort ? PortFlag : 0));
            }
            var costs = new double[Carriages * board.Steps.Count];
            for (int index = 0; index < costs.Length; index++)
            {
                Step step = board.Steps[index / Carriages];
                var carriage = (Carriage)(index % Carriages);
                costs[index] = rules.Suits(carriage, step) ? rules.Cost(step, carriage) ?? Closed : Closed;
            }
            Check(Native.marchland_network_for_supply(
                board.Handle, flags, Count(flags), costs, Count(costs), out IntPtr address));
            return new TravelNetwork(board, address);
        }

        /// <summary>A copy that finds the same long paths faster. Making it takes about twenty searches.</summary>
        public TravelNetwork WithLandmarks()
        {
            Check(Native.marchland_network_with_landmarks(Handle, out IntPtr address));
            return new TravelNetwork(Board, address);
        }

        /// <summary>A copy with every step turned round, so that costs from a place become costs to it.</summary>
        public TravelNetwork Reversed()
        {
            Check(Native.marchland_network_reversed(Handle, out IntPtr address));
            return new TravelNetwork(Board, address);
        }

        /// <summary>
        /// A copy with some steps dearer or closed, for wars and tolls. It shares the landmarks.
        /// A step costs the greater of what is given and the network's own, so 0 leaves it as it is.
        /// </summary>
        public TravelNetwork Adjusted(double[] costs)
        {
            Check(Native.marchland_network_adjusted(
                Handle, Required(costs, nameof(costs)), Count(costs), out IntPtr address));
            return new TravelNetwork(Board, address);
        }

        /// <summary>As <see cref="Adjusted(double[])"/>, asking about each step once. Null closes it.</summary>
        public TravelNetwork Adjusted(Func<Step, long?> cost) => Adjusted(CostArray(Board, cost));

        /// <summary>What a step costs, or null if it is closed.</summary>
        public long? Cost(Step step)
        {
            Board.IdOf(Required(step, nameof(step)).From);
            Check(Native.marchland_network_cost(Handle, (uint)step.Index, out double cost));
            return cost == Closed ? null : (long)cost;
        }

        /// <summary>Copies that were made of it go on working.</summary>
        public void Dispose() => Handle.Dispose();

        private static double[] CostArray(Board board, Func<Step, long?> cost)
        {
            Required(cost, nameof(cost));
            return Required(board, nameof(board)).Steps.Select(step => cost(step) ?? Closed).ToArray();
        }
    }
}
