#include "model/prefab.h"

#include <jansson.h>
#include <string.h>

NsAgentType *ns_level_get_agent_type(const NsLevel *level, guint agent_type)
{
    g_assert(agent_type < level->agent_types->len);
    return &g_array_index(level->agent_types, NsAgentType, agent_type);
}

static void clear_agent_type(gpointer data)
{
    NsAgentType *type = data;
    g_free(type->name);
    json_decref(type->source);
    nav_mesh_unref(type->baked);
}

NsLevel *ns_level_new(void)
{
    NsLevel *level = g_atomic_rc_box_new0(NsLevel);
    level->agent_types = ns_list_new(sizeof(NsAgentType), clear_agent_type);
    level->areas = g_array_new(FALSE, FALSE, sizeof(NsArea));
    level->targets = g_array_new(FALSE, FALSE, sizeof(NsTarget));
    ns_level_add_agent_type(level, "Humanoid");
    for (guint id = 0; id < NS_BUILT_IN_AREAS; id++)
        ns_level_put_area(level, (NsArea[]){ns_area_get_default(id)});
    return level;
}

NsLevel *ns_level_copy(const NsLevel *level)
{
    NsLevel *draft = g_atomic_rc_box_new0(NsLevel);
    draft->agent_types = ns_list_new(sizeof(NsAgentType), clear_agent_type);
    draft->objects = ns_object_tree_ref(level->objects);
    draft->markup = ns_object_tree_ref(level->markup);
    draft->areas = g_array_ref(level->areas);
    draft->grid = level->grid;
    draft->targets = g_array_ref(level->targets);
    draft->project = g_strdup(level->project);
    draft->project_source = json_incref(level->project_source);
    draft->cuts = ns_object_tree_ref(level->cuts);
    draft->copies = ns_object_tree_ref(level->copies);
    draft->replaced = ns_object_tree_ref(level->replaced);
    draft->added = ns_object_tree_ref(level->added);
    draft->open_copy = level->open_copy;
    draft->pending = ns_object_tree_ref(level->pending);
    draft->heavy = ns_object_tree_ref(level->heavy);
    draft->source = json_incref(level->source);
    draft->notes = json_incref(level->notes);
    for (guint i = 0; i < level->agent_types->len; i++) {
        const NsAgentType *type = ns_level_get_agent_type(level, i);
        NsAgentType copy = {g_strdup(type->name), type->settings, json_incref(type->source),
                            nav_mesh_ref(type->baked)};
        g_array_append_val(draft->agent_types, copy);
    }
    return draft;
}

NsLevel *ns_level_ref(const NsLevel *level)
{
    return g_atomic_rc_box_acquire((NsLevel *)level);
}

static void clear_level(gpointer data)
{
    NsLevel *level = data;
    ns_object_tree_unref(level->objects);
    ns_object_tree_unref(level->markup);
    g_array_unref(level->areas);
    g_array_unref(level->targets);
    g_free(level->project);
    json_decref(level->project_source);
    ns_object_tree_unref(level->cuts);
    ns_object_tree_unref(level->copies);
    ns_level_mark_settled(level);
    ns_object_tree_unref(level->pending);
    ns_object_tree_unref(level->heavy);
    g_array_unref(level->agent_types);
    json_decref(level->source);
    json_decref(level->notes);
}

void ns_level_unref(NsLevel *level)
{
    g_atomic_rc_box_release_full(level, clear_level);
}

guint ns_level_get_object_count(const NsLevel *level)
{
    return ns_object_tree_get_count(level->objects);
}

const NsObject *ns_level_get_object_at(const NsLevel *level, guint index)
{
    return ns_object_tree_get_at(level->objects, index);
}

const NsObject *ns_level_find_object(const NsLevel *level, NsId id)
{
    return ns_object_tree_find(level->objects, id);
}

NavBounds ns_level_get_bounds(const NsLevel *level)
{
    return ns_object_tree_get_bounds(level->objects);
}

void ns_level_foreach_object(const NsLevel *level, NsBoundsFilter filter, NsObjectFunc visit, gpointer user)
{
    ns_object_tree_foreach(level->objects, filter, visit, user);
}

GPtrArray *ns_level_list_markup(const NsLevel *level, const NsKind *kind)
{
    GPtrArray *items = g_ptr_array_new();
    ns_foreach_markup (item, level, kind)
        g_ptr_array_add(items, (gpointer)item);
    return items;
}

