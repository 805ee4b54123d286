#include "file/level-file.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/number.h"
#include "file/catalog-json.h"
#include "file/object-json.h"
#include "file/project-file.h"
#include "file/targets-json.h"
#include "model/limits.h"
#include "model/shape.h"

typedef struct Parser {
    const char *name;
    NsLevel *level;
    NsReading reading;
    GHashTable *group_ids;
    json_t *bake_rest, *grid_rest; /* the keys of those sections that were not taken */
} Parser;

static void know_catalog(Parser *parser)
{
    for (guint i = 0; i < ns_level_get_agent_type_count(parser->level); i++)
        g_hash_table_insert(parser->reading.agent_types,
                            g_strdup(ns_level_get_agent_type_name(parser->level, i)), GUINT_TO_POINTER(i));
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(parser->level, i)); i++)
        g_hash_table_insert(parser->reading.area_ids, g_strdup(area->name), GUINT_TO_POINTER(area->id));
}

/* An area of the level's copy that the project no longer has by name was renamed, or else deleted. */
static void follow_areas(Parser *parser, const NsLevel *project)
{
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(parser->level, i)); i++) {
        if (ns_level_find_area_named(project, area->name))
            continue;
        const NsArea *heir = ns_level_find_area(project, area->id);
        if (!heir || ns_level_find_area_named(parser->level, heir->name))
            heir = ns_level_find_area(project, NAV_AREA_WALKABLE);
        g_hash_table_insert(parser->reading.area_ids, g_strdup(area->name), GUINT_TO_POINTER(heir->id));
        ns_level_add_note(parser->level,
                          _("The project no longer has the area “%s”; what had it is now “%s”"), area->name,
                          heir->name);
    }
}

/* Likewise, by its place in the list. */
static void follow_agent_types(Parser *parser, const NsLevel *project)
{
    for (guint i = 0, index; i < ns_level_get_agent_type_count(parser->level); i++) {
        const char *name = ns_level_get_agent_type_name(parser->level, i);
        if (ns_level_find_agent_type(project, name, &index))
            continue;
        guint heir =
            i < ns_level_get_agent_type_count(project) &&
                    !ns_level_find_agent_type(parser->level, ns_level_get_agent_type_name(project, i), &index)
                ? i
                : 0;
        g_hash_table_insert(parser->reading.agent_types, g_strdup(name), GUINT_TO_POINTER(heir));
        ns_level_add_note(parser->level,
                          _("The project no longer has the agent type “%s”; what had it is now “%s”"), name,
                          ns_level_get_agent_type_name(project, heir));
    }
}

/* Text with no folder is a recovery copy or the clipboard, whose own lists are the latest. */
static gboolean parse_project(Parser *parser, NsItem *root, GError **error)
{
    const char *written = NULL;
    if (!ns_item_take_string(root, "project", &written, error))
        return FALSE;
    if (!written)
        return TRUE;
    g_autofree char *path = ns_resolve_written_path(written, parser->reading.folder);
    g_autoptr(GError) cause = NULL;
    g_autoptr(NsLevel) project = ns_project_load(path, &cause);
    ns_level_set_project(parser->level, path, project ? ns_level_get_project_source(project) : NULL);
    if (!parser->reading.folder)
        return TRUE;
    if (project) {
        follow_areas(parser, project);
        if (json_object_get(root->whole, "agent_types"))
            follow_agent_types(parser, project);
        ns_level_take_project(parser->level, project);
    } else if (g_file_test(path, G_FILE_TEST_EXISTS) || !json_object_get(root->whole, "agent_types")) {
        return ns_item_fail(root, "project", error, _("cannot be read: %s"), cause->message);
    }
    return TRUE;
}

static gboolean parse_bake(Parser *parser, NsItem *root, GError **error)
{
    json_t *json = ns_item_take(root, "bake");
    if (!json)
        return TRUE;
    g_auto(NsItem) item = {0};
    if (!ns_item_init(&item, json, g_strdup_printf("%s: bake", parser->name), error) ||
        !ns_take_settings(&item, parser->level, 0, FALSE, error))
        return FALSE;
    parser->bake_rest = json_incref(item.rest);
    return TRUE;
}

