/* Makes a level of an asset, so that everything that shows a level can show it. */
#include "file/asset-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/json.h"
#include "file/level-file.h"
#include "model/points.h"
#include "model/property.h"
#include "model/references.h"

/* The asset's things as objects, by the numbers that its items know them by. */
typedef struct Things {
    GPtrArray *all; /* owns them */
    GPtrArray *links, *routes, *obstacles, *items;
} Things;

static NsObject *add_thing(Things *things, GPtrArray *list, const char *name, NsKind kind, NsShape shape)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    NsObject *object = ns_object_new_of_kind(valid, kind, shape);
    g_ptr_array_add(things->all, object);
    if (list)
        g_ptr_array_add(list, object);
    return object;
}

/* Older assets, and those that a game wrote, may use areas that they do not list. */
static void know_areas(NsLevel *draft, guint32 ids)
{
    for (guint id = 0; id < NAV_MAX_AREAS; id++) {
        if (!(ids >> id & 1) || ns_level_find_area(draft, id))
            continue;
        g_autofree char *name = g_strdup_printf(_("Area %u"), id);
        NsArea area = ns_area_get_default(id);
        area.name = name;
        ns_level_put_area(draft, &area);
    }
}

static void take_catalog(NsLevel *draft, const NavAsset *asset)
{
    for (size_t i = 0; i < nav_asset_area_count(asset); i++) {
        const NavArea *area = nav_asset_area(asset, i);
        g_autofree char *name = g_utf8_make_valid(area->name, -1);
        ns_level_put_area(draft, &(NsArea){name, area->id, area->color, area->cost, NULL});
    }
    for (guint i = 0; i < nav_asset_mesh_count(asset); i++) {
        NavSettings settings = nav_settings_defaults();
        nav_mesh_get_settings(nav_asset_mesh(asset, i), &settings);
        g_autofree char *name = g_utf8_make_valid(nav_asset_agent_type(asset, i), -1);
        ns_level_add_baked_agent_type(draft, name, nav_asset_mesh(asset, i), &settings);
        know_areas(draft, nav_mesh_area_ids(nav_asset_mesh(asset, i)));
    }
    NavGridSettings grid = nav_grid_settings_defaults();
    if (nav_asset_grid(asset)) {
        nav_grid_graph_get_settings(nav_asset_grid(asset), &grid);
        ns_level_set_grid(draft, &grid);
        know_areas(draft, grid.blocked);
    }
}

/* Something for the pointer to land on and the camera to frame. */
static NsGeometry *make_ground(const NavMesh *mesh)
{
    g_autoptr(GArray) positions = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    g_autoptr(GArray) indices = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    for (size_t index = 0; index < nav_mesh_tile_count(mesh); index++) {
        const NavTile *tile = nav_mesh_tile(mesh, index);
        for (uint32_t polygon = 0; polygon < nav_tile_polygon_count(tile); polygon++) {
            for (uint32_t triangle = 0; triangle < nav_tile_triangle_count(tile, polygon); triangle++) {
                uint32_t corners[3];
                nav_tile_triangle(tile, polygon, triangle, corners);
                for (int k = 0; k < 3; k++)
                    corners[k] += positions->len;
                g_array_append_vals(indices, corners, 3);
            }
        }
        for (uint32_t i = 0; i < nav_tile_vertex_count(tile); i++)
            g_array_append_vals(positions, (NavVec3[]){nav_tile_vertex(tile, i)}, 1);
    }
    return indices->len > 0 ? ns_geometry_new_compact((const NavVec3 *)positions->data, positions->len,
                                                      (const uint32_t *)indices->data, indices->len / 3)
                            : NULL;
}

