#include "file/group-positions.h"

#include "base/number.h"
#include "model/kinds/kind.h"
#include "model/shape.h"

typedef struct Contents {
    const NsObject *group;
    NavBounds solids, others;
} Contents;

gboolean ns_object_gives_extent(const NsObject *object)
{
    return !ns_object_is_markup(object) && !ns_shape_cuts(object->shape) && !ns_shape_attaches(object->shape);
}

/* The result must not depend on other files, which may be missing or not yet read. */
static NavBounds get_own_bounds(const NsObject *object)
{
    if (ns_shape_has_size(object->shape) || object->shape == NS_SHAPE_LINE)
        return object->bounds;
    return (NavBounds){object->position, object->position};
}

/* Gives the Contents of each group, by its name, which no other group in a file has. A prefab's members are
 * of another file. */
static GHashTable *measure_groups(const NsLevel *level)
{
    GHashTable *groups = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    ns_foreach_object (object, level)
        if (object->shape == NS_SHAPE_GROUP && !object->origin)
            g_hash_table_insert(
                groups, object->name,
                g_memdup2(&(Contents){object, ns_bounds_empty(), ns_bounds_empty()}, sizeof(Contents)));
    ns_foreach_object (object, level) {
        const NsObject *above = object->shape == NS_SHAPE_GROUP || object->origin ? NULL : object;
        while (above && (above = ns_level_find_object(level, above->parent))) {
            if (above->shape != NS_SHAPE_GROUP || above->origin)
                continue;
            Contents *contents = g_hash_table_lookup(groups, above->name);
            NavBounds *bounds = ns_object_gives_extent(object) ? &contents->solids : &contents->others;
            *bounds = ns_bounds_union(*bounds, get_own_bounds(object));
        }
    }
    return groups;
}

NavVec3 ns_bounds_get_foot(NavBounds bounds)
{
    if (ns_bounds_is_empty(bounds))
        return ns_vec3(0, 0, 0);
    return ns_vec3_tidy(ns_vec3_with_axis(ns_bounds_center(bounds), 1, bounds.min.y));
}

static NavVec3 get_foot(const Contents *contents)
{
    return ns_bounds_get_foot(ns_bounds_is_empty(contents->solids) ? contents->others : contents->solids);
}

static const Contents *find_entry(GHashTable *measured, const json_t *entry)
{
    const char *name = json_string_value(json_object_get(entry, "name"));
    return g_hash_table_lookup(measured, name ? name : ns_shape_get_info(NS_SHAPE_GROUP)->label);
}

void ns_level_fill_group_positions(NsLevel *draft, const json_t *groups)
{
    if (json_array_size(groups) == 0)
        return;
    g_autoptr(NsLevel) read = ns_level_copy(draft);
    g_autoptr(GHashTable) measured = measure_groups(read);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const Contents *contents = find_entry(measured, json_array_get(groups, i));
        if (json_object_get(json_array_get(groups, i), "position"))
            continue;
        NsObject *placed = ns_object_copy(contents->group);
        placed->position = get_foot(contents);
        ns_level_put_object(draft, placed);
    }
}

void ns_level_omit_group_positions(const NsLevel *level, json_t *groups)
{
    if (json_array_size(groups) == 0)
        return;
    g_autoptr(GHashTable) measured = measure_groups(level);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const Contents *contents = find_entry(measured, json_array_get(groups, i));
        if (contents && ns_vec3_equal(contents->group->position, get_foot(contents)))
            json_object_del(json_array_get(groups, i), "position");
    }
}
