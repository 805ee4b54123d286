/* Divides faces until they follow the ground. Each edge, old or new, gets the vertices that Douglas-Peucker
 * keeps of the ground's profile under it; a face that is still too far off is split along a diagonal. Two
 * surfaces of triangles differ most where their edges end or cross, so only those points are measured. */
#include "export/godot-detail.h"

/* An edge gets this share of the tolerance, which leaves some for the ground beside it. */
#define EDGE_SHARE 0.85
/* In metres: nothing thinner is split off. */
#define LEAST_WIDTH 0.005
/* And no vertex is added this near to another, or Godot would merge the two. */
#define LEAST_SPACING 0.125
#define FAR_TOO_MANY 1.3
/* Twice an area, in square metres. */
#define IN_LINE 1e-6

enum {
    FIRST_CORNER_TRIES = 4,
    DIAGONAL_TRIES = 3,
    ROUNDS = 12,
};

/* The extremes of the ground's height over a plane. */
typedef struct Range {
    double low, high;
} Range;

typedef struct Plane {
    NavVec3 origin;
    double slope_x, slope_z;
} Plane;

typedef struct Divider {
    NsFaces *faces;
    double tolerance;
    GHashTable *midpoints, *done_edges;
    GArray *profile; /* of ProfilePoint; scratch */
} Divider;

typedef struct ProfilePoint {
    double share, y;
} ProfilePoint;

static Plane make_plane(NavVec3 a, NavVec3 b, NavVec3 c)
{
    NavVec3 normal = ns_triangle_cross(a, b, c);
    return (Plane){a, -normal.x / normal.y, -normal.z / normal.y};
}

static inline double get_height_over(const Plane *plane, NavVec3 point)
{
    return point.y - plane->origin.y - plane->slope_x * (point.x - plane->origin.x) -
           plane->slope_z * (point.z - plane->origin.z);
}

static inline gboolean add_to_range(Range *range, double height, double tolerance)
{
    range->low = MIN(range->low, height);
    range->high = MAX(range->high, height);
    return fabs(height) <= tolerance;
}

/* The plane is that of a corner and the two before it. */
static gboolean fits_plane(const NsFaces *faces, const NsFace *face, guint first, const GArray *detail,
                           double tolerance, Range *range)
{
    guint count = face->corners->len;
    Plane plane =
        make_plane(ns_face_get_corner(faces, face, first), ns_face_get_corner(faces, face, first + count - 2),
                   ns_face_get_corner(faces, face, first + count - 1));
    for (guint k = 0; k < count; k++)
        if (!add_to_range(range, get_height_over(&plane, ns_face_get_corner(faces, face, k)), tolerance))
            return FALSE;
    for (guint i = 0; i < 2 * detail->len; i++)
        if (!add_to_range(range, get_height_over(&plane, g_array_index(detail, NavVec3, i)), tolerance))
            return FALSE;
    return TRUE;
}

static gboolean fits_fan(const NsFaces *faces, const NsFace *face, guint first, const GArray *detail,
                         double tolerance)
{
    NavVec3 a = ns_face_get_corner(faces, face, first);
    /* The last triangle is in the plane. */
    for (guint k = 2; k + 1 < face->corners->len; k++) {
        NavVec3 b = ns_face_get_corner(faces, face, first + k - 1),
                c = ns_face_get_corner(faces, face, first + k);
        double reach_b = ns_plan_distance(a, b), reach_c = ns_plan_distance(a, c);
        if (ns_plan_turn(a, b, c) < LEAST_WIDTH * MAX(reach_b, reach_c))
            continue;
        Plane plane = make_plane(a, b, c);
        for (guint i = 0; i < detail->len; i++) {
            NsSegment segment = *ns_detail_at(detail, i);
            if (ns_segment_clip(&segment, a, b, NS_ON_LINE * reach_b) &&
                ns_segment_clip(&segment, c, a, NS_ON_LINE * reach_c) &&
                MAX(fabs(get_height_over(&plane, segment.a)), fabs(get_height_over(&plane, segment.b))) >
                    tolerance)
                return FALSE;
        }
    }
    return TRUE;
}