static void add_link(Things *things, const NavAsset *asset, const NavLink *link)
{
    static const NsLinkMotion motions[] = {[NAV_MOTION_JUMP] = NS_LINK_JUMP,
                                           [NAV_MOTION_CLIMB] = NS_LINK_CLIMB,
                                           [NAV_MOTION_WALK] = NS_LINK_WALK,
                                           [NAV_MOTION_TELEPORT] = NS_LINK_TELEPORT};
    const char *name = nav_asset_link_name(asset, link->id);
    NsObject *object = add_thing(things, things->links, name ? name : _("Link"), NS_KIND_LINK, NS_SHAPE_LINE);
    object->surface.area = link->area;
    object->link = (NsLinkValues){
        .start = ns_vec3_lerp(link->start[0], link->start[1], 0.5),
        .end = ns_vec3_lerp(link->end[0], link->end[1], 0.5),
        .width = ns_vec3_distance(link->start[0], link->start[1]),
        .apex = link->apex,
        .cost = link->cost < 0 ? NS_UNSET : link->cost,
        .motion = motions[link->motion],
        .is_two_way = !(link->flags & NAV_LINK_ONE_WAY),
        .is_active = !(link->flags & NAV_LINK_OFF),
        .replaces_generated = (link->flags & NAV_LINK_REPLACES_GENERATED) != 0,
        .baked_id = link->id + 1,
    };
}

static void add_route(Things *things, const char *name, const NavRoute *route)
{
    NsObject *object = add_thing(things, things->routes, name, NS_KIND_ROUTE, NS_SHAPE_LINE);
    object->route_mode = route->mode;
    object->points = ns_points_new();
    for (size_t i = 0; i < route->count; i++)
        g_array_append_vals(object->points,
                            &(NsWaypoint){route->points[i], route->waits ? route->waits[i] : 0}, 1);
}

static void add_obstacle(Things *things, const char *name, const NavObstacle *obstacle)
{
    static const NsShape shapes[] = {[NAV_OBSTACLE_BOX] = NS_SHAPE_BOX,
                                     [NAV_OBSTACLE_CYLINDER] = NS_SHAPE_CYLINDER,
                                     [NAV_OBSTACLE_CAPSULE] = NS_SHAPE_CAPSULE};
    NsObject *object = add_thing(things, things->obstacles, name, NS_KIND_OBSTACLE, shapes[obstacle->shape]);
    NsTransform turn;
    double size[3];
    memcpy(turn.m, obstacle->transform, sizeof turn.m);
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = ns_vec3_length(ns_transform_axis(&turn, axis));
        for (int row = 0; size[axis] > 0 && row < 3; row++)
            turn.m[row][axis] /= size[axis];
    }
    object->position = ns_transform_point(&turn, ns_vec3(0, 0, 0));
    object->rotation = ns_transform_get_rotation(&turn);
    object->size = ns_vec3(size[0], size[1], size[2]);
    object->obstacle = (NsObstacleValues){(obstacle->flags & NAV_OBSTACLE_CARVES) != 0,
                                          (obstacle->flags & NAV_OBSTACLE_CARVES_ONLY_STATIONARY) != 0,
                                          obstacle->move_threshold, obstacle->time_to_stationary};
}

static NsObject *thing_at(const GPtrArray *list, uint64_t index)
{
    return index < list->len ? list->pdata[index] : NULL;
}

static NsId id_at(const GPtrArray *list, uint64_t number, NsKind kind)
{
    const NsObject *object = thing_at(list, number - 1);
    return object && object->kind == kind ? object->id : 0;
}

/* The asset has too little of the other kinds to draw them, so they are only listed, as groups. */
static NsObject *find_or_add(Things *things, const NavAsset *asset, const NavItem *item)
{
    if (item->kind == NAV_ITEM_LINK)
        return thing_at(things->links, nav_mesh_find_link(nav_asset_mesh(asset, 0), item->reference));
    if (item->kind == NAV_ITEM_ROUTE || item->kind == NAV_ITEM_OBSTACLE)
        return thing_at(item->kind == NAV_ITEM_ROUTE ? things->routes : things->obstacles, item->reference);
    if (!item->agent && item->kind != NAV_ITEM_ANCHOR)
        return item->property_count > 0 ? add_thing(things, NULL, item->name, NS_KIND_OBJECT, NS_SHAPE_GROUP)
                                        : NULL;
    NsObject *object = add_thing(things, NULL, item->name, item->kind, NS_SHAPE_POINT);
    object->position = item->agent ? item->agent->position : item->position;
    return object;
}

