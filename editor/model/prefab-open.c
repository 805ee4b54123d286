/* Editing a prefab in place. What changes inside the open copy is carried into a draft of its prefab's level.
 * That draft is then settled in its turn, which is how a copy inside a copy is open. */
#include "model/prefab-settle.h"

#include <jansson.h>

#include "base/error.h"
#include "model/keys.h"
#include "model/references.h"

static gboolean is_inside(const NsLevel *level, const NsObject *item)
{
    return ns_level_is_under(level, item, level->open_copy);
}

/* Markup that was attached to the copy is under it, but is the level's own. */
static gboolean was_inside(const NsLevel *draft, const NsObject *before)
{
    const NsObject *open = ns_level_find_object(draft, draft->open_copy), *above = before;
    while (above && above->origin && above->parent != open->id) {
        const NsObject *replaced = ns_object_tree_find(draft->replaced, above->parent);
        above = replaced ? replaced : ns_level_find_object(draft, above->parent);
    }
    return above && above->origin;
}

static gboolean gather(NsLevel *draft, const NsObject *item, GError **error)
{
    const NsObject *open = ns_level_find_object(draft, draft->open_copy);
    if (item->prefab_path && (item->prefab ? ns_prefab_holds(item->prefab, open->prefab_path)
                                           : g_str_equal(item->prefab_path, open->prefab_path)))
        return ns_error_invalid(error, _("A prefab cannot contain an instance of itself"));
    if (is_inside(draft, item) || ns_object_tree_find(draft->added, item->parent))
        return TRUE;
    if (item->parent && !ns_object_is_markup(item))
        return ns_error_invalid(error, _("That is outside “%s”, which is open. Close the prefab first"),
                                open->name);
    ns_level_set_parent(draft, item, open->id);
    return TRUE;
}

gboolean ns_level_gather_in_open_copy(NsLevel *draft, GError **error)
{
    const NsObject *open = ns_level_find_object(draft, draft->open_copy);
    if (!open || !open->prefab || ns_level_is_unsettled(draft, open->id)) {
        draft->open_copy = 0;
        return TRUE;
    }
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    ns_foreach_added (item, edit)
        if (!gather(draft, item, error))
            return FALSE;
    /* A tool may put what it is drawing again and again, without knowing that it has become a member.
     * A copy that is relinked gets the checks of a new one. */
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND) {
        const NsObject *after = ns_level_find_object(draft, before->id);
        if (after && (!after->origin || after->prefab != before->prefab) && was_inside(edit, before) &&
            !gather(draft, after, error))
            return FALSE;
    }
    /* What is dragged out of the copy or into it takes along all that is under it. */
    gboolean has_crossed = FALSE;
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND) {
        const NsObject *after = ns_level_find_object(draft, before->id);
        has_crossed |=
            after && after->parent != before->parent && was_inside(edit, before) != is_inside(draft, after);
    }
    if (!has_crossed)
        return TRUE;
    ns_foreach_object (item, edit) {
        const NsObject *replaced = ns_object_tree_find(edit->replaced, item->id),
                       *before = replaced ? replaced : item;
        const NsObject *after = ns_level_find_object(draft, item->id);
        if (was_inside(edit, before) == is_inside(draft, after) ||
            (!before->origin && before->parent == draft->open_copy))
            continue;
        if (is_inside(draft, after) && !gather(draft, after, error))
            return FALSE;
        ns_level_put_as_new(draft, ns_object_copy(after));
    }
    return TRUE;
}

typedef struct Writing {
    const NsLevel *edit;  /* the level as the edit left it */
    const NsObject *copy; /* the level's own that is open, or that holds the open one */
    NsLevel *prefab;      /* the draft of its prefab */
    GHashTable *ids;      /* from the level's to the prefab's */
    GHashTable *former;   /* as ns_level_expand_copy() takes it */
    GHashTable *names;    /* those in the prefab, once they are needed */
} Writing;

static NsId to_prefab_id(const Writing *self, NsId id)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->ids, GUINT_TO_POINTER(id)));
}

/* The level keeps its own names apart, but a prefab's have the copy's before them. */
static void name_item(Writing *self, NsObject *item, const char *member_name)
{
    const NsObject *old = ns_level_find_object(self->prefab, item->id);
    const char *own_name = old ? old->name : NULL;
    g_autofree char *prefix = g_strconcat(self->copy->name, "/", NULL);
    const char *wanted = member_name + (g_str_has_prefix(member_name, prefix) ? strlen(prefix) : 0);
    if (!self->names) {
        self->names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        ns_foreach_object (other, self->prefab)
            g_hash_table_add(self->names, g_strdup(other->name));
    }
    char *name = g_strdup(*wanted ? wanted : member_name);
    for (guint number = 2; g_strcmp0(name, own_name) != 0 && g_hash_table_contains(self->names, name);
         number++) {
        g_free(name);
        name = g_strdup_printf("%s %u", wanted, number);
    }
    ns_object_set_name(item, name);
    g_hash_table_add(self->names, name);
}

