/* The entities that become items. Buttons and triggers are not followed: whatever opens, anyone can open. */
#include <navcore/lift.h>
#include <string.h>

#include "import/child/map-measure.h"

#define UNITS(count) ((count)*NS_MAP_UNIT)
#define STEP_HEIGHT UNITS(18)
#define LEAST_PLATFORM UNITS(40)
#define PLATFORM_THICKNESS UNITS(8)

enum {
    DOOR_STARTS_OPEN = 1,
    DOOR_NEEDS_GOLD = 8, /* these two in Quake alone */
    DOOR_NEEDS_SILVER = 16,
    MOST_WAYPOINTS = 1000,
};

typedef struct Items {
    NsMap *map;
    GHashTable *named;  /* the first entity of each targetname */
    GHashTable *locks;  /* from a targetname to the class of the key that Quake 2 asks for it */
    GHashTable *uses;   /* of each item's name */
    GHashTable *routes; /* from a path_corner to one more than its route's index, or 0 if a train has it */
} Items;

static gboolean is_door(const NsMapEntity *entity)
{
    return ns_map_is_class(entity, "func_door*") && entity->shapes->len > 0;
}

static gboolean is_of_lift_class(const NsMapEntity *entity)
{
    return (ns_map_is_class(entity, "func_plat*") || ns_map_is_class(entity, "func_train")) &&
           entity->shapes->len > 0;
}

static double get_width(const NsMapBox *box)
{
    return MIN(box->size.x, box->size.z);
}

/* From where it is drawn to its other end. */
static NavVec3 get_travel(const NsMapEntity *entity, const NsMapBox *box)
{
    NavVec3 size = ns_bounds_size(box->bounds),
            way = is_door(entity) ? ns_map_get_direction(entity) : ns_vec3(0, -1, 0);
    double own = fabs(way.x) * size.x + fabs(way.y) * size.y + fabs(way.z) * size.z;
    double units = own / NS_MAP_UNIT - ns_map_get_number(entity, "lip", 8);
    return ns_vec3_scale(way,
                         UNITS(ns_map_get_number(entity, is_door(entity) ? "distance" : "height", units)));
}

/* Mappers build lifts of doors too: ones that go straight up or down, with room to stand on top. */
static gboolean is_lift(const NsMap *map, const NsMapEntity *entity, const NsMapBox *box)
{
    if (get_width(box) < LEAST_PLATFORM || ns_map_is_class(entity, "func_door_*"))
        return FALSE;
    if (ns_map_is_class(entity, "func_train"))
        return *ns_map_get_text(entity, "target") != '\0';
    NavVec3 travel = get_travel(entity, box);
    return fabs(travel.y) > STEP_HEIGHT && travel.x == 0 && travel.z == 0 &&
           (!is_door(entity) ||
            ns_map_has_headroom(map, ns_vec3_with_axis(box->centre, 1, box->deck + MAX(travel.y, 0)),
                                entity));
}

/* A door that lies flat is a bridge or a hatch, and stays floor. */
void ns_map_choose_movers(NsMap *map)
{
    g_autoptr(GPtrArray) movers = g_ptr_array_new();
    ns_foreach_entity (entity, map) {
        if (entity->omission || !(is_door(entity) || is_of_lift_class(entity)))
            continue;
        NsMapBox box = ns_map_fit_box(entity);
        if (is_lift(map, entity, &box) || (is_door(entity) && box.size.y > get_width(&box)))
            g_ptr_array_add(movers, entity);
    }
    for (guint i = 0; i < movers->len; i++)
        ((NsMapEntity *)movers->pdata[i])->omission = NS_OMISSION_ITEM;
}

/* Such as "Door gate" by its targetname, or else "Door" and "Door 2". Overrides go by these. */
static uint32_t add_item(Items *items, NsMapEntity *entity, const char *noun, NsModelItem item)
{
    const char *own =
        item.kind == NS_ITEM_KEY || item.kind == NS_ITEM_VOLUME ? "" : ns_map_get_text(entity, "targetname");
    char *stem = g_strconcat(noun, *own ? " " : "", own, NULL);
    guint use = GPOINTER_TO_UINT(g_hash_table_lookup(items->uses, stem));
    g_autofree char *name = g_strdup(stem);
    /* Keys of one name open the same doors. */
    while (item.kind != NS_ITEM_KEY && g_hash_table_contains(items->uses, name)) {
        g_free(name);
        name = g_strdup_printf("%s %u", stem, ++use);
    }
    g_hash_table_insert(items->uses, g_strdup(name), GUINT_TO_POINTER(1));
    g_hash_table_insert(items->uses, stem, GUINT_TO_POINTER(MAX(use, 1)));
    item.name = name;
    if (item.kind != NS_ITEM_VOLUME)
        item.node = ns_map_get_node(items->map, entity);
    return ns_scene_add_item(items->map->scene, &item);
}