static void complete(NsLevel *draft, const Things *things, NsObject *object, const NavItem *item)
{
    json_decref(object->properties);
    object->properties = ns_asset_item_get_properties(item);
    object->route = id_at(things->routes, item->agent ? item->agent->route : item->route, NS_KIND_ROUTE);
    if (item->kind == NAV_ITEM_OBSTACLE)
        object->speed = item->speed;
    if (item->kind == NAV_ITEM_SPAWN)
        object->spawn = (NsSpawnValues){item->interval, item->most_alive, item->total};
    if (item->agent) {
        object->agent = *item->agent;
        object->target = id_at(things->items, item->agent->target, NS_KIND_AGENT);
        know_areas(draft, ns_object_get_areas(object));
    }
}

static void add_markup(Things *things, NsLevel *draft, const NavAsset *asset)
{
    const NavMesh *mesh = nav_asset_mesh(asset, 0);
    for (size_t i = 0; i < nav_mesh_link_count(mesh) && nav_mesh_link(mesh, i)->kind == NAV_LINK_MANUAL; i++)
        add_link(things, asset, nav_mesh_link(mesh, i));
    for (size_t i = 0; i < nav_asset_route_count(asset); i++)
        add_route(things, nav_asset_route_name(asset, i), nav_asset_route(asset, i));
    for (size_t i = 0; i < nav_asset_obstacle_count(asset); i++)
        add_obstacle(things, nav_asset_obstacle_name(asset, i), nav_asset_obstacle(asset, i));
    for (size_t i = 0; i < nav_asset_item_count(asset); i++)
        g_ptr_array_add(things->items, find_or_add(things, asset, nav_asset_item(asset, i)));
    for (guint i = 0; i < things->items->len; i++)
        if (things->items->pdata[i])
            complete(draft, things, things->items->pdata[i], nav_asset_item(asset, i));
}

NsLevel *ns_asset_load_as_level(const char *path, GError **error)
{
    g_autoptr(NavAsset) asset = ns_asset_load(path, error);
    if (!asset)
        return NULL;
    if (nav_asset_mesh_count(asset) > NS_MAX_AGENT_TYPES) {
        ns_error_invalid(error, _("%s: it has more agent types than the limit of %d"), path,
                         NS_MAX_AGENT_TYPES);
        return NULL;
    }
    NsLevel *level = ns_level_new();
    take_catalog(level, asset);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)ns_object_unref);
    g_autoptr(GPtrArray) links = g_ptr_array_new(), routes = g_ptr_array_new();
    g_autoptr(GPtrArray) obstacles = g_ptr_array_new(), items = g_ptr_array_new();
    Things things = {all, links, routes, obstacles, items};
    for (guint i = 0; i < nav_asset_mesh_count(asset); i++) {
        g_autofree char *name = g_strdup_printf(_("Ground of %s"), ns_level_get_agent_type_name(level, i));
        NsObject *ground = add_thing(&things, NULL, name, NS_KIND_OBJECT, NS_SHAPE_GROUP);
        ground->ground = make_ground(nav_asset_mesh(asset, i));
        ground->locked = TRUE;
        ground->hidden = i > 0;
    }
    add_markup(&things, level, asset);
    for (guint i = 0; i < all->len; i++) {
        const NsObject *object = all->pdata[i];
        g_autoptr(GError) cause = NULL;
        if (ns_object_check(object, &cause))
            ns_level_put_object(level, ns_object_copy(object));
        else
            ns_level_add_note(level, _("“%s” is not shown: %s"), object->name, cause->message);
    }
    ns_level_drop_dead_references(level);
    return level;
}

NsLevel *ns_level_with_ground_of(const NsLevel *level, guint agent_type)
{
    NsLevel *draft = ns_level_copy(level);
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        NsObject *ground = ns_object_copy(ns_level_get_object_at(level, i));
        ground->hidden = i != agent_type;
        ns_level_put_object(draft, ground);
    }
    return draft;
}
