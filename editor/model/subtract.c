/* Takes a box out of triangles. */
#include "model/geometry.h"

#include "model/patchwork.h"
#include "navcore/geom/clip.h"

/* In metres: a vertex this near a face of the box is on it. Imported floats are no more exact. */
#define FLUSH 1e-4

enum {
    FACES = 6, /* twice the axis, plus one on the positive side */
    MAX_CORNERS = 3 + FACES,
};

typedef struct Polygon {
    NavVec3 corners[MAX_CORNERS];
    guint count;
} Polygon;

typedef struct Cutter {
    NsPatchwork work;
    NavVec3 half;
    double handedness; /* -1 if the way to the box's space mirrors */
    gboolean has_cut;
    GArray *sections[FACES]; /* of Section */
} Cutter;

/* Where a solid's triangle crosses the plane of a face. U and V are the next two axes after the face's. */
typedef struct Section {
    double u[2], v[2];
    int winding; /* +1 if the solid lies toward +V */
} Section;

static double beyond(const Cutter *cutter, int face, NavVec3 point)
{
    return (face & 1 ? 1 : -1) * ns_vec3_axis(point, face / 2) - ns_vec3_axis(cutter->half, face / 2);
}

static NavVec3 onto_face(const Cutter *cutter, int face, NavVec3 point)
{
    return ns_vec3_with_axis(point, face / 2, (face & 1 ? 1 : -1) * ns_vec3_axis(cutter->half, face / 2));
}

static NavVec3 snap(const Cutter *cutter, NavVec3 point, double reach)
{
    for (int face = 0; face < FACES; face++)
        if (fabs(beyond(cutter, face, point)) < reach)
            point = onto_face(cutter, face, point);
    return point;
}

static NavVec3 crossing(const Cutter *cutter, int face, NavVec3 a, NavVec3 b)
{
    /* Always from the inner end, so that both triangles of an edge get the very same point. */
    NavVec3 inner = beyond(cutter, face, a) <= 0 ? a : b, outer = beyond(cutter, face, a) <= 0 ? b : a;
    double from = beyond(cutter, face, inner), to = beyond(cutter, face, outer);
    return snap(cutter, onto_face(cutter, face, ns_vec3_lerp(inner, outer, from / (from - to))), 1e-9);
}

/* The part that is inside a face's plane, or for a `side` of -1 the part outside. */
static Polygon clip_to_side(const Cutter *cutter, int face, double side, const Polygon *whole)
{
    double distances[MAX_CORNERS];
    NavClipCorner kept[MAX_CORNERS];
    for (guint i = 0; i < whole->count; i++)
        distances[i] = side * beyond(cutter, face, whole->corners[i]);
    Polygon part = {.count = nav_clip_polygon(distances, whole->count, 0, kept, MAX_CORNERS)};
    for (guint i = 0; i < part.count; i++) {
        NavVec3 from = whole->corners[kept[i].from];
        part.corners[i] =
            kept[i].to == kept[i].from ? from : crossing(cutter, face, from, whole->corners[kept[i].to]);
    }
    return part;
}

static NavVec3 normal_of(const Cutter *cutter, const NavVec3 p[3])
{
    return ns_vec3_scale(ns_triangle_cross(p[0], p[1], p[2]), cutter->handedness);
}

/* Gives the parts of a triangle that are outside the box. FALSE if that is all of it. */
static gboolean clip(const Cutter *cutter, const NavVec3 p[3], gboolean is_solid, Polygon outside[FACES])
{
    Polygon rest = {{p[0], p[1], p[2]}, 3};
    for (int face = 0; face < FACES; face++) {
        guint corners = rest.count;
        outside[face] = clip_to_side(cutter, face, -1, &rest);
        rest = clip_to_side(cutter, face, 1, &rest);
        if (rest.count == corners && outside[face].count == corners && beyond(cutter, face, p[0]) == 0 &&
            beyond(cutter, face, p[1]) == 0 && beyond(cutter, face, p[2]) == 0) {
            /* A floor that the box stands on stays. A solid gets such a face back as its cap. */
            if (!is_solid && (ns_vec3_axis(normal_of(cutter, p), face / 2) > 0) != (face & 1))
                return FALSE;
            outside[face].count = 0;
        }
        if (rest.count < 3)
            return FALSE;
    }
    return TRUE;
}