static NsMapEntity *find_target(const Items *items, const NsMapEntity *entity)
{
    return g_hash_table_lookup(items->named, ns_map_get_text(entity, "target"));
}

/* The floor at a point entity, or in the middle of a brush entity. */
static gboolean find_foot(const Items *items, const NsMapEntity *entity, NavVec3 *foot)
{
    if (entity->shapes->len > 0)
        *foot = ns_map_fit_box(entity).centre;
    else if (!ns_map_get_origin(entity, foot))
        return FALSE;
    *foot = ns_map_find_floor(items->map, *foot);
    return TRUE;
}

static const char *name_key(const char *class)
{
    if (g_str_equal(class, "item_key1") || g_str_equal(class, "item_key2"))
        return g_str_equal(class, "item_key1") ? "Silver Key" : "Gold Key";
    return g_str_has_prefix(class, "key_") ? class : NULL;
}

static const char *find_lock(const Items *items, const NsMapEntity *door)
{
    gboolean has_flags = items->map->game == 1 && ns_map_is_class(door, "func_door");
    if (has_flags && ns_map_has_flag(door, DOOR_NEEDS_GOLD | DOOR_NEEDS_SILVER))
        return name_key(ns_map_has_flag(door, DOOR_NEEDS_GOLD) ? "item_key2" : "item_key1");
    return g_hash_table_lookup(items->locks, ns_map_get_text(door, "targetname"));
}

static void add_door(Items *items, NsMapEntity *entity, const NsMapBox *box)
{
    gboolean is_plain = ns_map_is_class(entity, "func_door");
    NavVec3 travel = get_travel(entity, box);
    NsModelItem door = {NS_ITEM_DOOR,
                        .text = find_lock(items, entity),
                        .position = box->centre,
                        .size = box->size,
                        .yaw = box->yaw,
                        .seconds = 1};
    if (is_plain)
        door.seconds = ns_vec3_length(travel) / UNITS(fabs(ns_map_get_number(entity, "speed", 100)));
    if (!ns_map_is_class(entity, "*rotating"))
        door.travel = travel;
    door.is_open = is_plain && ns_map_has_flag(entity, DOOR_STARTS_OPEN);
    add_item(items, entity, "Door", door);
}

/* The corners from `first` on, up to one that has been passed or that leads nowhere. */
static GPtrArray *follow_corners(const Items *items, NsMapEntity *first, guint most, gboolean *is_loop)
{
    GPtrArray *corners = g_ptr_array_new();
    NsMapEntity *corner = first;
    NavVec3 origin;
    for (; corner && ns_map_is_class(corner, "path_corner") && ns_map_get_origin(corner, &origin) &&
           !g_ptr_array_find(corners, corner, NULL);
         corner = find_target(items, corner)) {
        if (corners->len == most) {
            ns_scene_warn(items->map->scene, "The path_corner chain from line %u is cut at the limit of %u",
                          first->line, most);
            break;
        }
        g_ptr_array_add(corners, corner);
    }
    *is_loop = corner == first;
    return corners;
}

/* A train puts the lowest corner of its bounds, in the map's axes, on each path_corner. */
static void add_train_stops(Items *items, const NsMapEntity *train, const NsMapBox *box, NavVec3 middle,
                            GArray *stops)
{
    gboolean is_loop;
    g_autoptr(GPtrArray) corners =
        follow_corners(items, find_target(items, train), NAV_MAX_LIFT_STOPS, &is_loop);
    NavVec3 anchor = {box->bounds.min.x, box->bounds.min.y, box->bounds.max.z}, origin;
    ns_foreach_shape (shape, train)
        if (items->map->game == 3 && shape->contents == NS_CONTENTS_EMPTY)
            anchor = ns_bounds_center(shape->brush.bounds); /* its origin brush */
    for (guint i = 0; i < corners->len; i++) {
        ns_map_get_origin(corners->pdata[i], &origin);
        g_array_append_vals(stops, (NavVec3[]){ns_vec3_add(origin, ns_vec3_sub(middle, anchor))}, 1);
    }
}

