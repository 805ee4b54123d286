#include "tools/aim.h"

#include "base/number.h"

#define FEATURE_PIXELS 12.0
#define SNAP_RISE 0.35   /* the most that snapping may raise or lower a point */
#define FLOOR_SLACK 0.02 /* how far under a storey's height its own floor may be */
#define COVER_GRACE 0.3
/* The sines of the least angles between the view and a line or a plane. */
#define LEAST_TO_LINE 0.15
#define LEAST_TO_PLANE 0.02

typedef struct Filter {
    NsToolbox *box;
    const NsSelection *ignored;
    gboolean needs_unlocked;
} Filter;

static gboolean is_wanted(const NsObject *object, gpointer user)
{
    const Filter *filter = user;
    return ns_toolbox_is_shown(filter->box, object) && !(filter->needs_unlocked && object->locked) &&
           !(filter->ignored && ns_selection_contains(filter->ignored, object->id));
}

/* Only the part of the ray that is under the height cut counts. */
static gboolean cast(Filter *filter, const NsPointer *pointer, NsPickFlags flags, NsHit *hit)
{
    NsRay ray = ns_camera_get_ray(&pointer->camera, pointer->x, pointer->y);
    double above = ray.origin.y - ns_toolbox_get_cut_height(filter->box), reach = INFINITY;
    if (above > 0 && ray.direction.y >= 0)
        return FALSE;
    if (above > 0)
        ray.origin = ns_ray_at(ray, -above / ray.direction.y);
    else if (ray.direction.y > 0)
        reach = -above / ray.direction.y;
    return ns_level_pick_filtered(ns_toolbox_level(filter->box), ray, reach,
                                  flags | NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, is_wanted, filter, hit);
}

typedef struct SectionSearch {
    Filter *filter;
    NsRay down; /* from a point of the cut */
    const NsObject *tried;
} SectionSearch;

static gboolean is_tried(const NsObject *object, gpointer user)
{
    return object == ((const SectionSearch *)user)->tried;
}

/* From inside a solid, the first of its faces is seen from behind. A mesh may be a shell, with no inside. */
static gboolean holds_point(const NsObject *object, gpointer user)
{
    SectionSearch *search = user;
    NsHit hit;
    search->tried = object;
    return !object->mesh && is_wanted(object, search->filter) &&
           ns_bounds_overlap(object->bounds, (NavBounds){search->down.origin, search->down.origin}) &&
           ns_level_pick_filtered(ns_toolbox_level(search->filter->box), search->down, INFINITY,
                                  NS_PICK_STATIC, is_tried, search, &hit) &&
           hit.normal.y < 0;
}

/* The face that the height cut leaves on a solid that it goes through. */
static gboolean cast_at_section(Filter *filter, NsHit *hit)
{
    const NsPointer *pointer = &filter->box->pointer;
    NavVec3 up = {0, 1, 0}, plane = {0, ns_toolbox_get_cut_height(filter->box), 0};
    NsRay ray = ns_camera_get_ray(&pointer->camera, pointer->x, pointer->y);
    SectionSearch search = {filter, {.direction = {0, -1, 0}}, NULL};
    if (ray.origin.y <= plane.y || !ns_aim_at_plane(pointer, plane, up, &search.down.origin) ||
        !ns_level_pick_filtered(ns_toolbox_level(filter->box), search.down, INFINITY,
                                NS_PICK_STATIC | NS_PICK_BACK_FACES, holds_point, &search, hit))
        return FALSE;
    hit->position = search.down.origin;
    hit->normal = up;
    hit->distance = 0;
    return TRUE;
}

/* An opening is deeper than the door in it, which is all that shows. Once selected, it can still be dragged.
 */
static void prefer_door(NsToolbox *box, NsHit *hit)
{
    const NsObject *opening = hit->object;
    if (opening->shape != NS_SHAPE_OPENING ||
        ns_selection_contains(ns_document_get_selection(box->document), opening->id))
        return;
    g_autoptr(NsSelection) ignored = ns_selection_new(&opening->id, 1);
    NsHit behind;
    if (cast(&(Filter){box, ignored, TRUE}, &box->pointer, NS_PICK_GHOSTS, &behind) &&
        behind.object->kind->look == NS_LOOK_DOOR &&
        ns_bounds_overlap(behind.object->bounds, opening->bounds))
        *hit = behind;
}

