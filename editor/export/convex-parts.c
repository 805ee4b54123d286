/* Divides space by the planes of a solid's faces, first those that cross fewest others, until no face
 * crosses a cell (a BSP tree). A cell is then all inside or all outside, and its winding number says which.
 * That holds for solids that touch or overlap too, as a room's walls and floor do. */
#include "export/greybox.h"

#include "navcore/geom/clip.h"

/* In metres. */
#define ON_PLANE 2e-5
#define THINNEST 2e-4

enum {
    MOST_TRIANGLES = 5000,
    MOST_CANDIDATES = 64,
    MOST_CLIPS = 7000000 /* of a face by a plane: what a cylinder with the most sides takes */
};

/* The cell is behind it. */
typedef struct Plane {
    NavVec3 normal;
    double distance;
} Plane;

/* What is left of a triangle in a cell. */
typedef struct Fragment {
    Plane plane;
    GArray *corners;
} Fragment;

typedef struct Division {
    const GArray *corners;
    NavBounds bounds;
    GArray *planes; /* of the cell in hand */
    GPtrArray *parts;
    guint most;
    gint64 clips_left;
} Division;

static GArray *new_polygon(void)
{
    return g_array_new(FALSE, FALSE, sizeof(NavVec3));
}

static NavVec3 corner_at(const GArray *polygon, guint index)
{
    return g_array_index(polygon, NavVec3, index);
}

static Plane flip(Plane plane)
{
    return (Plane){ns_vec3_scale(plane.normal, -1), -plane.distance};
}

/* NULL if none of it is behind the plane. One that lies in the plane is not. */
static GArray *keep_behind(const GArray *polygon, Plane plane)
{
    g_autofree double *distances = g_new(double, polygon->len);
    g_autofree NavClipCorner *kept = g_new(NavClipCorner, 2 * (gsize)polygon->len);
    gboolean reaches_behind = FALSE;
    for (guint i = 0; i < polygon->len; i++) {
        distances[i] = ns_vec3_dot(corner_at(polygon, i), plane.normal) - plane.distance;
        reaches_behind |= distances[i] < -ON_PLANE;
    }
    if (!reaches_behind)
        return NULL;
    GArray *rest = new_polygon();
    size_t count = nav_clip_polygon(distances, polygon->len, ON_PLANE, kept, 2 * (gsize)polygon->len);
    for (size_t i = 0; i < count; i++) {
        NavVec3 corner =
            ns_vec3_lerp(corner_at(polygon, kept[i].from), corner_at(polygon, kept[i].to), kept[i].fraction);
        g_array_append_val(rest, corner);
    }
    return rest;
}

/* NULL if the other planes leave nothing of it. */
static GArray *make_face(const Division *self, guint index)
{
    Plane plane = g_array_index(self->planes, Plane, index);
    NavVec3 centre = ns_bounds_center(self->bounds);
    centre = ns_vec3_add_scaled(centre, plane.normal, plane.distance - ns_vec3_dot(centre, plane.normal));
    NavVec3 across = ns_vec3_normalize(ns_vec3_cross(plane.normal, ns_greybox_get_tangent(plane.normal)));
    NavVec3 along = ns_vec3_cross(across, plane.normal);
    double reach = ns_vec3_length(ns_bounds_size(self->bounds));
    GArray *face = new_polygon();
    for (int k = 0; k < 4; k++) {
        NavVec3 corner = ns_vec3_add_scaled(centre, k % 2 ? across : along, k < 2 ? reach : -reach);
        g_array_append_val(face, corner);
    }
    for (guint other = 0; face && other < self->planes->len; other++) {
        if (other == index)
            continue;
        g_autoptr(GArray) whole = face;
        face = keep_behind(whole, g_array_index(self->planes, Plane, other));
    }
    return face;
}

