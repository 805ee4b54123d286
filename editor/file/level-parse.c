#include "file/level-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/catalog-json.h"
#include "file/group-positions.h"
#include "file/object-json.h"
#include "file/overrides.h"
#include "file/project-file.h"
#include "model/limits.h"
#include "model/shape.h"

/* An area of the level's copy that the project no longer has by name was renamed, or else deleted. */
static void follow_areas(NsReader *reader, NsLevel *level, const NsLevel *project)
{
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++) {
        if (ns_level_find_area_named(project, area->name))
            continue;
        const NsArea *heir = ns_level_find_area(project, area->id);
        if (!heir || ns_level_find_area_named(level, heir->name))
            heir = ns_level_find_area(project, NAV_AREA_WALKABLE);
        ns_reader_add_name(reader, "areas", area->name, heir->id);
        ns_level_add_note(level, _("The project no longer has the area “%s”; what had it is now “%s”"),
                          area->name, heir->name);
    }
}

/* Likewise, by its place in the list. */
static void follow_agent_types(NsReader *reader, NsLevel *level, const NsLevel *project)
{
    for (guint i = 0, index; i < ns_level_get_agent_type_count(level); i++) {
        const char *name = ns_level_get_agent_type_name(level, i);
        if (ns_level_find_agent_type(project, name, &index))
            continue;
        gboolean is_renamed =
            i < ns_level_get_agent_type_count(project) &&
            !ns_level_find_agent_type(level, ns_level_get_agent_type_name(project, i), &index);
        guint heir = is_renamed ? i : 0;
        ns_reader_add_name(reader, "agent_types", name, heir);
        ns_level_add_note(level, _("The project no longer has the agent type “%s”; what had it is now “%s”"),
                          name, ns_level_get_agent_type_name(project, heir));
    }
}

static void take_project(NsItem *root, NsLevel *level)
{
    const char *written = ns_item_take_string(root, "project", NULL);
    if (!written || root->reader->error)
        return;
    g_autofree char *path = ns_resolve_written_path(written, root->reader->folder);
    g_autoptr(GError) cause = NULL;
    g_autoptr(NsLevel) project = ns_project_load(path, &cause);
    ns_level_set_project(level, path, project ? project->project_source : NULL);
    /* Text with no folder is a recovery copy or the clipboard, whose own lists are the latest. */
    if (!root->reader->folder)
        return;
    if (project) {
        follow_areas(root->reader, level, project);
        if (json_object_get(root->whole, "agent_types"))
            follow_agent_types(root->reader, level, project);
        ns_level_take_project(level, project);
    } else if (g_file_test(path, G_FILE_TEST_EXISTS) || !json_object_get(root->whole, "agent_types")) {
        ns_item_fail(root, "project", _("cannot be read: %s"), cause->message);
    }
}

static void take_bake(NsItem *item, NsLevel *level)
{
    ns_take_settings(item, level, 0, FALSE);
}

static void take_grid(NsItem *item, NsLevel *level)
{
    NavGridSettings grid = nav_grid_settings_defaults();
    grid.node_size =
        ns_item_take_within(item, "node_size", grid.node_size, NAV_MIN_NODE_SIZE, NAV_MAX_NODE_SIZE);
    double neighbours = ns_item_take_number(item, "neighbours", grid.neighbours);
    if (neighbours == 4 || neighbours == 8)
        grid.neighbours = (uint32_t)neighbours;
    else
        ns_item_fail(item, "neighbours", _("must be 4 or 8"));
    grid.blocked = ns_take_area_set(item, "blocked");
    grid.obstacles_block = ns_item_take_flag(item, "obstacles_block", grid.obstacles_block != 0);
    ns_level_set_grid(level, &grid);
}

/* The keys of it that `take` leaves stay under its key in the root's rest. */
static void take_section(NsItem *root, NsLevel *level, const char *key, void (*take)(NsItem *, NsLevel *))
{
    json_t *json = ns_item_take(root, key);
    if (!json)
        return;
    g_auto(NsItem) item = ns_item_open(root->reader, json, g_strdup_printf("%s: %s", root->label, key));
    take(&item, level);
    json_object_set(root->rest, key, item.rest);
}

/* It does not look at formats or their options, since a plugin that is not loaded may be what has them. */
static void take_targets(NsItem *root, NsLevel *level)
{
    if (json_array_size(ns_item_take_list(root, "exports")) > NS_MAX_TARGETS)
        ns_item_fail(root, "exports", _("has more than the limit of %d"), NS_MAX_TARGETS);
    ns_foreach_entry (item, root, "exports", _("export")) {
        const char *written = ns_item_take_name(&item, "file", "");
        g_autofree char *path = ns_resolve_written_path(written, root->reader->folder);
        NsTarget target = {.path = path, .source = item.rest};
        target.agent_type = ns_take_reference(&item, "agent_type", "agent_types", _("agent type"));
        target.options = ns_item_take_object(&item, "options");
        if (ns_level_find_target(level, path) < ns_level_get_target_count(level))
            ns_item_fail(&item, "file", _("is that of another export: \"%s\""), written);
        ns_level_put_target(level, ns_level_get_target_count(level), &target);
    }
}

