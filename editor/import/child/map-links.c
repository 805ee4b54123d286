/* Teleporters, jump pads and ladders, which become links. */
#include "import/child/map-items.h"

#define GRAVITY NS_UNITS(800)
#define FLIGHT_STEP (1.0 / 60)
#define STEERING NS_UNITS(128) /* how far a player drifts from the top of an upright jump */
#define LADDER_REACH NS_UNITS(40)
#define RUNG_GAP NS_UNITS(32)
#define STRIDE NS_UNITS(4)

enum {
    MOST_FLIGHT_STEPS = 600,
    MOST_LANDINGS = 64,
};

static void add_link(NsMapItems *items, NsMapEntity *entity, const char *noun, NavVec3 place,
                     NsModelItem link)
{
    g_autofree char *name = ns_map_name_item(items, link.kind == NS_ITEM_LADDER ? NULL : entity, noun, place);
    link.point_count = 2;
    ns_map_add_item(items, entity, name, link);
}

void ns_map_add_teleporter(NsMapItems *items, NsMapEntity *entity)
{
    if (!ns_map_is_class(entity, "trigger_teleport") && !ns_map_is_class(entity, "misc_teleporter"))
        return;
    const NsMapEntity *target = ns_map_find_target(items, entity);
    NavVec3 ends[2];
    if (target && ns_map_find_foot(items->map, entity, &ends[0]) &&
        ns_map_find_foot(items->map, target, &ends[1]))
        add_link(items, entity, "Teleporter", ends[0], (NsModelItem){NS_ITEM_TELEPORTER, .points = ends});
    else
        ns_scene_warn(items->map->scene, "The teleporter at line %u is left out, as its target is missing",
                      entity->line);
}

/* Where a thrown body comes down. It slides up or down a wall, and goes on once it is clear. */
static gboolean fly(const NsMap *map, NavVec3 *at, NavVec3 velocity, double *seconds)
{
    for (int step = 1; step <= MOST_FLIGHT_STEPS; step++) {
        double rise = (velocity.y - GRAVITY * FLIGHT_STEP / 2) * FLIGHT_STEP;
        velocity.y -= GRAVITY * FLIGHT_STEP;
        NavVec3 ahead = ns_vec3_with_axis(ns_vec3_add_scaled(*at, velocity, FLIGHT_STEP), 1, at->y);
        if (ns_map_is_clear(map, ahead, NS_MAP_PLAYER_HALF))
            *at = ahead;
        *seconds = step * FLIGHT_STEP;
        at->y += rise;
        if (rise < 0 &&
            !ns_map_is_clear(map, ns_vec3_with_axis(*at, 1, at->y - NS_MAP_STEP_HEIGHT), NS_MAP_PLAYER_HALF))
            return TRUE;
    }
    return FALSE;
}

/* The nearest foothold in plan that is not far above the place, nor under `least`. */
static gboolean find_landing(const NsMap *map, NavVec3 place, double reach, double least, NavVec3 *landing)
{
    NavBounds column = {{place.x, least, place.z}, {place.x, place.y + 2 * NS_MAP_STEP_HEIGHT, place.z}};
    g_autoptr(GArray) footholds = ns_map_list_footholds(map, column, reach, 1);
    if (footholds->len > 0)
        *landing = g_array_index(footholds, NavVec3, footholds->len - 1);
    return footholds->len > 0;
}

/* Quake 3's, whose target is the top of the jump. One with no target is a wind, and gives no link. */
void ns_map_add_jump_pad(NsMapItems *items, NsMapEntity *entity)
{
    const NsMapEntity *target = ns_map_find_target(items, entity);
    NavVec3 top, ends[2];
    if (!ns_map_is_class(entity, "trigger_push") || entity->shapes->len == 0 || !target ||
        !ns_map_get_origin(target, &top) || !ns_map_find_foot(items->map, entity, &ends[0]))
        return;
    NavVec3 centre = ns_map_fit_box(entity).centre, way = ns_vec3_sub(top, centre), at = ends[0];
    double rising = sqrt(2 * MAX(way.y, 0) / GRAVITY), seconds = 0;
    gboolean lands =
        rising > 0 &&
        fly(items->map, &at, ns_vec3_with_axis(ns_vec3_scale(way, 1 / rising), 1, GRAVITY * rising),
            &seconds) &&
        find_landing(items->map, at, 3 * NS_MAP_PLAYER_HALF, at.y - NS_MAP_STEP_HEIGHT, &ends[1]);
    top.y = ends[0].y + way.y;
    if (!lands || ns_vec3_distance(ends[0], ends[1]) < STEERING / 2) {
        lands = find_landing(items->map, top, STEERING, ends[0].y + way.y / 2, &ends[1]);
        seconds = 1.5 * rising;
    }
    if (lands && rising > 0)
        add_link(items, entity, "Jump Pad", centre,
                 (NsModelItem){NS_ITEM_JUMP_PAD, .points = ends, .seconds = seconds,
                               .size.y = MAX(top.y - MAX(ends[0].y, ends[1].y), 0)});
    else
        ns_scene_warn(items->map->scene, "The jump pad at line %u is left out, as it lands on no floor",
                      entity->line);
}

