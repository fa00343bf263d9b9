#nullable enable
using System;

namespace Marchland
{
    /// <summary>What a <see cref="MarchlandException"/> blames.</summary>
    public enum Failure
    {
        BadArgument = 1,
        /// <summary>A file is missing, damaged, or of another map or version.</summary>
        BadFile = 2,
        /// <summary>A bug in the library.</summary>
        Internal = 3,
    }

    /// <summary>The library refused a call.</summary>
    public sealed class MarchlandException : Exception
    {
        internal MarchlandException(Failure failure, string message) : base(message) => Failure = failure;

        public Failure Failure { get; }
    }
}
