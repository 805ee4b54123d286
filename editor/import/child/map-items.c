/* The entities that become items. */
#include "import/child/map-items.h"

#include <navcore/lift.h>
#include <string.h>

#define LEAST_PLATFORM NS_UNITS(40)
#define PLATFORM_THICKNESS NS_UNITS(8)
#define THICKEST_PANEL NS_UNITS(32)

enum {
    DOOR_STARTS_OPEN = 1,
    UNBREAKABLE_GLASS = 7, /* Half-Life's "material" */
    MOST_WAYPOINTS = 1000,
};

/* The last two are those of the examples of func_godot and Qodot. */
static gboolean is_door(const NsMapEntity *entity)
{
    static const char *const classes[] = {"*door*", "func_move", "mover", NULL};
    return entity->shapes->len > 0 && ns_map_is_any_class(entity, classes);
}

/* `removed` has the names that are some entity's killtarget. */
static gboolean gives_way(const NsMapEntity *entity, GHashTable *removed)
{
    static const char *const classes[] = {"func_breakable", "func_explosive", "func_wall_toggle", NULL};
    if (ns_map_is_any_class(entity, classes))
        return ns_map_get_number(entity, "material", 0) != UNBREAKABLE_GLASS;
    return ns_map_is_class(entity, "func_wall") &&
           g_hash_table_contains(removed, ns_map_get_text(entity, "targetname"));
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
                         NS_UNITS(ns_map_get_number(entity, is_door(entity) ? "distance" : "height", units)));
}

/* Mappers build lifts of doors too: ones that go straight up or down, with room to stand on top. */
static gboolean is_lift(const NsMap *map, const NsMapEntity *entity, const NsMapBox *box)
{
    if (get_width(box) < LEAST_PLATFORM || (is_door(entity) && !ns_map_is_class(entity, "func_door")))
        return FALSE;
    if (ns_map_is_class(entity, "func_train"))
        return *ns_map_get_text(entity, "target") != '\0';
    NavVec3 travel = get_travel(entity, box);
    return fabs(travel.y) > NS_MAP_STEP_HEIGHT && travel.x == 0 && travel.z == 0 &&
           (!is_door(entity) ||
            ns_map_has_headroom(map, ns_vec3_with_axis(box->centre, 1, box->deck + MAX(travel.y, 0)),
                                entity));
}

/* A door that lies flat is a bridge or a hatch, and stays floor. Of what gives way, a crate stays too, and
 * only a panel is a door. */
void ns_map_choose_movers(NsMap *map)
{
    g_autoptr(GPtrArray) movers = g_ptr_array_new();
    g_autoptr(GHashTable) removed = g_hash_table_new(g_str_hash, g_str_equal);
    ns_foreach_entity (entity, map)
        if (!entity->is_absent && *ns_map_get_text(entity, "killtarget"))
            g_hash_table_add(removed, (gpointer)ns_map_get_text(entity, "killtarget"));
    ns_foreach_entity (entity, map) {
        gboolean moves = is_door(entity) || is_of_lift_class(entity);
        if (entity->omission || entity->shapes->len == 0 || !(moves || gives_way(entity, removed)))
            continue;
        NsMapBox box = ns_map_fit_box(entity);
        gboolean is_upright = box.size.y > get_width(&box);
        if (moves
                ? is_lift(map, entity, &box) || (is_door(entity) && is_upright)
                : is_upright && get_width(&box) <= THICKEST_PANEL && box.size.y >= NS_MAP_PLAYER_HEIGHT / 2 &&
                      MAX(box.size.x, box.size.z) > THICKEST_PANEL)
            g_ptr_array_add(movers, entity);
    }
    for (guint i = 0; i < movers->len; i++)
        ((NsMapEntity *)movers->pdata[i])->omission = NS_OMISSION_ITEM;
}

static char *make_sharing_key(const NsMapEntity *entity)
{
    return g_strconcat(entity->class, " ", ns_map_get_text(entity, "targetname"), NULL);
}

char *ns_map_name_item(const NsMapItems *items, const NsMapEntity *entity, const char *noun, NavVec3 place)
{
    const char *own = entity ? ns_map_get_text(entity, "targetname") : "";
    g_autofree char *key = entity ? make_sharing_key(entity) : NULL;
    if (*own && GPOINTER_TO_UINT(g_hash_table_lookup(items->shared, key)) == 1)
        return g_strconcat(noun, " ", own, NULL);
    return g_strdup_printf("%s%s%s %ld %ld %ld", noun, *own ? " " : "", own, lround(place.x / NS_MAP_UNIT),
                           lround(-place.z / NS_MAP_UNIT), lround(place.y / NS_MAP_UNIT));
}