/* Whether nothing stands between the ladder's side and the foothold, as its own wall may. */
static gboolean can_step_off(const NsMap *map, NavBounds ladder, NavVec3 foot)
{
    NavVec3 side = {CLAMP(foot.x, ladder.min.x, ladder.max.x), foot.y,
                    CLAMP(foot.z, ladder.min.z, ladder.max.z)};
    int strides = (int)ceil(ns_vec3_distance(side, foot) / STRIDE);
    for (int i = 0; i < strides; i++)
        if (!ns_map_is_clear(map, ns_vec3_lerp(side, foot, (i + 0.5) / strides), 0))
            return FALSE;
    return TRUE;
}

static int compare_heights(gconstpointer a, gconstpointer b)
{
    double first = ((const NavVec3 *)a)->y, second = ((const NavVec3 *)b)->y;
    return (first > second) - (first < second);
}

/* A link from each floor that it serves to the next. The player jumps to reach its lowest rung. */
static void add_ladder(NsMapItems *items, NsMapEntity *entity, NavBounds ladder)
{
    NavBounds served = ladder;
    served.min.y -= NS_MAP_PLAYER_HEIGHT + 2 * NS_MAP_STEP_HEIGHT;
    served.max.y += 2 * NS_MAP_STEP_HEIGHT;
    g_autoptr(GArray) footholds = ns_map_list_footholds(items->map, served, LADDER_REACH, G_MAXUINT);
    NavVec3 landings[MOST_LANDINGS];
    guint count = 0;
    for (guint i = 0; i < footholds->len && count < MOST_LANDINGS; i++) {
        NavVec3 foot = g_array_index(footholds, NavVec3, i);
        gboolean is_new = TRUE;
        for (guint k = 0; k < count; k++)
            is_new &= fabs(landings[k].y - foot.y) > 2 * NS_MAP_STEP_HEIGHT;
        if (is_new && can_step_off(items->map, ladder, foot))
            landings[count++] = foot;
    }
    qsort(landings, count, sizeof *landings, compare_heights);
    for (guint i = 1; i < count; i++)
        add_link(items, entity, "Ladder", ns_vec3_with_axis(ns_bounds_center(ladder), 1, landings[i - 1].y),
                 (NsModelItem){NS_ITEM_LADDER, .points = &landings[i - 1]});
    if (count < 2)
        ns_scene_warn(items->map->scene, "The ladder at %ld %ld %ld is left out, as it joins no two floors",
                      lround(ladder.min.x / NS_MAP_UNIT), lround(-ladder.max.z / NS_MAP_UNIT),
                      lround(ladder.min.y / NS_MAP_UNIT));
}

static int compare_bottoms(gconstpointer a, gconstpointer b)
{
    return compare_heights(&((const NavBounds *)a)->min, &((const NavBounds *)b)->min);
}

/* Each rung or rail may be a brush of its own, so those that are close together are one ladder. */
void ns_map_add_ladders(NsMapItems *items, NsMapEntity *entity)
{
    gboolean is_whole = ns_map_is_class(entity, "func_ladder") || ns_map_is_class(entity, "trigger_ladder");
    g_autoptr(GArray) parts = g_array_new(FALSE, FALSE, sizeof(NavBounds));
    ns_foreach_shape (shape, entity)
        if (is_whole || (shape->is_ladder && !entity->omission))
            g_array_append_val(parts, shape->brush.bounds);
    g_array_sort(parts, compare_bottoms);
    NavBounds *bounds = (NavBounds *)parts->data;
    for (guint i = 0; i < parts->len; i++) {
        if (ns_bounds_is_empty(bounds[i]))
            continue;
        for (guint k = i + 1; k < parts->len; k++) {
            NavBounds near = ns_bounds_grow(bounds[i], NS_MAP_UNIT);
            near.max.y += RUNG_GAP;
            if (!ns_bounds_is_empty(bounds[k]) && ns_bounds_overlap(near, bounds[k])) {
                bounds[i] = ns_bounds_union(bounds[i], bounds[k]);
                bounds[k] = ns_bounds_empty();
            }
        }
        if (ns_bounds_size(bounds[i]).y > NS_MAP_STEP_HEIGHT)
            add_ladder(items, entity, bounds[i]);
    }
}
