/* Godot has no height detail, so faces are divided until they follow the ground. Slivers that would crowd its
 * merging of edges are taken out: their neighbours then meet. */
#include "export/godot.h"

#include "base/number.h"
#include "base/sets.h"
#include "export/godot-merger.h"

/* In metres: how far a face may be from the ground, unless no edge of it is longer than the second. */
#define HEIGHT_TOLERANCE 0.2
#define LEAST_EDGE 1.5
#define CRUMB_CELLS 4
/* Twice an area, in square metres. Corners that are in line turn by less. */
#define LEAST_DENT 1e-4

static double find_height_on_fan(const NsFaces *faces, const NsFace *face, NavVec3 point)
{
    double best = -INFINITY, found = point.y;
    for (guint k = 2; k < face->corners->len; k++) {
        NavVec3 fan[] = {ns_face_get_corner(faces, face, 0), ns_face_get_corner(faces, face, k - 1),
                         ns_face_get_corner(faces, face, k)};
        double height, depth = ns_triangle_get_height(fan, point, &height);
        if (depth > best) {
            best = depth;
            found = height;
        }
    }
    return found;
}

static gboolean follows_ground(const NsFaces *faces, const NsFace *face)
{
    g_autoptr(GArray) ground = ns_face_list_ground(faces, face);
    for (guint i = 0; i < ground->len; i++) {
        const NavVec3 *point = &g_array_index(ground, NavVec3, i);
        if (fabs(find_height_on_fan(faces, face, *point) - point->y) > HEIGHT_TOLERANCE)
            return FALSE;
    }
    if (face->corners->len == 3)
        return TRUE;
    /* Godot may take any three corners for the face's plane. */
    NavVec3 first = ns_face_get_corner(faces, face, 0), normal = {0};
    for (guint k = 2; k < face->corners->len; k++)
        normal = ns_vec3_add(normal, ns_vec3_cross(ns_vec3_sub(ns_face_get_corner(faces, face, k - 1), first),
                                                   ns_vec3_sub(ns_face_get_corner(faces, face, k), first)));
    for (guint k = 1; k < face->corners->len; k++)
        if (fabs(ns_vec3_dot(normal, ns_vec3_sub(ns_face_get_corner(faces, face, k), first))) >
            HEIGHT_TOLERANCE * normal.y)
            return FALSE;
    return TRUE;
}

static void remove_corners(NsMerger *merger, NsFace *face, guint first, guint count)
{
    ns_merger_tally(merger, face, -1);
    for (guint i = 0; i < count; i++) {
        first %= face->corners->len;
        g_array_remove_index(face->corners, first);
    }
    if (face->corners->len < 3)
        g_array_set_size(face->corners, 0);
    ns_merger_tally(merger, face, 1);
}