/* By the solid angles of the triangles (Van Oosterom and Strackee, 1983). */
static double measure_winding(const GArray *corners, NavVec3 point)
{
    double sum = 0;
    for (guint i = 0; i < corners->len; i += 3) {
        NavVec3 a = ns_vec3_normalize(ns_vec3_sub(corner_at(corners, i), point)),
                b = ns_vec3_normalize(ns_vec3_sub(corner_at(corners, i + 1), point)),
                c = ns_vec3_normalize(ns_vec3_sub(corner_at(corners, i + 2), point));
        sum += atan2(ns_vec3_dot(a, ns_vec3_cross(b, c)),
                     1 + ns_vec3_dot(a, b) + ns_vec3_dot(b, c) + ns_vec3_dot(c, a));
    }
    return sum / (2 * G_PI);
}

static gboolean is_solid_cell(const Division *self, const GArray *triangles)
{
    NavVec3 middle = {0, 0, 0};
    for (guint i = 0; i < triangles->len; i++)
        middle = ns_vec3_add_scaled(middle, corner_at(triangles, i), 1.0 / triangles->len);
    for (guint i = 0; i < self->planes->len; i++) {
        Plane plane = g_array_index(self->planes, Plane, i);
        if (plane.distance - ns_vec3_dot(middle, plane.normal) < THINNEST / 2)
            return FALSE;
    }
    return triangles->len > 0 && measure_winding(self->corners, middle) > 0.5;
}

static gboolean finish_cell(Division *self)
{
    g_autoptr(GArray) triangles = new_polygon();
    for (guint i = 0; i < self->planes->len; i++) {
        g_autoptr(GArray) face = make_face(self, i);
        for (guint k = 2; face && k < face->len; k++)
            g_array_append_vals(
                triangles, (NavVec3[]){corner_at(face, 0), corner_at(face, k - 1), corner_at(face, k)}, 3);
    }
    if (is_solid_cell(self, triangles))
        g_ptr_array_add(self->parts, g_steal_pointer(&triangles));
    self->clips_left -= (gint64)self->planes->len * self->planes->len;
    return self->parts->len <= self->most && self->clips_left > 0;
}

static void clear_fragment(gpointer fragment)
{
    g_array_unref(((Fragment *)fragment)->corners);
}

static guint count_crossed(const GArray *fragments, Plane plane)
{
    guint count = 0;
    for (guint i = 0; i < fragments->len; i++) {
        const GArray *polygon = g_array_index(fragments, Fragment, i).corners;
        gboolean is_behind = FALSE, is_in_front = FALSE;
        for (guint k = 0; k < polygon->len; k++) {
            double distance = ns_vec3_dot(corner_at(polygon, k), plane.normal) - plane.distance;
            is_behind |= distance < -ON_PLANE;
            is_in_front |= distance > ON_PLANE;
        }
        count += is_behind && is_in_front;
    }
    return count;
}

static Plane choose_plane(const GArray *fragments)
{
    Plane best = {0};
    guint fewest = G_MAXUINT;
    for (guint i = 0; i < fragments->len && fewest > 0; i += fragments->len / MOST_CANDIDATES + 1) {
        Plane plane = g_array_index(fragments, Fragment, i).plane;
        guint crossed = count_crossed(fragments, plane);
        best = crossed < fewest ? plane : best;
        fewest = MIN(fewest, crossed);
    }
    return best;
}

static gboolean divide(Division *self, const GArray *fragments)
{
    if (fragments->len == 0)
        return finish_cell(self);
    Plane plane = choose_plane(fragments);
    for (int side = 0; side < 2; side++, plane = flip(plane)) {
        g_autoptr(GArray) inside = ns_list_new(sizeof(Fragment), clear_fragment);
        for (guint i = 0; i < fragments->len; i++) {
            Fragment fragment = g_array_index(fragments, Fragment, i);
            if ((fragment.corners = keep_behind(fragment.corners, plane)))
                g_array_append_val(inside, fragment);
        }
        g_array_append_val(self->planes, plane);
        gboolean is_done = divide(self, inside);
        g_array_set_size(self->planes, self->planes->len - 1);
        if (!is_done)
            return FALSE;
    }
    return TRUE;
}