static gboolean parse_grid(Parser *parser, NsItem *root, GError **error)
{
    json_t *json = ns_item_take(root, "grid");
    if (!json)
        return TRUE;
    g_auto(NsItem) item = {0};
    NavGridSettings grid = nav_grid_settings_defaults();
    double neighbours = grid.neighbours;
    gboolean obstacles_block = TRUE;
    g_autoptr(GError) cause = NULL;
    if (!ns_item_init(&item, json, g_strdup_printf("%s: grid", parser->name), error) ||
        !ns_item_take_number(&item, "node_size", &grid.node_size, error) ||
        !ns_item_take_number(&item, "neighbours", &neighbours, error) ||
        !ns_take_area_set(&item, "blocked", &parser->reading, &grid.blocked, error) ||
        !ns_item_take_flag(&item, "obstacles_block", &obstacles_block, error))
        return FALSE;
    if (!ns_number_check_range(grid.node_size, NS_LEAST_NODE_SIZE, NS_MOST_NODE_SIZE, &cause))
        return ns_item_fail(&item, "node_size", error, "%s", cause->message);
    if (neighbours != 4 && neighbours != 8)
        return ns_item_fail(&item, "neighbours", error, _("must be 4 or 8"));
    grid.neighbours = (uint32_t)neighbours;
    grid.obstacles_block = obstacles_block != FALSE;
    ns_level_set_grid(parser->level, &grid);
    parser->grid_rest = json_incref(item.rest);
    return TRUE;
}

static gboolean take_parent(const Parser *parser, NsItem *item, NsObject *object, GError **error)
{
    const char *name = NULL;
    if (!ns_item_take_string(item, "parent", &name, error))
        return FALSE;
    if (!name)
        return TRUE;
    gboolean is_markup = ns_object_is_markup(object) || object->shape == NS_SHAPE_LADDER;
    object->parent = GPOINTER_TO_UINT(g_hash_table_lookup(parser->group_ids, name));
    if (!object->parent && is_markup)
        object->parent = GPOINTER_TO_UINT(
            g_hash_table_lookup(parser->reading.item_ids[ns_kind_get_index(&ns_kind_object)], name));
    return object->parent ||
           ns_item_fail(item, "parent", error,
                        is_markup ? _("names no group or object: \"%s\"") : _("names no group: \"%s\""),
                        name);
}

/* Takes over `object`. */
static gboolean add_object(Parser *parser, NsObject *object, GError **error)
{
    ns_level_put_object(parser->level, object);
    return ns_level_check_totals(parser->level, error) || ns_error_prefix(error, parser->name);
}

static gboolean parse_group(Parser *parser, json_t *list, size_t index, GError **error)
{
    g_auto(NsItem) item = {0};
    if (!ns_item_init_entry(&item, list, index, parser->name, _("group"), error))
        return FALSE;
    ns_item_take(&item, "parent");
    g_autoptr(NsObject) group = ns_object_from_item(&item, &ns_kind_object, TRUE, &parser->reading, error);
    if (!group)
        return FALSE;
    if (!g_hash_table_insert(parser->group_ids, g_strdup(group->name), GUINT_TO_POINTER(group->id)))
        return ns_item_fail(&item, "name", error, _("is used twice"));
    return add_object(parser, g_steal_pointer(&group), error);
}

/* A group may name a later one, so their parents wait until all have been read. */
static gboolean link_group(Parser *parser, json_t *list, guint index, GError **error)
{
    g_auto(NsItem) item = {0};
    g_autoptr(NsObject) group = ns_object_copy(ns_level_get_object_at(parser->level, index));
    if (!ns_item_init_entry(&item, list, index, parser->name, _("group"), error) ||
        !take_parent(parser, &item, group, error))
        return FALSE;
    ns_level_put_object(parser->level, g_steal_pointer(&group));
    return TRUE;
}

static gboolean check_nesting(const Parser *parser, const NsObject *group, GError **error)
{
    const NsObject *outer = group;
    for (guint depth = 0; depth < NS_MAX_GROUP_DEPTH; depth++) {
        outer = ns_level_find_object(parser->level, outer->parent);
        if (!outer)
            return TRUE;
    }
    return ns_error_invalid(
        error, _("%s: group \"%s\": \"parent\" leads in a circle, or deeper than the limit of %d"),
        parser->name, group->name, NS_MAX_GROUP_DEPTH);
}