static void add_sections(Cutter *cutter, const NavVec3 p[3])
{
    for (int face = 0; face < FACES; face++) {
        int u = (face / 2 + 1) % 3, v = (face / 2 + 2) % 3, ends = 0;
        Section section = {0};
        for (int k = 0; k < 3; k++) {
            if ((beyond(cutter, face, p[k]) > 0) == (beyond(cutter, face, p[(k + 1) % 3]) > 0))
                continue;
            NavVec3 end = crossing(cutter, face, p[k], p[(k + 1) % 3]);
            section.u[ends] = ns_vec3_axis(end, u);
            section.v[ends++] = ns_vec3_axis(end, v);
        }
        double reach = ns_vec3_axis(cutter->half, u);
        if (ends == 2 && MAX(section.u[0], section.u[1]) > -reach &&
            MIN(section.u[0], section.u[1]) < reach) {
            section.winding = ns_vec3_axis(normal_of(cutter, p), v) < 0 ? 1 : -1;
            g_array_append_val(cutter->sections[face], section);
        }
    }
}

static void cut_triangle(Cutter *cutter, const uint32_t indices[3], gboolean is_solid)
{
    NavVec3 p[3];
    for (int k = 0; k < 3; k++)
        p[k] = g_array_index(cutter->work.points, NavVec3, indices[k]);
    if (is_solid)
        add_sections(cutter, p);
    Polygon outside[FACES];
    NavBounds bounds = ns_bounds_add(ns_bounds_add((NavBounds){p[0], p[0]}, p[1]), p[2]);
    gboolean is_near = ns_bounds_overlap(bounds, (NavBounds){ns_vec3_scale(cutter->half, -1), cutter->half});
    for (int k = 0; k < 3 && is_near; k++)
        ns_patchwork_offer_vertex(&cutter->work, indices[k]);
    if (!is_near || !clip(cutter, p, is_solid, outside)) {
        g_array_append_vals(cutter->work.indices, indices, 3);
        return;
    }
    cutter->has_cut = TRUE;
    for (int face = 0; face < FACES; face++)
        if (outside[face].count >= 3)
            ns_patchwork_add_piece(&cutter->work, outside[face].corners, outside[face].count);
}

static int compare_doubles(gconstpointer a, gconstpointer b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

/* The places along U between which no section starts, ends or leaves the face. */
static GArray *list_stops(const GArray *sections, double half_u, double half_v)
{
    GArray *stops =
        g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), (double[]){-half_u, half_u}, 2);
    for (guint i = 0; i < sections->len; i++) {
        const Section *s = &g_array_index(sections, Section, i);
        if (MIN(s->v[0], s->v[1]) > half_v || MAX(s->v[0], s->v[1]) < -half_v)
            continue;
        for (int end = 0; end < 2; end++) {
            double v = CLAMP(s->v[end], -half_v, half_v);
            double u = v == s->v[end] ? s->u[end]
                                      : s->u[0] + (s->u[1] - s->u[0]) * (v - s->v[0]) / (s->v[1] - s->v[0]);
            if (fabs(u) < half_u)
                g_array_append_val(stops, u);
        }
    }
    g_array_sort(stops, compare_doubles);
    return stops;
}

/* A section across one strip of a face. */
typedef struct Rung {
    double middle, v[2];
    int winding;
} Rung;

static GArray *list_rungs(const GArray *sections, const double u[2], double half_v)
{
    GArray *rungs = g_array_new(FALSE, FALSE, sizeof(Rung));
    /* Off centre, where no round number puts the end of a section that is beside the face. */
    double middle = u[0] + (u[1] - u[0]) * 0.4871;
    for (guint i = 0; i < sections->len; i++) {
        const Section *s = &g_array_index(sections, Section, i);
        if ((s->u[0] > middle) == (s->u[1] > middle))
            continue;
        double slope = (s->v[1] - s->v[0]) / (s->u[1] - s->u[0]);
        Rung rung = {.middle = s->v[0] + (middle - s->u[0]) * slope, .winding = s->winding};
        for (int end = 0; end < 2; end++) {
            double v = fabs(rung.middle) < half_v ? s->v[0] + (u[end] - s->u[0]) * slope : rung.middle;
            rung.v[end] = CLAMP(v, -half_v, half_v);
        }
        g_array_append_val(rungs, rung);
    }
    g_array_sort(rungs, compare_doubles);
    return rungs;
}

