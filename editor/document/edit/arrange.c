#include "document/edit/arrange.h"

#include <glib/gi18n.h>

#include "base/error.h"

typedef struct Thing {
    NsSelection *movable;
    double min, max; /* along the axis */
} Thing;

static void thing_clear(gpointer thing)
{
    ns_selection_unref(((Thing *)thing)->movable);
}

/* A box drawn round groups selects their contents, which must not be pulled apart. But if that leaves fewer
 * than `least` things, it is the contents that are meant. */
static GArray *list_things(NsDocument *document, int axis, guint least)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) whole = ns_edit_add_whole_groups(document, ns_document_get_selection(document));
    g_autoptr(NsSelection) outermost = ns_edit_keep_outermost(document, whole);
    if (outermost->count < least) {
        ns_selection_unref(outermost);
        outermost = ns_edit_get_outermost(document);
    }
    GArray *things = ns_list_new(sizeof(Thing), thing_clear);
    for (guint i = 0; i < outermost->count; i++) {
        g_autoptr(NsSelection) one = ns_selection_new(&outermost->ids[i], 1);
        g_autoptr(NsSelection) contents = ns_index_expand(ns_document_get_index(document), one);
        NavBounds bounds = ns_level_get_extent_of(level, contents);
        if (ns_bounds_is_empty(bounds))
            continue;
        Thing thing = {ns_level_keep_movable(level, contents), ns_vec3_axis(bounds.min, axis),
                       ns_vec3_axis(bounds.max, axis)};
        g_array_append_val(things, thing);
    }
    return things;
}

static void shift(const Thing *thing, int axis, double distance, const NsLevel *level, NsLevel *draft)
{
    NsMotion motion = ns_motion_none();
    motion.offset = ns_vec3_with_axis(motion.offset, axis, distance);
    ns_motion_apply(&motion, level, thing->movable, draft);
}

gboolean ns_edit_mirror(NsDocument *document, int axis, gboolean is_local, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) movable = ns_edit_get_moved(document);
    NavBounds bounds = ns_level_get_extent_of(level, movable);
    if (ns_bounds_is_empty(bounds))
        return ns_error_invalid(error, _("Select something that is not locked, to mirror it"));
    NsMotion motion = ns_motion_none();
    motion.pivot = ns_bounds_center(bounds);
    motion.scale = ns_vec3_with_axis(motion.scale, axis, -1);
    const NsObject *single = ns_edit_get_single(document);
    if (is_local && single)
        motion.axes = ns_transform_compose(ns_vec3(0, 0, 0), single->rotation, ns_vec3(1, 1, 1));
    ns_foreach_selected (object, movable, level)
        if (!ns_motion_suits(&motion, object))
            return ns_error_invalid(error, _("“%s” cannot be mirrored"), object->name);
    NsLevel *draft = ns_level_copy(level);
    ns_motion_apply(&motion, level, movable, draft);
    ns_document_apply(document, _("Mirror"), draft);
    return TRUE;
}

static double get_side(const Thing *thing, NsAlignment alignment)
{
    return thing->min + (thing->max - thing->min) * alignment / NS_ALIGN_MAX;
}

gboolean ns_edit_align(NsDocument *document, int axis, NsAlignment alignment, GError **error)
{
    g_autoptr(GArray) list = list_things(document, axis, 2);
    const Thing *things = (Thing *)list->data;
    if (list->len < 2)
        return ns_error_invalid(error, _("Select at least two things to align"));
    Thing all = {NULL, INFINITY, -INFINITY}, locked = all;
    for (guint i = 0; i < list->len; i++) {
        Thing *span = things[i].movable->count > 0 ? &all : &locked;
        span->min = MIN(span->min, things[i].min);
        span->max = MAX(span->max, things[i].max);
    }
    double side = get_side(isinf(locked.min) ? &all : &locked, alignment);
    const NsLevel *level = ns_document_get_level(document);
    NsLevel *draft = ns_level_copy(level);
    for (guint i = 0; i < list->len; i++)
        shift(&things[i], axis, side - get_side(&things[i], alignment), level, draft);
    ns_document_apply(document, _("Align"), draft);
    return TRUE;
}

static int compare_centers(gconstpointer a, gconstpointer b)
{
    double first = get_side(a, NS_ALIGN_CENTER), second = get_side(b, NS_ALIGN_CENTER);
    return (first > second) - (first < second);
}

gboolean ns_edit_distribute(NsDocument *document, int axis, GError **error)
{
    g_autoptr(GArray) list = list_things(document, axis, 3);
    if (list->len < 3)
        return ns_error_invalid(error, _("Select at least three things to distribute"));
    g_array_sort(list, compare_centers);
    const Thing *things = (Thing *)list->data;
    guint last = list->len - 1;
    double room = things[last].min - things[0].max;
    for (guint i = 1; i < last; i++) {
        if (things[i].movable->count == 0)
            return ns_error_invalid(error, _("Only the first and the last may be locked, to distribute"));
        room -= things[i].max - things[i].min;
    }
    const NsLevel *level = ns_document_get_level(document);
    NsLevel *draft = ns_level_copy(level);
    double reached = things[0].max;
    for (guint i = 1; i < last; i++) {
        reached += room / last;
        shift(&things[i], axis, reached - things[i].min, level, draft);
        reached += things[i].max - things[i].min;
    }
    ns_document_apply(document, _("Distribute"), draft);
    return TRUE;
}