uint32_t ns_map_add_item(NsMapItems *items, NsMapEntity *entity, const char *name, NsModelItem item)
{
    guint use = GPOINTER_TO_UINT(g_hash_table_lookup(items->uses, name));
    g_autofree char *distinct = g_strdup(name);
    /* Keys of one name open the same doors. */
    while (item.kind != NS_ITEM_KEY && item.kind != NS_ITEM_BUTTON &&
           g_hash_table_contains(items->uses, distinct)) {
        g_free(distinct);
        distinct = g_strdup_printf("%s %u", name, ++use);
    }
    g_hash_table_insert(items->uses, g_strdup(distinct), GUINT_TO_POINTER(1));
    g_hash_table_insert(items->uses, g_strdup(name), GUINT_TO_POINTER(MAX(use, 1)));
    item.name = distinct;
    if (item.kind != NS_ITEM_VOLUME)
        item.node = ns_map_get_node(items->map, entity);
    return ns_scene_add_item(items->map->scene, &item);
}

static uint32_t add_named(NsMapItems *items, NsMapEntity *entity, const char *noun, NsModelItem item)
{
    NavVec3 place = item.position;
    if (item.kind != NS_ITEM_VOLUME && entity->shapes->len == 0)
        ns_map_get_origin(entity, &place);
    g_autofree char *name = ns_map_name_item(items, item.kind == NS_ITEM_VOLUME ? NULL : entity, noun, place);
    return ns_map_add_item(items, entity, name, item);
}

NsMapEntity *ns_map_find_target(const NsMapItems *items, const NsMapEntity *entity)
{
    return g_hash_table_lookup(items->named, ns_map_get_text(entity, "target"));
}

gboolean ns_map_find_touch(const NsMap *map, const NsMapEntity *entity, NavVec3 *foot)
{
    NavBounds bounds = ns_map_fit_box(entity).bounds;
    bounds.min.y -= NS_MAP_PLAYER_HEIGHT;
    /* A button may be let into its wall. */
    g_autoptr(GArray) footholds = ns_map_list_footholds(
        map, bounds, entity->omission == NS_OMISSION_TRIGGER ? NS_MAP_PLAYER_HALF : NS_UNITS(22), 1);
    if (footholds->len > 0)
        *foot = g_array_index(footholds, NavVec3, 0);
    return footholds->len > 0;
}

gboolean ns_map_find_foot(const NsMap *map, const NsMapEntity *entity, NavVec3 *foot)
{
    if (entity->shapes->len > 0 && ns_map_find_touch(map, entity, foot))
        return TRUE;
    if (entity->shapes->len > 0)
        *foot = ns_map_fit_box(entity).centre;
    else if (!ns_map_get_origin(entity, foot))
        return FALSE;
    *foot = ns_map_find_floor(map, *foot);
    return TRUE;
}

static void add_door(NsMapItems *items, NsMapEntity *entity, const NsMapBox *box)
{
    gboolean is_plain = ns_map_is_class(entity, "func_door");
    NavVec3 travel = get_travel(entity, box);
    NsModelItem door = {NS_ITEM_DOOR, .position = box->centre, .size = box->size, .yaw = box->yaw,
                        .seconds = 1};
    if (is_plain)
        door.seconds = ns_vec3_length(travel) / NS_UNITS(fabs(ns_map_get_number(entity, "speed", 100)));
    if (!ns_map_is_class(entity, "*rotating"))
        door.travel = travel;
    door.is_open = (is_plain || ns_map_is_class(entity, "func_wall_toggle")) &&
                   ns_map_has_flag(entity, DOOR_STARTS_OPEN);
    ns_map_add_door(items, entity, door);
}