/* Godot takes normals from the fan, and above all from its first triangle. Corners in line give none. */
static guint rank_first_corners(const NsFaces *faces, const NsFace *face, NsCornerChoice *best)
{
    guint count = face->corners->len, found = 0;
    for (guint first = 0; first < (count == 3 ? 1 : count); first++) {
        NavVec3 apex = ns_face_get_corner(faces, face, first), b, c;
        double turn, least = INFINITY;
        guint k = 2;
        do {
            b = ns_face_get_corner(faces, face, first + k - 1);
            c = ns_face_get_corner(faces, face, first + k);
            turn = ns_plan_turn(apex, b, c);
            least = MIN(least, turn);
        } while (++k < count);
        if (turn > 2 * NS_ON_LINE * MAX(ns_plan_distance(apex, b), ns_plan_distance(apex, c)))
            found = ns_corner_choices_insert(best, found, FIRST_CORNER_TRIES,
                                             (NsCornerChoice){first, 0, turn * MAX(least, IN_LINE)});
    }
    return found;
}

gboolean ns_godot_fit_face(const NsFaces *faces, NsFace *face, const GArray *detail, double tolerance)
{
    NsCornerChoice corners[FIRST_CORNER_TRIES];
    guint count = rank_first_corners(faces, face, corners);
    for (guint i = 0; i < count; i++) {
        Range range = {0};
        /* The fan and the ground both lie within the range. */
        if (fits_plane(faces, face, corners[i].first, detail, tolerance, &range) &&
            (range.high - range.low <= tolerance ||
             fits_fan(faces, face, corners[i].first, detail, tolerance))) {
            ns_face_rotate(face, corners[i].first);
            return TRUE;
        }
    }
    return count == 0; /* a face with no width has no ground to miss */
}

/* The points where the ground bends between `a` and `b`, in no order. */
static void list_profile(Divider *divider, const GArray *detail, NavVec3 a, NavVec3 b)
{
    double length = ns_plan_distance(a, b), margin = 2 * NS_ON_LINE * length;
    ProfilePoint *profile = (ProfilePoint *)g_array_set_size(divider->profile, 2 * detail->len)->data;
    guint found = 0;
    for (guint i = 0; i < detail->len; i++) {
        const NsSegment *segment = ns_detail_at(detail, i);
        double start = ns_plan_turn(a, b, segment->a), end = ns_plan_turn(a, b, segment->b);
        /* One test that nearly always holds costs less than two that cannot be predicted. */
        if (fabs(start + end) - fabs(start - end) > 2 * margin)
            continue;
        NavVec3 points[2] = {segment->a, segment->b};
        guint count = 0;
        count += fabs(start) <= margin;
        if (fabs(end) <= margin)
            points[count++] = segment->b;
        if (count == 0)
            points[count++] = ns_vec3_lerp(segment->a, segment->b, start / (start - end));
        for (guint k = 0; k < count; k++) {
            double along = (points[k].x - a.x) * (b.x - a.x) + (points[k].z - a.z) * (b.z - a.z);
            profile[found++] = (ProfilePoint){along / (length * length), points[k].y};
        }
    }
    g_array_set_size(divider->profile, found);
}

/* Gives how far the profile strays from the straight line between two of its points, and where. */
static double find_farthest(const Divider *divider, ProfilePoint from, ProfilePoint to, double length,
                            ProfilePoint *worst)
{
    double most = 0, gap = LEAST_SPACING / length, slope = (to.y - from.y) / (to.share - from.share);
    for (guint i = 0; i < divider->profile->len; i++) {
        ProfilePoint point = g_array_index(divider->profile, ProfilePoint, i);
        double error = fabs(point.y - from.y - slope * (point.share - from.share));
        if (point.share > from.share + gap && point.share < to.share - gap && error > most) {
            most = error;
            *worst = point;
        }
    }
    return most;
}

