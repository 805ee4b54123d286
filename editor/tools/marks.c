/* Markup in the viewport: finding it under the pointer, and showing what is chosen. */
#include "tools/aim.h"

#include "document/edit/markup.h"
#include "model/kinds/lift.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "model/wireframe.h"

#define GRAB_PIXELS 7.0
/* A segment link gives way to the lines that are drawn over it. */
#define SEGMENT_LINK_PIXELS (GRAB_PIXELS - 0.5)

enum {
    MAX_HIGHLIGHTED = 500
};

typedef struct Finder {
    NsToolbox *box;
    NsRay ray;
    NsMark candidate, found;
    double pixels;
} Finder;

static void offer(Finder *finder, NavVec3 position, double pixels)
{
    if (pixels >= finder->pixels || ns_aim_is_covered(finder->box, position))
        return;
    finder->pixels = pixels;
    finder->found = finder->candidate;
    finder->found.position = position;
}

static void try_line(NavVec3 from, NavVec3 to, gpointer user)
{
    Finder *finder = user;
    double pixels = ns_pixels_to_segment(&finder->box->pointer, from, to), distance = 0;
    if (pixels >= finder->pixels)
        return;
    NavVec3 along = ns_vec3_normalize(ns_vec3_sub(to, from));
    ns_aim_along_line(&finder->box->pointer, from, along, &distance);
    offer(finder, ns_segment_nearest(from, to, ns_vec3_add_scaled(from, along, distance)), pixels);
}

static void try_triangle(Finder *finder, NavVec3 a, NavVec3 b, NavVec3 c)
{
    NavVec3 normal = ns_vec3_normalize(ns_triangle_cross(a, b, c)), hit;
    const NavVec3 corners[] = {a, b, c, a};
    gboolean is_inside = ns_aim_at_plane(&finder->box->pointer, a, normal, &hit);
    for (int k = 0; is_inside && k < 3; k++)
        is_inside = ns_vec3_dot(ns_triangle_cross(corners[k], corners[k + 1], hit), normal) >= 0;
    if (is_inside)
        offer(finder, hit, SEGMENT_LINK_PIXELS);
}

static gboolean is_near(const Finder *finder, NavBounds bounds, double margin)
{
    const NsCamera *camera = &finder->box->pointer.camera;
    margin += GRAB_PIXELS * MAX(ns_camera_get_metres_per_pixel(camera, bounds.min),
                                ns_camera_get_metres_per_pixel(camera, bounds.max));
    NavVec3 grown = {margin, margin, margin};
    return ns_ray_meets_bounds(
        finder->ray, (NavBounds){ns_vec3_sub(bounds.min, grown), ns_vec3_add(bounds.max, grown)}, INFINITY);
}

static void try_link(Finder *finder, const NavLink *link, gboolean with_face)
{
    if (!is_near(finder, ns_link_get_bounds(link), link->apex))
        return;
    ns_trace_link(link, try_line, finder);
    NavVec3 left[NS_MAX_CURVE_POINTS], right[NS_MAX_CURVE_POINTS];
    guint count = MIN(ns_link_get_curve(link, 0, left), ns_link_get_curve(link, 1, right));
    for (guint i = 1; i < count && with_face && ns_link_is_wide(link); i++) {
        try_triangle(finder, left[i - 1], right[i - 1], right[i]);
        try_triangle(finder, left[i - 1], right[i], left[i]);
    }
}

static void try_platform(Finder *finder, const NsObject *lift)
{
    NavVec3 corners[4];
    ns_lift_get_corners(lift, ns_lift_get_stop(lift, 0), corners);
    try_triangle(finder, corners[0], corners[1], corners[2]);
    try_triangle(finder, corners[0], corners[2], corners[3]);
}

/* A route is traced as it is walked. */
static void trace_item(NsToolbox *box, const NsObject *object, NsLineFunc line, gpointer user)
{
    const NsRouteWalk *walk = ns_markup_preview_get_walk(box->preview, object->id);
    if (!walk) {
        ns_trace_markup(object, ns_toolbox_agent(box).jump_apex, line, user);
        return;
    }
    for (guint i = 0; i < object->points->len; i++)
        line(ns_point_at(object->points, i), ns_point_at(object->points, i), user);
    for (guint i = 0; i < walk->legs->len; i++) {
        const NsLeg *leg = &g_array_index(walk->legs, NsLeg, i);
        for (guint k = 1; leg->is_walkable && k < leg->line->len; k++)
            line(g_array_index(leg->line, NavVec3, k - 1), g_array_index(leg->line, NavVec3, k), user);
    }
}

/* A segment link can drape a whole wall, so a click goes through the one that is already chosen. */
static void try_generated(Finder *finder, gboolean with_faces)
{
    const GArray *segment_links = ns_markup_preview_get_segment_links(finder->box->preview);
    /* A quicker test than is_near(), for the many links of a large level. */
    const NsPointer *pointer = &finder->box->pointer;
    NsFrustum reach =
        ns_camera_get_frustum_of(&pointer->camera, pointer->x, pointer->y, 2 * GRAB_PIXELS, 2 * GRAB_PIXELS);
    for (guint i = 0; i < segment_links->len; i++) {
        const NavLink *link = &g_array_index(segment_links, NavLink, i);
        NavBounds bounds = ns_link_get_bounds(link);
        bounds.max.y += link->apex;
        if (!ns_frustum_meets(&reach, bounds))
            continue;
        finder->candidate = (NsMark){.generated_link = link->id};
        try_link(finder, link, with_faces && link->id != finder->box->chosen_link);
    }
}