static void set_json(json_t **slot, json_t *value)
{
    json_incref(value);
    json_decref(*slot);
    *slot = value;
}

/* What the copy overrides stays an override, and a reference to something outside the prefab becomes one.
 * Returns the member's overrides. `before` is NULL for a new item. */
static guint64 write_values(Writing *self, NsObject *item, const NsObject *unplaced, const NsObject *before,
                            const NsObject *after)
{
    guint64 overridden = before ? before->overridden & after->overridden : 0, bit = 1;
    const NsObject *old = before ? before->origin : ns_kind_get_defaults(item->kind);
    ns_foreach_property (property, item->kind) {
        NsId target = property->type == NS_VALUE_ITEM ? (NsId)ns_object_get_property(after, property, 0) : 0;
        if (target && !to_prefab_id(self, target))
            overridden |= bit;
        if (ns_property_can_be_overridden(property))
            ns_object_take_from(
                item,
                overridden & bit || (before && ns_object_has_same(before, after, property)) ? old : unplaced,
                property);
        bit <<= 1;
    }
    if (before && (overridden & NS_OVERRIDDEN_NAME || g_str_equal(before->name, after->name)))
        ns_object_set_name(item, old->name);
    else
        name_item(self, item, after->name);
    gboolean keeps_custom =
        overridden & NS_OVERRIDDEN_CUSTOM || (before && before->properties == after->properties);
    set_json(&item->properties, keeps_custom ? old->properties : after->properties);
    return overridden;
}

/* An item whose shape is untouched keeps its numbers, which the way there and back would round. */
static gboolean write_item(Writing *self, const NsObject *before, const NsObject *after, GError **error)
{
    g_autoptr(NsObject) unplaced = ns_object_copy(after);
    if (!ns_object_adopt_catalog(unplaced, self->edit, self->prefab, error))
        return FALSE;
    ns_object_unplace_from(unplaced, self->copy);
    ns_object_map_references(unplaced, self->ids);
    ns_object_unscope_keys(unplaced, self->copy->name);
    g_autoptr(NsObject) item =
        ns_object_copy(before && !ns_member_is_reshaped(before, after) ? before->origin : unplaced);
    item->id = to_prefab_id(self, after->id);
    item->parent = to_prefab_id(self, after->parent);
    NsObject *former = ns_object_copy(after);
    former->overridden = write_values(self, item, unplaced, before, after);
    g_hash_table_insert(self->former, GUINT_TO_POINTER(item->id), former);
    if (before) {
        const NsObject *old = before->origin;
        ns_object_set_origin(former, old, before->membership);
        ns_object_set_origin(item, old->origin, old->membership);
        item->overridden = old->overridden;
        set_json(&item->source, old->source);
        g_clear_pointer(&item->members, g_array_unref);
        item->members = old->members ? g_array_ref(old->members) : NULL;
    }
    if (!ns_object_check(item, error))
        return ns_error_prefix(error, after->name);
    (before ? ns_level_put_object : ns_level_put_as_new)(self->prefab, g_steal_pointer(&item));
    return TRUE;
}

/* A new item has the same id in the prefab, so the selection and a tool's gesture keep hold of it. */
static void match_ids(Writing *self)
{
    const NsLevel *edit = self->edit;
    for (guint i = 0; i < self->copy->members->len; i++) {
        NsId id = g_array_index(self->copy->members, NsId, i);
        const NsObject *replaced = ns_object_tree_find(edit->replaced, id),
                       *now = ns_level_find_object(edit, id);
        const NsObject *origin = (replaced ? replaced : now)->origin;
        if (replaced && was_inside(edit, replaced) && !is_inside(edit, now)) {
            ns_level_remove_object(self->prefab, origin->id);
            g_hash_table_remove(self->former, GUINT_TO_POINTER(origin->id));
        } else {
            g_hash_table_insert(self->ids, GUINT_TO_POINTER(id), GUINT_TO_POINTER(origin->id));
        }
    }
    ns_foreach_added (item, edit)
        if (is_inside(edit, item) && !to_prefab_id(self, item->id))
            g_hash_table_insert(self->ids, GUINT_TO_POINTER(item->id), GUINT_TO_POINTER(item->id));
}

