#include "analysis/progression/zones.h"

#include "base/escape.h"
#include "navcore/base/sets.h"

enum {
    MOST_NAMED = 4,
    LONGEST_NAME = 40,
};

guint ns_zones_find_key(const NsZones *zones, uint64_t id)
{
    for (guint key = 0; key < zones->key_ids->len; key++)
        if (g_array_index(zones->key_ids, uint64_t, key) == id)
            return key;
    return NS_NO_INDEX;
}

static guint number_key(NsZones *zones, uint64_t id)
{
    guint key = ns_zones_find_key(zones, id);
    return key != NS_NO_INDEX ? key : g_array_append_val(zones->key_ids, id)->len - 1;
}

/* NULL unless it is locked. */
static const NavDoor *find_locked(const NavMesh *mesh, uint64_t id)
{
    const NavDoor *door = nav_mesh_door(mesh, nav_mesh_find_door(mesh, id));
    return door->state == NAV_DOOR_LOCKED ? door : NULL;
}

static gboolean is_locked(const NsZones *zones, const NsPolygon *polygon)
{
    uint64_t door;
    for (uint32_t i = 0; (door = nav_tile_polygon_door(polygon->tile, polygon->index, i)); i++)
        if (find_locked(zones->parts->mesh, door))
            return TRUE;
    return FALSE;
}

static gboolean have_same_locks(const NsZones *zones, const NsPolygon *a, const NsPolygon *b)
{
    if (!is_locked(zones, a) && !is_locked(zones, b))
        return TRUE;
    for (uint32_t i = 0;; i++) {
        uint64_t door = nav_tile_polygon_door(a->tile, a->index, i);
        if (door != nav_tile_polygon_door(b->tile, b->index, i))
            return FALSE;
        if (!door)
            return TRUE;
    }
}

static void number_zones(NsZones *zones)
{
    const NsParts *parts = zones->parts;
    g_autofree uint32_t *sets = g_new(uint32_t, parts->polygon_count);
    nav_sets_init(sets, parts->polygon_count);
    for (guint i = 0; i < parts->polygon_count; i++) {
        for (uint32_t k = 0; parts->polygons[i].part != NS_NO_INDEX && k < parts->polygons[i].corner_count;
             k++) {
            guint beyond = ns_parts_get_beyond(parts, i, k);
            if (beyond < i && have_same_locks(zones, &parts->polygons[i], &parts->polygons[beyond]))
                nav_sets_join(sets, i, beyond);
        }
    }
    zones->of_polygon = ns_new_indices(parts->polygon_count);
    for (guint i = 0; i < parts->polygon_count; i++)
        if (parts->polygons[i].part != NS_NO_INDEX)
            zones->of_polygon[i] = sets[i] == i ? zones->graph.zone_count++ : zones->of_polygon[sets[i]];
}

static void measure(NsZones *zones)
{
    zones->facts = g_new0(NsPart, zones->graph.zone_count + 1);
    for (guint i = 0; i < zones->parts->polygon_count; i++) {
        const NsPolygon *polygon = &zones->parts->polygons[i];
        for (uint32_t k = 0; zones->of_polygon[i] != NS_NO_INDEX && k < polygon->triangle_count; k++) {
            NsPart *facts = &zones->facts[zones->of_polygon[i]];
            NavVec3 corners[3];
            ns_polygon_get_triangle(polygon, k, corners);
            facts->area += ns_plan_turn(corners[0], corners[1], corners[2]) / 2;
            facts->point = (NavPoint){ns_triangle_get_middle(corners), polygon->ref};
        }
    }
}

static void add_lock(NsZones *zones, uint64_t id)
{
    const NavDoor *door = find_locked(zones->parts->mesh, id);
    if (door)
        g_array_append_vals(zones->graph.locks, (guint[]){ns_zones_find_key(zones, door->key)}, 1);
}

/* `known` has the index of an edge that needs only the keys of its end, which makes any other needless.
 * `link` is SIZE_MAX for a step between neighbours. */