gboolean ns_aim_at_selectable(NsToolbox *box, NsHit *hit)
{
    if (!cast_at_section(&(Filter){box, NULL, TRUE}, hit) &&
        !cast(&(Filter){box, NULL, TRUE}, &box->pointer, NS_PICK_GHOSTS, hit))
        return FALSE;
    prefer_door(box, hit);
    return TRUE;
}

gboolean ns_aim_at_surface(NsToolbox *box, const NsSelection *ignored, NsPickFlags flags, NsHit *hit)
{
    return cast(&(Filter){box, ignored, FALSE}, &box->pointer, flags, hit);
}

NavVec3 ns_toolbox_find_place(NsToolbox *self, const NsPointer *pointer)
{
    NsPointer real = self->pointer;
    NavVec3 place;
    self->pointer = *pointer;
    gboolean is_found = ns_aim_at_standing_place(self, &place);
    self->pointer = real;
    return is_found ? place : ns_vec3(0, 0, 0);
}

gboolean ns_toolbox_find_surface(NsToolbox *self, const NsPointer *pointer, NavVec3 *position)
{
    NsHit hit;
    if (!cast(&(Filter){self, NULL, FALSE}, pointer, NS_PICK_ANY, &hit))
        return FALSE;
    *position = hit.position;
    return TRUE;
}

static void drop_to_floor(NsToolbox *box, NavVec3 point, NsHit *hit)
{
    double rise = MIN(ns_toolbox_get_storey_reach(box), box->cut_height);
    NsRay down = {ns_vec3_with_axis(point, 1, box->floor_height + rise), {0, -1, 0}};
    if (!ns_level_pick_filtered(ns_toolbox_level(box), down, rise + FLOOR_SLACK,
                                NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, is_wanted,
                                &(Filter){box, NULL, FALSE}, hit))
        *hit = (NsHit){.position = ns_vec3_with_axis(point, 1, box->floor_height), .normal = {0, 1, 0}};
}

static gboolean aim_at_storey(NsToolbox *box, NsHit *hit)
{
    const NsCamera *camera = &box->pointer.camera;
    NavVec3 on_floor = {0, 0, 0};
    gboolean meets_floor =
        ns_aim_at_plane(&box->pointer, ns_vec3(0, box->floor_height, 0), ns_vec3(0, 1, 0), &on_floor);
    if (camera->orthographic && camera->pitch == 90) {
        drop_to_floor(box, on_floor, hit);
    } else if (cast_at_section(&(Filter){box, NULL, FALSE}, hit)) {
        drop_to_floor(box, hit->position, hit);
    } else if (!ns_aim_at_surface(box, NULL, NS_PICK_ANY, hit) ||
               hit->position.y < box->floor_height - ns_toolbox_get_storey_reach(box)) {
        if (!meets_floor)
            return FALSE;
        drop_to_floor(box, on_floor, hit);
    }
    return TRUE;
}

gboolean ns_aim_at_surface_or_ground(NsToolbox *box, NsHit *hit)
{
    const NsCamera *camera = &box->pointer.camera;
    if (box->cut && !ns_is_side_view(camera))
        return aim_at_storey(box, hit);
    if (ns_aim_at_surface(box, NULL, NS_PICK_ANY, hit))
        return TRUE;
    *hit = (NsHit){.normal = {0, 1, 0}};
    if (ns_is_side_view(camera))
        hit->normal = ns_nearest_axis(ns_vec3_scale(ns_camera_get_forward(camera), -1));
    NavVec3 origin = ns_is_side_view(camera)
                         ? ns_vec3_scale(hit->normal, round(ns_vec3_dot(camera->pivot, hit->normal)))
                         : ns_vec3(0, 0, 0);
    return ns_aim_at_plane(&box->pointer, origin, hit->normal, &hit->position);
}

