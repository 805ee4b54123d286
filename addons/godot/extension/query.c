/* NavsmithQuery: exact paths, with its own costs, keys, doors and carving obstacles. */
#include <math.h>

#include "world.h"

typedef struct Query {
    NsWorld world;
    NavQuery *query;
    NavPath *path;
    NavCarver *carver;
    NavFilter filter;
    bool needs_carving;
} Query;

/* Carving waits for the next question, so that many obstacles can move for the price of one. */
static bool is_ready(Query *self)
{
    if (!ns_world_has_mesh(&self->world))
        return false;
    if (!self->needs_carving)
        return true;
    NavMesh *carved = NULL;
    if (!gd_check(self, nav_carver_carve(self->carver, self->world.mesh, &carved, &self->world.base.error)))
        return false;
    nav_query_set_mesh(self->query, carved);
    nav_mesh_unref(carved);
    self->needs_carving = false;
    return true;
}

static NavStatus switch_door(NsWorld *world, uint64_t id, NavDoorState state)
{
    return nav_query_switch_door(((Query *)world)->query, id, state, &world->base.error);
}

static NavStatus switch_link(NsWorld *world, uint64_t id, bool is_on)
{
    return nav_query_switch_link(((Query *)world)->query, id, is_on, &world->base.error);
}

static NavStatus set_obstacle(NsWorld *world, uint64_t id, const NavObstacle *obstacle)
{
    Query *self = (Query *)world;
    self->needs_carving = true;
    return nav_carver_set_obstacle(self->carver, id, obstacle, &world->base.error);
}

static void remove_obstacle(NsWorld *world, uint64_t id)
{
    Query *self = (Query *)world;
    self->needs_carving = true;
    nav_carver_remove_obstacle(self->carver, id);
}

static const NsWorldHooks hooks = {switch_door, switch_link, set_obstacle, remove_obstacle};

static GdValue set_filter(Query *self)
{
    return gd_bool(gd_check(self, nav_query_set_filter(self->query, &self->filter, &self->world.base.error)));
}

static void clear(void *instance)
{
    Query *self = instance;
    nav_query_destroy(self->query);
    nav_path_destroy(self->path);
    nav_carver_destroy(self->carver);
    ns_world_clear(&self->world);
    *self = (Query){self->world};
}

static NavStatus start_afresh(Query *self, const NsMesh *mesh, NavError *error)
{
    clear(self);
    self->filter = mesh->filter;
    NavStatus status = nav_path_create(NULL, &self->path, error);
    if (status == NAV_OK)
        status = nav_carver_create(NULL, &self->carver, error);
    if (status == NAV_OK)
        status = nav_query_create(mesh->mesh, NULL, &self->query, error);
    for (size_t i = 0; mesh->asset && i < nav_asset_item_count(mesh->asset) && status == NAV_OK; i++)
        if (ns_get_standing_obstacle(mesh->asset, i))
            status = set_obstacle(&self->world, i + 1, ns_get_standing_obstacle(mesh->asset, i));
    return status;
}

static GdValue set_mesh(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    const NsMesh *mesh = arguments[0].as.object;
    if (!gd_check(self, ns_check_mesh(self, mesh)) ||
        (!ns_world_carries_over(&self->world, mesh) &&
         !gd_check(self, start_afresh(self, mesh, &self->world.base.error))) ||
        !gd_check(self, ns_world_set_mesh(&self->world, mesh, &hooks)))
        return GD_NOTHING;
    self->needs_carving = true;
    memcpy(self->filter.costs, mesh->filter.costs, sizeof self->filter.costs);
    return set_filter(self);
}

static GdValue find_path(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    if (!is_ready(self) ||
        !gd_check(self, nav_query_path(self->query, gd_point(&arguments[0]), gd_point(&arguments[1]),
                                       NS_SNAP_DISTANCE, self->path, &self->world.base.error)))
        return GD_NOTHING;
    size_t count;
    const NavVec3 *points = nav_path_ground_points(self->path, &count);
    return gd_points(points, count);
}

