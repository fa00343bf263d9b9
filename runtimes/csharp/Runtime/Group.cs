#nullable enable
using System.Collections.Generic;
using System.Linq;
using static Marchland.Interop;

namespace Marchland
{
    /// <summary>A set of locations, such as a province or a region.</summary>
    public sealed class Group
    {
        private readonly Board board;
        private readonly uint parent;
        private readonly uint[] children;

        internal Group(Board board, int index, in Structs.Group row, uint[] children, Location[] locations)
        {
            (this.board, parent, this.children) = (board, row.Parent, children);
            Index = index;
            Level = Text(row.Level);
            Key = Text(row.Key);
            Name = Text(row.Name);
            Kind = (Kind)row.Kind;
            Locations = locations;
        }

        /// <summary>Its place in <see cref="Board.Groups"/>.</summary>
        public int Index { get; }
        public string Level { get; }
        public string Key { get; }
        public string Name { get; }
        public Kind Kind { get; }
        /// <summary>Its group at the next level.</summary>
        public Group? Parent => At(board.Groups, parent);
        /// <summary>Its groups at the level below.</summary>
        public IEnumerable<Group> Children => children.Select(index => board.Groups[(int)index]);
        /// <summary>All the locations under it.</summary>
        public IReadOnlyList<Location> Locations { get; }

        public override string ToString() => Name;
    }
}