/* Gives the number of edges that it becomes. */
static guint divide_edge(Divider *divider, NsFace *face, guint edge, const GArray *detail)
{
    NavVec3 a = ns_face_get_corner(divider->faces, face, edge),
            b = ns_face_get_corner(divider->faces, face, edge + 1);
    double length = ns_plan_distance(a, b);
    list_profile(divider, detail, a, b);
    ProfilePoint from = {0, a.y}, worst = from;
    guint done = 0;
    for (guint count = 1; done < count;) {
        NavVec3 end = ns_face_get_corner(divider->faces, face, edge + done + 1);
        ProfilePoint to = {ns_plan_distance(a, end) / length, end.y};
        if (find_farthest(divider, from, to, length, &worst) > EDGE_SHARE * divider->tolerance) {
            NavVec3 point = ns_vec3_with_axis(ns_vec3_lerp(a, b, worst.share), 1, worst.y);
            ns_face_split_edge(face, edge + done, ns_faces_add_vertex(divider->faces, point),
                               divider->midpoints);
            count++;
        } else {
            from = to;
            done++;
        }
    }
    return done;
}

/* Prefers a diagonal that leaves both pieces thick, and that lies on the ground as it is. */
static gboolean choose_diagonal(Divider *divider, const NsFace *face, const GArray *detail,
                                NsCornerChoice *chosen)
{
    const NsFaces *faces = divider->faces;
    NsCornerChoice best[DIAGONAL_TRIES];
    guint found = ns_face_rank_diagonals(faces, face, LEAST_WIDTH, best, DIAGONAL_TRIES);
    chosen->merit = 0;
    for (guint i = 0; i < found && best[i].merit > chosen->merit; i++) {
        NavVec3 a = ns_face_get_corner(faces, face, best[i].first),
                b = ns_face_get_corner(faces, face, best[i].last);
        ProfilePoint worst;
        list_profile(divider, detail, a, b);
        double error = find_farthest(divider, (ProfilePoint){0, a.y}, (ProfilePoint){1, b.y},
                                     ns_plan_distance(a, b), &worst);
        best[i].merit /= error > EDGE_SHARE * divider->tolerance ? 4 : 1 + error / divider->tolerance;
        if (best[i].merit > chosen->merit)
            *chosen = best[i];
    }
    return found > 0;
}

/* A piece that has yet to be measured. */
typedef struct Pending {
    guint face;
    GArray *detail;
} Pending;

static void split_along(Divider *divider, Pending whole, NsCornerChoice diagonal, GArray *pending)
{
    NsFaces *faces = divider->faces;
    NavVec3 a = ns_face_get_corner(faces, ns_faces_at(faces, whole.face), diagonal.first),
            b = ns_face_get_corner(faces, ns_faces_at(faces, whole.face), diagonal.last);
    ns_faces_split(faces, whole.face, diagonal.first, diagonal.last);
    divide_edge(divider, ns_faces_at(faces, whole.face), diagonal.first, whole.detail);
    Pending pieces[] = {
        {whole.face, ns_detail_clip(ns_detail_new(whole.detail->len), whole.detail, a, b)},
        {faces->faces->len - 1, ns_detail_clip(ns_detail_new(whole.detail->len), whole.detail, b, a)}};
    g_array_append_vals(pending, pieces, 2);
}