static GdValue get_path_status(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavPath *path = ((Query *)instance)->path;
    return gd_int(path ? nav_path_status(path) : NAV_PATH_INVALID);
}

static GdValue get_path_length(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavPath *path = ((Query *)instance)->path;
    return gd_float(path ? nav_path_length(path) : 0);
}

static GdValue get_path_links(void *instance, const GdValue *arguments)
{
    (void)arguments;
    const NavPath *path = ((Query *)instance)->path;
    GdValue links = gd_new(GD_DICTIONARY);
    for (size_t i = 0; path && i < nav_path_link_count(path); i++)
        gd_put_at(&links, gd_int((int64_t)nav_path_link(path, i)->ground_point),
                  gd_int(nav_path_link(path, i)->link.kind));
    return links;
}

static GdValue get_closest_point(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    NavPoint nearest;
    if (is_ready(self) && nav_query_nearest(self->query, gd_point(&arguments[0]), INFINITY, &nearest))
        return gd_vector(nearest.position);
    return gd_vector((NavVec3){INFINITY, INFINITY, INFINITY});
}

static GdValue set_area_cost(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    return ns_world_has_mesh(&self->world) &&
                   gd_check(self, ns_set_cost(self, &self->filter, &arguments[0], &arguments[1]))
               ? set_filter(self)
               : GD_NOTHING;
}

static GdValue set_avoided_areas(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    self->filter.avoided = (uint32_t)arguments[0].as.whole;
    return ns_world_has_mesh(&self->world) ? set_filter(self) : GD_NOTHING;
}

static GdValue set_keys(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    NS_LIST(uint64_t) keys = {0};
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < gd_size(&arguments[0]) && status == NAV_OK; i++) {
        GdValue name;
        if (!gd_from_variant(gd.array_operator_index_const(&arguments[0].as, (int64_t)i), GD_STRING, &name))
            status = gd_fail(&self->world.base.error, NAV_ERROR_INVALID, "a key's name must be a String");
        else if (!ns_list_push(&keys, gd_name_id(&name)))
            status = gd_fail(&self->world.base.error, NAV_ERROR_NO_MEMORY, "out of memory");
        gd_clear(&name);
    }
    bool is_set =
        gd_check(self, status) && ns_world_has_mesh(&self->world) &&
        gd_check(self, nav_query_set_keys(self->query, keys.items, keys.count, &self->world.base.error));
    free(keys.items);
    return gd_bool(is_set);
}

static const GdMethod methods[] = {
    {"set_mesh", set_mesh, GD_BOOL, {{"mesh", GD_OBJECT, &ns_mesh_class}}},
    {"find_path", find_path, GD_POINTS, {{"from", GD_VECTOR3}, {"to", GD_VECTOR3}}},
    {"get_path_status", get_path_status, GD_INT},
    {"get_path_length", get_path_length, GD_FLOAT},
    {"get_path_links", get_path_links, GD_DICTIONARY},
    {"get_closest_point", get_closest_point, GD_VECTOR3, {{"point", GD_VECTOR3}}},
    {"set_area_cost", set_area_cost, GD_BOOL, {{"area", GD_INT}, {"cost", GD_FLOAT}}},
    {"set_avoided_areas", set_avoided_areas, GD_BOOL, {{"mask", GD_INT}}},
    {"set_keys", set_keys, GD_BOOL, {{"names", GD_ARRAY}}},
    NS_WORLD_METHODS,
    {0},
};

static const GdConstant constants[] = {
    {"PathStatus", "PATH_INVALID", NAV_PATH_INVALID},
    {"PathStatus", "PATH_PARTIAL", NAV_PATH_PARTIAL},
    {"PathStatus", "PATH_COMPLETE", NAV_PATH_COMPLETE},
    {0},
};

const GdClass ns_query_class = {"NavsmithQuery", sizeof(Query), clear, methods, constants};
