/* Divides faces until they follow the ground. Each edge, old or new, gets the vertices that Douglas-Peucker
 * keeps of the ground's profile under it; a face that is still too far off is split along a diagonal. Two
 * surfaces of triangles differ most where their edges end or cross, so only those points are measured. */
#include "faces/godot.h"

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

typedef struct ProfilePoint {
    double share, y;
} ProfilePoint;

/* A piece that has yet to be measured. */
typedef struct Pending {
    size_t face;
    NavDetailEdges detail;
} Pending;

typedef struct Divider {
    NavFaces *faces;
    double tolerance;
    NavPairs done_edges;
    NAV_ARRAY(ProfilePoint) profile; /* scratch */
    NAV_ARRAY(Pending) pending;
} Divider;

static Plane make_plane(NavVec3 a, NavVec3 b, NavVec3 c)
{
    NavVec3 normal = nav_cross(nav_subtract(b, a), nav_subtract(c, a));
    return (Plane){a, -normal.x / normal.y, -normal.z / normal.y};
}

static inline double get_height_over(const Plane *plane, NavVec3 point)
{
    return point.y - plane->origin.y - plane->slope_x * (point.x - plane->origin.x) -
           plane->slope_z * (point.z - plane->origin.z);
}

static inline bool add_to_range(Range *range, double height, double tolerance)
{
    range->low = nav_min(range->low, height);
    range->high = nav_max(range->high, height);
    return fabs(height) <= tolerance;
}

/* The plane is that of a corner and the two before it. */
static bool fits_plane(const NavFaces *faces, const NavCorners *corners, uint32_t first,
                       const NavDetailEdges *detail, double tolerance, Range *range)
{
    uint32_t count = corners->count;
    Plane plane = make_plane(nav_corner(faces, corners, first), nav_corner(faces, corners, first + count - 2),
                             nav_corner(faces, corners, first + count - 1));
    for (uint32_t k = 0; k < count; k++)
        if (!add_to_range(range, get_height_over(&plane, nav_corner(faces, corners, k)), tolerance))
            return false;
    for (size_t i = 0; i < detail->count; i++)
        if (!add_to_range(range, get_height_over(&plane, detail->items[i].a), tolerance) ||
            !add_to_range(range, get_height_over(&plane, detail->items[i].b), tolerance))
            return false;
    return true;
}

static bool fits_fan(const NavFaces *faces, const NavCorners *corners, uint32_t first,
                     const NavDetailEdges *detail, double tolerance)
{
    NavVec3 a = nav_corner(faces, corners, first);
    /* The last triangle is in the plane. */
    for (uint32_t k = 2; k + 1 < corners->count; k++) {
        NavVec3 b = nav_corner(faces, corners, first + k - 1), c = nav_corner(faces, corners, first + k);
        double reach_b = nav_plan_distance(a, b), reach_c = nav_plan_distance(a, c);
        if (nav_plan_turn(a, b, c) < LEAST_WIDTH * nav_max(reach_b, reach_c))
            continue;
        Plane plane = make_plane(a, b, c);
        for (uint32_t i = 0; i < detail->count; i++) {
            NavDetailEdge segment = detail->items[i];
            if (nav_detail_edge_clip(&segment, a, b, NAV_ON_LINE * reach_b) &&
                nav_detail_edge_clip(&segment, c, a, NAV_ON_LINE * reach_c) &&
                nav_max(fabs(get_height_over(&plane, segment.a)), fabs(get_height_over(&plane, segment.b))) >
                    tolerance)
                return false;
        }
    }
    return true;
}