static gboolean write_items(Writing *self, GError **error)
{
    const NsLevel *edit = self->edit;
    match_ids(self);
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND) {
        const NsObject *after = ns_level_find_object(edit, before->id);
        if (before->origin && is_inside(edit, after) && !ns_object_tree_find(edit->added, before->id) &&
            !write_item(self, before, after, error))
            return FALSE;
    }
    ns_foreach_added (item, edit)
        if (is_inside(edit, item) && !write_item(self, NULL, item, error))
            return FALSE;
    return TRUE;
}

/* The prefab would lose them when it next took its lists from its project. */
static gboolean check_catalog(const Writing *self, GError **error)
{
    const NsLevel *before = self->copy->prefab->level;
    const char *project = ns_level_get_project(before);
    if (!project || g_strcmp0(project, ns_level_get_project(self->edit)) == 0 ||
        (ns_level_areas_equal(before, self->prefab) && ns_level_agent_types_equal(before, self->prefab)))
        return TRUE;
    return ns_error_invalid(error, _("The project of “%s” lacks that area or agent type"), self->copy->name);
}

static gboolean write_prefab(Writing *self, NsLevel *draft, GHashTable *edited, GError **error)
{
    const NsPrefab *old = self->copy->prefab;
    gboolean is_outermost = draft->open_copy == self->copy->id;
    self->prefab->open_copy = is_outermost ? 0 : to_prefab_id(self, draft->open_copy);
    if (!check_catalog(self, error) || !ns_level_settle_into(self->prefab, edited, error))
        return FALSE;
    ns_level_drop_dead_references(self->prefab);
    self->prefab->open_copy = 0;
    ns_level_mark_settled(self->prefab);
    ns_level_apply_cuts(self->prefab, old->level, NS_ANY_BUDGET);
    NsObject *copy = ns_object_copy(self->copy);
    if (!ns_level_equal(self->prefab, old->level)) {
        g_autoptr(NsPrefab) prefab = ns_prefab_with_level(old, self->prefab, is_outermost);
        ns_prefab_table_put(edited, prefab);
        ns_object_set_prefab(copy, old->path, prefab);
    }
    ns_level_put_object(draft, copy);
    return ns_level_expand_copy(draft, self->copy->id, self->former, error);
}

/* What is left to settle is what the edit did outside the open copy. */
static void keep_changes_outside(NsLevel *draft, const NsLevel *edit)
{
    gboolean has_lost_markup = FALSE;
    ns_foreach_in_tree (before, draft->replaced, NS_ANY_KIND)
        has_lost_markup |= ns_object_is_markup(before) && !ns_level_find_object(draft, before->id);
    if (has_lost_markup)
        ns_level_drop_dead_references(draft);
    ns_level_mark_settled(draft);
    ns_foreach_in_tree (before, edit->replaced, NS_ANY_KIND)
        if (!was_inside(edit, before) && !is_inside(edit, ns_level_find_object(edit, before->id)))
            draft->replaced = ns_object_tree_set(draft->replaced, before->id, ns_object_ref(before));
    ns_foreach_added (item, edit)
        if (!is_inside(edit, item))
            draft->added = ns_object_tree_set(draft->added, item->id, ns_object_ref(item));
}

gboolean ns_level_write_to_open_prefab(NsLevel *draft, GHashTable *edited, GError **error)
{
    g_autoptr(NsLevel) edit = ns_level_copy(draft);
    const NsObject *open = ns_level_find_object(edit, edit->open_copy);
    const NsObject *copy = open->origin ? ns_level_find_object(edit, open->membership->copy->id) : open;
    g_autoptr(NsLevel) prefab = ns_level_copy(copy->prefab->level);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) former = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)ns_object_unref);
    for (guint i = 0; i < copy->members->len; i++) {
        const NsObject *member = ns_level_find_object(edit, g_array_index(copy->members, NsId, i));
        if (member && member->origin && !ns_object_tree_find(edit->added, member->id))
            g_hash_table_insert(former, GUINT_TO_POINTER(member->origin->id),
                                (gpointer)ns_object_ref(member));
    }
    Writing self = {edit, copy, prefab, ids, former, NULL};
    gboolean is_written = write_items(&self, error) && write_prefab(&self, draft, edited, error);
    g_clear_pointer(&self.names, g_hash_table_unref);
    if (is_written)
        keep_changes_outside(draft, edit);
    return is_written;
}