/* Makes three of a triangle, about the point that it misses most. */
static void split_at_worst_point(Divider *divider, Pending whole, GArray *pending)
{
    NsFaces *faces = divider->faces;
    NsFace face = *ns_faces_at(faces, whole.face);
    NavVec3 point = ns_face_get_corner(faces, &face, 0);
    Plane plane = make_plane(point, ns_face_get_corner(faces, &face, 1), ns_face_get_corner(faces, &face, 2));
    for (guint i = 0; i < 2 * whole.detail->len; i++)
        if (fabs(get_height_over(&plane, g_array_index(whole.detail, NavVec3, i))) >
            fabs(get_height_over(&plane, point)))
            point = g_array_index(whole.detail, NavVec3, i);
    for (guint k = 0; k < 3; k++) {
        NsHalfPlane edge = {ns_face_get_corner(faces, &face, k), ns_face_get_corner(faces, &face, k + 1)};
        if (ns_half_plane_get_depth(&edge, point) < LEAST_SPACING)
            return;
    }
    guint centre = ns_faces_add_vertex(faces, point), corners[3];
    memcpy(corners, face.corners->data, sizeof corners);
    face.is_piece = TRUE;
    for (guint k = 0; k < 3; k++) {
        Pending piece = {.face = k == 0 ? whole.face : faces->faces->len};
        face.corners = k == 0 ? g_array_set_size(face.corners, 0) : g_array_new(FALSE, FALSE, sizeof(guint));
        g_array_append_vals(face.corners, (guint[]){centre, corners[k], corners[(k + 1) % 3]}, 3);
        g_array_set_size(faces->faces, faces->faces->len + (k > 0));
        *ns_faces_at(faces, piece.face) = face;
        piece.detail = ns_godot_clip_detail(faces, &face, whole.detail);
        divide_edge(divider, &face, 0, whole.detail);
        g_array_append_val(pending, piece);
    }
}

/* Of two faces that share an edge, the first divides it. */
static void divide_outer_edges(Divider *divider, NsFace *face, const GArray *detail)
{
    for (guint k = 0; k < face->corners->len;)
        if (face->is_level || ns_pairs_get(divider->done_edges, ns_face_get_vertex(face, k + 1),
                                           ns_face_get_vertex(face, k)) == TRUE)
            k++;
        else
            k += divide_edge(divider, face, k, detail);
    for (guint k = 0; k < face->corners->len; k++)
        ns_pairs_set(divider->done_edges, ns_face_get_vertex(face, k), ns_face_get_vertex(face, k + 1), TRUE);
}

static void divide_face(Divider *divider, guint index, GArray *pending)
{
    g_array_append_vals(
        pending, &(Pending){index, ns_godot_list_detail(divider->faces, ns_faces_at(divider->faces, index))},
        1);
    NsFace *face = ns_faces_at(divider->faces, index);
    ns_face_take_midpoints(face, divider->midpoints);
    divide_outer_edges(divider, face, g_array_index(pending, Pending, 0).detail);
    while (pending->len > 0) {
        Pending next = g_array_index(pending, Pending, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        face = ns_faces_at(divider->faces, next.face);
        ns_face_take_midpoints(face, divider->midpoints);
        NsCornerChoice diagonal = {0};
        if (!ns_godot_fit_face(divider->faces, face, next.detail, divider->tolerance)) {
            if (choose_diagonal(divider, face, next.detail, &diagonal))
                split_along(divider, next, diagonal, pending);
            else if (face->corners->len == 3)
                split_at_worst_point(divider, next, pending);
        }
        g_array_unref(next.detail);
    }
}

static guint count_triangles(const NsFace *face)
{
    return face->is_level ? 0 : face->source.triangle_count;
}

gboolean ns_godot_divide(NsFaces *faces, double tolerance, guint most_faces, gboolean may_estimate)
{
    g_autoptr(GHashTable) midpoints = ns_pairs_new();
    g_autoptr(GArray) profile = g_array_new(FALSE, FALSE, sizeof(ProfilePoint));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(Pending));
    g_autoptr(GHashTable) done_edges = ns_pairs_new();
    Divider divider = {faces, tolerance, midpoints, done_edges, profile};
    guint count = faces->faces->len;
    double triangles = 0, done = 0;
    for (guint i = 0; i < count; i++)
        triangles += count_triangles(ns_faces_at(faces, i));
    /* Each round is an even sample, which tells early if there will be far too many faces. */
    for (guint round = 0; round < ROUNDS; round++) {
        for (guint i = round; i < count; i += ROUNDS) {
            done += count_triangles(ns_faces_at(faces, i));
            divide_face(&divider, i, pending);
        }
        double expected = count + (faces->faces->len - count) * triangles / fmax(done, 1);
        if (faces->faces->len > most_faces ||
            (may_estimate && done > triangles / (2 * ROUNDS) && expected > FAR_TOO_MANY * most_faces))
            return FALSE;
    }
    return TRUE;
}