static void add_trapezoid(Cutter *cutter, int face, const double u[2], const Rung *low, const Rung *high)
{
    if (high->v[0] - low->v[0] + high->v[1] - low->v[1] < FLUSH / 10)
        return;
    const double flat[4][2] = {{u[0], low->v[0]}, {u[1], low->v[1]}, {u[1], high->v[1]}, {u[0], high->v[0]}};
    gboolean is_reversed = (face & 1) == (cutter->handedness > 0);
    NavVec3 corners[4];
    for (int i = 0; i < 4; i++) {
        NavVec3 corner =
            ns_vec3_with_axis(onto_face(cutter, face, ns_vec3(0, 0, 0)), (face / 2 + 1) % 3, flat[i][0]);
        corners[is_reversed ? 3 - i : i] = ns_vec3_with_axis(corner, (face / 2 + 2) % 3, flat[i][1]);
    }
    ns_patchwork_add_piece(&cutter->work, corners, 4);
    cutter->has_cut = TRUE;
}

/* Covers, strip by strip, the part of a face that has solid behind it. */
static void add_cap(Cutter *cutter, int face)
{
    double half_v = ns_vec3_axis(cutter->half, (face / 2 + 2) % 3);
    g_autoptr(GArray) stops =
        list_stops(cutter->sections[face], ns_vec3_axis(cutter->half, (face / 2 + 1) % 3), half_v);
    for (guint i = 0; i + 1 < stops->len; i++) {
        const double *u = &g_array_index(stops, double, i);
        if (u[1] - u[0] < 1e-8)
            continue;
        g_autoptr(GArray) rungs = list_rungs(cutter->sections[face], u, half_v);
        int depth = 0;
        for (guint k = 0; k + 1 < rungs->len; k++) {
            const Rung *rung = &g_array_index(rungs, Rung, k);
            depth += rung->winding;
            if (depth > 0)
                add_trapezoid(cutter, face, u, rung, rung + 1);
        }
    }
}

NsGeometry *ns_geometry_subtract_box(NsGeometry *geometry, const NsTransform *to_box, NavVec3 half)
{
    NavVec3 inner = ns_vec3_sub(half, ns_vec3(FLUSH, FLUSH, FLUSH));
    NsTransform from_box;
    if (MIN(inner.x, MIN(inner.y, inner.z)) <= 0 || !ns_transform_invert(to_box, &from_box) ||
        !ns_bounds_overlap(ns_transform_bounds(to_box, geometry->bounds),
                           (NavBounds){ns_vec3_scale(inner, -1), inner}))
        return ns_geometry_ref(geometry);

    Cutter cutter = {.half = half, .handedness = ns_transform_determinant(to_box) < 0 ? -1 : 1};
    GArray *points = g_array_sized_new(FALSE, FALSE, sizeof(NavVec3), geometry->vertex_count);
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        NavVec3 point = snap(&cutter, ns_transform_point(to_box, geometry->positions[i]), FLUSH);
        g_array_append_val(points, point);
    }
    ns_patchwork_init(&cutter.work, points);
    for (int face = 0; face < FACES; face++)
        cutter.sections[face] = g_array_new(FALSE, FALSE, sizeof(Section));

    const NavGeometry *solids = ns_geometry_get_for_bake(geometry, NULL);
    for (uint32_t i = 0; i < geometry->triangle_count; i++)
        cut_triangle(&cutter, geometry->indices + 3 * (size_t)i,
                     solids && nav_geometry_bounds_solid(solids, i));
    for (int face = 0; face < FACES; face++) {
        add_cap(&cutter, face);
        g_array_unref(cutter.sections[face]);
    }
    NsGeometry *result =
        cutter.has_cut ? ns_patchwork_finish(&cutter.work, geometry, &from_box) : ns_geometry_ref(geometry);
    ns_patchwork_clear(&cutter.work);
    return result;
}