static gboolean add_parts(GPtrArray *parts, const GArray *corners, guint most)
{
    g_autoptr(GArray) fragments = ns_list_new(sizeof(Fragment), clear_fragment);
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(Plane));
    Division self = {corners, ns_bounds_empty(), planes, parts, most, MOST_CLIPS};
    for (guint i = 0; i < corners->len; i += 3) {
        const NavVec3 *triangle = &g_array_index(corners, NavVec3, i);
        NavVec3 normal = ns_triangle_get_normal(triangle);
        Fragment fragment = {{normal, ns_vec3_dot(normal, triangle[0])},
                             g_array_append_vals(new_polygon(), triangle, 3)};
        g_array_append_val(fragments, fragment);
        self.bounds =
            ns_bounds_add(ns_bounds_add(ns_bounds_add(self.bounds, triangle[0]), triangle[1]), triangle[2]);
    }
    self.bounds = ns_bounds_grow(self.bounds, 1);
    for (int axis = 0; axis < 3; axis++) {
        NavVec3 normal = ns_vec3_with_axis(ns_vec3(0, 0, 0), axis, 1);
        g_array_append_vals(planes,
                            (Plane[]){{normal, ns_vec3_axis(self.bounds.max, axis)},
                                      flip((Plane){normal, ns_vec3_axis(self.bounds.min, axis)})},
                            2);
    }
    return divide(&self, fragments);
}

static guint hash_corner(gconstpointer corner)
{
    return (guint)(gint64)fmod(ns_vec3_dot(*(const NavVec3 *)corner, ns_vec3(1e6, G_PI * 1e6, G_E * 1e6)),
                               G_MAXINT);
}

static gboolean corners_equal(gconstpointer a, gconstpointer b)
{
    return ns_vec3_equal(*(const NavVec3 *)a, *(const NavVec3 *)b);
}

static guint find_root(guint *parents, guint index)
{
    while (parents[index] != index)
        index = parents[index] = parents[parents[index]];
    return index;
}

/* The sets of triangles that hang together by their corners. */
static GPtrArray *list_shells(const GArray *corners)
{
    guint count = corners->len / 3;
    g_autofree guint *parents = g_new0(guint, count + 1);
    g_autoptr(GHashTable) triangles = g_hash_table_new(hash_corner, corners_equal);
    for (guint i = 0; i < count; i++) {
        parents[i] = i;
        for (guint k = 3 * i; k < 3 * i + 3; k++) {
            gpointer corner = &g_array_index(corners, NavVec3, k), other;
            if (g_hash_table_lookup_extended(triangles, corner, NULL, &other))
                parents[find_root(parents, GPOINTER_TO_UINT(other))] = i;
            g_hash_table_insert(triangles, corner, GUINT_TO_POINTER(i));
        }
    }
    GPtrArray *shells = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autofree GArray **by_root = g_new0(GArray *, count + 1);
    for (guint i = 0; i < count; i++) {
        GArray **shell = &by_root[find_root(parents, i)];
        if (!*shell)
            g_ptr_array_add(shells, *shell = new_polygon());
        g_array_append_vals(*shell, &g_array_index(corners, NavVec3, 3 * (gsize)i), 3);
    }
    return shells;
}

/* As the inside of a room with no door is. */
static gboolean is_hollow(const GArray *shell)
{
    double volume = 0;
    for (guint i = 0; i < shell->len; i += 3)
        volume += ns_vec3_dot(
            ns_vec3_sub(corner_at(shell, i), corner_at(shell, 0)),
            ns_triangle_cross(corner_at(shell, i), corner_at(shell, i + 1), corner_at(shell, i + 2)));
    return volume < 0;
}

/* Shell by shell, so that the planes of a post or a newel do not divide the steps round it. */
GPtrArray *ns_list_convex_parts(const GArray *corners, guint most)
{
    if (corners->len > 3 * MOST_TRIANGLES)
        return NULL;
    g_autoptr(GPtrArray) parts = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) shells = list_shells(corners);
    for (guint i = 0; i < shells->len; i++)
        if (is_hollow(shells->pdata[i]))
            return add_parts(parts, corners, most) ? g_steal_pointer(&parts) : NULL;
    for (guint i = 0; i < shells->len; i++)
        if (!add_parts(parts, shells->pdata[i], most))
            return NULL;
    return g_steal_pointer(&parts);
}
