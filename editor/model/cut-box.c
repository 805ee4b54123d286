#include "model/cut-box.h"

#include "model/bvh.h"
#include "navcore/geom/clip.h"

/* Where a solid's triangle crosses the plane of a face. U and V are the next two axes after the face's. */
typedef struct Section {
    double u[2], v[2];
    int winding; /* +1 if the solid lies toward +V */
} Section;

static double beyond(const NsCutBox *box, int face, NavVec3 point)
{
    return (face & 1 ? 1 : -1) * ns_vec3_axis(point, face / 2) - ns_vec3_axis(box->half, face / 2);
}

static NavVec3 onto_face(const NsCutBox *box, int face, NavVec3 point)
{
    return ns_vec3_with_axis(point, face / 2, (face & 1 ? 1 : -1) * ns_vec3_axis(box->half, face / 2));
}

/* Only undoes rounding. */
static NavVec3 snap(const NsCutBox *box, NavVec3 point)
{
    for (int face = 0; face < NS_BOX_FACES; face++)
        if (fabs(beyond(box, face, point)) < 1e-9)
            point = onto_face(box, face, point);
    return point;
}

/* An edge that is only short does not count. */
static gboolean is_flush(const NsCutBox *box, int face, NavVec3 a, NavVec3 b)
{
    double from = beyond(box, face, a), to = beyond(box, face, b);
    return MAX(fabs(from), fabs(to)) < NS_FLUSH && fabs(to - from) <= 0.01 * ns_vec3_distance(a, b);
}

/* Moves the edges that are flush with a face onto it. A lone corner is that near by chance, and stays. */
static NsPiece make_flush(const NsCutBox *box, const NsPiece *piece, double *drift)
{
    NsPiece flush = {.count = piece->count};
    for (guint i = 0; i < piece->count; i++) {
        NavVec3 before = piece->corners[(i > 0 ? i : piece->count) - 1];
        NavVec3 after = piece->corners[i + 1 < piece->count ? i + 1 : 0], corner = piece->corners[i];
        for (int face = 0; face < NS_BOX_FACES; face++)
            if (is_flush(box, face, corner, before) || is_flush(box, face, corner, after))
                corner = onto_face(box, face, corner);
        flush.corners[i] = snap(box, corner);
        *drift = MAX(*drift, ns_vec3_distance(flush.corners[i], piece->corners[i]));
    }
    return flush;
}

static NavVec3 crossing(const NsCutBox *box, int face, NavVec3 a, NavVec3 b)
{
    /* Always from the inner end, so that both triangles of an edge get the very same point. */
    NavVec3 inner = beyond(box, face, a) <= 0 ? a : b, outer = beyond(box, face, a) <= 0 ? b : a;
    double from = beyond(box, face, inner), to = beyond(box, face, outer);
    return snap(box, onto_face(box, face, ns_vec3_lerp(inner, outer, from / (from - to))));
}

/* The part that is inside a face's plane, or for a `side` of -1 the part outside. */
static NsPiece clip_to_side(const NsCutBox *box, int face, double side, const NsPiece *whole)
{
    double distances[NS_MAX_PIECE_CORNERS];
    NavClipCorner kept[NS_MAX_PIECE_CORNERS];
    for (guint i = 0; i < whole->count; i++)
        distances[i] = side * beyond(box, face, whole->corners[i]);
    NsPiece part = {.count = nav_clip_polygon(distances, whole->count, 0, kept, NS_MAX_PIECE_CORNERS)};
    for (guint i = 0; i < part.count; i++) {
        NavVec3 from = whole->corners[kept[i].from];
        part.corners[i] =
            kept[i].to == kept[i].from ? from : crossing(box, face, from, whole->corners[kept[i].to]);
    }
    return part;
}

static gboolean is_mirrored(const NsCutBox *box)
{
    return ns_transform_determinant(&box->to_box) < 0;
}

/* Whether the side that was outside before any mirroring looks toward the positive end of an axis. */
static gboolean faces_along(const NsCutBox *box, const NavVec3 *corners, guint count, int axis)
{
    double sum = 0;
    for (guint i = 2; i < count; i++)
        sum += ns_vec3_axis(ns_triangle_cross(corners[0], corners[i - 1], corners[i]), axis);
    return is_mirrored(box) ? sum < 0 : sum > 0;
}

static gboolean lies_in_face(const NsCutBox *box, int face, const NsPiece *piece)
{
    for (guint i = 0; i < piece->count; i++)
        if (beyond(box, face, piece->corners[i]) != 0)
            return FALSE;
    return TRUE;
}

/* Splitting across the longest side first keeps the parts fat. */
static void order_axes(NavVec3 size, int axes[3])
{
    int longest = size.x >= MAX(size.y, size.z) ? 0 : 1 + (size.z > size.y);
    int turn = ns_vec3_axis(size, (longest + 1) % 3) >= ns_vec3_axis(size, (longest + 2) % 3) ? 1 : 2;
    for (int i = 0; i < 3; i++)
        axes[i] = (longest + i * turn) % 3;
}

gboolean ns_box_clip(const NsCutBox *box, const NsPiece *piece, gboolean keeps_floors,
                     NsPiece outside[NS_BOX_FACES], double *drift)
{
    NsPiece whole = make_flush(box, piece, drift);
    int axes[3];
    order_axes(ns_bounds_size(ns_piece_get_bounds(&whole)), axes);
    NsPiece rest = whole;
    for (int i = 0; i < NS_BOX_FACES; i++) {
        int face = 2 * axes[i / 2] + i % 2;
        outside[face].count = 0;
        if (lies_in_face(box, face, &whole)) {
            if (keeps_floors && faces_along(box, whole.corners, whole.count, face / 2) != (face & 1))
                return FALSE;
            continue;
        }
        outside[face] = clip_to_side(box, face, -1, &rest);
        rest = clip_to_side(box, face, 1, &rest);
        if (rest.count < 3 || lies_in_face(box, face, &rest))
            return FALSE;
    }
    return TRUE;
}

