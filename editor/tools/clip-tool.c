/* Clips the selection by a plane through two or three points, as in TrenchBroom. With two, the plane stands
 * square to the surface of the first. */
#include <glib/gi18n.h>

#include "document/edit/clip.h"
#include "tools/building.h"

#define LEAST_AREA 1e-6

enum {
    MOST_SHADED = 24 /* objects, each of which is clipped for every new plane */
};

typedef struct Clip {
    NavVec3 points[3];
    guint count;
    NavVec3 normal; /* of the surface under the first point */
    NsId aimed;     /* the object under the pointer, or 0 */
    char *fault;    /* why Enter did nothing, or NULL */
} Clip;

static NsClipSide side_of(NsToolbox *box)
{
    return (NsClipSide)(box->quarter_turns % NS_CLIP_SIDE_COUNT);
}

/* Until there are two points, the pointer's place is the second. */
static gboolean find_plane(NsToolbox *box, const Clip *clip, NsClipPlane *plane)
{
    NavVec3 first = clip->points[0], second = clip->count > 1 ? clip->points[1] : box->spot;
    NavVec3 normal = ns_triangle_cross(first, second,
                                       clip->count > 2 ? clip->points[2] : ns_vec3_add(first, clip->normal));
    plane->normal = ns_vec3_normalize(normal);
    plane->distance = ns_vec3_dot(plane->normal, first);
    return clip->count > 0 && ns_vec3_length(normal) > LEAST_AREA;
}

/* To the grid on two axes, and along the third back onto the surface. */
static NavVec3 snap_on_face(NsToolbox *box, const NsHit *hit)
{
    NavVec3 point = hit->position, axis = ns_nearest_axis(hit->normal);
    point = ns_vec3(ns_aim_snap(box, point.x, box->grid), ns_aim_snap(box, point.y, box->grid),
                    ns_aim_snap(box, point.z, box->grid));
    return ns_vec3_add_scaled(point, axis,
                              ns_vec3_dot(ns_vec3_sub(hit->position, point), hit->normal) /
                                  ns_vec3_dot(axis, hit->normal));
}

/* A typed angle is from the horizontal on a wall, and from +X on a floor. */
static NavVec3 find_heading(const Clip *clip, double degrees)
{
    NavVec3 level =
        ns_vec3_cross(fabs(clip->normal.y) > 0.99 ? ns_vec3(0, 0, -1) : ns_vec3(0, 1, 0), clip->normal);
    NsTransform turn = ns_transform_turn(clip->normal, degrees);
    return ns_transform_direction(&turn, ns_vec3_normalize(level));
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Clip *clip = state;
    NavVec3 before = box->spot;
    NsHit hit;
    double degrees;
    gboolean had_spot = box->has_spot;
    box->has_spot = ns_aim_at_surface_or_ground(box, &hit);
    if (box->has_spot && !(ns_aim_wants_features(box) && ns_aim_at_feature(box, NULL, &box->spot)))
        box->spot = snap_on_face(box, &hit);
    if (box->has_spot && clip->count == 0) {
        clip->normal = hit.normal;
        clip->aimed = hit.object ? hit.object->id : 0;
    }
    if (clip->count == 1 && ns_toolbox_get_typed(box, &degrees))
        box->spot = ns_vec3_add(clip->points[0], find_heading(clip, degrees));
    return box->is_busy || had_spot != box->has_spot || !ns_vec3_equal(before, box->spot);
}

static void perform(NsToolbox *box, Clip *clip)
{
    g_autoptr(GError) error = NULL;
    NsClipPlane plane;
    if (!find_plane(box, clip, &plane))
        clip->fault = g_strdup(_("These points make no plane"));
    else if (!ns_edit_clip(box->document, plane, side_of(box), &error))
        clip->fault = g_strdup(error->message);
    else
        ns_toolbox_finish(box, TRUE);
    g_string_truncate(box->typed, 0);
}

