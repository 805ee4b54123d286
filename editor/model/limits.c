#include "model/limits.h"

#include <glib/gi18n.h>

#include "base/error.h"

static gboolean check_total(guint64 total, int limit, const char *things, GError **error)
{
    if (total <= (guint64)limit)
        return TRUE;
    g_set_error(error, NS_ERROR, NS_ERROR_LIMIT, _("the limit for a level is %d %s"), limit, things);
    return FALSE;
}

gboolean ns_check_item_count(guint64 count, GError **error)
{
    return check_total(count, NS_MAX_ITEMS, _("items"), error);
}

gboolean ns_level_check_totals(const NsLevel *level, GError **error)
{
    NsTally tally = ns_object_tree_get_tally(level->objects);
    return ns_check_item_count(ns_level_get_object_count(level), error) &&
           check_total(tally.pieces, NS_MAX_PIECES, _("placed shapes and mesh nodes"), error) &&
           check_total(tally.triangles, NS_MAX_TRIANGLES, _("triangles"), error) &&
           check_total(tally.agents, NS_MAX_AGENTS, _("agents, with those of its spawn points"), error) &&
           check_total(ns_object_tree_get_count(level->cuts), NS_MAX_CUTS, _("cuts"), error);
}

gboolean ns_level_check_limits(const NsLevel *level, GError **error)
{
    if (!ns_level_check_totals(level, error))
        return FALSE;
    if (ns_object_tree_get_count(level->cuts) <= NS_MAX_CUTS_OF_OBJECT)
        return TRUE;
    ns_foreach_in_tree (object, level->pending, NS_ANY_KIND) {
        g_autoptr(GPtrArray) cuts = ns_object_tree_find_overlaps(level->cuts, object->bounds);
        if (cuts->len > NS_MAX_CUTS_OF_OBJECT) {
            g_set_error(error, NS_ERROR, NS_ERROR_LIMIT,
                        _("the limit for one object is %d cuts, and more reach \"%s\"; divide it"),
                        NS_MAX_CUTS_OF_OBJECT, object->name);
            return FALSE;
        }
    }
    return TRUE;
}
