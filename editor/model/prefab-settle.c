/* Works out what an edit means for the copies of prefabs and their members. */
#include "model/prefab-settle.h"

#include <jansson.h>

#include "base/error.h"
#include "model/keys.h"
#include "model/limits.h"
#include "model/references.h"

static gboolean is_added(const NsLevel *level, NsId id)
{
    return ns_object_tree_find(level->added, id) != NULL;
}

void ns_level_set_parent(NsLevel *draft, const NsObject *item, NsId parent)
{
    NsObject *moved = ns_object_copy(item);
    moved->parent = parent;
    ns_level_put_object(draft, moved);
}

static const NsObject *find_outermost_new_copy(const NsLevel *level, const NsObject *item)
{
    const NsObject *copy = NULL;
    while ((item = ns_level_find_object(level, item->parent)))
        if (ns_object_is_copy(item) && is_added(level, item->id))
            copy = item;
    return copy;
}

/* A new member is a duplicate. If its copy came with it, it belongs to that, and the copies that were further
 * out are nothing to it any more. Otherwise it is an item of the level's own. */
static NsObject *release_member(const NsObject *member, const NsObject *copy)
{
    NsObject *released = ns_object_copy(member);
    const NsObject *origin = copy ? member->origin : NULL;
    for (const NsObject *outer = copy ? copy->origin : NULL; outer && origin; outer = outer->origin) {
        released->overridden |= origin->overridden;
        origin = origin->origin;
    }
    ns_object_set_origin(released, origin, origin ? member->membership : NULL);
    if (!origin)
        released->overridden = 0;
    return released;
}

/* A duplicate of a copy lists the members of the original until then. */
static void release_new_members(NsLevel *draft)
{
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    g_autoptr(GHashTable) lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    ns_foreach_added (item, edit) {
        if (!item->origin)
            continue;
        const NsObject *copy = find_outermost_new_copy(edit, item);
        NsObject *released = release_member(item, copy);
        if (copy && released->origin) {
            if (!g_hash_table_contains(lists, GUINT_TO_POINTER(copy->id)))
                g_hash_table_insert(lists, GUINT_TO_POINTER(copy->id),
                                    g_array_new(FALSE, FALSE, sizeof(NsId)));
            g_array_append_val(g_hash_table_lookup(lists, GUINT_TO_POINTER(copy->id)), item->id);
        }
        ns_level_put_object(draft, released);
    }
    ns_foreach_added (item, edit) {
        if (!ns_object_is_copy(item))
            continue;
        NsObject *copy = ns_object_copy(ns_level_find_object(draft, item->id));
        GArray *list = g_hash_table_lookup(lists, GUINT_TO_POINTER(item->id));
        g_clear_pointer(&copy->members, g_array_unref);
        copy->members = list ? g_array_ref(list) : NULL;
        ns_level_put_object(draft, copy);
    }
}

/* A file cannot name a member as a parent, so what is attached to one goes under its copy. */
static void lift_out_of_copies(NsLevel *draft, const NsObjectTree *ids)
{
    ns_foreach_in_tree (noted, ids, NS_ANY_KIND) {
        const NsObject *item = ns_level_find_object(draft, noted->id);
        if (!item || item->origin)
            continue;
        const NsObject *parent = ns_level_find_object(draft, item->parent);
        while (parent && (parent->origin || !ns_object_can_hold(parent, item)))
            parent = ns_level_find_object(draft, parent->parent);
        if (item->parent != (parent ? parent->id : 0) && ns_level_find_object(draft, item->parent))
            ns_level_set_parent(draft, item, parent ? parent->id : 0);
    }
}

gboolean ns_member_is_reshaped(const NsObject *before, const NsObject *after)
{
    g_autoptr(NsObject) rest = ns_object_copy(after);
    ns_foreach_property (property, rest->kind)
        if (ns_property_can_be_overridden(property))
            ns_object_take_from(rest, before, property);
    ns_object_set_name(rest, before->name);
    json_decref(rest->properties);
    rest->properties = json_incref(before->properties);
    rest->overridden = before->overridden;
    return !ns_object_equal(rest, before);
}