/* Takes off a part of the face that goes to another cell and straight back, if that crowds those cells. */
static gboolean unfold(NsMerger *merger, NsFace *face)
{
    for (guint k = 0; k < face->corners->len; k++) {
        NsEdgeKey key = ns_merger_get_key(merger, face, k);
        if (key.low == key.high || ns_merger_count_edges(merger, key) <= 2)
            continue;
        guint back = k + 2;
        while (ns_merger_get_cell(merger, face, back) == ns_merger_get_cell(merger, face, k + 1))
            back++;
        if (ns_merger_get_cell(merger, face, back) == ns_merger_get_cell(merger, face, k)) {
            remove_corners(merger, face, k + 1, back - k - 1);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean is_folded(const NsMerger *merger, const NsFace *face, NsEdgeKey key)
{
    guint count = 0;
    for (guint k = 0; k < face->corners->len; k++) {
        NsEdgeKey own = ns_merger_get_key(merger, face, k);
        count += own.low == key.low && own.high == key.high;
    }
    return count > 1;
}

static void own_edges(GHashTable *owners, const NsFace *face, guint index)
{
    for (guint k = 0; k < face->corners->len; k++)
        ns_pairs_set(owners, ns_face_get_vertex(face, k), ns_face_get_vertex(face, k + 1), index);
}

/* Makes one face of two slivers side by side. Taking either out could cut a narrow way. */
static gboolean absorb(NsMerger *merger, GHashTable *owners, guint index)
{
    NsFace *face = ns_faces_at(merger->faces, index);
    for (guint k = 0; k < face->corners->len; k++) {
        NsEdgeKey key = ns_merger_get_key(merger, face, k);
        guint from = ns_face_get_vertex(face, k),
              beyond = ns_pairs_get(owners, ns_face_get_vertex(face, k + 1), from);
        if (key.low == key.high || beyond == NS_NO_INDEX || beyond == index)
            continue;
        NsFace *other = ns_faces_at(merger->faces, beyond);
        if (!is_folded(merger, face, key) || !is_folded(merger, other, key))
            continue;
        guint start = 0;
        while (ns_face_get_vertex(other, start) != from)
            start++;
        for (guint i = 1; i + 1 < other->corners->len; i++)
            g_array_insert_vals(face->corners, k + i, (guint[]){ns_face_get_vertex(other, start + i)}, 1);
        g_array_set_size(other->corners, 0);
        own_edges(owners, face, index);
        return TRUE;
    }
    return FALSE;
}

static GHashTable *list_owners(const NsFaces *faces)
{
    GHashTable *owners = ns_pairs_new();
    for (guint i = 0; i < faces->faces->len; i++)
        own_edges(owners, ns_faces_at(faces, i), i);
    return owners;
}

static void absorb_slivers(NsMerger *merger)
{
    g_autoptr(GHashTable) owners = list_owners(merger->faces);
    for (guint i = 0; i < merger->faces->faces->len;)
        if (!absorb(merger, owners, i))
            i++;
}

/* Two slivers made one may have a dent, which Godot's paths would cut across. */
static gboolean fill_dent(NsMerger *merger, NsFace *face)
{
    for (guint k = 1; k <= face->corners->len; k++) {
        if (ns_plan_turn(ns_face_get_corner(merger->faces, face, k - 1),
                         ns_face_get_corner(merger->faces, face, k),
                         ns_face_get_corner(merger->faces, face, k + 1)) < -LEAST_DENT &&
            (ns_merger_get_cell(merger, face, k) == ns_merger_get_cell(merger, face, k - 1) ||
             ns_merger_get_cell(merger, face, k) == ns_merger_get_cell(merger, face, k + 1))) {
            remove_corners(merger, face, k, 1);
            return TRUE;
        }
    }
    return FALSE;
}

static void insert_corner(NsMerger *merger, NsFace *face, guint after, guint vertex)
{
    guint k = 0;
    while (ns_face_get_vertex(face, k) != after)
        k++;
    ns_merger_tally(merger, face, -1);
    g_array_insert_val(face->corners, k + 1, vertex);
    ns_merger_tally(merger, face, 1);
}

/* A vertex along the edge, in a cell that no edge joins to either end's; or NS_NO_INDEX. */
static guint add_middle(NsMerger *merger, const NsFace *face, guint edge)
{
    static const double shares[] = {0.5, 0.35, 0.65, 0.2, 0.8};
    NsEdgeKey key = ns_merger_get_key(merger, face, edge);
    for (guint i = 0; i < G_N_ELEMENTS(shares); i++) {
        NavVec3 middle =
            ns_vec3_tidy(ns_vec3_lerp(ns_face_get_corner(merger->faces, face, edge),
                                      ns_face_get_corner(merger->faces, face, edge + 1), shares[i]));
        guint cell = ns_merger_find_cell(merger, middle);
        if (ns_merger_count_edges(merger, ns_edge_key(key.low, cell)) +
                ns_merger_count_edges(merger, ns_edge_key(key.high, cell)) >
            0)
            continue;
        g_array_append_val(merger->cells, cell);
        g_array_append_val(merger->faces->vertices, middle);
        return merger->cells->len - 1;
    }
    return NS_NO_INDEX;
}

/* Moves an edge out of a crowd by dividing it, with its twin. One whose twin was taken out has to stay, since
 * only its cells join it. */
static void divide_crowded_edges(NsMerger *merger, GHashTable *first_owners)
{
    g_autoptr(GHashTable) owners = list_owners(merger->faces);
    for (guint i = 0; i < merger->faces->faces->len; i++) {
        NsFace *face = ns_faces_at(merger->faces, i);
        for (guint k = 0; k < face->corners->len; k++) {
            NsEdgeKey key = ns_merger_get_key(merger, face, k);
            if (key.low == key.high || ns_merger_count_edges(merger, key) <= 2)
                continue;
            guint a = ns_face_get_vertex(face, k), b = ns_face_get_vertex(face, k + 1),
                  twin = ns_pairs_get(owners, b, a);
            gboolean is_border = ns_pairs_get(first_owners, a, b) != NS_NO_INDEX &&
                                 ns_pairs_get(first_owners, b, a) == NS_NO_INDEX;
            guint middle = is_border || twin != NS_NO_INDEX ? add_middle(merger, face, k) : NS_NO_INDEX;
            if (middle != NS_NO_INDEX)
                insert_corner(merger, face, a, middle);
            if (middle != NS_NO_INDEX && twin != NS_NO_INDEX)
                insert_corner(merger, ns_faces_at(merger->faces, twin), b, middle);
        }
    }
}

/* Of too many edges within one cell, two stay if they join what nothing else does. */
static void thin_short_edges(NsMerger *merger)
{
    g_autofree guint *sets = ns_merger_merge(merger);
    g_autoptr(GHashTable) firsts = ns_pairs_new();
    g_autoptr(GHashTable) needed = ns_pairs_new(); /* by cell and face */
    g_autoptr(GHashTable) bridged = ns_pairs_new();
    for (guint i = 0; i < merger->faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(merger->faces, i);
        for (guint k = 0; k < face->corners->len; k++) {
            NsEdgeKey key = ns_merger_get_key(merger, face, k);
            if (key.low != key.high || ns_merger_count_edges(merger, key) <= 2 ||
                ns_pairs_get(bridged, key.low, key.low) == TRUE)
                continue;
            guint first = ns_pairs_get(firsts, key.low, key.low);
            if (first == NS_NO_INDEX) {
                ns_pairs_set(firsts, key.low, key.low, i);
            } else if (ns_sets_join(sets, first, i)) {
                ns_pairs_set(needed, key.low, first, TRUE);
                ns_pairs_set(needed, key.low, i, TRUE);
                ns_pairs_set(bridged, key.low, key.low, TRUE);
            }
        }
    }
    for (guint i = 0; i < merger->faces->faces->len; i++) {
        NsFace *face = ns_faces_at(merger->faces, i);
        for (guint k = face->corners->len; k-- > 0 && face->corners->len > 0;) {
            NsEdgeKey key = ns_merger_get_key(merger, face, k);
            if (key.low != key.high || ns_merger_count_edges(merger, key) <= 2)
                continue;
            if (ns_pairs_get(needed, key.low, i) == TRUE)
                ns_pairs_set(needed, key.low, i, FALSE);
            else
                remove_corners(merger, face, k, 1);
        }
    }
}

static guint *find_islands(const NsFaces *faces)
{
    guint *sets = ns_sets_new(faces->faces->len), edge = 0;
    g_autoptr(GArray) neighbours = ns_faces_list_neighbours(faces);
    for (guint i = 0; i < faces->faces->len; i++)
        for (guint k = 0; k < ns_faces_at(faces, i)->corners->len; k++, edge++)
            if (g_array_index(neighbours, guint, edge) != NS_NO_INDEX)
                ns_sets_join(sets, i, g_array_index(neighbours, guint, edge));
    return sets;
}

/* A crumb that has come loose would only trap the ends of paths. */
static void remove_crumbs(NsMerger *merger)
{
    const NsFaces *faces = merger->faces;
    g_autofree guint *sets = ns_merger_merge(merger);
    g_autofree double *areas = g_new0(double, faces->faces->len + 1);
    for (guint i = 0; i < faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(faces, i);
        for (guint k = 2; k < face->corners->len; k++)
            areas[ns_sets_find(sets, i)] +=
                ns_plan_turn(ns_face_get_corner(faces, face, 0), ns_face_get_corner(faces, face, k - 1),
                             ns_face_get_corner(faces, face, k)) /
                2;
    }
    for (guint i = 0; i < faces->faces->len; i++)
        if (areas[ns_sets_find(sets, i)] < CRUMB_CELLS * merger->cell * merger->cell)
            remove_corners(merger, ns_faces_at(faces, i), 0, ns_faces_at(faces, i)->corners->len);
}

NsFaces *ns_godot_make_faces(const NsExportInput *input, NavMesh *mesh, double cell)
{
    NsFaces *faces = ns_faces_new(mesh);
    ns_faces_divide(faces, G_MAXUINT, follows_ground, LEAST_EDGE);
    g_autofree guint *islands = find_islands(faces);
    g_autoptr(GHashTable) first_owners = list_owners(faces);
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GHashTable) numbers = ns_places_new();
    g_autoptr(GHashTable) counts = ns_pairs_new();
    NsMerger merger = {faces, cell, cells, numbers, counts};
    for (guint i = 0; i < faces->vertices->len; i++) {
        NavVec3 *vertex = &g_array_index(faces->vertices, NavVec3, i);
        *vertex = ns_vec3_tidy(*vertex);
        g_array_append_vals(cells, (guint[]){ns_merger_find_cell(&merger, *vertex)}, 1);
    }
    absorb_slivers(&merger);
    for (guint i = 0; i < faces->faces->len; i++)
        ns_merger_tally(&merger, ns_faces_at(faces, i), 1);
    for (guint i = 0; i < faces->faces->len;)
        if (!unfold(&merger, ns_faces_at(faces, i)) && !fill_dent(&merger, ns_faces_at(faces, i)))
            i++;
    divide_crowded_edges(&merger, first_owners);
    thin_short_edges(&merger);
    remove_crumbs(&merger);
    ns_merger_warn_of_differences(input, &merger, islands);
    ns_merger_warn_of_crowds(input, &merger);
    return faces;
}
