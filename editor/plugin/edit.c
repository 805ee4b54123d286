/* A command's changes. They go through the level file's reader, so whatever they make will load again. */
#include "plugin/host.h"

#include "base/error.h"
#include "base/escape.h"
#include "file/level-file.h"
#include "file/object-json.h"
#include "model/references.h"
#include "model/shape.h"

struct NavsmithEdit {
    NavsmithScene *scene;
    NsLevel *draft;
    NsIndex *index; /* of the draft */
    gboolean has_removed;
    char *message;
};

/* Takes over `object`. */
static void put(NavsmithEdit *edit, NsObject *object)
{
    g_autoptr(NsLevel) before = ns_level_copy(edit->draft);
    ns_level_put_object(edit->draft, object);
    ns_index_update(edit->index, before, edit->draft);
}

/* An unknown key is an error if it is one of those `given`, and otherwise was the level's own. */
static NsObject *read_entry(const NsLevel *level, json_t *json, json_t *given, const NsKind *kind,
                            gboolean is_group, const char *label, GError **error)
{
    NsReader reader = {0};
    ns_reader_add_catalog(&reader, level);
    /* Most entries refer to no other item, and are spared a walk over the markup. */
    ns_foreach_property (property, kind)
        if (property->type == NS_VALUE_ITEM && json_object_get(json, property->key))
            ns_foreach_markup (target, level, property->target)
                ns_reader_add_name(&reader, target->kind->section, target->name, target->id);
    g_auto(NsItem) item = ns_item_open(&reader, json, g_strdup(label));
    g_autoptr(NsObject) object = ns_object_from_item(&item, kind, is_group);
    for (void *rest = json_object_iter(item.rest); rest; rest = json_object_iter_next(item.rest, rest))
        if (json_object_get(given, json_object_iter_key(rest)))
            ns_item_fail(&item, json_object_iter_key(rest), _("is not one of its keys"));
    return ns_reader_finish(&reader, error) ? g_steal_pointer(&object) : NULL;
}

static gboolean attach(NavsmithEdit *edit, NsObject *object, NsId parent_id, GError **error)
{
    const NsObject *parent = ns_level_find_object(edit->draft, parent_id);
    if (parent_id && (!parent || !ns_object_can_hold(parent, object)))
        return ns_error_invalid(error, _("add_item: the parent is gone, or cannot hold \"%s\""),
                                object->name);
    object->parent = parent_id;
    if (object->shape == NS_SHAPE_GROUP && ns_level_is_nested_too_deep(edit->draft, object))
        return ns_error_invalid(error, _("add_item: groups nest deeper than the limit of %d"),
                                NS_MAX_GROUP_DEPTH);
    /* The file will refer to it by name. */
    if (parent && ns_index_is_name_shared(edit->index, parent->name)) {
        NsObject *renamed = ns_object_copy(parent);
        ns_index_name_object(edit->index, renamed, renamed->name);
        put(edit, renamed);
    }
    return TRUE;
}

static NsObject *make_item(NavsmithEdit *edit, const char *section, NsId parent, const char *text,
                           GError **error)
{
    gboolean is_group = g_str_equal(section, "groups");
    const NsKind *kind = is_group ? &ns_kind_object : ns_kind_find_by_section(section);
    if (!kind) {
        ns_error_invalid(error, _("add_item: there is no section \"%s\""), section);
        return NULL;
    }
    g_autoptr(json_t) json = ns_json_parse(text, "add_item", error);
    g_autoptr(NsObject) object =
        json ? read_entry(edit->draft, json, json, kind, is_group, "add_item", error) : NULL;
    if (object && ns_object_get_file(object)) {
        ns_error_invalid(error, _("add_item: a plugin cannot place a mesh file or a prefab"));
        return NULL;
    }
    return object && attach(edit, object, parent, error) ? g_steal_pointer(&object) : NULL;
}

NavsmithItem ns_host_add_item(NavsmithEdit *edit, const char *section, NavsmithItem parent, const char *json)
{
    NsObject *object = make_item(edit, section, parent, json, ns_scene_get_error_slot(edit->scene));
    if (!object)
        return 0;
    NsId id = object->id;
    ns_index_name_object(edit->index, object, object->name);
    put(edit, object);
    return id;
}