NsMark ns_aim_at_mark(NsToolbox *box, gboolean with_generated_faces)
{
    const NsObject *labelled = ns_level_find_object(ns_toolbox_level(box), box->pointer.labelled);
    if (labelled && ns_toolbox_is_selectable(box, labelled)) {
        NsMark mark = {labelled, 0, labelled->position};
        ns_aim_at_plane(&box->pointer, labelled->position, ns_camera_get_forward(&box->pointer.camera),
                        &mark.position);
        return mark;
    }
    NsMark agent = {0};
    uint64_t id;
    if ((agent.object = ns_aim_at_agent(box, &id, &agent.position)))
        return agent;
    Finder finder = {box, ns_camera_get_ray(&box->pointer.camera, box->pointer.x, box->pointer.y),
                     .pixels = GRAB_PIXELS};
    ns_foreach_markup (object, ns_toolbox_level(box), NS_ANY_KIND) {
        finder.candidate.object = object;
        if (object->kind->look != NS_LOOK_WIREFRAME || !ns_toolbox_is_selectable(box, object))
            continue;
        if (ns_as_link(object)) {
            NavLink link = ns_object_to_link(object, ns_toolbox_agent(box).jump_apex);
            try_link(&finder, &link, ns_as_link(object)->is_active);
        } else if (ns_as_route(object) || is_near(&finder, object->bounds, NS_POLE_HEIGHT)) {
            trace_item(box, object, try_line, &finder);
            if (ns_as_lift(object))
                try_platform(&finder, object);
        }
    }
    if (box->shows_generated && !finder.found.object)
        try_generated(&finder, with_generated_faces);
    return finder.found;
}

static const NavLink *find_generated(NsToolbox *box, uint64_t id)
{
    const GArray *segment_links =
        id && box->shows_generated ? ns_markup_preview_get_segment_links(box->preview) : NULL;
    for (guint i = 0; segment_links && i < segment_links->len; i++)
        if (g_array_index(segment_links, NavLink, i).id == id)
            return &g_array_index(segment_links, NavLink, i);
    return NULL;
}

const NavLink *ns_toolbox_get_generated_link(NsToolbox *self)
{
    return find_generated(self, self->chosen_link);
}

static guint count_points(const NsObject *object)
{
    g_autoptr(GArray) points = ns_object_get_points(object);
    return points->len;
}

gboolean ns_toolbox_delete_part(NsToolbox *self, GError **error)
{
    const NavLink *link = ns_toolbox_get_generated_link(self);
    const NsObject *owner = ns_edit_get_single(self->document);
    guint point = self->chosen_point;
    self->chosen_point = 0;
    if (link)
        ns_edit_take_over_link(self->document, link, TRUE);
    else if (point && owner && ns_object_has_point_list(owner) && count_points(owner) >= MAX(point, 2) &&
             !owner->locked)
        ns_edit_remove_point(self->document, owner->id, point - 1, error);
    else
        return FALSE;
    return TRUE;
}

typedef struct Pen {
    NsCanvas *canvas;
    NsInk ink;
    double width;
} Pen;

static void draw_line(NavVec3 from, NavVec3 to, gpointer user)
{
    const Pen *pen = user;
    pen->canvas->line(pen->canvas, from, to, pen->ink, pen->width);
}

static gboolean is_broken_link(NsToolbox *box, const NsObject *object)
{
    gboolean is_sound = TRUE;
    if (ns_as_link(object))
        g_free(ns_markup_preview_describe(box->preview, object, &is_sound));
    return !is_sound;
}

/* The renderer highlights what is solid. A broken link stays red. */
static void highlight(NsToolbox *box, NsId id, Pen pen)
{
    const NsObject *object = ns_level_find_object(ns_toolbox_level(box), id);
    if (!object || object->kind->look != NS_LOOK_WIREFRAME || !ns_toolbox_is_shown(box, object))
        return;
    if (is_broken_link(box, object))
        pen.ink = NS_INK_WARNING;
    trace_item(box, object, draw_line, &pen);
}

void ns_draw_chosen_marks(NsToolbox *box, NsCanvas *canvas)
{
    const NsSelection *selection = ns_document_get_selection(box->document);
    Pen bold = {canvas, NS_INK_ACTIVE, 2.5}, faint = {canvas, NS_INK_ACTIVE, 1.25};
    for (guint i = 0; i < MIN(selection->count, MAX_HIGHLIGHTED); i++)
        highlight(box, selection->ids[selection->count - 1 - i], bold);
    highlight(box, box->hovered, faint);
    const NavLink *chosen = ns_toolbox_get_generated_link(box),
                  *hovered = find_generated(box, box->hovered_link);
    if (chosen)
        ns_trace_link(chosen, draw_line, &bold);
    if (hovered)
        ns_trace_link(hovered, draw_line, &faint);
}