gboolean ns_aim_at_standing_place(NsToolbox *box, NavVec3 *point)
{
    NsHit hit, under;
    if (ns_aim_wants_features(box) && ns_aim_at_feature(box, NULL, point)) {
        *point = ns_vec3_tidy(*point);
        return TRUE;
    }
    if (!ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit) && !ns_aim_at_surface_or_ground(box, &hit))
        return FALSE;
    NavVec3 snapped = {ns_aim_snap(box, hit.position.x, box->grid), hit.position.y,
                       ns_aim_snap(box, hit.position.z, box->grid)};
    NsRay down = {ns_vec3_add(snapped, ns_vec3(0, SNAP_RISE, 0)), {0, -1, 0}};
    if (hit.object && hit.normal.y > 0.1 &&
        ns_level_pick(ns_toolbox_level(box), down, 2 * SNAP_RISE,
                      NS_PICK_STATIC | NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, &under))
        snapped = under.position;
    else if (hit.object)
        snapped = hit.position;
    *point = ns_vec3_tidy(ns_vec3(round(snapped.x * 1000) / 1000, round(snapped.y * 1000) / 1000,
                                  round(snapped.z * 1000) / 1000));
    return TRUE;
}

gboolean ns_aim_spot(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    gboolean had_spot = box->has_spot;
    NavVec3 before = box->spot;
    box->has_spot = ns_aim_at_standing_place(box, &box->spot);
    return box->has_spot != had_spot || !ns_vec3_equal(box->spot, before);
}

void ns_draw_spot(NsToolbox *box, G_GNUC_UNUSED gpointer state, NsCanvas *canvas)
{
    if (box->has_spot && box->is_inside)
        canvas->line(canvas, box->spot, box->spot, NS_INK_ACTIVE, 9);
}

gboolean ns_aim_is_covered(NsToolbox *box, NavVec3 point)
{
    NsPointer pointer = box->pointer;
    NsHit hit;
    if (point.y > ns_toolbox_get_cut_height(box) ||
        !ns_camera_project(&pointer.camera, point, &pointer.x, &pointer.y))
        return TRUE;
    return cast(&(Filter){box, NULL, FALSE}, &pointer, NS_PICK_STATIC, &hit) &&
           ns_vec3_dot(ns_vec3_sub(point, hit.position), ns_camera_get_forward(&pointer.camera)) >
               COVER_GRACE;
}

/* The diagonal of a flat face has the same face just beyond it. */
static gboolean is_real_edge(Filter *filter, const NsHit *hit, NavVec3 on_edge)
{
    double step = ns_camera_get_metres_per_pixel(&filter->box->pointer.camera, on_edge) / 10;
    NavVec3 beyond =
        ns_vec3_add_scaled(on_edge, ns_vec3_normalize(ns_vec3_sub(on_edge, hit->position)), step);
    NsRay ray = {ns_vec3_add_scaled(beyond, hit->normal, step), ns_vec3_scale(hit->normal, -1)};
    NsHit next;
    return !ns_level_pick_filtered(ns_toolbox_level(filter->box), ray, 2 * step,
                                   NS_PICK_FRONT_FACES | NS_PICK_SHOWN_PARTS, is_wanted, filter, &next) ||
           next.object != hit->object || ns_vec3_dot(next.normal, hit->normal) < 0.9999;
}

typedef struct Candidate {
    NavVec3 point;
    double pixels;
} Candidate;

static void offer_triangle(Filter *filter, const NsHit *hit, Candidate *vertex, Candidate *edge)
{
    const NsPointer *pointer = &filter->box->pointer;
    NavVec3 corners[3];
    ns_instance_get_triangle(&hit->object->instances[hit->instance], hit->triangle, corners);
    for (int k = 0; k < 3; k++) {
        NavVec3 a = corners[k], b = corners[(k + 1) % 3], along = ns_vec3_normalize(ns_vec3_sub(b, a));
        double pixels = ns_pixels_to_segment(pointer, a, a), distance;
        if (pixels < vertex->pixels)
            *vertex = (Candidate){a, pixels};
        pixels = ns_pixels_to_segment(pointer, a, b);
        if (pixels < edge->pixels && ns_aim_along_line(pointer, a, along, &distance) &&
            is_real_edge(filter, hit, ns_segment_nearest(a, b, hit->position)))
            *edge = (Candidate){ns_segment_nearest(a, b, ns_vec3_add_scaled(a, along, distance)), pixels};
    }
}

