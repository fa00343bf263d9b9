#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Marchland
{
    /// <summary>Turns C's statuses, texts and marks for "none" into C#'s, and back.</summary>
    internal static class Interop
    {
        private const uint None = uint.MaxValue;

        public static void Check(int status)
        {
            if (status == 0) return;
            IntPtr message = Native.marchland_last_error();
            int length = 0;
            while (Marshal.ReadByte(message, length) != 0) length++;
            throw new MarchlandException((Failure)status, Decode(message, length));
        }

        public static MarchlandException BadArgument(string message) => new(Failure.BadArgument, message);

        public static T Required<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        public static byte[] Encode(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public static UIntPtr Count(Array array) => (UIntPtr)array.Length;

        public static string Text(Structs.Text text) => Decode(text.Bytes, (int)text.Length);

        public static string? OptionalText(Structs.Text text) => text.Length == UIntPtr.Zero ? null : Text(text);

        public static double? OptionalNumber(double number) => double.IsNaN(number) ? null : number;

        public static long? OptionalCount(long count) => count < 0 ? null : count;

        public static int? OptionalIndex(uint index) => index == None ? null : (int)index;

        public static T? At<T>(IReadOnlyList<T> items, uint index) where T : class =>
            index == None ? null : items[(int)index];

        /// <summary>Copies an array of structs that have only uint32_t fields.</summary>
        public static uint[] Words(IntPtr first, UIntPtr count, int wordsEach)
        {
            var signed = new int[(int)count * wordsEach];
            if (signed.Length > 0) Marshal.Copy(first, signed, 0, signed.Length);
            return Array.ConvertAll(signed, word => unchecked((uint)word));
        }

        private static string Decode(IntPtr first, int length)
        {
            var bytes = new byte[length];
            Marshal.Copy(first, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }
    }
}
