using System;
using System.Linq;
using UnityEngine;
using static Navsmith.Native;

namespace Navsmith
{
    /// <summary>Finds paths on one agent type's mesh, with the level's costs and carving obstacles. Give each thread its own.</summary>
    public sealed unsafe class NavQuery : IDisposable
    {
        readonly QueryHandle handle;
        readonly NavAsset asset;
        NavFilter filter;

        /// <summary>By default it is for the level's first agent type.</summary>
        public NavQuery(NavAsset asset, string agentType = null)
        {
            this.asset = asset ?? throw new ArgumentNullException(nameof(asset));
            if (asset.agentTypes.Count == 0)
                throw new ArgumentException("The asset has no navmesh");
            NavError error;
            using (MeshHandle mesh = Carve(agentType == null ? 0 : asset.FindAgentType(agentType)))
                Check(nav_query_create(mesh, IntPtr.Zero, out handle, &error), &error);
            SetFilter(asset.GetFilter());
        }

        public void Dispose() => handle.Dispose();

        /// <summary>Fills `path`. A partial or an invalid path is a result, and throws nothing.</summary>
        public NavPathStatus FindPath(Vector3 from, Vector3 to, NavPath path, float snapDistance = 2)
        {
            NavError error;
            Check(nav_query_path(handle, from.ToNavsmith(), to.ToNavsmith(), snapDistance, path.handle, &error), &error);
            path.asset = asset;
            return path.status;
        }

        /// <summary>How long an agent, or the default one, takes alone over a path that this query found.</summary>
        public double GetSeconds(NavPath path, NavAgent agent = null) => nav_path_seconds(path.handle, handle, agent);

        /// <summary>The nearest point of the mesh, or null if none is that near.</summary>
        public Vector3? Snap(Vector3 position, float maxDistance = 2)
        {
            NavPoint point;
            return nav_query_snap(handle, position.ToNavsmith(), maxDistance, &point) != 0 ? point.position.ToUnity() : (Vector3?)null;
        }

        public void SetAreaCost(string area, double cost)
        {
            NavFilter changed = filter;
            changed.costs[asset.FindArea(area)] = cost;
            SetFilter(changed);
        }

        public void AvoidArea(string area, bool isAvoided = true)
        {
            NavFilter changed = filter;
            uint bit = 1u << asset.FindArea(area);
            changed.avoided = isAvoided ? changed.avoided | bit : changed.avoided & ~bit;
            SetFilter(changed);
        }

        /// <summary>Replaces the keys that it holds, which are none at first.</summary>
        public void SetKeys(params string[] keys)
        {
            NavError error;
            Check(nav_query_set_keys(handle, keys.Select(NameId).ToArray(), (UIntPtr)keys.Length, &error), &error);
        }

        public void SwitchDoor(string door, NavDoorState state)
        {
            NavError error;
            Check(nav_query_switch_door(handle, asset.FindDoor(door), state, &error), &error);
        }

        /// <summary>Turns a manual link or a lift on or off.</summary>
        public void SwitchLink(string link, bool isOn)
        {
            NavError error;
            Check(nav_query_switch_link(handle, asset.FindLink(link), Bool(isOn), &error), &error);
        }

        void SetFilter(NavFilter changed)
        {
            NavError error;
            Check(nav_query_set_filter(handle, &changed, &error), &error);
            filter = changed;
        }

        MeshHandle Carve(int type)
        {
            NavError error;
            Check(nav_carver_create(IntPtr.Zero, out CarverHandle carver, &error), &error);
            using (carver)
            using (asset.handle.Borrow())
            {
                foreach (UIntPtr i in NavAsset.Indices(nav_asset_obstacle_count(asset.handle)))
                    Check(nav_carver_set_obstacle(carver, (ulong)i, nav_asset_obstacle(asset.handle, i), &error), &error);
                Check(nav_carver_carve(carver, nav_asset_mesh(asset.handle, (UIntPtr)type), out MeshHandle carved, &error), &error);
                return carved;
            }
        }
    }
}