/* The corners from `first` on, up to one that has been passed or that leads nowhere. */
static GPtrArray *follow_corners(const NsMapItems *items, NsMapEntity *first, guint most, gboolean *is_loop)
{
    GPtrArray *corners = g_ptr_array_new();
    NsMapEntity *corner = first;
    NavVec3 origin;
    for (; corner && ns_map_is_class(corner, "path_corner") && ns_map_get_origin(corner, &origin) &&
           !g_ptr_array_find(corners, corner, NULL);
         corner = ns_map_find_target(items, corner)) {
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

/* A train puts the lowest corner of its bounds, in the map's axes, on each path_corner. Half-Life's puts its
 * middle. */
static void add_train_stops(NsMapItems *items, const NsMapEntity *train, const NsMapBox *box, NavVec3 middle,
                            GArray *stops)
{
    gboolean is_loop;
    g_autoptr(GPtrArray) corners =
        follow_corners(items, ns_map_find_target(items, train), NAV_MAX_LIFT_STOPS, &is_loop);
    NavVec3 anchor = {box->bounds.min.x, box->bounds.min.y, box->bounds.max.z}, origin;
    gboolean is_half_life = items->map->game == NS_GAME_HALF_LIFE;
    if (is_half_life)
        anchor = ns_bounds_center(box->bounds);
    ns_foreach_shape (shape, train)
        if ((items->map->game == NS_GAME_QUAKE_3 || is_half_life) && shape->contents == NS_CONTENTS_EMPTY)
            anchor = ns_bounds_center(shape->brush.bounds); /* its origin brush */
    for (guint i = 0; i < corners->len; i++) {
        ns_map_get_origin(corners->pdata[i], &origin);
        g_array_append_vals(stops, (NavVec3[]){ns_vec3_add(origin, ns_vec3_sub(middle, anchor))}, 1);
    }
}

static void add_lift(NsMapItems *items, NsMapEntity *entity, const NsMapBox *box)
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
    add_named(items, entity, "Lift",
              (NsModelItem){NS_ITEM_LIFT, .position = box->centre, .size = size, .yaw = box->yaw,
                            .speed = NS_UNITS(fabs(speed)), .points = (NavVec3 *)stops->data,
                            .point_count = stops->len});
}

static void add_route(NsMapItems *items, NsMapEntity *first)
{
    gboolean is_loop;
    g_autoptr(GPtrArray) corners = follow_corners(items, first, MOST_WAYPOINTS, &is_loop);
    g_autofree NavVec3 *points = g_new(NavVec3, corners->len);
    for (guint i = 0; i < corners->len; i++)
        ns_map_find_foot(items->map, corners->pdata[i], &points[i]);
    if (corners->len == 0)
        return;
    uint32_t route = add_named(
        items, first, "Route",
        (NsModelItem){NS_ITEM_ROUTE, .is_loop = is_loop, .points = points, .point_count = corners->len});
    /* A patrol may join a loop anywhere. Any other route is walked from its start. */
    for (guint i = 0; i < corners->len; i++)
        if (i == 0 || !g_hash_table_contains(items->routes, corners->pdata[i]))
            g_hash_table_insert(items->routes, corners->pdata[i],
                                GUINT_TO_POINTER(is_loop || i == 0 ? route + 1 : 0));
}

static void add_patrol(NsMapItems *items, NsMapEntity *monster, NavVec3 foot)
{
    NsMapEntity *corner = ns_map_find_target(items, monster);
    if (!corner || !ns_map_is_class(corner, "path_corner"))
        return;
    if (!g_hash_table_lookup(items->routes, corner))
        add_route(items, corner);
    guint route = GPOINTER_TO_UINT(g_hash_table_lookup(items->routes, corner));
    if (route)
        add_named(items, monster, monster->class,
                  (NsModelItem){NS_ITEM_PATROL, .route = route - 1, .position = foot,
                                .yaw = ns_direction_get_yaw(ns_map_get_direction(monster))});
}

/* Quake 2's is a point that a trigger fires. */
static gboolean find_exit(const NsMapItems *items, NavVec3 *foot)
{
    ns_foreach_entity (entity, items->map) {
        if (entity->is_absent || !ns_map_is_class(entity, "*_changelevel"))
            continue;
        const NsMapEntity *trigger =
            entity->shapes->len > 0 ? entity : ns_map_find_trigger(items->locks, entity);
        if (trigger && ns_map_find_foot(items->map, trigger, foot))
            return TRUE;
    }
    return FALSE;
}

static void add_start(NsMapItems *items, NsMapEntity *entity, NavVec3 foot)
{
    NavVec3 goal;
    NsModelItem start = {NS_ITEM_SPAWN, .position = foot, .points = &goal,
                         .yaw = ns_direction_get_yaw(ns_map_get_direction(entity))};
    if (!ns_map_is_class(entity, "info_player_start")) {
        add_named(items, entity, "Start", start);
        return;
    }
    start.kind = NS_ITEM_PLAYER;
    start.point_count = !g_hash_table_contains(items->uses, "Player") && find_exit(items, &goal);
    ns_map_add_item(items, entity, "Player", start);
}

/* The volume reaches just under the bed, and stays clear of a floor that is flush with the surface. */
static void add_liquid(NsMapItems *items, NsMapEntity *entity, const NsMapShape *shape)
{
    static const char *const areas[] = {"Water", "Slime", "Lava"};
    const char *area = areas[shape->contents - NS_CONTENTS_WATER];
    g_autoptr(GArray) outline = ns_brush_get_outline(&shape->brush);
    NavBounds bounds = shape->brush.bounds;
    bounds.min.y -= NS_UNITS(2);
    bounds.max.y -= NS_UNITS(0.5);
    add_named(items, entity, area,
              (NsModelItem){NS_ITEM_VOLUME, .node = entity->contents_nodes[shape->contents], .text = area,
                            .material = g_quark_to_string(shape->texture),
                            .position = ns_bounds_center(bounds), .size = ns_bounds_size(bounds),
                            .points = (NavVec3 *)outline->data, .point_count = outline->len});
}

static void add_point_entity(NsMapItems *items, NsMapEntity *entity)
{
    static const char *const starts[] = {"info_player_start",
                                         "info_player_coop",
                                         "info_player_deathmatch",
                                         "info_player_team*",
                                         "team_ctf_*player",
                                         "team_ctf_*spawn",
                                         NULL};
    gboolean is_start = ns_map_is_any_class(entity, starts);
    gboolean is_monster = ns_map_is_class(entity, "monster_*");
    const char *key = ns_map_name_key(entity->class);
    NavVec3 foot;
    if (!is_start && !is_monster && !key)
        return;
    if (!ns_map_find_foot(items->map, entity, &foot))
        ns_scene_warn(items->map->scene,
                      "The entity at line %u is left out, as its origin is not three numbers", entity->line);
    else if (is_start)
        add_start(items, entity, foot);
    else if (is_monster)
        add_patrol(items, entity, foot);
    else
        ns_map_add_item(items, entity, key, (NsModelItem){NS_ITEM_KEY, .position = foot});
}

static void add_entity(NsMapItems *items, NsMapEntity *entity)
{
    if (entity->omission == NS_OMISSION_ITEM) {
        NsMapBox box = ns_map_fit_box(entity);
        if (is_of_lift_class(entity) || (is_door(entity) && is_lift(items->map, entity, &box)))
            add_lift(items, entity, &box);
        else
            add_door(items, entity, &box);
        return;
    }
    ns_map_add_teleporter(items, entity);
    ns_map_add_jump_pad(items, entity);
    ns_map_add_ladders(items, entity);
    if (!entity->omission && entity->shapes->len == 0)
        add_point_entity(items, entity);
    ns_foreach_shape (shape, entity)
        if (!entity->omission && ns_contents_are_liquid(shape->contents) &&
            entity->contents_nodes[shape->contents] != NS_MODEL_NONE)
            add_liquid(items, entity, shape);
}

static void index_entity(NsMapItems *items, NsMapEntity *entity)
{
    const char *name = ns_map_get_text(entity, "targetname");
    char *key = make_sharing_key(entity);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(items->shared, key));
    g_hash_table_insert(items->shared, key, GUINT_TO_POINTER(count + 1));
    if (*name && !g_hash_table_contains(items->named, name))
        g_hash_table_insert(items->named, (gpointer)name, entity);
}

/* Those that no monster walks, from the starts of chains first. A train's corners are no route. */
static void add_other_routes(NsMapItems *items, const GPtrArray *entities)
{
    g_autoptr(GHashTable) followers = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entities->len; i++) {
        const NsMapEntity *entity = entities->pdata[i];
        NsMapEntity *corner = ns_map_find_target(items, entity);
        if (ns_map_is_class(entity, "path_corner"))
            g_hash_table_add(followers, corner);
        for (;
             ns_map_is_class(entity, "func_train") && corner && !g_hash_table_contains(items->routes, corner);
             corner = ns_map_find_target(items, corner))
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
    g_autoptr(GHashTable) shared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) routes = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) present = g_ptr_array_new();
    NsMapItems items = {map, named, shared, uses, routes, ns_map_locks_new(map)};
    ns_foreach_entity (entity, map) {
        if (entity->is_absent)
            continue;
        g_ptr_array_add(present, entity);
        index_entity(&items, entity);
    }
    for (guint i = 0; i < present->len; i++)
        add_entity(&items, present->pdata[i]);
    add_other_routes(&items, present);
    ns_map_locks_free(items.locks);
}