static void add_edge(NsZones *zones, GHashTable *known, guint from, guint to, size_t link)
{
    NsLockGraph *graph = &zones->graph;
    const NavMesh *mesh = zones->parts->mesh;
    const NsPolygon *end = &zones->parts->polygons[to];
    gboolean has_door = link != SIZE_MAX && nav_mesh_link_door(mesh, link, 0);
    NsLockEdge edge = {zones->of_polygon[from], zones->of_polygon[to], graph->locks->len, 0,
                       link != SIZE_MAX && nav_mesh_link(mesh, link)->flags & NAV_LINK_ONE_WAY};
    if (edge.from == edge.to || edge.from == NS_NO_INDEX || edge.to == NS_NO_INDEX ||
        ns_pairs_get(known, edge.from, edge.to) != NS_NO_INDEX)
        return;
    uint64_t door;
    for (uint32_t i = 0; (door = nav_tile_polygon_door(end->tile, end->index, i)); i++)
        add_lock(zones, door);
    for (uint32_t i = 0; has_door && (door = nav_mesh_link_door(mesh, link, i)); i++)
        add_lock(zones, door);
    edge.lock_count = graph->locks->len - edge.first_lock;
    if (!has_door)
        ns_pairs_set(known, edge.from, edge.to, graph->edges->len);
    g_array_append_val(graph->edges, edge);
}

static void add_edges(NsZones *zones)
{
    const NsParts *parts = zones->parts;
    g_autoptr(GHashTable) known = ns_pairs_new();
    for (guint i = 0; zones->lock_count > 0 && i < parts->polygon_count; i++)
        for (uint32_t k = 0; k < parts->polygons[i].corner_count; k++)
            if (ns_parts_get_beyond(parts, i, k) != NS_NO_INDEX)
                add_edge(zones, known, i, ns_parts_get_beyond(parts, i, k), SIZE_MAX);
    for (guint i = 0; i < parts->crossings->len; i++) {
        const NsCrossing *crossing = &g_array_index(parts->crossings, NsCrossing, i);
        add_edge(zones, known, crossing->from, crossing->to, crossing->link_index);
    }
}

static void add_pickup(NsZones *zones, NsKeyPlace place, NavPolygonRef polygon)
{
    NsPickup pickup = {number_key(zones, nav_name_id(place.item->name)),
                       polygon ? ns_zones_locate(zones, polygon) : NS_NO_INDEX};
    g_array_append_val(zones->graph.pickups, pickup);
    g_array_append_val(zones->places, place);
}

/* A key beside a locked door is taken from outside that door's ground. */
static size_t find_key_ground(const NsZones *zones, const NsObject *key, NavPoint ground[NAV_MAX_KEY_GROUND])
{
    size_t count = nav_query_key_ground(zones->keyless, key->position, ground);
    return count > 0 ? count : nav_query_key_ground(zones->parts->query, key->position, ground);
}

static gboolean is_new_zone(const NsZones *zones, const NavPoint *ground, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (ns_zones_locate(zones, ground[i].polygon) == ns_zones_locate(zones, ground[index].polygon))
            return FALSE;
    return TRUE;
}

/* Each key's first place goes before any second. */
static void add_pickups(NsZones *zones, const NsLevel *level)
{
    g_autoptr(GPtrArray) keys = ns_level_list_markup(level, &ns_kind_key);
    for (size_t round = 0; round < NAV_MAX_KEY_GROUND; round++) {
        for (guint i = 0; i < keys->len; i++) {
            const NsObject *key = keys->pdata[i];
            NavPoint ground[NAV_MAX_KEY_GROUND];
            size_t count = find_key_ground(zones, key, ground);
            if (round == 0 && count == 0)
                add_pickup(zones, (NsKeyPlace){key, key->position, i}, 0);
            else if (round < count && is_new_zone(zones, ground, round))
                add_pickup(zones, (NsKeyPlace){key, ground[round].position, i}, ground[round].polygon);
        }
    }
}

NsZones *ns_zones_new(const NsLevel *level, NavMesh *mesh, const NavFilter *filter)
{
    NsZones *zones = g_new(NsZones, 1);
    *zones = (NsZones){.level = level,
                       .parts = ns_parts_new(mesh, filter),
                       .query = ns_query_new(mesh, filter),
                       .keyless = ns_query_new(mesh, filter),
                       .doors = ns_level_list_doors(level),
                       .key_ids = g_array_new(FALSE, FALSE, sizeof(uint64_t)),
                       .places = g_array_new(FALSE, FALSE, sizeof(NsKeyPlace))};
    ns_lock_graph_init(&zones->graph);
    for (size_t i = 0; i < nav_mesh_door_count(mesh); i++)
        if (nav_mesh_door(mesh, i)->state == NAV_DOOR_LOCKED)
            number_key(zones, nav_mesh_door(mesh, i)->key);
    zones->lock_count = zones->key_ids->len;
    number_zones(zones);
    measure(zones);
    add_edges(zones);
    add_pickups(zones, level);
    zones->graph.key_count = zones->key_ids->len;
    ns_lock_graph_index(&zones->graph);
    return zones;
}