static void take_parent(NsItem *item, NsObject *object)
{
    const char *name = ns_item_take_string(item, "parent", NULL);
    gboolean may_be_object = ns_object_is_markup(object) || ns_shape_attaches(object->shape);
    if (name && !ns_reader_find_name(item->reader, "groups", name, &object->parent) &&
        !(may_be_object && ns_reader_find_name(item->reader, "objects", name, &object->parent)))
        ns_item_fail(item, "parent",
                     may_be_object ? _("names no group or object: \"%s\"") : _("names no group: \"%s\""),
                     name);
}

/* For a check of the level as a whole. */
static void run_check(NsItem *root, const NsLevel *level, gboolean (*check)(const NsLevel *, GError **))
{
    if (!root->reader->error && !check(level, &root->reader->error))
        ns_error_prefix(&root->reader->error, root->label);
}

/* An item may name a later one of its section, so they all get their ids first. Of two with one name, the
 * first has it. */
static GArray *give_ids(NsItem *root, const char *section, gboolean are_groups)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(NsId));
    json_t *list = ns_item_take_list(root, section);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        NsId id = ns_id_new();
        g_array_append_val(ids, id);
        if (name || are_groups)
            ns_reader_add_name(root->reader, section, name ? name : ns_shape_get_info(NS_SHAPE_GROUP)->label,
                               id);
    }
    return ids;
}

static void take_items(NsItem *root, NsLevel *level, const NsKind *kind, gboolean are_groups)
{
    const char *section = are_groups ? "groups" : kind->section;
    g_autoptr(GArray) ids = give_ids(root, section, are_groups);
    ns_foreach_entry (item, root, section, are_groups ? _("group") : _(kind->noun)) {
        ns_item_take(&item, "parent");
        NsObject *object = ns_object_from_item(&item, kind, are_groups);
        if (!object)
            return;
        NsId named = object->id = g_array_index(ids, NsId, item.number - 1);
        if (are_groups && ns_reader_find_name(root->reader, section, object->name, &named) &&
            named != object->id)
            ns_item_fail(&item, "name", _("is used twice"));
        take_parent(&item, object);
        if (ns_object_get_file(object))
            ns_reader_add_copy(root->reader, object);
        ns_level_put_object(level, object);
        run_check(root, level, ns_level_check_totals);
    }
}

/* A group or a ladder may name itself or a later item, so this waits until all have been read. */
static gboolean check_parents(const NsLevel *level, GError **error)
{
    ns_foreach_object (object, level) {
        if (object->shape == NS_SHAPE_GROUP && ns_level_is_nested_too_deep(level, object))
            return ns_error_invalid(
                error, _("group \"%s\": \"parent\" leads in a circle, or deeper than the limit of %d"),
                object->name, NS_MAX_GROUP_DEPTH);
        if (!ns_object_can_hold(ns_level_find_object(level, object->parent), object))
            return ns_error_invalid(error, _("object \"%s\": \"parent\" cannot be a ladder or an opening"),
                                    object->name);
    }
    return TRUE;
}

NsLevel *ns_level_parse(const char *text, const char *name, const char *folder, GError **error)
{
    g_autoptr(json_t) json = ns_json_parse(text, name, error);
    if (!json)
        return NULL;
    NsReader reader = {.folder = folder};
    g_auto(NsItem) root = ns_item_open(&reader, json, g_strdup(name));
    g_autoptr(NsLevel) level = ns_level_new();
    ns_take_header(&root, "navlevel");
    ns_take_catalog(&root, level);
    take_project(&root, level);
    ns_reader_add_catalog(&reader, level);
    take_section(&root, level, "bake", take_bake);
    take_section(&root, level, "grid", take_grid);
    take_targets(&root, level);
    take_items(&root, level, &ns_kind_object, TRUE);
    /* No kind refers to a later one. */
    ns_foreach_kind (kind)
        take_items(&root, level, kind, FALSE);
    run_check(&root, level, check_parents);
    if (!reader.error)
        ns_level_fill_group_positions(level, json_object_get(json, "groups"));
    run_check(&root, level, ns_level_check_settings);
    run_check(&root, level, ns_level_check_limits);
    ns_level_set_source(level, root.rest);
    ns_level_mark_settled(level);
    return ns_reader_finish(&reader, error) ? g_steal_pointer(&level) : NULL;
}
