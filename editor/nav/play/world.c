#include "nav/play/world.h"

#include "base/error.h"
#include "model/kinds/agent.h"
#include "model/limits.h"
#include "model/shape.h"

#define BYTES_PER_VERTEX 96

NsWorld *ns_world_new(const NsWorld *parts)
{
    NsWorld *world = g_rc_box_new(NsWorld);
    *world = *parts;
    ns_level_ref(world->level);
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++)
        nav_mesh_ref(world->meshes[type]);
    if (world->grid)
        nav_grid_graph_ref(world->grid);
    return world;
}

NsWorld *ns_world_bake(const NsLevel *level, guint agent_type, NavMesh *baked, const NsBakeOptions *options,
                       GError **error)
{
    g_autoptr(NsWorld) world = ns_world_new(&(NsWorld){.level = (NsLevel *)level});
    guint64 types = ns_level_get_types_in_play(level);
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        if (!(types >> type & 1))
            continue;
        world->meshes[type] =
            type == agent_type ? nav_mesh_ref(baked) : ns_level_bake(level, type, options, error);
        if (!world->meshes[type])
            return NULL;
    }
    if (!world->meshes[0] || !ns_level_has_grid(level))
        return g_steal_pointer(&world);
    world->grid = ns_level_make_grid(level, world->meshes[0], error);
    return world->grid ? g_steal_pointer(&world) : NULL;
}

NsWorld *ns_world_ref(NsWorld *world)
{
    return g_rc_box_acquire(world);
}

static void clear_world(gpointer data)
{
    NsWorld *world = data;
    ns_level_unref(world->level);
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++)
        nav_mesh_unref(world->meshes[type]);
    nav_grid_graph_unref(world->grid);
}

void ns_world_unref(NsWorld *world)
{
    g_rc_box_release_full(world, clear_world);
}

gboolean ns_world_equal(const NsWorld *a, const NsWorld *b)
{
    gboolean equal = a->level == b->level && a->grid == b->grid;
    for (guint type = 0; equal && type < NAV_MAX_AGENT_TYPES; type++)
        equal = a->meshes[type] == b->meshes[type];
    return equal;
}

void ns_world_prepare(const NsWorld *world, const NavFilter *filter)
{
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++)
        if (world->meshes[type])
            nav_mesh_prepare(world->meshes[type], filter, NULL);
}

static gsize count_new_bytes(const NavMesh *mesh, const NavMesh *old)
{
    gsize bytes = nav_mesh_link_count(mesh) * 4 * sizeof(NavLink);
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++) {
        const NavTile *tile = nav_mesh_tile(mesh, i);
        gboolean is_shared = old && i < nav_mesh_tile_count(old) && nav_mesh_tile(old, i) == tile;
        bytes += BYTES_PER_VERTEX * (gsize)(is_shared ? 2 : nav_tile_vertex_count(tile));
    }
    return bytes;
}

gsize ns_world_count_new_bytes(const NsWorld *world, const NsWorld *before)
{
    gsize bytes = 4 * sizeof *world;
    for (guint type = 0; type < NAV_MAX_AGENT_TYPES; type++) {
        const NavMesh *old = before ? before->meshes[type] : NULL;
        if (world->meshes[type] && world->meshes[type] != old)
            bytes += count_new_bytes(world->meshes[type], old);
    }
    if (world->grid && (!before || before->grid != world->grid))
        bytes += nav_grid_graph_node_count(world->grid) * sizeof(NavGridNode);
    return bytes;
}

guint64 ns_level_get_types_in_play(const NsLevel *level)
{
    guint64 types = 0;
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (ns_as_agent(item) && ns_as_agent(item)->graph != NAV_GRAPH_LANE)
            types |= G_GUINT64_CONSTANT(1) << ns_as_agent(item)->type |
                     (ns_as_agent(item)->graph == NAV_GRAPH_GRID);
    return types;
}

static bool can_see(void *level, NavVec3 from, NavVec3 to)
{
    NsHit hit;
    return !ns_level_pick(level, (NsRay){from, ns_vec3_sub(to, from)}, 1, NS_SIGHT_PICK, &hit);
}

static gboolean enter_items(NavSim *sim, const NsLevel *before, const NsLevel *after, GError **error)
{
    gboolean good = TRUE;
    ns_foreach_markup (item, before ? before : after, NS_ANY_KIND)
        if (item->kind->remove_from_sim && !ns_level_find_object(after, item->id))
            item->kind->remove_from_sim(sim, item->id);
    /* Kind by kind, so that routes come before what follows them. */
    ns_foreach_kind (kind) {
        if (!kind->add_to_sim)
            continue;
        ns_foreach_markup (item, after, kind) {
            NavError cause;
            if ((!before || ns_level_find_object(before, item->id) != item) &&
                kind->add_to_sim(item, sim, &cause) != NAV_OK && good)
                good = ns_object_fail(item, &cause, error);
        }
    }
    return good;
}

gboolean ns_world_enter(NavSim *sim, const NsWorld *before, const NsWorld *after, GError **error)
{
    const NsLevel *old = before ? before->level : NULL, *level = after->level;
    gboolean have_types_changed = !old || !ns_level_agent_types_equal(old, level);
    NavFilter filter = ns_level_get_filter(level);
    NavError cause;
    NavStatus status =
        old && ns_level_areas_equal(old, level) ? NAV_OK : nav_sim_set_filter(sim, &filter, &cause);
    for (guint type = 0; status == NAV_OK && type < ns_level_get_agent_type_count(level); type++) {
        NavSettings settings = ns_level_get_settings(level, type);
        if (have_types_changed || before->meshes[type] != after->meshes[type])
            status = nav_sim_set_mesh(sim, type, after->meshes[type], &settings, &cause);
    }
    if (!before || before->grid != after->grid)
        nav_sim_set_grid(sim, after->grid);
    nav_sim_set_sight(sim, can_see, after->level);
    if (status != NAV_OK)
        return ns_error_from_nav(error, &cause);
    return ns_level_shares_markup(old, level) || enter_items(sim, old, level, error);
}

NavSim *ns_world_start(const NsWorld *world, guint64 seed, GError **error)
{
    g_autoptr(NavSim) sim = NULL;
    NavError cause;
    if (nav_sim_create(seed, NULL, &sim, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    return sim && ns_world_enter(sim, NULL, world, error) ? g_steal_pointer(&sim) : NULL;
}

const char *ns_locomotion_get_key(NavLocomotion locomotion)
{
    return (const char *[]){"idle",       "walk", "run",   "jump",   "climb_up",
                            "climb_down", "wait", "vault", "crouch", "ride"}[locomotion];
}

const char *ns_behavior_state_get_key(NavBehaviorState state)
{
    return (const char *[]){NULL, "idle", "patrol", "react", "chase", "attack", "hit", "death"}[state];
}
