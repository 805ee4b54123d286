#include "document/edit/copies.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "file/level-file.h"
#include "file/project-file.h"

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

void ns_edit_paste(NsDocument *document, const NsLevel *excerpt)
{
    g_autoptr(NsSelection) all = ns_selection_new_all(excerpt);
    g_auto(NsCopies) copies = ns_copies_begin(document);
    NsMotion motion = ns_motion_none();
    ns_copies_add(&copies, excerpt, all, &motion, NULL);
    ns_copies_apply(&copies, _("Paste"));
}
