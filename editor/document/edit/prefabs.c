#include "document/edit/prefabs.h"

#include <glib/gi18n.h>
#include <jansson.h>

#include "base/error.h"
#include "base/files.h"
#include "document/edit/objects.h"
#include "file/group-positions.h"
#include "file/level-file.h"
#include "file/output-guard.h"
#include "file/project-file.h"
#include "model/keys.h"
#include "model/references.h"

gboolean ns_edit_can_make_prefab(NsDocument *document, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    ns_foreach_selected (item, outermost, level) {
        const NsObject *copy = ns_level_find_closed_copy(level, item);
        if (copy)
            return ns_error_invalid(error, _("“%s” is part of a prefab. Open or unpack “%s” first"),
                                    item->name, copy->name);
    }
    return outermost->count > 0 || ns_error_invalid(error, _("Select the objects to make a prefab from"));
}

/* A lone group is the prefab itself: the copy takes its place, its name and its pivot. */
static const NsObject *get_lone_group(NsDocument *document)
{
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    const NsObject *first = ns_level_find_object(ns_document_get_level(document), outermost->ids[0]);
    return outermost->count == 1 && first->shape == NS_SHAPE_GROUP && !first->properties ? first : NULL;
}

static NsObject *make_copy(NsDocument *document, const NsSelection *packed, const char *path)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    const NsObject *group = get_lone_group(document),
                   *parent = ns_level_find_object(level, outermost->ids[0]);
    do
        parent = ns_level_find_object(level, parent->parent);
    while (parent && parent->shape != NS_SHAPE_GROUP && parent->id != level->open_copy);
    NsObject *copy = ns_object_new(group ? group->name : "", NS_SHAPE_PREFAB);
    g_autofree char *title = ns_path_get_title(path);
    g_autofree char *taken = ns_index_make_name(ns_document_get_index(document), title, NULL);
    gboolean is_free = FALSE;
    ns_foreach_selected (item, packed, level)
        is_free |= g_str_equal(item->name, title);
    if (!group)
        ns_object_set_name(copy, is_free ? title : taken);
    copy->parent = parent ? parent->id : 0;
    copy->position = group ? group->position : ns_bounds_get_foot(ns_level_get_extent_of(level, packed));
    copy->rotation = group ? group->rotation : copy->rotation;
    return copy;
}

/* The items keep their ids. */
static NsLevel *pack(const NsLevel *level, const NsSelection *packed, const NsObject *copy, GError **error)
{
    g_autoptr(NsLevel) contents = ns_level_new();
    const NsObject *open = ns_level_find_object(level, level->open_copy);
    g_autofree char *prefix = open ? g_strconcat(open->name, "/", NULL) : g_strdup("");
    ns_level_take_project(contents, level);
    ns_foreach_selected (original, packed, level) {
        NsObject *item = ns_object_copy(original);
        if (g_str_has_prefix(item->name, prefix) && item->name[strlen(prefix)])
            ns_object_set_name(item, item->name + strlen(prefix));
        if (open)
            ns_object_unscope_keys(item, open->name);
        item->parent = ns_selection_contains(packed, item->parent) ? item->parent : 0;
        ns_object_unplace_from(item, copy);
        ns_level_put_as_new(contents, item);
    }
    ns_level_drop_dead_references(contents);
    if (!ns_level_settle_prefabs(contents, error))
        return NULL;
    ns_level_apply_cuts(contents, NULL, NS_ANY_BUDGET);
    return g_steal_pointer(&contents);
}

/* The items become the copy's members, so whatever refers to them still does. What they refer to outside the
 * prefab is overridden. */
static void replace_by_members(NsLevel *draft, const NsSelection *packed, const NsObject *copy)
{
    ns_foreach_selected (original, packed, draft) {
        NsObject *member = ns_object_copy(original);
        ns_object_set_origin(member, ns_level_find_object(copy->prefab->level, original->id), NULL);
        member->parent = ns_selection_contains(packed, member->parent) ? member->parent : copy->id;
        member->overridden = 0;
        ns_foreach_property (property, member->kind)
            if (property->type == NS_VALUE_ITEM && !ns_object_has_same(member, member->origin, property))
                member->overridden |= ns_property_get_override_bit(property, member->kind);
        ns_level_put_as_new(draft, member);
    }
}

static NsPrefab *write_prefab(NsDocument *document, const NsLevel *contents, const char *path, GError **error)
{
    const char *own_path = ns_document_get_path(document);
    if (own_path && ns_path_is_same_file(own_path, path)) {
        ns_error_invalid(error, _("%s: this is the level's own file; choose another name"), path);
        return NULL;
    }
    g_autofree char *folder = ns_path_get_real_folder(path);
    g_autoptr(GBytes) bytes = ns_level_encode(contents, folder);
    if (!ns_level_check_file_name(path, error) ||
        !ns_guard_output(path, NS_OUTPUT_LEVEL, ns_document_get_level(document), own_path, error) ||
        !ns_level_write_file(path, bytes, error))
        return NULL;
    g_autofree char *checksum = ns_level_checksum(bytes);
    return ns_prefab_new(path, contents, checksum);
}

