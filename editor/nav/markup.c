#include "nav/markup.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "model/limits.h"

const char *ns_describe_link_faults(const NsObject *object, uint32_t faults)
{
    if (!faults || ns_link_only_suppresses(object))
        return NULL;
    if (faults & NAV_LINK_COVERED)
        return _("an obstacle is in the way");
    if (faults & NAV_LINK_START_LOOSE)
        return faults & NAV_LINK_END_LOOSE ? _("no navmesh in sight within 1 m of either end")
                                           : _("no navmesh in sight within 1 m of the start");
    return _("no navmesh in sight within 1 m of the end");
}

const char *ns_link_kind_get_key(NavLinkKind kind)
{
    return (const char *[]){"manual", "drop", "jump", "vault", "lift"}[kind];
}

GArray *ns_level_list_links(const NsLevel *level, guint agent_type)
{
    g_autoptr(GPtrArray) objects = ns_level_list_markup(level, &ns_kind_link);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    GArray *links = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(NsLevelLink)), objects->len);
    for (guint i = 0; i < objects->len; i++) {
        NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        *entry = (NsLevelLink){
            ns_object_to_link(objects->pdata[i], ns_level_get_settings(level, agent_type).jump_apex),
            objects->pdata[i]};
        uint64_t baked_id = ns_as_link(entry->object)->baked_id;
        entry->link.id = baked_id ? baked_id - 1 : nav_name_id(entry->object->name);
        /* A file written by hand may use a name twice. */
        for (uint64_t step = i; g_hash_table_contains(taken, &entry->link.id); step = 1)
            entry->link.id += step;
        g_hash_table_add(taken, &entry->link.id);
    }
    return links;
}

GPtrArray *ns_level_list_lifts(const NsLevel *level)
{
    GPtrArray *lifts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) taken = g_hash_table_new(g_int64_hash, g_int64_equal);
    ns_foreach_markup (object, level, &ns_kind_lift) {
        NsLevelLift *entry = g_new(NsLevelLift, 1);
        uint64_t baked_id = ns_as_lift(object)->baked_id;
        entry->object = object;
        entry->lift = ns_object_to_lift(object, entry->stops);
        /* It differs from that of a link of the same name. */
        entry->lift.id = baked_id ? baked_id : nav_name_id(object->name) % NAV_MAX_LIFT_ID + 1;
        for (uint64_t step = lifts->len; g_hash_table_contains(taken, &entry->lift.id); step = 1)
            entry->lift.id = (entry->lift.id + step - 1) % NAV_MAX_LIFT_ID + 1;
        g_hash_table_add(taken, &entry->lift.id);
        g_ptr_array_add(lifts, entry);
    }
    return lifts;
}

uint64_t ns_link_get_named_id(const NavLink *link)
{
    return link->kind == NAV_LINK_LIFT ? nav_link_ride(link).lift : link->id;
}

NavMesh *ns_level_carve(NavCarver *carver, const NsLevel *before, const NsLevel *after, NavMesh *mesh,
                        GError **error)
{
    NavError cause;
    ns_foreach_markup (object, before ? before : after, NS_ANY_KIND)
        if (object->kind->to_obstacle && ns_level_find_object(after, object->id) != object)
            nav_carver_remove_obstacle(carver, object->id);
    ns_foreach_markup (object, after, NS_ANY_KIND) {
        if (!object->kind->to_obstacle)
            continue;
        NavObstacle obstacle = object->kind->to_obstacle(object);
        if (nav_carver_set_obstacle(carver, object->id, &obstacle, &cause) != NAV_OK) {
            ns_object_fail(object, &cause, error);
            return NULL;
        }
    }
    NavMesh *carved = NULL;
    if (nav_carver_carve(carver, mesh, &carved, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    return carved;
}

gboolean ns_level_has_grid(const NsLevel *level)
{
    return ns_level_get_grid(level) != NULL;
}

NavGridGraph *ns_level_make_grid(const NsLevel *level, NavMesh *baked, GError **error)
{
    NavGridGraph *grid = NULL;
    NavError cause;
    if (nav_grid_graph_create(baked, ns_level_get_grid(level), NULL, &grid, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    return grid;
}

gboolean ns_level_fill_asset(const NsLevel *level, NavAsset *asset, GError **error)
{
    NavError cause;
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        if (nav_asset_add_area(asset,
                               &(NavArea){sizeof(NavArea), area->name, area->cost, area->id, area->color},
                               &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
    g_autoptr(GArray) links = ns_level_list_links(level, 0);
    for (guint i = 0; i < links->len; i++) {
        const NsLevelLink *entry = &g_array_index(links, NsLevelLink, i);
        if (nav_asset_name_link(asset, entry->link.id, entry->object->name, &cause) != NAV_OK)
            return ns_object_fail(entry->object, &cause, error);
    }
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(level);
    for (guint i = 0; i < lifts->len; i++) {
        const NsLevelLift *entry = lifts->pdata[i];
        if (nav_asset_name_link(asset, entry->lift.id, entry->object->name, &cause) != NAV_OK)
            return ns_object_fail(entry->object, &cause, error);
    }
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (item->kind->write_entry && item->kind->write_entry(item, asset, &cause) != NAV_OK)
            return ns_object_fail(item, &cause, error);
    return TRUE;
}
