using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Navsmith
{
    // libnavcore's functions. C's bool is a byte here, since .NET would marshal its own as four.
    static unsafe class Native
    {
        public const int MaxAreas = 32, MaxAgentKeys = 32, Locomotions = 7;
        public const int MaxPlanCoordinate = 1000000, MaxHeight = 100000;
        const string Library = "navcore";

        public static void Check(NavStatus status, NavError* error)
        {
            if (status != NavStatus.Ok)
                throw new NavException(status, Text(error->message));
        }

        public static string Text(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
                length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static ulong NameId(string name) => nav_name_id(Encoding.UTF8.GetBytes(name + "\0"));
        public static byte Bool(bool value) => value ? (byte)1 : (byte)0;

        [DllImport(Library)] public static extern ulong nav_name_id(byte[] name);
        [DllImport(Library)] public static extern void nav_agent_init([In, Out] NavAgent agent, UIntPtr size);
        [DllImport(Library)] public static extern void nav_filter_init(NavFilter* filter, UIntPtr size);
        [DllImport(Library)] public static extern NavRide nav_link_ride(NavLink* link);
        [DllImport(Library)] public static extern void nav_mesh_unref(IntPtr mesh);

        [DllImport(Library)] public static extern NavStatus nav_asset_read(byte[] bytes, UIntPtr size, IntPtr allocator, out AssetHandle asset, NavError* error);
        [DllImport(Library)] public static extern void nav_asset_destroy(IntPtr asset);
        [DllImport(Library)] public static extern UIntPtr nav_asset_mesh_count(AssetHandle asset);
        [DllImport(Library)] public static extern IntPtr nav_asset_mesh(AssetHandle asset, UIntPtr index);
        [DllImport(Library)] public static extern byte* nav_asset_agent_type(AssetHandle asset, UIntPtr index);
        [DllImport(Library)] public static extern UIntPtr nav_asset_area_count(AssetHandle asset);
        [DllImport(Library)] public static extern NavArea* nav_asset_area(AssetHandle asset, UIntPtr index);
        [DllImport(Library)] public static extern void nav_asset_get_filter(AssetHandle asset, NavFilter* filter);
        [DllImport(Library)] public static extern UIntPtr nav_asset_obstacle_count(AssetHandle asset);
        [DllImport(Library)] public static extern IntPtr nav_asset_obstacle(AssetHandle asset, UIntPtr index);
        [DllImport(Library)] public static extern UIntPtr nav_asset_item_count(AssetHandle asset);
        [DllImport(Library)] public static extern NavItem* nav_asset_item(AssetHandle asset, UIntPtr index);

        [DllImport(Library)] public static extern NavStatus nav_carver_create(IntPtr allocator, out CarverHandle carver, NavError* error);
        [DllImport(Library)] public static extern void nav_carver_destroy(IntPtr carver);
        [DllImport(Library)] public static extern NavStatus nav_carver_set_obstacle(CarverHandle carver, ulong id, IntPtr obstacle, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_carver_carve(CarverHandle carver, IntPtr mesh, out MeshHandle carved, NavError* error);

        [DllImport(Library)] public static extern NavStatus nav_query_create(MeshHandle mesh, IntPtr allocator, out QueryHandle query, NavError* error);
        [DllImport(Library)] public static extern void nav_query_destroy(IntPtr query);
        [DllImport(Library)] public static extern NavStatus nav_query_set_filter(QueryHandle query, NavFilter* filter, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_query_set_keys(QueryHandle query, ulong[] keys, UIntPtr count, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_query_switch_door(QueryHandle query, ulong id, NavDoorState state, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_query_switch_link(QueryHandle query, ulong id, byte isOn, NavError* error);
        [DllImport(Library)] public static extern byte nav_query_snap(QueryHandle query, NavVec3 position, double maxDistance, NavPoint* snapped);
        [DllImport(Library)] public static extern NavStatus nav_query_path(QueryHandle query, NavVec3 from, NavVec3 to, double snapDistance, PathHandle path, NavError* error);

        [DllImport(Library)] public static extern NavStatus nav_path_create(IntPtr allocator, out PathHandle path, NavError* error);
        [DllImport(Library)] public static extern void nav_path_destroy(IntPtr path);
        [DllImport(Library)] public static extern NavPathStatus nav_path_status(PathHandle path);
        [DllImport(Library)] public static extern double nav_path_length(PathHandle path);
        [DllImport(Library)] public static extern double nav_path_cost(PathHandle path);
        [DllImport(Library)] public static extern double nav_path_seconds(PathHandle path, QueryHandle query, NavAgent agent);
        [DllImport(Library)] public static extern NavVec3* nav_path_corners(PathHandle path, UIntPtr* count);
        [DllImport(Library)] public static extern NavVec3* nav_path_ground_points(PathHandle path, UIntPtr* count);
        [DllImport(Library)] public static extern UIntPtr nav_path_link_count(PathHandle path);
        [DllImport(Library)] public static extern NavPathLink* nav_path_link(PathHandle path, UIntPtr index);
        [DllImport(Library)] public static extern UIntPtr nav_path_door_count(PathHandle path);
        [DllImport(Library)] public static extern NavPathDoor* nav_path_door(PathHandle path, UIntPtr index);

        [DllImport(Library)] public static extern NavStatus nav_sim_create(ulong seed, IntPtr allocator, out SimHandle sim, NavError* error);
        [DllImport(Library)] public static extern void nav_sim_destroy(IntPtr sim);
        [DllImport(Library)] public static extern NavStatus nav_sim_add_asset(SimHandle sim, AssetHandle asset, byte withAgents, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_sim_step(SimHandle sim, NavError* error);
        [DllImport(Library)] public static extern NavStatus nav_sim_advance(SimHandle sim, double seconds, NavError* error);
        [DllImport(Library)] public static extern ulong nav_sim_tick(SimHandle sim);
        [DllImport(Library)] public static extern NavStatus nav_sim_switch_link(SimHandle sim, ulong link, byte isOn, NavError* error);
        [DllImport(Library)] public static extern void nav_sim_switch_door(SimHandle sim, ulong id, NavDoorState state);
        [DllImport(Library)] public static extern NavDoorStatus* nav_sim_door(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern NavStatus nav_sim_give_key(SimHandle sim, ulong agent, ulong key, NavError* error);
        [DllImport(Library)] public static extern ulong* nav_sim_agent_keys(SimHandle sim, ulong agent, UIntPtr* count);
        [DllImport(Library)] public static extern NavStatus nav_sim_set_agent(SimHandle sim, ulong id, NavAgent agent, NavError* error);
        [DllImport(Library)] public static extern void nav_sim_remove_agent(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern UIntPtr nav_sim_agent_count(SimHandle sim);
        [DllImport(Library)] public static extern NavAgentState* nav_sim_agent(SimHandle sim, UIntPtr index);
        [DllImport(Library)] public static extern NavAgentState* nav_sim_find_agent(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern NavVec3 nav_sim_smooth_position(SimHandle sim, NavAgentState* agent);
        [DllImport(Library)] public static extern void nav_sim_set_destination(SimHandle sim, ulong id, NavVec3 destination);
        [DllImport(Library)] public static extern NavStatus nav_sim_calculate_path(SimHandle sim, ulong id, NavVec3 destination, PathHandle path, NavError* error);
        [DllImport(Library)] public static extern void nav_sim_reset_path(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern void nav_sim_stop(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern void nav_sim_resume(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern void nav_sim_steer(SimHandle sim, ulong id, NavVec3 direction);
        [DllImport(Library)] public static extern void nav_sim_complete_link(SimHandle sim, ulong id);
        [DllImport(Library)] public static extern void nav_sim_warp(SimHandle sim, ulong id, NavVec3 position);
    }
}
