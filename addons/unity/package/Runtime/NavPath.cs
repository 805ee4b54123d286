using System;
using System.Collections.Generic;
using UnityEngine;
using static Navsmith.Native;

namespace Navsmith
{
    /// <summary>A link that a path takes, from a corner to the next. A generated link has no name, and a ride has its lift's.</summary>
    public struct PathLink
    {
        public int corner;
        public string name;
        public NavLinkKind kind;
        public NavMotion motion;
    }

    /// <summary>A door that a path passes, between a corner and the next.</summary>
    public struct PathDoor
    {
        public int corner;
        public string name;
        public Vector3 position;
        public NavDoorState state;
    }

    /// <summary>A search's result, which the next search can reuse. Each Get method refills the list that it is given, or makes one.</summary>
    public sealed unsafe class NavPath : IDisposable
    {
        internal readonly PathHandle handle;
        internal NavAsset asset; // For names.

        public NavPath()
        {
            NavError error;
            Check(nav_path_create(IntPtr.Zero, out handle, &error), &error);
        }

        public void Dispose() => handle.Dispose();

        public NavPathStatus status => nav_path_status(handle);
        public double length => nav_path_length(handle);
        public double cost => nav_path_cost(handle);

        /// <summary>The ends, the turns and the ends of links.</summary>
        public List<Vector3> GetCorners(List<Vector3> corners = null)
        {
            UIntPtr count;
            using (handle.Borrow())
                return Fill(corners, nav_path_corners(handle, &count), count);
        }

        /// <summary>The same line, with a point wherever the ground bends under it.</summary>
        public List<Vector3> GetGroundPoints(List<Vector3> points = null)
        {
            UIntPtr count;
            using (handle.Borrow())
                return Fill(points, nav_path_ground_points(handle, &count), count);
        }

        public List<PathLink> GetLinks(List<PathLink> links = null)
        {
            links = Emptied(links);
            using (handle.Borrow())
                for (int i = 0; i < (int)nav_path_link_count(handle); i++)
                {
                    NavPathLink* step = nav_path_link(handle, (UIntPtr)i);
                    NavLink* link = &step->link;
                    string name = link->kind == NavLinkKind.Lift ? asset.NameOf(NavItemKind.Lift, nav_link_ride(link).lift)
                                                                 : asset.NameOf(NavItemKind.Link, link->id);
                    links.Add(new PathLink { corner = (int)step->corner, name = name, kind = link->kind, motion = link->motion });
                }
            return links;
        }

        public List<PathDoor> GetDoors(List<PathDoor> doors = null)
        {
            doors = Emptied(doors);
            using (handle.Borrow())
                for (int i = 0; i < (int)nav_path_door_count(handle); i++)
                {
                    NavPathDoor* step = nav_path_door(handle, (UIntPtr)i);
                    string name = asset.NameOf(NavItemKind.Door, step->door.id);
                    doors.Add(new PathDoor { corner = (int)step->corner, name = name, position = step->position.ToUnity(), state = step->door.state });
                }
            return doors;
        }

        static List<T> Emptied<T>(List<T> list)
        {
            list?.Clear();
            return list ?? new List<T>();
        }

        static List<Vector3> Fill(List<Vector3> list, NavVec3* points, UIntPtr count)
        {
            list = Emptied(list);
            for (int i = 0; i < (int)count; i++)
                list.Add(points[i].ToUnity());
            return list;
        }
    }
}
