#include "document/edit/catalog.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "file/json.h"
#include "file/level-file.h"
#include "file/project-file.h"
#include "model/mesh-items.h"
#include "model/references.h"

typedef gboolean (*NameTest)(const NsLevel *level, const char *name);

static gboolean is_area(const NsLevel *level, const char *name)
{
    return ns_level_find_area_named(level, name) != NULL;
}

static gboolean is_agent_type(const NsLevel *level, const char *name)
{
    guint index;
    return ns_level_find_agent_type(level, name, &index);
}

static char *make_free_name(const NsLevel *level, NameTest is_taken, const char *stem)
{
    char *name = g_strdup(stem);
    for (guint number = 2; is_taken(level, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", stem, number);
    }
    return name;
}

static char *accept_name(const NsLevel *level, NameTest is_taken, const char *old_name, const char *typed,
                         GError **error)
{
    g_autofree char *name = g_strstrip(g_utf8_make_valid(typed, -1));
    if (!*name)
        ns_error_invalid(error, _("A name cannot be empty"));
    else if (!g_str_equal(name, old_name) && is_taken(level, name))
        ns_error_invalid(error, _("The name “%s” is taken"), name);
    else
        return g_steal_pointer(&name);
    return NULL;
}

static gboolean refuse_area(GError **error)
{
    return ns_error_invalid(error, _("There is a limit of %d areas"), NAV_MAX_AREAS);
}

gboolean ns_edit_add_area(NsDocument *document, guint *id, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    NsArea area = ns_area_get_default(ns_level_get_free_area_id(level));
    if (area.id == NAV_MAX_AREAS)
        return refuse_area(error);
    g_autofree char *name = make_free_name(level, is_area, _("Area"));
    NsLevel *draft = ns_level_copy(level);
    area.name = name;
    ns_level_put_area(draft, &area);
    ns_document_apply(document, _("Add Area"), draft);
    if (id)
        *id = area.id;
    return TRUE;
}

gboolean ns_edit_area(NsDocument *document, const NsArea *area, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    const NsArea *old = ns_level_find_area(level, area->id);
    g_autofree char *name = accept_name(level, is_area, old->name, area->name, error);
    if (!name)
        return FALSE;
    gboolean is_renamed = !g_str_equal(name, old->name);
    if (is_renamed && area->id < NS_BUILT_IN_AREAS)
        return ns_error_invalid(error, _("A built-in area keeps its name"));
    if (!ns_number_check_range(area->cost, 1, NAV_MAX_AREA_COST, error)) {
        g_prefix_error(error, _("The cost of “%s” "), name);
        return FALSE;
    }
    NsLevel *draft = ns_level_copy(level);

    ns_level_put_area(draft, &(NsArea){name, area->id, area->color, ns_number_tidy(area->cost), old->source});
    ns_document_apply(document, is_renamed ? _("Rename Area") : _("Change Area"), draft);
    return TRUE;
}

void ns_edit_delete_area(NsDocument *document, guint id)
{
    g_return_if_fail(id >= NS_BUILT_IN_AREAS);
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    guint new_ids[NAV_MAX_AREAS];
    for (guint other = 0; other < NAV_MAX_AREAS; other++)
        new_ids[other] = other == id ? NAV_AREA_WALKABLE : other;
    ns_level_map_areas(draft, new_ids);

    ns_level_remove_area(draft, id);
    ns_document_apply(document, _("Delete Area"), draft);
}

void ns_edit_move_area(NsDocument *document, guint id, int places)
{
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    ns_level_move_area(draft, id, MAX((int)ns_level_get_area_index(draft, id) + places, 0));
    ns_document_apply(document, _("Reorder Areas"), draft);
}

static gboolean copy_agent_type(NsLevel *draft, const char *name, const NsLevel *source, guint model,
                                GError **error)
{
    if (ns_level_get_agent_type_count(draft) == NS_MAX_AGENT_TYPES)
        return ns_error_invalid(error, _("There is a limit of %d agent types"), NS_MAX_AGENT_TYPES);
    ns_level_copy_agent_type(draft, name, ns_level_get_agent_type(source, model));
    return TRUE;
}

gboolean ns_edit_add_agent_type(NsDocument *document, guint model, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autofree char *name = make_free_name(level, is_agent_type, _("Agent Type"));
    g_autoptr(NsLevel) draft = ns_level_copy(level);
    if (!copy_agent_type(draft, name, level, model, error))
        return FALSE;
    ns_document_apply(document, _("Add Agent Type"), g_steal_pointer(&draft));
    return TRUE;
}

gboolean ns_edit_add_quake_player(NsDocument *document, GError **error)
{
    if (is_agent_type(ns_document_get_level(document), NS_QUAKE_PLAYER))
        return ns_error_invalid(error, _("The level has the agent type “%s” already"), NS_QUAKE_PLAYER);
    g_autoptr(NsLevel) draft = ns_level_copy(ns_document_get_level(document));
    g_autoptr(NsLevel) quake = ns_level_new_for_quake();
    if (!copy_agent_type(draft, NS_QUAKE_PLAYER, quake, 0, error))
        return FALSE;
    ns_document_apply(document, _("Add Agent Type"), g_steal_pointer(&draft));
    return TRUE;
}

gboolean ns_edit_rename_agent_type(NsDocument *document, guint agent_type, const char *name, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    const char *old_name = ns_level_get_agent_type_name(level, agent_type);
    g_autofree char *accepted = accept_name(level, is_agent_type, old_name, name, error);
    if (!accepted)
        return FALSE;
    NsLevel *draft = ns_level_copy(level);
    ns_level_set_agent_type_name(draft, agent_type, accepted);
    ns_document_apply(document, _("Rename Agent Type"), draft);
    return TRUE;
}

gboolean ns_edit_delete_agent_type(NsDocument *document, guint agent_type, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    if (ns_level_get_agent_type_count(level) == 1)
        return ns_error_invalid(error, _("A level needs at least one agent type"));
    NsLevel *draft = ns_level_copy(level);
    ns_level_remove_agent_type(draft, agent_type);
    ns_level_map_agent_types(draft, level);
    ns_document_apply(document, _("Delete Agent Type"), draft);
    return TRUE;
}

static gboolean join_project(NsLevel *draft, const NsLevel *level, const char *path, GError **error)
{
    g_autoptr(NsLevel) project = ns_project_load(path, error);
    if (!project)
        return FALSE;
    ns_level_take_project(draft, project);
    guint new_ids[NAV_MAX_AREAS];
    for (guint id = 0; id < NAV_MAX_AREAS; id++) {
        const NsArea *area = ns_level_find_area(level, id);
        new_ids[id] = area ? ns_level_adopt_area(draft, area) : id;
        if (new_ids[id] == NAV_MAX_AREAS)
            return refuse_area(error);
    }
    ns_level_map_areas(draft, new_ids);
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        const char *name = ns_level_get_agent_type_name(level, i);
        if (!is_agent_type(draft, name) && !copy_agent_type(draft, name, level, i, error))
            return FALSE;
    }
    ns_level_map_agent_types(draft, level);
    return ns_level_check_settings(draft, error);
}

gboolean ns_edit_set_project(NsDocument *document, const char *path, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsLevel) draft = ns_level_copy(level);
    g_autofree char *absolute = path ? g_canonicalize_filename(path, NULL) : NULL;
    /* A new project has no file until the level is saved, and is not missing meanwhile. */
    g_autoptr(json_t) empty = path ? json_object() : NULL;
    ns_level_set_project(draft, absolute, empty);
    if (absolute && g_file_test(absolute, G_FILE_TEST_EXISTS) && !join_project(draft, level, absolute, error))
        return FALSE;
    ns_document_apply(document, path ? _("Use Project") : _("Stop Sharing"), g_steal_pointer(&draft));
    return TRUE;
}