gboolean ns_edit_make_prefab(NsDocument *document, const char *path, GError **error)
{
    if (!ns_edit_can_make_prefab(document, error))
        return FALSE;
    const NsLevel *level = ns_document_get_level(document);
    const NsObject *group = get_lone_group(document);
    g_autofree char *absolute = ns_path_resolve_folder(path);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    g_autoptr(NsSelection) dropped = ns_selection_new(group ? &group->id : NULL, group != NULL);
    g_autoptr(NsSelection) packed = ns_selection_subtract(contents, dropped);
    g_autoptr(NsObject) copy = make_copy(document, packed, absolute);
    g_autoptr(NsLevel) packed_level = pack(level, packed, copy, error);
    g_autoptr(NsPrefab) prefab = packed_level ? write_prefab(document, packed_level, absolute, error) : NULL;
    if (!prefab)
        return FALSE;
    ns_object_set_prefab(copy, absolute, prefab);
    NsLevel *draft = ns_level_copy(level);
    NsSelection *selection = ns_selection_new(&copy->id, 1);
    if (group)
        ns_level_remove_object(draft, group->id);
    ns_level_put_object(draft, ns_object_copy(copy));
    replace_by_members(draft, packed, copy);
    ns_document_apply_and_select(document, _("Make Prefab"), draft, selection);
    return TRUE;
}

/* A file that is chosen by way of a link must not become a second prefab beside the one in use. */
static const NsPrefab *find_in_use(const NsLevel *level, const NsPrefab *prefab)
{
    g_autoptr(GHashTable) in_use = ns_level_list_prefabs(level);
    g_autoptr(GList) all = g_hash_table_get_values(in_use);
    for (const GList *each = all; each; each = each->next)
        if (ns_path_is_same_file(((const NsPrefab *)each->data)->path, prefab->path))
            return each->data;
    return prefab;
}

void ns_edit_place_prefab(NsDocument *document, const NsPrefab *prefab, NavVec3 position)
{
    prefab = find_in_use(ns_document_get_level(document), prefab);
    g_autofree char *name = ns_path_get_title(prefab->path);
    NsObject *copy = ns_object_new(name, NS_SHAPE_PREFAB);
    ns_object_set_prefab(copy, prefab->path, prefab);
    copy->position = position;
    ns_edit_add(document, copy);
}

static void unpack(NsDocument *document, NsLevel *draft, const NsObject *copy)
{
    g_autoptr(NsSelection) one = ns_selection_new(&copy->id, 1);
    g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), one);
    ns_foreach_selected (item, contents, ns_document_get_level(document))
        if (item != copy && item->origin)
            ns_level_put_as_new(draft, ns_object_copy(item));
    NsObject *group = ns_object_new(copy->name, NS_SHAPE_GROUP);
    group->id = copy->id;
    group->parent = copy->parent;
    group->position = copy->position;
    group->rotation = copy->rotation;
    group->hidden = copy->hidden;
    group->properties = json_incref(copy->properties);
    ns_level_put_as_new(draft, group);
}

gboolean ns_edit_unpack(NsDocument *document, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) outermost = ns_edit_get_outermost(document);
    g_autoptr(NsLevel) draft = ns_level_copy(level);
    ns_foreach_selected (copy, outermost, level) {
        const NsObject *outer = ns_level_find_closed_copy(level, copy);
        if (outer && copy->prefab_path && copy->prefab)
            return ns_error_invalid(error, _("“%s” is part of a prefab. Open or unpack “%s” first"),
                                    copy->name, outer->name);
        if (copy->prefab_path && copy->prefab && !copy->locked)
            unpack(document, draft, copy);
    }
    if (draft->objects == level->objects)
        return ns_error_invalid(error, _("Select a prefab instance that is not locked, to unpack it"));
    ns_document_apply(document, _("Unpack Prefab"), g_steal_pointer(&draft));
    return TRUE;
}

void ns_edit_revert_overrides(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    NsLevel *draft = ns_level_copy(level);
    ns_foreach_selected (member, contents, level) {
        if (!member->overridden)
            continue;
        NsObject *reverted = ns_object_copy(member);
        reverted->overridden = 0;
        ns_level_put_object(draft, reverted);
    }
    ns_document_apply(document, _("Revert Overrides"), draft);
}

void ns_edit_relink_prefab(NsDocument *document, const char *old_path, const NsPrefab *prefab)
{
    const NsLevel *level = ns_document_get_level(document);
    NsLevel *draft = ns_level_copy(level);
    prefab = find_in_use(level, prefab);
    ns_foreach_in_tree (copy, level->copies, NS_ANY_KIND) {
        if (g_strcmp0(copy->prefab_path, old_path) != 0 || ns_level_find_closed_copy(level, copy))
            continue;
        NsObject *relinked = ns_object_copy(copy);
        ns_object_set_prefab(relinked, prefab->path, prefab);
        ns_level_put_object(draft, relinked);
    }
    ns_document_apply(document, _("Relink Prefab"), draft);
}