static void apply_patch(json_t *entry, json_t *patch)
{
    const char *key;
    json_t *value;
    json_object_foreach(patch, key, value)
    {
        if (json_is_null(value)) {
            json_object_del(entry, key);
        } else if (json_is_object(value)) {
            /* A copy, since the old one is shared with the level. */
            json_t *old = json_object_get(entry, key);
            json_t *merged = json_is_object(old) ? json_copy(old) : json_object();
            apply_patch(merged, value);
            json_object_set_new(entry, key, merged);
        } else {
            json_object_set(entry, key, value);
        }
    }
}

/* What reading an entry afresh has lost, or may have found another of by its name. */
static void keep_identity(NsObject *object, const NsObject *old, json_t *patch)
{
    object->id = old->id;
    object->parent = old->parent;
    ns_foreach_property (property, object->kind)
        if (property->type == NS_VALUE_ITEM && !json_object_get(patch, property->key))
            ns_object_set_property(object, property, 0, ns_object_get_property(old, property, 0));
    if (old->mesh_path)
        ns_object_set_mesh(object, old->mesh_path, old->mesh);
    ns_object_set_prefab(object, old->prefab_path, old->prefab);
    object->members = old->members ? g_array_ref(old->members) : NULL;
    ns_object_set_origin(object, old->origin, old->membership);
    object->overridden = old->overridden;
    json_decref(object->source);
    object->source = json_incref(old->source);
}

static gboolean check_patch(json_t *patch, const char *label, GError **error)
{
    static const char *const fixed[] = {"shape", "parent", "file"};
    if (!json_is_object(patch))
        return ns_error_invalid(error, _("%s: must be a JSON object, in { }"), label);
    for (guint i = 0; i < G_N_ELEMENTS(fixed); i++)
        if (json_object_get(patch, fixed[i]))
            return ns_error_invalid(error, _("%s: \"%s\" cannot be changed"), label, fixed[i]);
    return TRUE;
}

static gboolean change_item(NavsmithEdit *edit, NsId id, const char *text, GError **error)
{
    const NsObject *old = ns_level_find_object(edit->draft, id);
    if (!old)
        return ns_error_invalid(error, _("change_item: there is no such item"));
    g_autofree char *label = g_strdup_printf("change_item \"%s\"", old->name);
    g_autoptr(json_t) patch = ns_json_parse(text, label, error);
    if (!patch || !check_patch(patch, label, error))
        return FALSE;
    g_autoptr(json_t) entry = ns_object_to_json(old, edit->draft, NULL);
    apply_patch(entry, patch);
    NsObject *object =
        read_entry(edit->draft, entry, patch, old->kind, old->shape == NS_SHAPE_GROUP, label, error);
    if (!object)
        return FALSE;
    keep_identity(object, old, patch);
    if (!g_str_equal(object->name, old->name))
        ns_index_name_object(edit->index, object, object->name);
    put(edit, object);
    return TRUE;
}

void ns_host_change_item(NavsmithEdit *edit, NavsmithItem item, const char *json)
{
    change_item(edit, item, json, ns_scene_get_error_slot(edit->scene));
}

void ns_host_remove_item(NavsmithEdit *edit, NavsmithItem item)
{
    /* It may have gone with its parent. */
    if (!ns_level_find_object(edit->draft, item))
        return;
    g_autoptr(NsLevel) before = ns_level_copy(edit->draft);
    g_autoptr(NsSelection) one = ns_selection_new(&item, 1);
    g_autoptr(NsSelection) doomed = ns_index_expand(edit->index, one);
    for (guint i = 0; i < doomed->count; i++)
        ns_level_remove_object(edit->draft, doomed->ids[i]);
    ns_index_update(edit->index, before, edit->draft);
    edit->has_removed = TRUE;
}

void ns_host_tell(NavsmithEdit *edit, const char *message)
{
    g_free(edit->message);
    edit->message = ns_escape_line(message);
}

NsLevel *ns_plugin_edit(const NsFeature *command, NavsmithScene *scene, char **message, GError **error)
{
    g_autoptr(NsLevel) draft = ns_level_copy(scene->level);
    NavsmithEdit edit = {scene, draft, .index = ns_index_new()};
    ns_index_update(edit.index, NULL, draft);
    ns_scene_begin(scene);
    command->edit(scene, &edit, command->user);
    ns_index_free(edit.index);
    *message = edit.message;
    if (!ns_scene_end(scene, command, error))
        return NULL;
    if (edit.has_removed)
        ns_level_drop_dead_references(draft);
    return g_steal_pointer(&draft);
}