/* Godot takes normals from the fan, and above all from its first triangle. Corners in line give none. */
static uint32_t rank_first_corners(const NavFaces *faces, const NavCorners *corners, NavCornerChoice *best)
{
    uint32_t count = corners->count, found = 0;
    for (uint32_t first = 0; first < (count == 3 ? 1 : count); first++) {
        NavVec3 apex = nav_corner(faces, corners, first), b, c;
        double turn, least = INFINITY;
        uint32_t k = 2;
        do {
            b = nav_corner(faces, corners, first + k - 1);
            c = nav_corner(faces, corners, first + k);
            turn = nav_plan_turn(apex, b, c);
            least = nav_min(least, turn);
        } while (++k < count);
        if (turn > 2 * NAV_ON_LINE * nav_max(nav_plan_distance(apex, b), nav_plan_distance(apex, c)))
            found = nav_corner_choices_insert(best, found, FIRST_CORNER_TRIES,
                                              (NavCornerChoice){first, 0, turn * nav_max(least, IN_LINE)});
    }
    return found;
}

bool nav_godot_fit_face(const NavFaces *faces, NavCorners *corners, const NavDetailEdges *detail,
                        double tolerance)
{
    NavCornerChoice firsts[FIRST_CORNER_TRIES];
    uint32_t count = rank_first_corners(faces, corners, firsts);
    for (uint32_t i = 0; i < count; i++) {
        Range range = {0};
        /* The fan and the ground both lie within the range. */
        if (fits_plane(faces, corners, firsts[i].first, detail, tolerance, &range) &&
            (range.high - range.low <= tolerance ||
             fits_fan(faces, corners, firsts[i].first, detail, tolerance))) {
            nav_corners_rotate(corners, firsts[i].first);
            return true;
        }
    }
    return count == 0; /* a face with no width has no ground to miss */
}

/* The points where the ground bends between `a` and `b`, in no order. */
static void list_profile(Divider *divider, const NavDetailEdges *detail, NavVec3 a, NavVec3 b)
{
    double length = nav_plan_distance(a, b), margin = 2 * NAV_ON_LINE * length;
    divider->profile.count = 0;
    if (!nav_faces_resize(divider->faces, &divider->profile, 2 * detail->count))
        return;
    ProfilePoint *profile = divider->profile.items;
    uint32_t found = 0;
    for (uint32_t i = 0; i < detail->count; i++) {
        const NavDetailEdge *segment = &detail->items[i];
        double start = nav_plan_turn(a, b, segment->a), end = nav_plan_turn(a, b, segment->b);
        /* One test that nearly always holds costs less than two that cannot be predicted. */
        if (fabs(start + end) - fabs(start - end) > 2 * margin)
            continue;
        NavVec3 points[2] = {segment->a, segment->b};
        uint32_t count = 0;
        count += fabs(start) <= margin;
        if (fabs(end) <= margin)
            points[count++] = segment->b;
        if (count == 0)
            points[count++] = nav_mix(segment->a, segment->b, start / (start - end));
        for (uint32_t k = 0; k < count; k++) {
            double along = (points[k].x - a.x) * (b.x - a.x) + (points[k].z - a.z) * (b.z - a.z);
            profile[found++] = (ProfilePoint){along / (length * length), points[k].y};
        }
    }
    divider->profile.count = found;
}

/* Gives how far the profile strays from the straight line between two of its points, and where. */
static double find_farthest(const Divider *divider, ProfilePoint from, ProfilePoint to, double length,
                            ProfilePoint *worst)
{
    double most = 0, gap = LEAST_SPACING / length, slope = (to.y - from.y) / (to.share - from.share);
    for (uint32_t i = 0; i < divider->profile.count; i++) {
        ProfilePoint point = divider->profile.items[i];
        double error = fabs(point.y - from.y - slope * (point.share - from.share));
        if (point.share > from.share + gap && point.share < to.share - gap && error > most) {
            most = error;
            *worst = point;
        }
    }
    return most;
}

