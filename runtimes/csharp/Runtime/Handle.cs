#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Marchland
{
    /// <summary>
    /// An object of the C library. It is freed once, and never during a call that uses it.
    /// The marshaller is not asked to make these, since it would need reflection.
    /// </summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> free;

        public Handle(IntPtr address, Action<IntPtr> free) : base(IntPtr.Zero, ownsHandle: true)
        {
            this.free = free;
            SetHandle(address);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            free(handle);
            return true;
        }
    }
}
