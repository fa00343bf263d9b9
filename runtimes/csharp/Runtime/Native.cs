#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Marchland
{
    /// <summary>The functions of marchland.h. None calls back, which IL2CPP would need help with.</summary>
    internal static class Native
    {
        /// <summary>The MARCHLAND_INTERFACE that this package is written for.</summary>
        public const uint Interface = 1;

#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "marchland_c";
#endif
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = C)]
        public static extern uint marchland_interface();

        [DllImport(Library, CallingConvention = C)]
        public static extern IntPtr marchland_last_error();

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_open(byte[] folder, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_from_bytes(byte[] bytes, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern void marchland_board_free(IntPtr board);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_info(Handle board, out Structs.Info result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_location(Handle board, uint id, out Structs.Location result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_edge(Handle board, uint index, out Structs.Edge result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_step(Handle board, uint index, out Structs.Step result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_group(Handle board, uint index, out Structs.Group result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_faction(Handle board, uint index, out Structs.Faction result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_level(Handle board, uint index, out Structs.Text result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_location_column(Handle board, uint index, out Structs.Text result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_board_faction_column(Handle board, uint index, out Structs.Text result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_location_extra(
            Handle board, uint id, byte[] column, out Structs.Text result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_faction_extra(
            Handle board, uint index, byte[] column, out Structs.Text result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_location_steps(
            Handle board, uint id, [Out] uint[] items, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_group_children(
            Handle board, uint index, [Out] uint[] items, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_group_locations(
            Handle board, uint index, [Out] uint[] items, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_faction_holdings(
            Handle board, uint index, [Out] uint[] items, UIntPtr capacity, out UIntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_open(Handle board, byte[] folder, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_from_bytes(
            Handle board, byte[] bytes, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern void marchland_picker_free(IntPtr picker);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_at_pixel(Handle picker, int x, int y, out uint result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_at_point(Handle picker, double lon, double lat, out uint result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_to_image(
            Handle picker, double lon, double lat, out Structs.Position result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_picker_to_point(
            Handle picker, double x, double y, out Structs.Position result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_new(Handle board, double[] costs, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_with_landmarks(Handle network, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_reversed(Handle network, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_adjusted(
            Handle network, double[] costs, UIntPtr count, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_cost(Handle network, uint step, out double result);

        [DllImport(Library, CallingConvention = C)]
        public static extern void marchland_network_free(IntPtr network);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_network_for_supply(
            Handle board, byte[] flags, UIntPtr flagCount, double[] costs, UIntPtr costCount, out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_search_new(out IntPtr result);

        [DllImport(Library, CallingConvention = C)]
        public static extern void marchland_search_free(IntPtr search);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_search_path(
            Handle search, Handle network, uint from, uint to, out Structs.Path result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_search_reach(
            Handle search, Handle network, uint[] sources, UIntPtr count, double budget, out Structs.Arrivals result);

        [DllImport(Library, CallingConvention = C)]
        public static extern int marchland_search_supply(
            Handle search, Handle network, uint[] depots, double[] strengths, UIntPtr count,
            out Structs.Arrivals result);
    }
}
