// libnavcore's structs, with the names that their fields have in C.
#pragma warning disable 649 // The library assigns them.
using System;

namespace Navsmith
{
    struct NavVec3
    {
        public double x, y, z;
    }

    unsafe struct NavError
    {
        public NavStatus status;
        public fixed byte message[252];
    }

    unsafe struct NavFilter
    {
        public UIntPtr size;
        public uint avoided;
        public fixed double costs[Native.MaxAreas];
        public double speed;
    }

    unsafe struct NavArea
    {
        public UIntPtr size;
        public byte* name;
        public double cost;
        public uint id, color;
    }

    unsafe struct NavProperty
    {
        public byte* key, text;
        public double number;
        public NavPropertyType type;
    }

    unsafe struct NavItem
    {
        public UIntPtr size;
        public byte* name;
        public NavProperty* properties;
        public UIntPtr propertyCount;
        public NavVec3 position, rotation, extent;
        public ulong reference;
        public IntPtr agent;
        public ulong route;
        public double speed, interval;
        public uint mostAlive, total;
        public NavItemKind kind;
        public uint area;
        public byte* team;
        public byte** keys;
        public UIntPtr keyCount;
    }

    unsafe struct NavLink
    {
        public UIntPtr size;
        public ulong id;
        public fixed double start[6];
        public fixed double end[6]; // In one declaration, mcs would swap the two.
        public double cost, apex;
        public uint area;
        public NavLinkKind kind;
        public NavMotion motion;
        public uint flags;
    }

    struct NavRide
    {
        public ulong lift;
        public uint from, to;
    }

    struct NavPathLink
    {
        public UIntPtr corner, groundPoint;
        public byte isReversed;
        public NavLink link;
    }

    unsafe struct NavDoor
    {
        public UIntPtr size;
        public ulong id, key;
        public fixed double transform[12];
        public double openTime;
        public NavDoorState state;
        public uint motion, flags, reserved;
    }

    struct NavPathDoor
    {
        public UIntPtr corner;
        public NavVec3 position;
        public NavDoor door;
    }

    struct NavPoint
    {
        public NavVec3 position;
        public ulong polygon;
    }
}
