#nullable enable
namespace Marchland
{
    /// <summary>How supply takes a step.</summary>
    public enum Carriage
    {
        /// <summary>Over a border or a strait.</summary>
        Land,
        /// <summary>Between two locations on one navigable river.</summary>
        River,
        /// <summary>Between a port and the sea, either way.</summary>
        Port,
        /// <summary>From sea to sea, through an open canal, or along a route between two ports.</summary>
        Sea,
    }

    /// <summary>One side's rules for supply, for <see cref="TravelNetwork.ForSupply"/>.</summary>
    public abstract class SupplyRules
    {
        /// <summary>Whether supply may be there: land that the side holds, or a sea that is not blockaded.</summary>
        public abstract bool IsFriendly(Location location);

        /// <summary>What it costs to carry supply over a step, or null. Of two ways, the cheaper is used.</summary>
        public abstract long? Cost(Step step, Carriage carriage);

        /// <summary>Whether ships load and unload at some land. By default they do on any coast.</summary>
        public virtual bool IsPort(Location land) => true;

        /// <summary>Whether the canal with a name is open. By default none is.</summary>
        public virtual bool IsOpen(string canal) => false;

        /// <summary>So that the rules are only asked about a carriage that a step may have.</summary>
        internal bool Suits(Carriage carriage, Step step) => carriage switch
        {
            Carriage.Land => step.IsByLand,
            Carriage.River => step.IsByLand && step.Waterway != null,
            Carriage.Port => step.Shore != null,
            _ => step.IsBySea || (step.IsByCanal && IsOpen(step.Edge.Name ?? "")),
        };
    }
}