static void add_lift(Items *items, NsMapEntity *entity, const NsMapBox *box)
{
    NavVec3 size = ns_vec3_with_axis(box->size, 1, PLATFORM_THICKNESS);
    NavVec3 drawn = ns_vec3_with_axis(box->centre, 1, box->deck - size.y / 2);
    NavVec3 moved = ns_vec3_add(drawn, get_travel(entity, box));
    g_autoptr(GArray) stops = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    gboolean starts_moved =
        is_door(entity) ? ns_map_has_flag(entity, DOOR_STARTS_OPEN) : !*ns_map_get_text(entity, "targetname");
    gboolean is_train = ns_map_is_class(entity, "func_train");
    if (is_train)
        add_train_stops(items, entity, box, drawn, stops);
    else
        g_array_append_vals(stops, (NavVec3[]){starts_moved ? moved : drawn, starts_moved ? drawn : moved},
                            2);
    if (stops->len < 2) {
        ns_scene_warn(items->map->scene,
                      "The func_train at line %u is left out, as it has no two path_corners", entity->line);
        return;
    }
    double speed = ns_map_get_number(entity, "speed", is_train || is_door(entity) ? 100 : 150);
    add_item(items, entity, "Lift",
             (NsModelItem){NS_ITEM_LIFT, .size = size, .yaw = box->yaw, .speed = UNITS(fabs(speed)),
                           .points = (NavVec3 *)stops->data, .point_count = stops->len});
}

static void add_teleporter(Items *items, NsMapEntity *entity)
{
    const NsMapEntity *target = find_target(items, entity);
    NavVec3 ends[2];
    if (target && find_foot(items, entity, &ends[0]) && find_foot(items, target, &ends[1]))
        add_item(items, entity, "Teleporter",
                 (NsModelItem){NS_ITEM_TELEPORTER, .points = ends, .point_count = 2});
    else
        ns_scene_warn(items->map->scene, "The teleporter at line %u is left out, as its target is missing",
                      entity->line);
}

static void add_route(Items *items, NsMapEntity *first)
{
    gboolean is_loop;
    g_autoptr(GPtrArray) corners = follow_corners(items, first, MOST_WAYPOINTS, &is_loop);
    g_autofree NavVec3 *points = g_new(NavVec3, corners->len);
    for (guint i = 0; i < corners->len; i++)
        find_foot(items, corners->pdata[i], &points[i]);
    if (corners->len == 0)
        return;
    uint32_t route = add_item(
        items, first, "Route",
        (NsModelItem){NS_ITEM_ROUTE, .is_loop = is_loop, .points = points, .point_count = corners->len});
    /* A patrol may join a loop anywhere. Any other route is walked from its start. */
    for (guint i = 0; i < corners->len; i++)
        if (i == 0 || !g_hash_table_contains(items->routes, corners->pdata[i]))
            g_hash_table_insert(items->routes, corners->pdata[i],
                                GUINT_TO_POINTER(is_loop || i == 0 ? route + 1 : 0));
}

static void add_patrol(Items *items, NsMapEntity *monster, NavVec3 foot)
{
    NsMapEntity *corner = find_target(items, monster);
    if (!corner || !ns_map_is_class(corner, "path_corner"))
        return;
    if (!g_hash_table_lookup(items->routes, corner))
        add_route(items, corner);
    guint route = GPOINTER_TO_UINT(g_hash_table_lookup(items->routes, corner));
    if (route)
        add_item(items, monster, monster->class,
                 (NsModelItem){NS_ITEM_PATROL, .route = route - 1, .position = foot,
                               .yaw = ns_direction_get_yaw(ns_map_get_direction(monster))});
}

static void add_start(Items *items, NsMapEntity *entity, NavVec3 foot)
{
    gboolean is_player = ns_map_is_class(entity, "info_player_start");
    NavVec3 goal;
    NsModelItem start = {is_player ? NS_ITEM_PLAYER : NS_ITEM_SPAWN, .position = foot, .points = &goal,
                         .yaw = ns_direction_get_yaw(ns_map_get_direction(entity))};
    ns_foreach_entity (other, items->map)
        if (is_player && start.point_count == 0 && ns_map_is_class(other, "trigger_changelevel"))
            start.point_count = find_foot(items, other, &goal) ? 1 : 0;
    add_item(items, entity, is_player ? "Player" : entity->class, start);
}

