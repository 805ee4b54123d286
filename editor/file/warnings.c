#include "file/warnings.h"

#include <glib/gi18n.h>

#include "base/servers.h"
#include "file/json.h"
#include "model/node-rules.h"
#include "model/prefab.h"
#include "model/shape.h"

G_GNUC_PRINTF(4, 5)
static void add(GArray *warnings, NsWarningKind kind, const NsObject *item, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_array_append_vals(warnings, &(NsWarning){kind, item, g_strdup_vprintf(format, arguments)}, 1);
    va_end(arguments);
}

/* `source` also holds the `known` keys, which may be NULL. So may `place`. */
static void add_unknown_keys(GArray *warnings, const NsObject *item, const char *place, json_t *source,
                             const char *const *known)
{
    for (void *at = json_object_iter(source); at; at = json_object_iter_next(source, at)) {
        const char *key = json_object_iter_key(at);
        if (known && g_strv_contains(known, key))
            continue;
        if (place)
            add(warnings, NS_WARNING_UNKNOWN_KEY, item, _("The unknown key \"%s\" in %s has no effect"), key,
                place);
        else
            add(warnings, NS_WARNING_UNKNOWN_KEY, item, _("The unknown key \"%s\" has no effect"), key);
    }
}

static void add_keys_of_entry(GArray *warnings, const NsObject *item, const char *noun, const char *name,
                              json_t *source)
{
    g_autofree char *place = json_object_size(source) ? g_strdup_printf(_("%s “%s”"), noun, name) : NULL;
    add_unknown_keys(warnings, item, place, source, NULL);
}

static void warn_of_catalog(GArray *warnings, const NsLevel *level)
{
    const char *project = ns_level_get_project(level);
    g_autoptr(GError) blocked = NULL;
    if (project && !ns_path_check_not_blocked(project, &blocked)) {
        add(warnings, NS_WARNING_PROJECT_MISSING, NULL,
            _("The level's copy of its project's agent types and areas is used. %s"), blocked->message);
    } else if (project && !g_file_test(project, G_FILE_TEST_EXISTS) && !level->project_source) {
        g_autofree char *name = g_filename_display_name(project);
        add(warnings, NS_WARNING_PROJECT_MISSING, NULL,
            _("The project %s is missing; the level's copy of its agent types and areas is used"), name);
    }
    json_t *notes = level->notes;
    for (size_t i = 0; i < json_array_size(notes); i++)
        add(warnings, NS_WARNING_NOTE, NULL, "%s", json_string_value(json_array_get(notes, i)));
    add_unknown_keys(warnings, NULL, _("the project"), level->project_source, NULL);
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++)
        add_keys_of_entry(warnings, NULL, _("the agent type"), ns_level_get_agent_type_name(level, i),
                          ns_level_get_agent_type(level, i)->source);
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(level, i)); i++)
        add_keys_of_entry(warnings, NULL, _("the area"), area->name, area->source);
}

static void warn_of_missing_file(GArray *warnings, const NsObject *object)
{
    g_autoptr(GError) blocked = NULL;
    if (!ns_path_check_not_blocked(ns_object_get_file(object), &blocked)) {
        add(warnings, NS_WARNING_FILE_MISSING, object, _("Its file is not baked. %s"), blocked->message);
        return;
    }
    g_autofree char *name = g_filename_display_name(ns_object_get_file(object));
    add(warnings, NS_WARNING_FILE_MISSING, object,
        g_file_test(ns_object_get_file(object), G_FILE_TEST_EXISTS)
            ? _("Its file %s cannot be read, and is not baked")
            : _("Its file %s is missing, and is not baked"),
        name);
}

static void warn_of_overrides(GArray *warnings, const NsObject *copy)
{
    const char *name;
    json_t *keys;
    json_object_foreach(json_object_get(copy->source, "overrides"), name, keys)
    {
        for (void *at = json_object_iter(keys); at; at = json_object_iter_next(keys, at))
            add(warnings, NS_WARNING_UNKNOWN_KEY, copy,
                _("The override of \"%s\" on “%s” has no effect: its file has no such item, or that cannot "
                  "be overridden"),
                json_object_iter_key(at), name);
    }
}

/* What a prefab's own file says is told once, of its first copy. */
static void warn_of_copy(GArray *warnings, const NsObject *copy, GHashTable *seen)
{
    warn_of_overrides(warnings, copy);
    if (!g_hash_table_add(seen, copy->prefab))
        return;
    g_autoptr(GArray) inner = ns_level_list_warnings(copy->prefab->level);
    g_autofree char *file = g_filename_display_basename(copy->prefab_path);
    for (guint i = 0; i < inner->len; i++) {
        const NsWarning *warning = &g_array_index(inner, NsWarning, i);
        if (warning->kind != NS_WARNING_FILE_MISSING)
            add(warnings, NS_WARNING_IMPORT, copy, "%s: %s%s%s", file,
                warning->item ? warning->item->name : "", warning->item ? ": " : "", warning->text);
    }
}

/* The source also keeps how a path was spelt, and what waits for a prefab's members: see overrides.h. */
static void warn_of_keys(GArray *warnings, const NsObject *object)
{
    g_autoptr(json_t) unknown = json_copy(object->source);
    if (ns_object_get_file(object)) {
        json_object_del(unknown, "file");
        json_object_del(unknown, "overrides");
    }
    ns_foreach_property (property, object->kind) {
        const char *name = json_string_value(json_object_get(unknown, property->key));
        if (property->type != NS_VALUE_ITEM || !name)
            continue;
        if (ns_object_get_property(object, property, 0) == 0)
            add(warnings, NS_WARNING_UNKNOWN_KEY, object, _("Its \"%s\" names “%s”, which no prefab has"),
                property->key, name);
        json_object_del(unknown, property->key);
    }
    add_unknown_keys(warnings, object, NULL, unknown, NULL);
}

