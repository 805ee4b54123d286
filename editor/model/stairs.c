/* Turning and spiral stairs are a run of convex treads, open underneath so that they can be stacked. They are
 * laid out turning counter-clockwise, and mirrored if need be. */
#include "model/stairs.h"

#include "model/points.h"
#include "model/railing.h"
#include "model/shape.h"
#include "navcore/base/trig.h"

#define WAIST 0.15        /* the depth of the solid under the foot of a riser */
#define WELL 0.15         /* the least gap between the flights of a U */
#define WIDEST_SHARE 0.75 /* of the box, so that a flight has some run */
#define LEAST_NEWEL 0.1   /* the radius of a spiral's post */
#define WIDEST_WINDER 45.0

enum {
    NEWEL_SIDES = 16
};

/* Counter-clockwise from above, at a height of 0. It is entered over its first side. */
typedef struct Tread {
    NavVec3 corners[6];
    guint count, exit;
} Tread;

static double get_spiral_radius(const NsObject *object)
{
    return MIN(object->size.x, object->size.z) / 2;
}

/* The lengths in plan of the two flights. */
static void get_runs(const NsObject *object, double width, double runs[2])
{
    runs[0] = object->size.x - width;
    runs[1] = object->turn == NS_TURN_U ? runs[0] : object->size.z - width;
}

NsStairMeasures ns_stairs_measure(const NsObject *object)
{
    NavVec3 size = object->size;
    NsStairMeasures stairs = {.steps = MAX(ns_object_get_step_count(object), 3)};
    double runs[2] = {0, 0};
    if (object->shape == NS_SHAPE_SPIRAL_STAIRS) {
        double radius = get_spiral_radius(object);
        stairs.steps = MAX(stairs.steps, (guint)ceil(object->sweep / WIDEST_WINDER) + 1);
        stairs.width = MIN(object->stair_width, radius - MIN(LEAST_NEWEL, radius / 2));
        runs[0] = ns_radians(object->sweep) * (radius - stairs.width / 2);
    } else {
        double across =
            object->turn == NS_TURN_U ? (size.z - MIN(WELL, size.z / 2)) / 2 : WIDEST_SHARE * size.z;
        stairs.width = MIN(object->stair_width, MIN(across, WIDEST_SHARE * size.x));
        get_runs(object, stairs.width, runs);
    }
    stairs.riser = size.y / stairs.steps;
    stairs.tread = (runs[0] + runs[1]) / (stairs.steps - 1);
    return stairs;
}

static void add_flight(GArray *treads, NavVec3 left, NavVec3 right, NavVec3 run, guint count)
{
    for (guint i = 0; i < count; i++) {
        double from = (double)i / count, to = (i + 1.0) / count;
        Tread tread = {{ns_vec3_add_scaled(left, run, from), ns_vec3_add_scaled(right, run, from),
                        ns_vec3_add_scaled(right, run, to), ns_vec3_add_scaled(left, run, to)},
                       4,
                       2};
        g_array_append_val(treads, tread);
    }
}

static void add_turning_treads(GArray *treads, const NsObject *object, NsStairMeasures stairs)
{
    double x = object->size.x / 2, z = object->size.z / 2, width = stairs.width, edge = x - width, runs[2];
    get_runs(object, width, runs);
    guint first = (guint)CLAMP(round(runs[0] / stairs.tread), 1, stairs.steps - 2),
          second = stairs.steps - 1 - first;
    add_flight(treads, ns_vec3(-x, 0, z - width), ns_vec3(-x, 0, z), ns_vec3(runs[0], 0, 0), first);
    Tread landing = {{{edge, 0, z - width}, {edge, 0, z}, {x, 0, z}, {x, 0, z - width}}, 4, 3};
    NavVec3 run = {0, 0, -runs[1]};
    if (object->turn == NS_TURN_U) {
        landing = (Tread){{landing.corners[0],
                           landing.corners[1],
                           {x, 0, z},
                           {x, 0, -z},
                           {edge, 0, -z},
                           {edge, 0, width - z}},
                          6,
                          4};
        run = ns_vec3(-runs[1], 0, 0);
    }
    g_array_append_val(treads, landing);
    add_flight(treads, landing.corners[(landing.exit + 1) % landing.count], landing.corners[landing.exit],
               run, second);
}

/* `share` is of the way from the middle to the side of the box. */
static NavVec3 point_round(const NsObject *object, double degrees, double share)
{
    return ns_vec3(nav_sin(ns_radians(degrees)) * share * object->size.x / 2, 0,
                   nav_cos(ns_radians(degrees)) * share * object->size.z / 2);
}

static double get_newel_share(const NsObject *object, NsStairMeasures stairs)
{
    return 1 - stairs.width / get_spiral_radius(object);
}

/* The last is a square landing. After whole quarter turns it fills a corner of the box, and so meets the
 * floor round a stairwell of that size. */
static void add_spiral_treads(GArray *treads, const NsObject *object, NsStairMeasures stairs)
{
    double inner = 0.9 * get_newel_share(object, stairs), turn = object->sweep / (stairs.steps - 1);
    for (guint i = 0; i < stairs.steps; i++) {
        gboolean is_landing = i + 1 == stairs.steps;
        double from = i * turn, to = is_landing ? from + 90 : (i + 1) * turn;
        Tread tread = {{point_round(object, from, inner), point_round(object, from, 1)}, 2, 0};
        if (is_landing)
            tread.corners[tread.count++] = point_round(object, from + 45, G_SQRT2);
        tread.exit = tread.count;
        tread.corners[tread.count++] = point_round(object, to, 1);
        tread.corners[tread.count++] = point_round(object, to, inner);
        g_array_append_val(treads, tread);
    }
}

