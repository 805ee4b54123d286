/* NavsmithQuery: exact paths, with its own costs, keys, doors and carving obstacles. */
#include <math.h>

#include "instances.h"

typedef struct Query {
    GdInstance base;
    NavMesh *mesh; /* as baked; NULL until one is set, and the rest with it */
    NavQuery *query;
    NavPath *path;
    NavCarver *carver;
    NavFilter filter;
    bool needs_carving;
} Query;

static bool has_mesh(Query *self)
{
    return self->mesh || gd_check(self, ns_check_mesh(self, NULL));
}

/* Carving waits for the next question, so that many obstacles can move for the price of one. */
static bool is_ready(Query *self)
{
    if (!has_mesh(self))
        return false;
    if (!self->needs_carving)
        return true;
    NavMesh *carved = NULL;
    if (!gd_check(self, nav_carver_carve(self->carver, self->mesh, &carved, &self->base.error)))
        return false;
    nav_query_set_mesh(self->query, carved);
    nav_mesh_unref(carved);
    self->needs_carving = false;
    return true;
}

static NavStatus add_obstacle(void *instance, uint64_t id, const NavObstacle *obstacle)
{
    Query *self = instance;
    self->needs_carving = true;
    return nav_carver_set_obstacle(self->carver, id, obstacle, &self->base.error);
}

static GdValue set_filter(Query *self)
{
    return gd_bool(gd_check(self, nav_query_set_filter(self->query, &self->filter, &self->base.error)));
}

static GdValue set_mesh(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    const NsMesh *mesh = arguments[0].as.object;
    NavError *error = &self->base.error;
    if (!gd_check(self, ns_check_mesh(self, mesh)) ||
        (!self->path && !gd_check(self, nav_path_create(NULL, &self->path, error))) ||
        (!self->carver && !gd_check(self, nav_carver_create(NULL, &self->carver, error))) ||
        (!self->query && !gd_check(self, nav_query_create(mesh->mesh, NULL, &self->query, error))))
        return GD_NOTHING;
    nav_mesh_unref(self->mesh);
    self->mesh = nav_mesh_ref(mesh->mesh);
    self->needs_carving = true;
    self->filter = mesh->filter;
    return gd_check(self, ns_mesh_list_obstacles(mesh, add_obstacle, self)) ? set_filter(self) : GD_NOTHING;
}

static GdValue find_path(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    if (!is_ready(self) ||
        !gd_check(self, nav_query_path(self->query, gd_point(&arguments[0]), gd_point(&arguments[1]),
                                       NS_SNAP_DISTANCE, self->path, &self->base.error)))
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
    return has_mesh(self) && gd_check(self, ns_set_cost(self, &self->filter, &arguments[0], &arguments[1]))
               ? set_filter(self)
               : GD_NOTHING;
}

static GdValue set_avoided_areas(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    self->filter.avoided = (uint32_t)arguments[0].as.whole;
    return has_mesh(self) ? set_filter(self) : GD_NOTHING;
}

static GdValue set_keys(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    NS_LIST(uint64_t) keys = {0};
    NavStatus status = NAV_OK;
    for (size_t i = 0; i < gd_size(&arguments[0]) && status == NAV_OK; i++) {
        GdValue name;
        if (!gd_from_variant(gd.array_operator_index_const(&arguments[0].as, (int64_t)i), GD_STRING, &name))
            status = gd_fail(&self->base.error, NAV_ERROR_INVALID, "a key's name must be a String");
        else if (!ns_list_push(&keys, gd_name_id(&name)))
            status = gd_fail(&self->base.error, NAV_ERROR_NO_MEMORY, "out of memory");
        gd_clear(&name);
    }
    bool is_set = gd_check(self, status) && has_mesh(self) &&
                  gd_check(self, nav_query_set_keys(self->query, keys.items, keys.count, &self->base.error));
    free(keys.items);
    return gd_bool(is_set);
}

static GdValue set_door_state(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    uint64_t id;
    return gd_bool(has_mesh(self) && gd_check(self, ns_find_door(self, self->mesh, arguments, &id)) &&
                   gd_check(self, nav_query_switch_door(self->query, id, gd_unsigned(&arguments[1]),
                                                        &self->base.error)));
}

static GdValue set_link_enabled(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    return gd_bool(has_mesh(self) &&
                   gd_check(self, nav_query_switch_link(self->query, gd_name_id(&arguments[0]),
                                                        arguments[1].as.flag, &self->base.error)));
}

static GdValue set_obstacle(void *instance, const GdValue *arguments)
{
    NavObstacle obstacle = ns_read_obstacle(&arguments[1]);
    return gd_bool(has_mesh(instance) &&
                   gd_check(instance, add_obstacle(instance, gd_name_id(&arguments[0]), &obstacle)));
}

static GdValue remove_obstacle(void *instance, const GdValue *arguments)
{
    Query *self = instance;
    if (has_mesh(self))
        nav_carver_remove_obstacle(self->carver, gd_name_id(&arguments[0]));
    self->needs_carving = true;
    return GD_NOTHING;
}

static void clear(void *instance)
{
    Query *self = instance;
    nav_query_destroy(self->query);
    nav_path_destroy(self->path);
    nav_carver_destroy(self->carver);
    nav_mesh_unref(self->mesh);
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
    {"set_door_state", set_door_state, GD_BOOL, {{"name", GD_STRING}, {"state", GD_INT}}},
    {"set_link_enabled", set_link_enabled, GD_BOOL, {{"name", GD_STRING}, {"enabled", GD_BOOL}}},
    {"set_obstacle", set_obstacle, GD_BOOL, NS_OBSTACLE_ARGUMENTS},
    {"remove_obstacle", remove_obstacle, GD_NIL, {{"name", GD_STRING}}},
    {0},
};

static const GdConstant constants[] = {
    {"PathStatus", "PATH_INVALID", NAV_PATH_INVALID},
    {"PathStatus", "PATH_PARTIAL", NAV_PATH_PARTIAL},
    {"PathStatus", "PATH_COMPLETE", NAV_PATH_COMPLETE},
    {0},
};

const GdClass ns_query_class = {"NavsmithQuery", sizeof(Query), clear, methods, constants};
