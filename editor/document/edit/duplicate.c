/* Copies of the selection within its level: one at a time, or an array. */
#include "document/edit/copies.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "base/number.h"
#include "model/kinds/agent.h"
#include "model/limits.h"

#define SAME_PLACE 1e-3

typedef struct Duplicate {
    NsLevel *source;
    NsSelection *originals, *copies; /* the outermost, which pair off in order */
    NavBounds extent;                /* of the originals */
} Duplicate;

static void duplicate_clear(gpointer data)
{
    Duplicate *duplicate = data;
    ns_level_unref(duplicate->source);
    ns_selection_unref(duplicate->originals);
    ns_selection_unref(duplicate->copies);
}

/* The duplicates that were each made of the one before, less those that have been undone or deleted. Empty
 * unless the last is what is selected. */
static GArray *get_run(NsDocument *document)
{
    GArray *run = g_object_get_data(G_OBJECT(document), "ns-duplicates");
    if (!run) {
        run = ns_list_new(sizeof(Duplicate), duplicate_clear);
        g_object_set_data_full(G_OBJECT(document), "ns-duplicates", run, (GDestroyNotify)g_array_unref);
    }
    g_autoptr(NsSelection) selected = ns_edit_get_outermost(document);
    while (run->len > 0) {
        const NsSelection *last = g_array_index(run, Duplicate, run->len - 1).copies;
        if (ns_selection_equal(last, selected))
            break;
        g_array_set_size(
            run, ns_level_find_object(ns_document_get_level(document), last->ids[0]) ? 0 : run->len - 1);
    }
    return run;
}

static void duplicate_by(NsDocument *document, const NsMotion *motion)
{
    GArray *run = get_run(document);
    g_autoptr(NsLevel) source = ns_level_ref(ns_document_get_level(document));
    g_autoptr(NsSelection) originals = ns_edit_get_outermost(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    g_auto(NsCopies) copies =
        ns_copies_begin(ns_document_get_level(document), ns_document_get_index(document));
    ns_copies_add(&copies, source, contents, motion, NULL);
    ns_copies_apply(&copies, document, _("Duplicate"));
    if (ns_document_get_level(document) == source)
        return;
    Duplicate made = {ns_level_without_heavy_cuts(source), g_steal_pointer(&originals),
                      ns_selection_ref(ns_document_get_selection(document)),
                      ns_level_get_extent_of(source, contents)};
    g_array_append_val(run, made);
    if (run->len > NS_MAX_UNDO_STEPS)
        g_array_remove_index(run, 0);
}

void ns_edit_duplicate(NsDocument *document, NavVec3 offset)
{
    NsMotion motion = ns_motion_none();
    motion.offset = offset;
    duplicate_by(document, &motion);
}

static NavVec3 get_place(const NsObject *object)
{
    return object->shape == NS_SHAPE_LINE ? ns_bounds_center(object->bounds) : object->position;
}

static gboolean has_facing(const NsObject *object)
{
    return ns_as_agent(object) || ns_property_applies(&ns_property_rotation, object);
}

static NsTransform get_facing(const NsObject *object)
{
    NavVec3 rotation = ns_as_agent(object) ? ns_vec3(0, ns_as_agent(object)->yaw, 0) : object->rotation;
    return ns_transform_compose(ns_vec3(0, 0, 0), rotation, ns_vec3(1, 1, 1));
}

/* A half turn is left out: two of them would put the copy on the original. */
static NsMotion find_motion(const NsObject *original, const NsObject *copy)
{
    NsMotion motion = ns_motion_none();
    motion.pivot = get_place(original);
    motion.offset = ns_vec3_sub(get_place(copy), motion.pivot);
    NsTransform before = get_facing(original), after = get_facing(copy), back;
    ns_transform_invert(&before, &back);
    NsTransform turn = ns_transform_multiply(&after, &back);
    NavVec3 axis =
        ns_vec3(turn.m[2][1] - turn.m[1][2], turn.m[0][2] - turn.m[2][0], turn.m[1][0] - turn.m[0][1]);
    if (ns_vec3_length(axis) > 1e-6) {
        motion.turn_axis = ns_vec3_normalize(ns_vec3_tidy(ns_vec3_normalize(axis)));
        motion.degrees = ns_number_tidy(
            ns_degrees(atan2(ns_vec3_length(axis), turn.m[0][0] + turn.m[1][1] + turn.m[2][2] - 1)));
    }
    return motion;
}

static gboolean takes_all_there(const NsMotion *motion, const Duplicate *last, const NsLevel *level)
{
    for (guint i = 0; i < last->copies->count; i++) {
        const NsObject *original = ns_level_find_object(last->source, last->originals->ids[i]);
        const NsObject *copy = ns_level_find_object(level, last->copies->ids[i]);
        if (copy->shape != NS_SHAPE_LINE &&
            ns_vec3_distance(ns_motion_move_point(motion, original->position), copy->position) > SAME_PLACE)
            return FALSE;
    }
    return TRUE;
}

/* Copies that were mirrored or moved apart have only the move of their middle in common. */
static NsMotion find_repeat(const Duplicate *last, NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    guint lead = 0;
    while (lead + 1 < last->copies->count &&
           !has_facing(ns_level_find_object(level, last->copies->ids[lead])))
        lead++;
    NsMotion motion = find_motion(ns_level_find_object(last->source, last->originals->ids[lead]),
                                  ns_level_find_object(level, last->copies->ids[lead]));
    if (takes_all_there(&motion, last, level))
        return motion;
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    NavBounds before = last->extent, after = ns_level_get_extent_of(level, contents);
    motion = ns_motion_none();
    motion.offset = ns_vec3_sub(ns_bounds_center(after), ns_bounds_center(before));
    return motion;
}

void ns_edit_duplicate_again(NsDocument *document, NavVec3 offset)
{
    const GArray *run = get_run(document);
    NsMotion motion = ns_motion_none();
    if (run->len > 0)
        motion = find_repeat(&g_array_index(run, Duplicate, run->len - 1), document);
    if (!ns_motion_does_something(&motion))
        motion.offset = offset;
    duplicate_by(document, &motion);
}

gboolean ns_edit_array(NsDocument *document, double count, const NsMotion *step, GError **error)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    if (!(count >= 2 && count <= NS_MAX_ARRAY_COUNT) || count != floor(count))
        return ns_error_invalid(error, _("An array’s count must be a whole number from 2 to %d"),
                                NS_MAX_ARRAY_COUNT);
    if (!ns_motion_does_something(step))
        return ns_error_invalid(error, _("The copies would all be in one place"));
    if (ns_level_get_object_count(level) + (count - 1) * contents->count > NS_MAX_ITEMS)
        return ns_error_invalid(error, _("The array would add %.0f items, and the limit for a level is %d"),
                                (count - 1) * contents->count, NS_MAX_ITEMS);
    g_auto(NsCopies) copies =
        ns_copies_begin(ns_document_get_level(document), ns_document_get_index(document));
    for (guint i = 1; i < (guint)count; i++) {
        NsMotion motion = *step;
        motion.degrees *= i;
        motion.offset = ns_vec3_scale(step->offset, i);
        if (!ns_copies_add(&copies, level, contents, &motion, error) ||
            !ns_level_check_totals(copies.draft, error))
            return ns_error_prefix(error, _("Not done"));
    }
    if (!ns_level_check_limits(copies.draft, error))
        return ns_error_prefix(error, _("Not done"));
    const NsSelection *originals = ns_document_get_selection(document);
    g_array_append_vals(copies.outermost, originals->ids, originals->count);
    ns_copies_apply(&copies, document, _("Array"));
    return TRUE;
}