static gboolean take_key(NsToolbox *box, gpointer state, gunichar character)
{
    Clip *clip = state;
    g_clear_pointer(&clip->fault, g_free);
    if (character == '\n' && box->pointer.modifiers & NS_MODIFIER_FLIP_SNAP)
        box->quarter_turns++;
    else if (character == '\n' && !box->typed_fault)
        perform(box, clip);
    else if (character == '\b' && box->typed->len == 0 && clip->count > 1)
        clip->count--;
    else
        return FALSE;
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Clip *clip = state;
    if (!box->has_spot || (clip->count > 0 && ns_vec3_equal(box->spot, clip->points[clip->count - 1])))
        return;
    if (clip->count == 0) {
        ns_toolbox_begin(box, _("Clip"));
        box->take_key = take_key;
        g_autoptr(NsSelection) contents = ns_edit_get_contents(box->document);
        if (clip->aimed && contents->count == 0)
            ns_document_select(box->document, ns_selection_new(&clip->aimed, 1));
    }
    g_clear_pointer(&clip->fault, g_free);
    g_string_truncate(box->typed, 0);
    clip->points[MIN(clip->count, 2)] = box->spot;
    clip->count = MIN(clip->count + 1, 3);
}

static void release(NsToolbox *box, gpointer state)
{
    if (((Clip *)state)->count == 1 && ns_toolbox_has_dragged(box))
        press(box, state);
}

static void finish(G_GNUC_UNUSED NsToolbox *box, gpointer state, G_GNUC_UNUSED gboolean keep)
{
    g_free(((Clip *)state)->fault);
    *(Clip *)state = (Clip){0};
}

static void shade(NsCanvas *canvas, const NsObject *part, NsInk ink)
{
    for (guint i = 0; i < part->instance_count; i++) {
        for (uint32_t triangle = 0; triangle < part->instances[i].geometry->triangle_count; triangle++) {
            NavVec3 corners[3];
            ns_instance_get_triangle(&part->instances[i], triangle, corners);
            canvas->triangle(canvas, corners[0], corners[1], corners[2], ink, 0.22);
        }
    }
}

/* Shades what goes, or with both sides kept, the new piece. */
static void draw_parts(NsToolbox *box, NsCanvas *canvas, NsClipPlane plane)
{
    g_autoptr(NsSelection) contents = ns_edit_get_contents(box->document);
    guint budget = MOST_SHADED;
    ns_foreach_selected (object, contents, ns_toolbox_level(box)) {
        if (budget-- == 0)
            break;
        g_autoptr(NsObject) part =
            ns_object_clipped(object, side_of(box) == NS_CLIP_KEEP_FRONT ? plane : ns_clip_plane_flip(plane));
        if (part) {
            ns_object_place(part);
            shade(canvas, part, side_of(box) == NS_CLIP_KEEP_BOTH ? NS_INK_Z : NS_INK_WARNING);
        }
    }
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Clip *clip = state;
    NsClipPlane plane;
    if (find_plane(box, clip, &plane))
        draw_parts(box, canvas, plane);
    for (guint i = 0; i < clip->count; i++) {
        canvas->line(canvas, clip->points[i],
                     clip->count > 1 ? clip->points[(i + 1) % clip->count] : box->spot, NS_INK_ACTIVE, 2.5);
        canvas->line(canvas, clip->points[i], clip->points[i], NS_INK_ACTIVE, 11);
    }
    ns_draw_spot(box, NULL, canvas);
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Clip *clip = state;
    if (clip->fault)
        return g_strdup_printf(_("%s · Backspace: back · Esc: cancel"), clip->fault);
    if (clip->count == 0)
        return g_strdup(_("Click the plane’s first point. It clips the selection, or else what you click · "
                          "V: snap to geometry"));
    if (clip->count == 1)
        return g_strdup(_("Click its second point, or type its angle · Esc: cancel"));
    return g_strdup(side_of(box) == NS_CLIP_KEEP_BOTH
                        ? _("Enter: split in two · R: keep one side · Click a third point to tilt the plane")
                        : _("Enter: take off the shaded part · R: other side, or keep both · Click a third "
                            "point to tilt the plane"));
}

const NsToolClass ns_clip_tool = {sizeof(Clip), press, update, release, finish, NULL, draw, hint};
