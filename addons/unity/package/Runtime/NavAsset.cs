using System;
using System.Collections.Generic;
using System.Linq;
using static Navsmith.Native;

namespace Navsmith
{
    /// <summary>A loaded .navmesh. Threads may share it, and its queries and simulations go on after it is disposed.</summary>
    public sealed unsafe class NavAsset : IDisposable
    {
        public IReadOnlyList<string> agentTypes { get; }
        public IReadOnlyList<LevelItem> items { get; }

        internal readonly AssetHandle handle;
        readonly Dictionary<string, int> areas = new Dictionary<string, int>();
        readonly ILookup<string, LevelItem> itemsByName;
        readonly ILookup<ulong, LevelItem> itemsByReference;

        public NavAsset(byte[] bytes)
        {
            if (bytes == null)
                throw new ArgumentNullException(nameof(bytes));
            NavError error;
            Check(nav_asset_read(bytes, (UIntPtr)bytes.Length, IntPtr.Zero, out handle, &error), &error);
            agentTypes = Indices(nav_asset_mesh_count(handle)).Select(i => Text(nav_asset_agent_type(handle, i))).ToArray();
            items = Indices(nav_asset_item_count(handle)).Select(i => new LevelItem(IdOf(i), nav_asset_item(handle, i))).ToArray();
            foreach (UIntPtr i in Indices(nav_asset_area_count(handle)))
                areas[Text(nav_asset_area(handle, i)->name)] = (int)nav_asset_area(handle, i)->id;
            itemsByName = items.ToLookup(item => item.name);
            itemsByReference = items.ToLookup(item => item.reference);
            GC.KeepAlive(handle);
        }

        public void Dispose() => handle.Dispose();

        /// <summary>The first of that kind with that name. Like the other Find methods, it throws if there is none.</summary>
        public LevelItem FindItem(NavItemKind kind, string name) => TryFindItem(kind, name) ?? throw Missing(kind.ToString().ToLowerInvariant(), name);

        public ulong FindRoute(string name) => IdOf((UIntPtr)FindItem(NavItemKind.Route, name).reference);

        public int FindArea(string name) => areas.TryGetValue(name, out int id) ? id : throw Missing("area", name);

        public int FindAgentType(string name)
        {
            int index = agentTypes.ToList().IndexOf(name);
            return index >= 0 ? index : throw Missing("agent type", name);
        }

        internal ulong FindDoor(string name) => FindItem(NavItemKind.Door, name).reference;
        internal ulong FindLink(string name) => (TryFindItem(NavItemKind.Lift, name) ?? FindItem(NavItemKind.Link, name)).reference;
        internal string NameOf(NavItemKind kind, ulong reference) => itemsByReference[reference].FirstOrDefault(item => item.kind == kind)?.name;

        internal NavFilter GetFilter()
        {
            NavFilter filter;
            nav_filter_init(&filter, (UIntPtr)sizeof(NavFilter));
            nav_asset_get_filter(handle, &filter);
            return filter;
        }

        // The asset's agents refer to routes and to one another by these ids.
        internal static ulong IdOf(UIntPtr index) => (ulong)index + 1;
        internal static IEnumerable<UIntPtr> Indices(UIntPtr count) => Enumerable.Range(0, (int)count).Select(i => (UIntPtr)i);

        LevelItem TryFindItem(NavItemKind kind, string name)
        {
            foreach (LevelItem item in itemsByName[name])
                if (item.kind == kind || kind == NavItemKind.Any)
                    return item;
            return null;
        }

        static Exception Missing(string what, string name) => new KeyNotFoundException($"The level has no {what} \"{name}\"");
    }
}