static void add_sections(const NsCutBox *box, const NavVec3 p[3], GArray *sections[NS_BOX_FACES])
{
    for (int face = 0; face < NS_BOX_FACES; face++) {
        int u = (face / 2 + 1) % 3, v = (face / 2 + 2) % 3, ends = 0;
        Section section = {0};
        for (int k = 0; k < 3; k++) {
            if ((beyond(box, face, p[k]) > 0) == (beyond(box, face, p[(k + 1) % 3]) > 0))
                continue;
            NavVec3 end = crossing(box, face, p[k], p[(k + 1) % 3]);
            section.u[ends] = ns_vec3_axis(end, u);
            section.v[ends++] = ns_vec3_axis(end, v);
        }
        double reach = ns_vec3_axis(box->half, u);
        if (ends == 2 && MAX(section.u[0], section.u[1]) > -reach &&
            MIN(section.u[0], section.u[1]) < reach) {
            section.winding = faces_along(box, p, 3, v) ? -1 : 1;
            g_array_append_val(sections[face], section);
        }
    }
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

static void add_trapezoid(const NsCutBox *box, int face, const double u[2], const Rung *low, const Rung *high,
                          GArray *caps)
{
    if (fabs(high->v[0] - low->v[0]) + fabs(high->v[1] - low->v[1]) < NS_FLUSH / 10)
        return;
    const double flat[4][2] = {{u[0], low->v[0]}, {u[1], low->v[1]}, {u[1], high->v[1]}, {u[0], high->v[0]}};
    gboolean is_reversed = (face & 1) != is_mirrored(box);
    NsPiece cap = {.count = 4};
    for (int i = 0; i < 4; i++) {
        NavVec3 corner =
            ns_vec3_with_axis(onto_face(box, face, ns_vec3(0, 0, 0)), (face / 2 + 1) % 3, flat[i][0]);
        cap.corners[is_reversed ? 3 - i : i] = ns_vec3_with_axis(corner, (face / 2 + 2) % 3, flat[i][1]);
    }
    g_array_append_val(caps, cap);
}

/* Covers, strip by strip, the part of a face that has solid behind it. Solids that overlap each need
 * their own cap to stay closed. */
static void add_cap(const NsCutBox *box, int face, const GArray *sections, GArray *caps)
{
    double half_v = ns_vec3_axis(box->half, (face / 2 + 2) % 3);
    g_autoptr(GArray) stops = list_stops(sections, ns_vec3_axis(box->half, (face / 2 + 1) % 3), half_v);
    for (guint i = 0; i + 1 < stops->len; i++) {
        const double *u = &g_array_index(stops, double, i);
        if (u[1] - u[0] < 1e-8)
            continue;
        g_autoptr(GArray) rungs = list_rungs(sections, u, half_v);
        int depth = 0;
        for (guint k = 0; k + 1 < rungs->len; k++) {
            const Rung *rung = &g_array_index(rungs, Rung, k);
            depth += rung->winding;
            for (int solid = 0; solid < depth; solid++)
                add_trapezoid(box, face, u, rung, rung + 1, caps);
        }
    }
}

/* Sections lie in the three bars that run through the box along its axes. */
static gboolean may_have_sections(const NavBounds *bounds, gconstpointer data)
{
    const NsCutBox *box = data;
    NavBounds local = ns_bounds_grow(ns_transform_bounds(&box->to_box, *bounds), NS_FLUSH);
    int within = 0;
    for (int axis = 0; axis < 3; axis++)
        within += ns_vec3_axis(local.min, axis) <= ns_vec3_axis(box->half, axis) &&
                  ns_vec3_axis(local.max, axis) >= -ns_vec3_axis(box->half, axis);
    return within >= 2;
}

GArray *ns_box_list_caps(const NsCutBox *box, NsGeometry *geometry, double *drift)
{
    GArray *caps = g_array_new(FALSE, FALSE, sizeof(NsPiece)), *sections[NS_BOX_FACES];
    for (int face = 0; face < NS_BOX_FACES; face++)
        sections[face] = g_array_new(FALSE, FALSE, sizeof(Section));
    const NavGeometry *solids = ns_geometry_get_for_bake(geometry, NULL);
    g_autoptr(GArray) triangles = g_array_new(FALSE, FALSE, sizeof(uint32_t));
    ns_bvh_find(ns_geometry_get_bvh(geometry), may_have_sections, box, triangles);
    for (guint i = 0; i < triangles->len; i++) {
        uint32_t triangle = g_array_index(triangles, uint32_t, i);
        NsPiece piece = {.count = 3};
        for (int k = 0; k < 3; k++)
            piece.corners[k] =
                ns_transform_point(&box->to_box, ns_geometry_get_corner(geometry, triangle, k));
        piece = make_flush(box, &piece, drift);
        if (nav_geometry_bounds_solid(solids, triangle))
            add_sections(box, piece.corners, sections);
    }
    for (int face = 0; face < NS_BOX_FACES; face++) {
        add_cap(box, face, sections[face], caps);
        g_array_unref(sections[face]);
    }
    return caps;
}