gboolean ns_level_is_nested_too_deep(const NsLevel *level, const NsObject *object)
{
    for (guint depth = 0; object && depth < NS_MAX_GROUP_DEPTH; depth++)
        object = ns_level_find_object(level, object->parent);
    return object != NULL;
}

gboolean ns_level_shares_markup(const NsLevel *a, const NsLevel *b)
{
    return a && b && a->markup == b->markup && ns_level_areas_equal(a, b);
}

gboolean ns_level_match_objects(const NsLevel *a, const NsLevel *b, NsObjectMatch match, gpointer user)
{
    return ns_object_tree_match(a ? a->objects : NULL, b ? b->objects : NULL, match, user);
}

typedef struct Diff {
    NsChangeFunc changed;
    gpointer user;
} Diff;

static gboolean report_change(const NsObject *before, const NsObject *after, gpointer user)
{
    const Diff *diff = user;
    diff->changed(before, after, diff->user);
    return TRUE;
}

void ns_level_diff_objects(const NsLevel *before, const NsLevel *after, NsChangeFunc changed, gpointer user)
{
    ns_level_match_objects(before, after, report_change, &(Diff){changed, user});
}

static gboolean follows_from_prefab(const NsObject *object)
{
    return !object || (object->origin && !object->overridden);
}

static gboolean overrides_equal(const NsObject *a, const NsObject *b)
{
    gboolean is_equal = a->overridden == b->overridden &&
                        (!(a->overridden & NS_OVERRIDDEN_NAME) || g_str_equal(a->name, b->name));
    ns_foreach_property (property, a->kind)
        is_equal &= !(a->overridden & ns_property_get_override_bit(property, a->kind)) ||
                    ns_object_has_same(a, b, property);
    json_t *own = ns_member_get_custom_overrides(a), *other = ns_member_get_custom_overrides(b);
    is_equal &= json_equal(own, other);
    json_decref(own);
    json_decref(other);
    return is_equal;
}

static gboolean entries_equal(const NsObject *a, const NsObject *b, G_GNUC_UNUSED gpointer user)
{
    if (follows_from_prefab(a) && follows_from_prefab(b))
        return TRUE;
    if (!a || !b || !a->origin != !b->origin || a->kind != b->kind)
        return FALSE;
    return a->origin ? overrides_equal(a, b) : ns_object_equal(a, b);
}

static gboolean prefabs_equal(const NsObject *a, const NsObject *b, G_GNUC_UNUSED gpointer user)
{
    return !a || !b || a->origin || ns_prefab_equal(a->prefab, b->prefab);
}

gboolean ns_level_agent_types_equal(const NsLevel *a, const NsLevel *b)
{
    gboolean equal = a->agent_types->len == b->agent_types->len;
    for (guint i = 0; equal && i < a->agent_types->len; i++) {
        const NsAgentType *first = ns_level_get_agent_type(a, i), *second = ns_level_get_agent_type(b, i);
        equal =
            strcmp(first->name, second->name) == 0 && ns_settings_equal(&first->settings, &second->settings);
    }
    return equal;
}

gboolean ns_level_equal(const NsLevel *a, const NsLevel *b)
{
    return a->source == b->source && a->notes == b->notes && ns_level_grids_equal(a, b) &&
           g_strcmp0(a->project, b->project) == 0 && ns_level_agent_types_equal(a, b) &&
           ns_level_areas_equal(a, b) && ns_level_targets_equal(a, b) &&
           ns_level_match_objects(a, b, entries_equal, NULL) &&
           ns_object_tree_match(a->copies, b->copies, prefabs_equal, NULL);
}

guint ns_level_get_agent_type_count(const NsLevel *level)
{
    return level->agent_types->len;
}

const char *ns_level_get_agent_type_name(const NsLevel *level, guint agent_type)
{
    return ns_level_get_agent_type(level, agent_type)->name;
}

gboolean ns_level_find_agent_type(const NsLevel *level, const char *name, guint *agent_type)
{
    for (guint i = 0; i < level->agent_types->len; i++) {
        if (strcmp(ns_level_get_agent_type(level, i)->name, name) == 0) {
            *agent_type = i;
            return TRUE;
        }
    }
    return FALSE;
}