gboolean ns_aim_at_feature(NsToolbox *box, const NsSelection *ignored, NavVec3 *point)
{
    Filter filter = {box, ignored, FALSE};
    Candidate vertex = {.pixels = FEATURE_PIXELS}, edge = vertex, face = vertex;
    /* Rays round the pointer find corners that it is just outside. */
    for (int i = 0; i <= 8; i++) {
        NsPointer near = box->pointer;
        near.x += i ? 0.7 * FEATURE_PIXELS * cos(i * G_PI_4 + 0.1) : 0;
        near.y += i ? 0.7 * FEATURE_PIXELS * sin(i * G_PI_4 + 0.1) : 0;
        NsHit hit;
        if (!cast(&filter, &near, NS_PICK_ANY, &hit))
            continue;
        offer_triangle(&filter, &hit, &vertex, &edge);
        if (i == 0)
            face = (Candidate){hit.position, 0};
    }
    const Candidate *ranked[] = {&vertex, &edge, &face};
    for (gsize i = 0; i < G_N_ELEMENTS(ranked); i++) {
        if (ranked[i]->pixels < FEATURE_PIXELS) {
            *point = ranked[i]->point;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean ns_aim_along_line(const NsPointer *pointer, NavVec3 origin, NavVec3 direction, double *distance)
{
    NsRay ray = ns_camera_get_ray(&pointer->camera, pointer->x, pointer->y);
    NavVec3 between = ns_vec3_sub(ray.origin, origin);
    double cosine = ns_vec3_dot(ray.direction, direction), sine_squared = 1 - cosine * cosine;
    if (sine_squared < LEAST_TO_LINE * LEAST_TO_LINE)
        return FALSE;
    double along =
        (ns_vec3_dot(between, direction) - cosine * ns_vec3_dot(between, ray.direction)) / sine_squared;
    if (!pointer->camera.orthographic && along * cosine < ns_vec3_dot(between, ray.direction))
        return FALSE;
    *distance = along;
    return TRUE;
}

gboolean ns_aim_at_plane(const NsPointer *pointer, NavVec3 origin, NavVec3 normal, NavVec3 *point)
{
    NsRay ray = ns_camera_get_ray(&pointer->camera, pointer->x, pointer->y);
    double approach = ns_vec3_dot(ray.direction, normal),
           gap = ns_vec3_dot(ns_vec3_sub(origin, ray.origin), normal);
    if (fabs(approach) < LEAST_TO_PLANE || (gap * approach < 0 && !pointer->camera.orthographic))
        return FALSE;
    *point = ns_ray_at(ray, gap / approach);
    return TRUE;
}

double ns_pixels_to_segment(const NsPointer *pointer, NavVec3 from, NavVec3 to)
{
    NavVec3 a = {0, 0, 0}, b = {0, 0, 0}, here = {pointer->x, pointer->y, 0};
    if (!ns_camera_project(&pointer->camera, from, &a.x, &a.y) ||
        !ns_camera_project(&pointer->camera, to, &b.x, &b.y))
        return INFINITY;
    return ns_vec3_distance(ns_segment_nearest(a, b, here), here);
}

gboolean ns_aim_wants_features(NsToolbox *box)
{
    return (box->pointer.modifiers & NS_MODIFIER_FEATURES) != 0;
}

gboolean ns_aim_is_snapping(NsToolbox *box)
{
    return box->snap == !(box->pointer.modifiers & NS_MODIFIER_FLIP_SNAP);
}

double ns_aim_snap(NsToolbox *box, double value, double step)
{
    return ns_aim_is_snapping(box) ? round(value / step) * step : round(value * 1000) / 1000;
}

NavVec3 ns_nearest_axis(NavVec3 direction)
{
    int axis = fabs(direction.x) >= fabs(direction.z) ? 0 : 2;
    axis = fabs(direction.y) > fabs(ns_vec3_axis(direction, axis)) ? 1 : axis;
    return ns_vec3_with_axis(ns_vec3(0, 0, 0), axis, copysign(1, ns_vec3_axis(direction, axis)));
}

gboolean ns_is_side_view(const NsCamera *camera)
{
    return camera->orthographic && fabs(camera->pitch) < 10;
}