static gboolean parse_groups(Parser *parser, NsItem *root, GError **error)
{
    json_t *groups = NULL;
    gboolean good = ns_item_take_list(root, "groups", &groups, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = parse_group(parser, groups, i, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = link_group(parser, groups, i, error);
    for (guint i = 0; good && i < json_array_size(groups); i++)
        good = check_nesting(parser, ns_level_get_object_at(parser->level, i), error);
    return good;
}

static gboolean parse_item(Parser *parser, const NsKind *kind, json_t *list, size_t index, NsId id,
                           GError **error)
{
    g_auto(NsItem) item = {0};
    if (!ns_item_init_entry(&item, list, index, parser->name, _(kind->noun), error))
        return FALSE;
    ns_item_take(&item, "parent");
    g_autoptr(NsObject) object = ns_object_from_item(&item, kind, FALSE, &parser->reading, error);
    if (!object || !take_parent(parser, &item, object, error))
        return FALSE;
    object->id = id;
    return add_object(parser, g_steal_pointer(&object), error);
}

/* An agent may name a later one, so a section's ids come first. Of two with one name, the first has it. */
static GArray *give_ids(Parser *parser, const NsKind *kind, json_t *list)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(NsId));
    GHashTable *by_name = parser->reading.item_ids[ns_kind_get_index(kind)];
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        NsId id = ns_id_new();
        g_array_append_val(ids, id);
        if (name && !g_hash_table_contains(by_name, name))
            g_hash_table_insert(by_name, g_strdup(name), GUINT_TO_POINTER(id));
    }
    return ids;
}

/* A ladder may name itself or a later object, so this waits until all have been read. */
static gboolean check_ladders(const Parser *parser, GError **error)
{
    for (guint i = 0; i < ns_level_get_object_count(parser->level); i++) {
        const NsObject *object = ns_level_get_object_at(parser->level, i);
        if (!ns_object_can_hold(ns_level_find_object(parser->level, object->parent), object))
            return ns_error_invalid(error, _("%s: object \"%s\": \"parent\" cannot be a ladder"),
                                    parser->name, object->name);
    }
    return TRUE;
}

/* No kind refers to a later one. */
static gboolean parse_items(Parser *parser, NsItem *root, GError **error)
{
    gboolean good = parse_groups(parser, root, error);
    ns_foreach_kind (kind) {
        json_t *list = NULL;
        good = good && ns_item_take_list(root, kind->section, &list, error);
        g_autoptr(GArray) ids = give_ids(parser, kind, list);
        for (size_t i = 0; good && i < json_array_size(list); i++)
            good = parse_item(parser, kind, list, i, g_array_index(ids, NsId, i), error);
    }
    return good && check_ladders(parser, error);
}

static gboolean parse_root(Parser *parser, json_t *json, GError **error)
{
    g_auto(NsItem) root = {0};
    if (!ns_item_init(&root, json, g_strdup(parser->name), error) ||
        !ns_take_header(&root, "navlevel", error) || !ns_take_catalog(&root, parser->level, error) ||
        !parse_project(parser, &root, error))
        return FALSE;
    know_catalog(parser);
    if (!parse_bake(parser, &root, error) || !parse_grid(parser, &root, error) ||
        !ns_take_targets(&root, parser->level, &parser->reading, error) || !parse_items(parser, &root, error))
        return FALSE;
    if (!ns_level_check_settings(parser->level, error) || !ns_level_check_limits(parser->level, error))
        return ns_error_prefix(error, parser->name);
    if (parser->bake_rest)
        json_object_set(root.rest, "bake", parser->bake_rest);
    if (parser->grid_rest)
        json_object_set(root.rest, "grid", parser->grid_rest);
    ns_level_set_source(parser->level, root.rest);
    return TRUE;
}

NsLevel *ns_level_parse(const char *text, const char *name, const char *folder, GError **error)
{
    g_autoptr(json_t) json = ns_json_parse(text, name, error);
    g_autoptr(NsLevel) level = ns_level_new();
    g_autoptr(GPtrArray) tables = g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < ns_kind_get_count() + 3; i++)
        g_ptr_array_add(tables, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
    Parser parser = {name,
                     level,
                     {folder, tables->pdata[0], tables->pdata[1], (GHashTable **)&tables->pdata[3]},
                     .group_ids = tables->pdata[2]};
    gboolean good = json && parse_root(&parser, json, error);
    json_decref(parser.bake_rest);
    json_decref(parser.grid_rest);
    return good ? g_steal_pointer(&level) : NULL;
}