NavSettings ns_level_get_settings(const NsLevel *level, guint agent_type)
{
    return ns_level_get_agent_type(level, agent_type)->settings;
}

guint ns_level_add_agent_type(NsLevel *draft, const char *name)
{
    return ns_level_copy_agent_type(draft, name, &(NsAgentType){.settings = nav_settings_defaults()});
}

guint ns_level_copy_agent_type(NsLevel *draft, const char *name, const NsAgentType *model)
{
    NsAgentType type = {.name = g_strdup(name), .settings = model->settings};
    for (NsSetting setting = 0; draft->agent_types->len > 0 && setting < NS_SETTING_COUNT; setting++)
        if (!ns_setting_get_info(setting)->per_agent_type)
            ns_settings_set(&type.settings, setting,
                            ns_settings_get(&ns_level_get_agent_type(draft, 0)->settings, setting));
    return g_array_append_val(draft->agent_types, type)->len - 1;
}

void ns_level_add_baked_agent_type(NsLevel *draft, const char *name, NavMesh *mesh,
                                   const NavSettings *settings)
{
    if (!ns_level_get_baked_mesh(draft, 0))
        g_array_set_size(draft->agent_types, 0);
    NsAgentType type = {g_strdup(name), *settings, NULL, nav_mesh_ref(mesh)};
    g_array_append_val(draft->agent_types, type);
}

NavMesh *ns_level_get_baked_mesh(const NsLevel *level, guint agent_type)
{
    return ns_level_get_agent_type(level, agent_type)->baked;
}

void ns_level_remove_agent_type(NsLevel *draft, guint agent_type)
{
    g_return_if_fail(draft->agent_types->len > 1);
    g_array_remove_index(draft->agent_types, agent_type);
}

void ns_level_set_agent_type_name(NsLevel *draft, guint agent_type, const char *name)
{
    char *copy = g_strdup(name);
    g_free(ns_level_get_agent_type(draft, agent_type)->name);
    ns_level_get_agent_type(draft, agent_type)->name = copy;
}

void ns_level_set_setting(NsLevel *draft, guint agent_type, NsSetting setting, double value)
{
    for (guint i = 0; i < draft->agent_types->len; i++)
        if (i == agent_type || !ns_setting_get_info(setting)->per_agent_type)
            ns_settings_set(&ns_level_get_agent_type(draft, i)->settings, setting, value);
}

gboolean ns_level_check_settings(const NsLevel *level, GError **error)
{
    for (guint i = 0; i < level->agent_types->len; i++) {
        const NsAgentType *type = ns_level_get_agent_type(level, i);
        if (!ns_settings_check(&type->settings, error)) {
            g_prefix_error(error, "agent type \"%s\": ", type->name);
            return FALSE;
        }
    }
    return TRUE;
}

static void set_json(json_t **slot, json_t *value)
{
    json_incref(value);
    json_decref(*slot);
    *slot = value;
}

void ns_level_set_source(NsLevel *draft, json_t *source)
{
    set_json(&draft->source, source);
}

void ns_level_add_note(NsLevel *draft, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    json_t *notes = draft->notes ? json_copy(draft->notes) : json_array();
    json_array_append_new(notes, json_string(valid));
    json_decref(draft->notes);
    draft->notes = notes;
}

void ns_level_clear_notes(NsLevel *draft)
{
    set_json(&draft->notes, NULL);
}

const char *ns_level_get_project(const NsLevel *level)
{
    return level->project;
}

void ns_level_set_project(NsLevel *draft, const char *path, json_t *source)
{
    char *copy = g_strdup(path);
    g_free(draft->project);
    draft->project = copy;
    set_json(&draft->project_source, source);
}

const NavGridSettings *ns_level_get_grid(const NsLevel *level)
{
    return level->grid.size ? &level->grid : NULL;
}

void ns_level_set_grid(NsLevel *draft, const NavGridSettings *grid)
{
    draft->grid = grid ? *grid : (NavGridSettings){0};
}

gboolean ns_level_grids_equal(const NsLevel *a, const NsLevel *b)
{
    return a->grid.node_size == b->grid.node_size && a->grid.neighbours == b->grid.neighbours &&
           a->grid.blocked == b->grid.blocked && a->grid.obstacles_block == b->grid.obstacles_block;
}