static Tread mirror_tread(const Tread *tread)
{
    Tread mirrored = {.count = tread->count, .exit = tread->count - tread->exit};
    for (guint i = 0; i < tread->count; i++) {
        NavVec3 corner = tread->corners[(tread->count + 1 - i) % tread->count];
        mirrored.corners[i] = ns_vec3(corner.x, 0, -corner.z);
    }
    return mirrored;
}

static double top_of(const NsObject *object, const GArray *treads, guint index)
{
    return object->size.y * ((index + 1.0) / treads->len - 0.5);
}

static double bottom_of(const NsObject *object, const GArray *treads, guint index)
{
    return MAX(top_of(object, treads, index) - object->size.y / treads->len - WAIST, -object->size.y / 2);
}

/* Where two treads meet, only what each shows beyond the other is a face. */
static void add_tread(NsPatchwork *faces, const NsObject *object, const GArray *treads, guint index)
{
    const Tread *tread = &g_array_index(treads, Tread, index);
    double top = top_of(object, treads, index), bottom = bottom_of(object, treads, index);
    ns_faces_add_cap(faces, tread->corners, tread->count, bottom, FALSE);
    ns_faces_add_cap(faces, tread->corners, tread->count, top, TRUE);
    for (guint side = 0; side < tread->count; side++)
        ns_faces_add_side(
            faces, tread->corners[side], tread->corners[(side + 1) % tread->count],
            side == 0 && index > 0 ? top_of(object, treads, index - 1) : bottom,
            side == tread->exit && index + 1 < treads->len ? bottom_of(object, treads, index + 1) : top);
}

/* Along the nosings of the first `count` treads. A railing has a post at each point. */
static void add_tread_railing(NsPatchwork *faces, const NsObject *object, const GArray *treads, guint count,
                              gboolean is_left)
{
    g_autoptr(GArray) line = ns_points_new();
    for (guint i = 0; i < count; i++) {
        const Tread *tread = &g_array_index(treads, Tread, i);
        guint sides = is_left ? tread->count - 1 - tread->exit : tread->exit - 1;
        for (guint k = 0; k < sides + (i + 1 == count); k++)
            ns_points_add(
                line, ns_vec3_with_axis(tread->corners[is_left ? (tread->count - k) % tread->count : 1 + k],
                                        1, top_of(object, treads, i)));
    }
    ns_faces_add_railing(faces, line, FALSE, NS_RAILING_HEIGHT);
}

static void add_winding_stairs(NsPatchwork *faces, const NsObject *object)
{
    NsStairMeasures stairs = ns_stairs_measure(object);
    gboolean is_spiral = object->shape == NS_SHAPE_SPIRAL_STAIRS;
    g_autoptr(GArray) treads = g_array_new(FALSE, FALSE, sizeof(Tread));
    (is_spiral ? add_spiral_treads : add_turning_treads)(treads, object, stairs);
    for (guint i = 0; i < treads->len; i++) {
        if (object->is_clockwise)
            g_array_index(treads, Tread, i) = mirror_tread(&g_array_index(treads, Tread, i));
        add_tread(faces, object, treads, i);
    }
    /* A spiral has its newel on the inside, and is left over the outside of its landing. */
    for (int is_left = 0; object->has_railings && is_left < 2; is_left++)
        if (!is_spiral || is_left == object->is_clockwise)
            add_tread_railing(faces, object, treads, treads->len - is_spiral, is_left);
    if (!is_spiral)
        return;
    NavVec3 newel[NEWEL_SIDES];
    for (guint i = 0; i < NEWEL_SIDES; i++)
        newel[i] = point_round(object, 360.0 * i / NEWEL_SIDES, get_newel_share(object, stairs));
    ns_faces_add_prism(faces, newel, NEWEL_SIDES, -object->size.y / 2, object->size.y / 2);
}

static NsGeometry *build_winding(gconstpointer object)
{
    return ns_solid_from_faces(add_winding_stairs, object, NULL);
}

NsGeometry *ns_solid_winding_stairs(const NsObject *object)
{
    return ns_solid_get_shared_for(build_winding, object);
}

static void add_straight_railings(NsPatchwork *faces, const NsObject *object)
{
    NavVec3 half = ns_vec3_scale(object->size, 0.5);
    double riser = object->shape == NS_SHAPE_STAIRS ? object->size.y / ns_object_get_step_count(object) : 0;
    for (int side = -1; side <= 1; side += 2) {
        g_autoptr(GArray) line = ns_points_new();
        double z = side * MAX(half.z - NS_RAIL_WIDTH / 2, half.z / 2);
        ns_points_add(line, ns_vec3(-half.x, riser - half.y, z));
        ns_points_add(line, ns_vec3(half.x, half.y, z));
        ns_faces_add_railing(faces, line, FALSE, NS_RAILING_HEIGHT);
    }
}

static NsGeometry *build_with_railings(gconstpointer data)
{
    g_autoptr(NsObject) bare = ns_object_copy(data);
    bare->has_railings = FALSE;
    g_autoptr(NsGeometry) base = ns_shape_get_info(bare->shape)->get_geometry(bare);
    return ns_solid_from_faces(add_straight_railings, bare, base);
}

NsGeometry *ns_solid_with_railings(const NsObject *object)
{
    return ns_solid_get_shared_for(build_with_railings, object);
}