static void warn_of_mesh(GArray *warnings, const NsLevel *level, const NsObject *object)
{
    for (guint i = 0; ns_object_get_rule(object, i); i++)
        add_keys_of_entry(warnings, object, _("the rule for"), ns_object_get_rule(object, i)->match,
                          ns_object_get_rule(object, i)->source);
    if (!object->mesh)
        return;
    warn_of_overrides(warnings, object);
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    for (guint i = 0; i < model->area_count; i++)
        if (!ns_level_find_area_named(level, model->areas[i]))
            add(warnings, NS_WARNING_IMPORT, object,
                _("Its area “%s” is taken as Walkable: the limit is %d areas"), model->areas[i],
                NAV_MAX_AREAS);
    for (const char *const *text = model->warnings; *text; text++)
        add(warnings, NS_WARNING_IMPORT, object, "%s", *text);
    g_autofree char *orphans = ns_object_list_orphans(object);
    if (orphans)
        add(warnings, NS_WARNING_UNMATCHED_RULE, object, _("Nothing in its file matches %s"), orphans);
}

static void clear_warning(gpointer warning)
{
    g_free(((NsWarning *)warning)->text);
}

GArray *ns_level_list_warnings(const NsLevel *level)
{
    GArray *warnings = ns_list_new(sizeof(NsWarning), clear_warning);
    warn_of_catalog(warnings, level);
    json_t *root = level->source;
    add_unknown_keys(warnings, NULL, NULL, root, (const char *[]){"bake", "grid", NULL});
    add_unknown_keys(warnings, NULL, "\"bake\"", json_object_get(root, "bake"), NULL);
    if (ns_level_get_grid(level))
        add_unknown_keys(warnings, NULL, "\"grid\"", json_object_get(root, "grid"), NULL);
    for (guint i = 0; i < ns_level_get_target_count(level); i++) {
        g_autofree char *name = g_filename_display_basename(ns_level_get_target(level, i)->path);
        add_keys_of_entry(warnings, NULL, _("the export"), name, ns_level_get_target(level, i)->source);
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    ns_foreach_object (object, level) {
        if (ns_object_get_file(object) && !object->mesh && !object->prefab)
            warn_of_missing_file(warnings, object);
        if (object->origin)
            continue;
        if (object->source)
            warn_of_keys(warnings, object);
        if (object->mesh_path)
            warn_of_mesh(warnings, level, object);
        if (object->prefab_path && object->prefab)
            warn_of_copy(warnings, object, seen);
    }
    return warnings;
}

void ns_level_describe_warnings(const NsLevel *level, const char *path, GPtrArray *lines)
{
    g_autoptr(GArray) warnings = ns_level_list_warnings(level);
    g_autofree char *name = g_filename_display_name(path);
    for (guint i = 0; i < warnings->len; i++) {
        const NsWarning *warning = &g_array_index(warnings, NsWarning, i);
        const NsObject *item = warning->item;
        if (warning->kind != NS_WARNING_FILE_MISSING)
            g_ptr_array_add(lines, item ? g_strdup_printf("%s: %s \"%s\": %s", name, _(item->kind->noun),
                                                          item->name, warning->text)
                                        : g_strdup_printf("%s: %s", name, warning->text));
    }
}

static NsObject *without_unknown_keys(const NsObject *object)
{
    NsObject *edited = ns_object_copy(object);
    json_t *file = ns_object_get_file(object) ? json_object_get(object->source, "file") : NULL;
    json_decref(edited->source);
    edited->source = file ? json_pack("{sO}", "file", file) : NULL;
    ns_object_unshare_rules(edited);
    for (guint i = 0; ns_object_get_rule(edited, i); i++)
        g_clear_pointer(&ns_object_get_rule(edited, i)->source, json_decref);
    return edited;
}

void ns_level_remove_unknown_keys(NsLevel *draft)
{
    g_autoptr(NsLevel) before = ns_level_copy(draft);
    g_autoptr(GArray) warnings = ns_level_list_warnings(before);
    for (const NsWarning *each = (NsWarning *)warnings->data;
         each < (NsWarning *)warnings->data + warnings->len; each++)
        if (each->kind == NS_WARNING_UNKNOWN_KEY && each->item)
            ns_level_put_object(draft, without_unknown_keys(each->item));
    json_t *none = json_object();
    ns_level_set_source(draft, none);
    if (before->project_source)
        ns_level_set_project(draft, ns_level_get_project(before), none);
    json_decref(none);
    for (guint i = 0; i < ns_level_get_agent_type_count(before); i++)
        g_clear_pointer(&ns_level_get_agent_type(draft, i)->source, json_decref);
    for (guint i = 0; i < ns_level_get_area_count(before); i++) {
        NsArea area = *ns_level_get_area_at(before, i);
        area.source = NULL;
        ns_level_put_area(draft, &area);
    }
    for (guint i = 0; i < ns_level_get_target_count(before); i++) {
        NsTarget target = *ns_level_get_target(before, i);
        target.source = NULL;
        ns_level_put_target(draft, i, &target);
    }
}
