#include "document/edit/motion.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/level-file.h"
#include "file/project-file.h"
#include "model/references.h"

/* Areas go by name. One that this level lacks is added, or is Walkable if there is no room. */
static void bring_areas(NsObject *copy, const NsLevel *source, NsLevel *draft)
{
    guint new_ids[NAV_MAX_AREAS] = {0};
    guint32 used = ns_object_get_areas(copy);
    for (guint id = 0; id < NAV_MAX_AREAS; id++)
        if (used >> id & 1)
            new_ids[id] = ns_level_adopt_area(draft, ns_level_find_area(source, id)) % NAV_MAX_AREAS;
    ns_object_map_areas(copy, new_ids);
}

/* Adds copies of `ids`, with new ids and free names, and selects the outermost of them. */
static void add_copies(NsDocument *document, const char *step, const NsLevel *source, const NsSelection *ids,
                       NavVec3 offset)
{
    g_autoptr(GHashTable) new_ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) copies = g_ptr_array_new();
    NsMotion motion = ns_motion_none();
    motion.offset = offset;
    ns_foreach_selected (original, ids, source) {
        NsObject *copy = ns_object_copy(original);
        ns_motion_move(&motion, copy);
        /* One that the move would put out of range stays where it is. */
        if (!ns_object_check(copy, NULL)) {
            ns_object_unref(copy);
            copy = ns_object_copy(original);
        }
        copy->id = ns_id_new();
        char *name = ns_index_make_name(ns_document_get_index(document), copy->name, names);
        ns_object_set_name(copy, name);
        g_hash_table_add(names, name);
        g_hash_table_insert(new_ids, GUINT_TO_POINTER(original->id), GUINT_TO_POINTER(copy->id));
        g_ptr_array_add(copies, copy);
    }
    NsLevel *draft = ns_level_copy(ns_document_get_level(document));
    GArray *outermost = ns_id_array_new();
    for (guint i = 0; i < copies->len; i++) {
        NsObject *copy = copies->pdata[i];
        NsId parent = GPOINTER_TO_UINT(g_hash_table_lookup(new_ids, GUINT_TO_POINTER(copy->parent)));
        if (parent)
            copy->parent = parent;
        else
            g_array_append_val(outermost, copy->id);
        ns_object_map_references(copy, new_ids);
        bring_areas(copy, source, draft);
        ns_object_map_agent_type(copy, source, draft);
        copy->locked = FALSE;
        ns_level_put_object(draft, copy);
    }
    ns_document_apply_and_select(document, step, draft, ns_selection_new_take(outermost));
}

void ns_edit_duplicate(NsDocument *document, NavVec3 offset)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    add_copies(document, _("Duplicate"), ns_document_get_level(document), contents, offset);
}

char *ns_level_encode_excerpt(const NsLevel *level, const NsSelection *ids)
{
    g_autoptr(NsLevel) excerpt = ns_level_new();
    ns_level_take_project(excerpt, level);
    ns_level_set_project(excerpt, NULL, NULL);
    ns_foreach_selected (object, ids, level)
        ns_level_put_object(excerpt, ns_object_copy(object));
    g_autoptr(GBytes) bytes = ns_level_encode(excerpt, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

NsLevel *ns_level_parse_excerpt(const char *text, GError **error)
{
    if (text && strstr(text, "\"navlevel\""))
        return ns_level_parse(text, _("The clipboard"), NULL, error);
    ns_error_invalid(error, _("The clipboard holds no objects"));
    return NULL;
}

void ns_edit_paste(NsDocument *document, const NsLevel *excerpt)
{
    g_autoptr(NsSelection) all = ns_selection_new_all(excerpt);
    add_copies(document, _("Paste"), excerpt, all, ns_vec3(0, 0, 0));
}