static guint64 list_changes(const NsObject *before, const NsObject *after)
{
    guint64 changed = 0, bit = 1;
    ns_foreach_property (property, after->kind) {
        if (ns_property_can_be_overridden(property) && !ns_object_has_same(before, after, property))
            changed |= bit;
        bit <<= 1;
    }
    return changed | (g_str_equal(before->name, after->name) ? 0 : NS_OVERRIDDEN_NAME) |
           (before->properties == after->properties ? 0 : NS_OVERRIDDEN_CUSTOM);
}

/* When a copy is moved, so are its members, and that is no edit of theirs. */
static gboolean override_members(NsLevel *draft, GHashTable *stale, GError **error)
{
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND) {
        NsId copy = before->origin ? before->membership->copy->id : 0;
        const NsObject *after = ns_level_find_object(edit, before->id),
                       *holder = ns_level_find_object(edit, copy);
        /* A copy that has gone into a new prefab took its members along. */
        if (!holder || !ns_object_is_copy(holder) || is_added(edit, holder->id))
            continue;
        if (!after || is_added(edit, after->id) ||
            (!ns_object_tree_find(edit->replaced, copy) && ns_member_is_reshaped(before, after)))
            return ns_error_invalid(
                error,
                holder->mesh_path
                    ? _("“%s” follows the file of “%s”. Change it there, or leave it out by a rule")
                    : _("“%s” is part of a prefab. Open or unpack “%s” to change it"),
                before->name, holder->name);
        NsObject *member = ns_object_copy(after);
        member->overridden |= list_changes(before, after);
        ns_level_put_object(draft, member);
        g_hash_table_add(stale, GUINT_TO_POINTER(copy));
    }
    return TRUE;
}

static void remove_members_of(NsLevel *draft, const NsObject *copy)
{
    for (guint i = 0; copy->members && i < copy->members->len; i++)
        if (!is_added(draft, g_array_index(copy->members, NsId, i)))
            ns_level_remove_object(draft, g_array_index(copy->members, NsId, i));
}

/* Before any is expanded, since copies of copies multiply. */
static gboolean check_room(const NsLevel *draft, const GPtrArray *copies, GError **error)
{
    gint64 count = ns_level_get_object_count(draft);
    for (guint i = 0; i < copies->len; i++) {
        const NsObject *copy = copies->pdata[i];
        count += (gint64)copy->prefab->items->len - (copy->members ? copy->members->len : 0);
        if (copy->prefab->depth > NS_MAX_PREFAB_DEPTH) {
            g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                        _("prefab \"%s\": the limit is %d prefabs inside one another"), copy->name,
                        NS_MAX_PREFAB_DEPTH);
            return FALSE;
        }
    }
    return ns_check_item_count((guint64)MAX(count, 0), error);
}

