#nullable enable
using System;
using System.Runtime.InteropServices;

// The library fills these fields.
#pragma warning disable CS0649

// The structs of marchland.h, field for field. A bool is a byte, so that none needs marshalling.
namespace Marchland.Structs
{
    [StructLayout(LayoutKind.Sequential)]
    internal struct Text
    {
        public IntPtr Bytes;
        public UIntPtr Length;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Point
    {
        public double Lon, Lat;
        public uint X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Info
    {
        public Text Name;
        public uint Method;
        public int Year;
        public uint Width, Height;
        public byte Wraps;
        public Text Proj;
        public double West, South, East, North, KmPerPixel;
        public uint LocationCount, EdgeCount, StepCount, GroupCount, FactionCount, LevelCount;
        public uint LocationColumnCount, FactionColumnCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Location
    {
        public uint Id, Serial;
        public Text Key, Name;
        public uint Kind, LandClass;
        public byte IsPassable, IsOutside, IsCoastal, IsPopulationEstimated;
        public Point Point;
        public double AreaKm2;
        public Text Terrain, Vegetation, Climate;
        public double ElevationM;
        public long Population, TownPopulation;
        public double Value;
        public Text Country, Owner;
        public uint Faction, Parent;
        public byte HasPort;
        public uint PortWater;
        public Point Port;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Edge
    {
        public uint A, B, Kind, Via;
        public double LengthKm, DistanceKm;
        public uint DistanceM, River, Road;
        public byte IsClosed;
        public Text Name, Waterway;
        public byte HasShores;
        public Point ShoreA, ShoreB;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Step
    {
        public uint Edge, From, To, DistanceM, Shore;
        public byte IsByLand, IsBySea, IsByCanal;
        public Text Waterway;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Group
    {
        public Text Level, Key, Name;
        public uint Kind, Parent;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Faction
    {
        public Text Key, Name, ShortName;
        public uint Colour, Capital;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Position
    {
        public double X, Y;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Path
    {
        public byte IsFound;
        public uint Cost;
        public IntPtr Legs;
        public UIntPtr LegCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct Arrivals
    {
        public IntPtr Items;
        public UIntPtr Count;
    }
}
