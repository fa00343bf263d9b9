#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>
    /// Finds paths, reach and supply on any network, and reuses its memory. Its results are yours to keep.
    /// Threads that share one wait for each other, so keep one for each.
    /// </summary>
    public sealed class Search : IDisposable
    {
        /// <summary>Also the lock: the library lends a result only until the next search.</summary>
        private readonly Handle handle;

        public Search()
        {
            Check(Native.marchland_search_new(out IntPtr address));
            handle = new Handle(address, Native.marchland_search_free);
        }

        /// <summary>The cheapest path, or null if there is none. Of equals, it has the fewest steps.</summary>
        public TravelPath? Path(TravelNetwork network, Location from, Location to)
        {
            Board board = Required(network, nameof(network)).Board;
            lock (handle)
            {
                Check(Native.marchland_search_path(
                    handle, network.Handle, board.IdOf(from), board.IdOf(to), out var path));
                return path.IsFound != 0 ? new TravelPath(from, path) : null;
            }
        }

        /// <summary>What some sources reach for a budget or less. With no budget, the distance to everywhere.</summary>
        public Reach Reach(TravelNetwork network, IEnumerable<Location> sources, long? budget = null)
        {
            Board board = Required(network, nameof(network)).Board;
            uint[] ids = Required(sources, nameof(sources)).Select(board.IdOf).ToArray();
            double limit = budget ?? double.PositiveInfinity;
            lock (handle)
            {
                Check(Native.marchland_search_reach(handle, network.Handle, ids, Count(ids), limit, out var found));
                return new Reach(board, found);
            }
        }

        /// <summary>Each step uses up its cost, and a location draws on the depot that leaves it most.</summary>
        public Supply Supply(TravelNetwork network, IEnumerable<(Location Location, long Strength)> depots)
        {
            Board board = Required(network, nameof(network)).Board;
            var listed = Required(depots, nameof(depots)).ToArray();
            uint[] ids = Array.ConvertAll(listed, depot => board.IdOf(depot.Location));
            double[] strengths = Array.ConvertAll(listed, depot => (double)depot.Strength);
            lock (handle)
            {
                Check(Native.marchland_search_supply(
                    handle, network.Handle, ids, strengths, Count(ids), out var found));
                return new Supply(new Reach(board, found));
            }
        }

        public void Dispose()
        {
            lock (handle) handle.Dispose();
        }
    }
}
