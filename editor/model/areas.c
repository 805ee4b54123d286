#include "model/level.h"

#include <jansson.h>

NsArea ns_area_get_default(guint id)
{
    static const NsArea built_in[NS_BUILT_IN_AREAS] = {
        {"Walkable", NAV_AREA_WALKABLE, 0x1fa6f0, 1, NULL},
        {"Not Walkable", NAV_AREA_NOT_WALKABLE, 0x70757d, 1, NULL},
        {"Jump", NAV_AREA_JUMP, 0xf0d800, 2, NULL},
        {"Climb", NAV_AREA_CLIMB, 0x009e73, 2, NULL},
    };
    /* None is Walkable's blue or the selection's orange. Neighbours differ in lightness too, for colour-blind
     * eyes. */
    static const guint32 colors[] = {0x14594a, 0x541c80, 0x8c5a2b, 0xd8e8a0,
                                     0x882255, 0x7fe8dc, 0xcc79a7, 0x7c8c28};
    return id < NS_BUILT_IN_AREAS
               ? built_in[id]
               : (NsArea){NULL, id, colors[(id - NS_BUILT_IN_AREAS) % G_N_ELEMENTS(colors)], 1, NULL};
}

gboolean ns_area_equal(const NsArea *a, const NsArea *b)
{
    return a->id == b->id && a->color == b->color && a->cost == b->cost && g_strcmp0(a->name, b->name) == 0;
}

static void clear_area(gpointer data)
{
    NsArea *area = data;
    g_free((char *)area->name);
    json_decref(area->source);
}

static void insert_copy(GArray *areas, guint index, const NsArea *area)
{
    NsArea copy = {g_strdup(area->name), area->id, area->color, area->cost, json_incref(area->source)};
    g_array_insert_val(areas, index, copy);
}

guint ns_level_get_area_count(const NsLevel *level)
{
    return level->areas->len;
}

const NsArea *ns_level_get_area_at(const NsLevel *level, guint index)
{
    return index < level->areas->len ? &g_array_index(level->areas, NsArea, index) : NULL;
}

guint ns_level_get_area_index(const NsLevel *level, guint id)
{
    guint index = 0;
    while (index < level->areas->len && g_array_index(level->areas, NsArea, index).id != id)
        index++;
    return index;
}

const NsArea *ns_level_find_area(const NsLevel *level, guint id)
{
    return ns_level_get_area_at(level, ns_level_get_area_index(level, id));
}

const NsArea *ns_level_find_area_named(const NsLevel *level, const char *name)
{
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        if (g_str_equal(area->name, name))
            break;
    return area;
}

guint ns_level_get_free_area_id(const NsLevel *level)
{
    guint id = 0;
    while (ns_level_find_area(level, id))
        id++;
    return id;
}

gboolean ns_level_areas_equal(const NsLevel *a, const NsLevel *b)
{
    gboolean equal = a->areas->len == b->areas->len;
    for (guint i = 0; equal && a->areas != b->areas && i < a->areas->len; i++)
        equal = ns_area_equal(ns_level_get_area_at(a, i), ns_level_get_area_at(b, i));
    return equal;
}

NavFilter ns_level_get_filter(const NsLevel *level)
{
    NavFilter filter = nav_filter_defaults();
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        filter.costs[area->id] = area->cost;
    return filter;
}

/* Gives the draft a list of its own, without the area with that id, and with `area` at `index` if it is not
 * NULL. */
static void rewrite(NsLevel *draft, guint id, const NsArea *area, guint index)
{
    GArray *areas = ns_list_new(sizeof(NsArea), clear_area);
    const NsArea *other;
    for (guint i = 0; (other = ns_level_get_area_at(draft, i)); i++)
        if (other->id != id)
            insert_copy(areas, areas->len, other);
    if (area)
        insert_copy(areas, MIN(index, areas->len), area);
    g_array_unref(draft->areas);
    draft->areas = areas;
}

void ns_level_put_area(NsLevel *draft, const NsArea *area)
{
    rewrite(draft, area->id, area, ns_level_get_area_index(draft, area->id));
}

void ns_level_move_area(NsLevel *draft, guint id, guint index)
{
    rewrite(draft, id, ns_level_find_area(draft, id), index);
}

void ns_level_remove_area(NsLevel *draft, guint id)
{
    g_return_if_fail(id >= NS_BUILT_IN_AREAS);
    rewrite(draft, id, NULL, 0);
}

void ns_level_take_areas(NsLevel *draft, const NsLevel *source)
{
    g_autoptr(GArray) old = draft->areas;
    draft->areas = g_array_ref(source->areas);
}

guint ns_level_adopt_area(NsLevel *draft, const NsArea *area)
{
    const NsArea *own = ns_level_find_area_named(draft, area->name);
    if (own)
        return own->id;
    NsArea added = *area;
    if (ns_level_find_area(draft, added.id))
        added.id = ns_level_get_free_area_id(draft);
    if (added.id < NAV_MAX_AREAS)
        ns_level_put_area(draft, &added);
    return added.id;
}
