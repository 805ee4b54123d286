#include "document/edit/copies.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/level-file.h"
#include "file/project-file.h"
#include "model/limits.h"

enum {
    LARGE_PASTE = 1000,  /* items */
    CUT_BUDGET = 300000, /* triangles; the document sees to the rest */
};

char *ns_level_encode_excerpt(const NsLevel *level, const NsSelection *ids)
{
    g_autoptr(NsLevel) excerpt = ns_level_new();
    ns_level_take_project(excerpt, level);
    ns_level_set_project(excerpt, NULL, NULL);
    ns_foreach_selected (object, ids, level)
        ns_level_put_object(excerpt, ns_object_copy(object));
    /* A member that is copied without its copy becomes an item of its own. */
    ns_level_settle_prefabs(excerpt, NULL);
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

static NsCopies copy_excerpt(const NsLevel *excerpt, const NsLevel *level, const NsIndex *index)
{
    g_autoptr(NsSelection) all = ns_selection_new_all(excerpt);
    NsCopies copies = ns_copies_begin(level, index);
    NsMotion motion = ns_motion_none();
    ns_copies_add(&copies, excerpt, all, &motion, NULL);
    return copies;
}

void ns_edit_paste(NsDocument *document, const NsLevel *excerpt)
{
    g_auto(NsCopies) copies =
        copy_excerpt(excerpt, ns_document_get_level(document), ns_document_get_index(document));
    ns_copies_apply(&copies, document, _("Paste"));
}

struct NsPaste {
    NsLevel *excerpt;
    NsLevel *level; /* that the copies were made for; NULL if they are too few to be worth it */
    NsCopies copies;
};

NsPaste *ns_paste_new(const char *text, const NsLevel *level, GError **error)
{
    NsLevel *excerpt = ns_level_parse_excerpt(text, error);
    if (!excerpt)
        return NULL;
    NsPaste *paste = g_new0(NsPaste, 1);
    paste->excerpt = excerpt;
    if (ns_level_get_object_count(excerpt) < LARGE_PASTE)
        return paste;
    /* The document's own index belongs to the main thread. */
    NsIndex *index = ns_index_new();
    ns_index_update(index, NULL, level);
    paste->level = ns_level_ref(level);
    paste->copies = copy_excerpt(excerpt, level, index);
    paste->copies.index = NULL;
    ns_index_free(index);
    if (ns_level_check_limits(paste->copies.draft, NULL))
        ns_level_apply_cuts(paste->copies.draft, level, CUT_BUDGET);
    return paste;
}

void ns_paste_apply(NsPaste *paste, NsDocument *document)
{
    if (paste->level == ns_document_get_level(document))
        ns_copies_apply(&paste->copies, document, _("Paste"));
    else
        ns_edit_paste(document, paste->excerpt);
}

void ns_paste_free(NsPaste *paste)
{
    ns_copies_clear(&paste->copies);
    g_clear_pointer(&paste->level, ns_level_unref);
    ns_level_unref(paste->excerpt);
    g_free(paste);
}