/* The volume reaches just under the bed, and stays clear of a floor that is flush with the surface. */
static void add_liquid(Items *items, NsMapEntity *entity, const NsMapShape *shape)
{
    static const char *const areas[] = {"Water", "Slime", "Lava"};
    const char *area = areas[shape->contents - NS_CONTENTS_WATER];
    g_autoptr(GArray) outline = ns_brush_get_outline(&shape->brush);
    NavBounds bounds = shape->brush.bounds;
    bounds.min.y -= UNITS(2);
    bounds.max.y -= UNITS(0.5);
    add_item(items, entity, area,
             (NsModelItem){NS_ITEM_VOLUME, .node = entity->contents_nodes[shape->contents], .text = area,
                           .material = g_quark_to_string(shape->texture),
                           .position = ns_bounds_center(bounds), .size = ns_bounds_size(bounds),
                           .points = (NavVec3 *)outline->data, .point_count = outline->len});
}

static void add_point_entity(Items *items, NsMapEntity *entity)
{
    gboolean is_start =
        ns_map_is_class(entity, "info_player_start") || ns_map_is_class(entity, "info_player_coop") ||
        ns_map_is_class(entity, "info_player_deathmatch") || ns_map_is_class(entity, "info_player_team*") ||
        ns_map_is_class(entity, "team_ctf_*player") || ns_map_is_class(entity, "team_ctf_*spawn");
    gboolean is_monster = ns_map_is_class(entity, "monster_*");
    const char *key = name_key(entity->class);
    NavVec3 foot;
    if (!is_start && !is_monster && !key)
        return;
    if (!find_foot(items, entity, &foot))
        ns_scene_warn(items->map->scene,
                      "The entity at line %u is left out, as its origin is not three numbers", entity->line);
    else if (is_start)
        add_start(items, entity, foot);
    else if (is_monster)
        add_patrol(items, entity, foot);
    else
        add_item(items, entity, key, (NsModelItem){NS_ITEM_KEY, .position = foot});
}

static void add_entity(Items *items, NsMapEntity *entity)
{
    if (entity->omission == NS_OMISSION_ITEM) {
        NsMapBox box = ns_map_fit_box(entity);
        if (!is_door(entity) || is_lift(items->map, entity, &box))
            add_lift(items, entity, &box);
        else
            add_door(items, entity, &box);
    } else if (ns_map_is_class(entity, "trigger_teleport") || ns_map_is_class(entity, "misc_teleporter")) {
        add_teleporter(items, entity);
    } else if (!entity->omission && entity->shapes->len == 0) {
        add_point_entity(items, entity);
    } else if (!entity->omission) {
        ns_foreach_shape (shape, entity)
            if (shape->contents >= NS_CONTENTS_WATER && shape->contents <= NS_CONTENTS_LAVA &&
                entity->contents_nodes[shape->contents] != NS_MODEL_NONE)
                add_liquid(items, entity, shape);
    }
}

static void index_entity(Items *items, NsMapEntity *entity)
{
    const char *name = ns_map_get_text(entity, "targetname"), *target = ns_map_get_text(entity, "target");
    if (*name && !g_hash_table_contains(items->named, name))
        g_hash_table_insert(items->named, (gpointer)name, entity);
    if (*target && ns_map_is_class(entity, "trigger_key"))
        g_hash_table_insert(items->locks, (gpointer)target,
                            (gpointer)name_key(ns_map_get_text(entity, "item")));
}

/* Those that no monster walks, from the starts of chains first. A train's corners are no route. */
static void add_other_routes(Items *items, const GPtrArray *entities)
{
    g_autoptr(GHashTable) followers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entities->len; i++) {
        const NsMapEntity *entity = entities->pdata[i];
        NsMapEntity *corner = find_target(items, entity);
        if (ns_map_is_class(entity, "path_corner"))
            g_hash_table_add(followers, corner);
        for (;
             ns_map_is_class(entity, "func_train") && corner && !g_hash_table_contains(items->routes, corner);
             corner = find_target(items, corner))
            g_hash_table_insert(items->routes, corner, NULL);
    }
    for (guint i = 0; i < 2 * entities->len; i++) {
        NsMapEntity *corner = entities->pdata[i % entities->len];
        if (ns_map_is_class(corner, "path_corner") && !g_hash_table_contains(items->routes, corner) &&
            (i >= entities->len || !g_hash_table_contains(followers, corner)))
            add_route(items, corner);
    }
}

void ns_map_add_items(NsMap *map)
{
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) locks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) routes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) present = g_ptr_array_new();
    Items items = {map, named, locks, uses, routes};
    ns_foreach_entity (entity, map) {
        if (entity->omission == NS_OMISSION_LAYER || entity->omission == NS_OMISSION_OTHER_MODE)
            continue;
        g_ptr_array_add(present, entity);
        index_entity(&items, entity);
    }
    for (guint i = 0; i < present->len; i++)
        add_entity(&items, present->pdata[i]);
    add_other_routes(&items, present);
}