void ns_zones_free(NsZones *zones)
{
    ns_lock_graph_clear(&zones->graph);
    ns_parts_free(zones->parts);
    nav_query_destroy(zones->query);
    nav_query_destroy(zones->keyless);
    g_array_unref(zones->doors);
    g_free(zones->of_polygon);
    g_free(zones->facts);
    g_array_unref(zones->key_ids);
    g_array_unref(zones->places);
    g_free(zones);
}

gboolean ns_zones_snap(const NsZones *zones, NavVec3 position, NavPoint *point)
{
    NavPoint outside;
    if (!nav_query_snap(zones->parts->query, position, NS_SNAP_DISTANCE, point))
        return FALSE;
    if (nav_query_snap(zones->keyless, point->position, NS_SNAP_DISTANCE, &outside))
        point->polygon = outside.polygon;
    return TRUE;
}

guint ns_zones_locate(const NsZones *zones, NavPolygonRef polygon)
{
    return zones->of_polygon[ns_parts_get_index(zones->parts, polygon)];
}

const NsKeyPlace *ns_zones_find_place(const NsZones *zones, guint key)
{
    for (guint i = 0; i < zones->places->len; i++)
        if (ns_zones_get_pickup(zones, i)->key == key)
            return ns_zones_get_place(zones, i);
    return NULL;
}

guint8 *ns_zones_get_held(const NsZones *zones, const NavAgent *agent)
{
    guint8 *held = ns_keys_copy(&zones->graph, NULL);
    for (guint i = 0; i < NAV_MAX_AGENT_KEYS; i++)
        if (agent->keys[i] && ns_zones_find_key(zones, agent->keys[i]) != NS_NO_INDEX)
            held[ns_zones_find_key(zones, agent->keys[i])] = TRUE;
    return held;
}

void ns_zones_give_keys(const NsZones *zones, NavQuery *query, const guint8 *held)
{
    g_autofree uint64_t *ids = g_new(uint64_t, zones->lock_count + 1);
    size_t count = 0;
    for (guint key = 0; key < zones->lock_count; key++)
        if ((!held || held[key]) && g_array_index(zones->key_ids, uint64_t, key))
            ids[count++] = g_array_index(zones->key_ids, uint64_t, key);
    ns_require_memory(nav_query_set_keys(query, ids, count, NULL) == NAV_OK ? query : NULL);
}

gboolean ns_zones_find_path(const NsZones *zones, NavVec3 from, NavVec3 to, const guint8 *held, NavPath *path)
{
    ns_zones_give_keys(zones, zones->query, held);
    return nav_query_path(zones->query, from, to, NS_SNAP_DISTANCE, path, NULL) == NAV_OK &&
           nav_path_status(path) == NAV_PATH_COMPLETE;
}

char *ns_zones_name_keys(const NsZones *zones, const guint8 *keys)
{
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (guint key = 0; key < zones->graph.key_count; key++)
        if (keys[key] && ns_zones_find_place(zones, key))
            g_ptr_array_add(items, (gpointer)ns_zones_find_place(zones, key)->item);
    GString *text = g_string_new(NULL);
    guint named = items->len > MOST_NAMED ? MOST_NAMED - 1 : items->len;
    for (guint i = 0; i < named; i++) {
        g_autofree char *name = ns_escape_short_line(((const NsObject *)items->pdata[i])->name, LONGEST_NAME);
        g_string_append_printf(text,
                               i == 0               ? _("“%s”")
                               : i + 1 < items->len ? _(", “%s”")
                                                    : _(" and “%s”"),
                               name);
    }
    if (named < items->len)
        g_string_append_printf(text, _(" and %u more"), items->len - named);
    return g_string_free(text, FALSE);
}

gboolean ns_zones_is_on_line(const NsZones *zones, guint place, const GArray *line)
{
    return ns_line_reaches_key(line, zones->query, ns_zones_get_place(zones, place)->item->position);
}

GArray *ns_zones_list_borders(const NsZones *zones, const guint8 *is_wanted)
{
    GArray *ends = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 0; i < zones->parts->polygon_count; i++) {
        const NsPolygon *polygon = &zones->parts->polygons[i];
        if (zones->of_polygon[i] == NS_NO_INDEX || !is_wanted[zones->of_polygon[i]])
            continue;
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            guint beyond = ns_parts_get_beyond(zones->parts, i, k);
            const NavVec3 edge[] = {ns_polygon_get_corner(polygon, k), ns_polygon_get_corner(polygon, k + 1)};
            if (beyond == NS_NO_INDEX || !is_wanted[zones->of_polygon[beyond]])
                g_array_append_vals(ends, edge, 2);
        }
    }
    return ends;
}