/* Gives the number of edges that it becomes. */
static uint32_t divide_edge(Divider *divider, NavFaceData *face, uint32_t edge, const NavDetailEdges *detail)
{
    NavVec3 a = nav_corner(divider->faces, &face->corners, edge),
            b = nav_corner(divider->faces, &face->corners, edge + 1);
    double length = nav_plan_distance(a, b);
    list_profile(divider, detail, a, b);
    ProfilePoint from = {0, a.y}, worst = from;
    uint32_t done = 0;
    for (uint32_t count = 1; done < count;) {
        NavVec3 end = nav_corner(divider->faces, &face->corners, edge + done + 1);
        ProfilePoint to = {nav_plan_distance(a, end) / length, end.y};
        if (find_farthest(divider, from, to, length, &worst) > EDGE_SHARE * divider->tolerance) {
            NavVec3 point = nav_mix(a, b, worst.share);
            point.y = worst.y;
            if (!nav_face_split_edge(divider->faces, face, edge + done, point))
                return count;
            count++;
        } else {
            from = to;
            done++;
        }
    }
    return done;
}

/* Prefers a diagonal that leaves both pieces thick, and that lies on the ground as it is. */
static bool choose_diagonal(Divider *divider, const NavFaceData *face, const NavDetailEdges *detail,
                            NavCornerChoice *chosen)
{
    const NavFaces *faces = divider->faces;
    NavCornerChoice best[DIAGONAL_TRIES];
    uint32_t found = nav_corners_rank_diagonals(faces, &face->corners, LEAST_WIDTH, best, DIAGONAL_TRIES);
    chosen->merit = 0;
    for (uint32_t i = 0; i < found && best[i].merit > chosen->merit; i++) {
        NavVec3 a = nav_corner(faces, &face->corners, best[i].first),
                b = nav_corner(faces, &face->corners, best[i].last);
        ProfilePoint worst;
        list_profile(divider, detail, a, b);
        double error = find_farthest(divider, (ProfilePoint){0, a.y}, (ProfilePoint){1, b.y},
                                     nav_plan_distance(a, b), &worst);
        best[i].merit /= error > EDGE_SHARE * divider->tolerance ? 4 : 1 + error / divider->tolerance;
        if (best[i].merit > chosen->merit)
            *chosen = best[i];
    }
    return found > 0;
}

static void split_along(Divider *divider, Pending whole, NavCornerChoice diagonal)
{
    NavFaces *faces = divider->faces;
    NavVec3 a = nav_corner(faces, &nav_face_at(faces, whole.face)->corners, diagonal.first),
            b = nav_corner(faces, &nav_face_at(faces, whole.face)->corners, diagonal.last);
    if (!nav_faces_split(faces, whole.face, diagonal.first, diagonal.last))
        return;
    divide_edge(divider, nav_face_at(faces, whole.face), diagonal.first, &whole.detail);
    Pending pieces[] = {{whole.face, nav_godot_halve_detail(faces, &whole.detail, a, b)},
                        {faces->list.count - 1, nav_godot_halve_detail(faces, &whole.detail, b, a)}};
    for (int i = 0; i < 2; i++)
        nav_faces_push(faces, &divider->pending, pieces[i]);
}

/* Makes three of a triangle, about the point that it misses most. */
static void split_at_worst_point(Divider *divider, Pending whole)
{
    NavFaces *faces = divider->faces;
    NavFaceData face = *nav_face_at(faces, whole.face);
    NavVec3 point = nav_corner(faces, &face.corners, 0);
    Plane plane = make_plane(point, nav_corner(faces, &face.corners, 1), nav_corner(faces, &face.corners, 2));
    for (size_t i = 0; i < 2 * whole.detail.count; i++) {
        NavVec3 end = i % 2 ? whole.detail.items[i / 2].b : whole.detail.items[i / 2].a;
        if (fabs(get_height_over(&plane, end)) > fabs(get_height_over(&plane, point)))
            point = end;
    }
    for (uint32_t k = 0; k < 3; k++) {
        NavHalfPlane edge = {nav_corner(faces, &face.corners, k), nav_corner(faces, &face.corners, k + 1)};
        if (nav_half_plane_depth(edge, point) < LEAST_SPACING)
            return;
    }
    uint32_t centre = nav_faces_number_vertex(faces, point);
    NavCorners old = face.corners;
    face.is_piece = true;
    for (size_t k = 0; k < 3; k++) {
        Pending piece = {.face = k == 0 ? whole.face : faces->list.count};
        face.corners = nav_corners_copy(faces, &old, k + 2, 3);
        if (faces->status != NAV_OK || (k > 0 && !nav_faces_push(faces, &faces->list, face)))
            return;
        face.corners.items[0] = centre;
        *nav_face_at(faces, piece.face) = face;
        piece.detail = nav_godot_clip_detail(faces, &face.corners, &whole.detail);
        divide_edge(divider, nav_face_at(faces, piece.face), 0, &whole.detail);
        nav_faces_push(faces, &divider->pending, piece);
    }
    nav_faces_release(faces, old);
}

