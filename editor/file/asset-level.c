/* Makes a level of an asset, so that everything that shows a level can show it. Its agent types hold their
 * meshes, which a bake returns as they are. Each mesh's surface is also an object, so picking and framing
 * need no special case. */
#include "file/asset-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/json.h"
#include "file/level-file.h"
#include "model/keys.h"
#include "model/references.h"

/* The objects made so far, and the numbers by which the asset refers to them. */
typedef struct Reader {
    const NavAsset *asset;
    GPtrArray *objects; /* owns them */
    GPtrArray *entries; /* for each kind, those of the asset's own list of it */
    GPtrArray *items;   /* by the item's index; NULL for one that is not shown */
} Reader;

/* Takes over `object`. */
static NsObject *add_object(Reader *reader, NsObject *object)
{
    g_autofree char *valid = g_utf8_make_valid(object->name, -1);
    ns_object_set_name(object, valid);
    g_ptr_array_add(reader->objects, object);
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

static NsObject *find_object(const Reader *reader, const NsKind *kind, uint64_t index)
{
    const GPtrArray *list =
        kind->read_entry ? reader->entries->pdata[ns_kind_get_index(kind)] : reader->items;
    NsObject *object = index < list->len ? list->pdata[index] : NULL;
    return object && ns_object_is_of_kind(object, kind) ? object : NULL;
}

/* Of a kind with a solid or a line but no list, the asset has too little to draw. It is listed as a group if
 * it has properties to show. */
static NsObject *find_or_add(Reader *reader, const NavItem *item)
{
    const NsKind *kind = ns_kind_of_asset_item(item);
    if (kind->read_entry)
        return find_object(reader, kind, ns_kind_find_asset_entry(kind, reader->asset, item));
    if (!ns_kind_allows(kind, NS_SHAPE_POINT))
        return item->property_count > 0 ? add_object(reader, ns_object_new(item->name, NS_SHAPE_GROUP))
                                        : NULL;
    NsObject *object = add_object(reader, ns_object_new_of_kind(item->name, kind, NS_SHAPE_POINT));
    object->position = item->position;
    return object;
}

static void read_item(const Reader *reader, NsObject *object, const NavItem *item)
{
    json_decref(object->properties);
    object->properties = ns_asset_item_get_properties(item);
    if (!object->kind->read_item)
        return;
    object->kind->read_item(object, item);
    ns_object_set_keys(object, item->keys, item->key_count);
    ns_foreach_property (property, object->kind) {
        if (property->type != NS_VALUE_ITEM)
            continue;
        uint64_t number = (uint64_t)ns_object_get_property(object, property, 0);
        const NsObject *target = find_object(reader, property->target, number - 1);
        ns_object_set_property(object, property, 0, target ? target->id : 0);
    }
}

static void add_markup(Reader *reader)
{
    const NavAsset *asset = reader->asset;
    ns_foreach_kind (kind) {
        GPtrArray *list = g_ptr_array_new();
        g_ptr_array_add(reader->entries, list);
        for (NsObject *object; kind->read_entry && (object = kind->read_entry(asset, list->len));)
            g_ptr_array_add(list, add_object(reader, object));
    }
    for (size_t i = 0; i < nav_asset_item_count(asset); i++)
        g_ptr_array_add(reader->items, find_or_add(reader, nav_asset_item(asset, i)));
    for (guint i = 0; i < reader->items->len; i++)
        if (reader->items->pdata[i])
            read_item(reader, reader->items->pdata[i], nav_asset_item(asset, i));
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
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    Reader reader = {asset, all, entries, items};
    for (guint i = 0; i < nav_asset_mesh_count(asset); i++) {
        g_autofree char *name = g_strdup_printf(_("Ground of %s"), ns_level_get_agent_type_name(level, i));
        NsObject *ground = add_object(&reader, ns_object_new(name, NS_SHAPE_GROUP));
        ground->ground = make_ground(nav_asset_mesh(asset, i));
        ground->locked = TRUE;
        ground->hidden = i > 0;
    }
    add_markup(&reader);
    for (guint i = 0; i < all->len; i++) {
        const NsObject *object = all->pdata[i];
        g_autoptr(GError) cause = NULL;
        know_areas(level, ns_object_get_areas(object));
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