static gboolean expand_stale(NsLevel *draft, GHashTable *stale, GError **error)
{
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND) {
        const NsObject *after = ns_level_find_object(edit, before->id);
        if (!after || !ns_object_is_copy(after))
            remove_members_of(draft, before);
    }
    ns_foreach_copy (copy, edit)
        if (copy->prefab && (ns_level_is_unsettled(edit, copy->id) ||
                             g_hash_table_contains(stale, GUINT_TO_POINTER(copy->id))))
            g_ptr_array_add(copies, (gpointer)copy);
    if (!check_room(draft, copies, error))
        return FALSE;
    /* A level that a growing file has put past a limit must still take edits. */
    gboolean is_within_limits = copies->len > 1 && ns_level_check_totals(draft, NULL);
    for (guint i = 0; i < copies->len; i++) {
        const NsObject *copy = copies->pdata[i];
        g_autoptr(GHashTable) former = ns_copy_list_members(draft, copy);
        if (!ns_level_expand_copy(draft, copy->id, former, error) ||
            (is_within_limits && !ns_level_check_totals(draft, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean has_lost_markup(const NsLevel *draft)
{
    ns_foreach_in_tree (before, draft->replaced, NS_ANY_KIND)
        if (before->origin && ns_object_is_markup(before) && !ns_level_find_object(draft, before->id))
            return TRUE;
    return FALSE;
}

static void finish(NsLevel *draft)
{
    if (has_lost_markup(draft))
        ns_level_drop_dead_references(draft);
    const NsObject *open = ns_level_find_object(draft, draft->open_copy);
    if (!open || !open->prefab)
        draft->open_copy = 0;
    ns_level_mark_settled(draft);
}

gboolean ns_level_settle_into(NsLevel *draft, GHashTable *edited, GError **error)
{
    if (!draft->added && !draft->replaced)
        return TRUE;
    if (draft->open_copy && !ns_level_gather_in_open_copy(draft, error))
        return FALSE;
    release_new_members(draft);
    if (draft->open_copy && !ns_level_write_to_open_prefab(draft, edited, error))
        return FALSE;
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    lift_out_of_copies(draft, edit->added);
    lift_out_of_copies(draft, edit->replaced);
    g_autoptr(GHashTable) stale = g_hash_table_new(NULL, NULL);
    if (!override_members(draft, stale, error) ||
        (g_hash_table_size(edited) > 0 &&
         !ns_level_use_versions(draft, NULL, &(NsFileVersions){.prefabs = edited}, error)) ||
        !expand_stale(draft, stale, error))
        return FALSE;
    finish(draft);
    return TRUE;
}

gboolean ns_level_settle_prefabs(NsLevel *draft, GError **error)
{
    g_autoptr(GHashTable) edited = ns_prefab_table_new();
    return ns_level_settle_into(draft, edited, error);
}

/* The name of an area or an agent type of `from` that `to` does not have in the same place, or NULL. */
static const char *find_lost_name(const NsLevel *from, const NsLevel *to)
{
    const NsArea *area;
    for (guint i = 0; (area = ns_level_get_area_at(from, i)); i++)
        if (!ns_level_find_area(to, area->id) ||
            !g_str_equal(ns_level_find_area(to, area->id)->name, area->name))
            return area->name;
    for (guint i = 0, index; i < ns_level_get_agent_type_count(from); i++)
        if (!ns_level_find_agent_type(to, ns_level_get_agent_type_name(from, i), &index) || index != i)
            return ns_level_get_agent_type_name(from, i);
    return NULL;
}

/* A prefab goes by names, so it would bring back what was renamed or deleted. */
static gboolean settle_catalog(NsLevel *draft, const NsLevel *before, GError **error)
{
    /* A new agent type may be the one that a prefab names. */
    if (!draft->copies || (!find_lost_name(before, draft) &&
                           (draft->added || draft->replaced ||
                            ns_level_get_agent_type_count(before) == ns_level_get_agent_type_count(draft))))
        return ns_level_settle_prefabs(draft, error);
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    ns_foreach_copy (copy, edit) {
        g_autoptr(GHashTable) former = ns_copy_list_members(draft, copy);
        if (!ns_level_expand_copy(draft, copy->id, former, error))
            return FALSE;
        const char *name = find_lost_name(draft, edit);
        if (name)
            return ns_error_invalid(error,
                                    copy->mesh_path
                                        ? _("The file of “%s” uses “%s”. Change that in the file first")
                                        : _("The prefab “%s” uses “%s”. Change that in the prefab first"),
                                    copy->name, name);
    }
    finish(draft);
    return TRUE;
}

/* Settling renames keys too: those of a copy that was renamed, and those that go into a prefab. */
gboolean ns_level_settle_edit(NsLevel *draft, const NsLevel *before, GError **error)
{
    ns_level_follow_keys(draft, before);
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    return settle_catalog(draft, before, error) &&
           (!ns_level_follow_keys(draft, edit) || ns_level_settle_prefabs(draft, error));
}