/* Of two faces that share an edge, the first divides it. */
static void divide_outer_edges(Divider *divider, NavFaceData *face, const NavDetailEdges *detail)
{
    for (uint32_t k = 0; k < face->corners.count;)
        if (face->is_level || nav_pairs_get(&divider->done_edges, nav_corner_vertex(&face->corners, k + 1),
                                            nav_corner_vertex(&face->corners, k)) != NAV_ABSENT)
            k++;
        else
            k += divide_edge(divider, face, k, detail);
    for (uint32_t k = 0; k < face->corners.count; k++)
        nav_faces_set_pair(divider->faces, &divider->done_edges, nav_corner_vertex(&face->corners, k),
                           nav_corner_vertex(&face->corners, k + 1), 0);
}

static void divide_face(Divider *divider, size_t index)
{
    NavFaces *faces = divider->faces;
    NavFaceData *face = nav_face_at(faces, index);
    Pending whole = {index, nav_godot_list_detail(faces, face)};
    nav_face_take_midpoints(faces, face);
    divide_outer_edges(divider, face, &whole.detail);
    nav_faces_push(faces, &divider->pending, whole);
    while (divider->pending.count > 0 && faces->status == NAV_OK) {
        Pending next = divider->pending.items[--divider->pending.count];
        face = nav_face_at(faces, next.face);
        nav_face_take_midpoints(faces, face);
        NavCornerChoice diagonal = {0};
        if (!nav_godot_fit_face(faces, &face->corners, &next.detail, divider->tolerance)) {
            if (choose_diagonal(divider, face, &next.detail, &diagonal))
                split_along(divider, next, diagonal);
            else if (face->corners.count == 3)
                split_at_worst_point(divider, next);
        }
        nav_faces_release(faces, next.detail);
    }
}

static uint32_t count_triangles(const NavFaceData *face)
{
    return face->is_level ? 0 : face->triangle_count;
}

bool nav_godot_divide(NavFaces *faces, const NavGodotTarget *target, double tolerance, size_t most_faces,
                      bool may_estimate)
{
    Divider divider = {.faces = faces, .tolerance = tolerance};
    size_t count = faces->list.count;
    double triangles = 0, done = 0;
    for (size_t i = 0; i < count; i++)
        triangles += count_triangles(nav_face_at(faces, i));
    bool fits = true;
    /* Each round is an even sample, which tells early if there will be far too many faces. */
    for (size_t round = 0; round < ROUNDS && fits; round++) {
        for (size_t i = round; i < count && nav_godot_goes_on(faces, target); i += ROUNDS) {
            done += count_triangles(nav_face_at(faces, i));
            divide_face(&divider, i);
        }
        double expected = (double)count + (double)(faces->list.count - count) * triangles / fmax(done, 1);
        fits = faces->list.count <= most_faces && !(may_estimate && done > triangles / (2 * ROUNDS) &&
                                                    expected > FAR_TOO_MANY * (double)most_faces);
    }
    nav_pairs_clear(&faces->pool, &faces->midpoints);
    nav_pairs_clear(&faces->pool, &divider.done_edges);
    nav_faces_release(faces, divider.profile);
    nav_faces_release(faces, divider.pending);
    return fits && faces->status == NAV_OK;
}
