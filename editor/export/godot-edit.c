#include "export/godot-edit.h"

/* In metres: how far a face may be from convex. */
#define MOST_CONCAVITY (2 * NS_ON_LINE)
#define MOST_ADDED_FACES 4

/* Corners to swap with those of a face. */
typedef struct Change {
    guint face;
    GArray *corners;
} Change;

static gboolean has_own_edge(const NsFace *face, guint a, guint b)
{
    guint corner = ns_face_find_corner(face, a);
    return corner < face->corners->len && ns_face_get_vertex(face, corner + 1) == b;
}

/* `change` is 1 to enter the face's edges in the tables, and -1 to take them out. It skips those of `kept`.
 */
static void count_edges(NsRepair *repair, guint index, GArray *kept, int change)
{
    const NsFace *face = ns_faces_at(repair->faces, index);
    for (guint k = 0; k < face->corners->len; k++) {
        guint a = ns_face_get_vertex(face, k), b = ns_face_get_vertex(face, k + 1);
        if (kept && has_own_edge(&(NsFace){.corners = kept}, a, b))
            continue;
        ns_pairs_set(repair->owners, a, b, change > 0 ? index : NS_NO_INDEX);
        if (ns_pairs_get(repair->owners, b, a) == NS_NO_INDEX)
            for (int i = 0; i < NS_CELL_TABLES; i++)
                ns_cell_table_count_edge(&repair->tables[i], a, b, change);
    }
}

void ns_repair_count_faces(NsRepair *repair)
{
    for (guint i = 0; i < repair->faces->faces->len; i++)
        count_edges(repair, i, NULL, 1);
}

static void swap_corners(NsRepair *repair, GArray *changes)
{
    for (guint i = 0; i < changes->len; i++) {
        Change *change = &g_array_index(changes, Change, i);
        GArray *old = ns_faces_at(repair->faces, change->face)->corners;
        ns_faces_at(repair->faces, change->face)->corners = change->corners;
        change->corners = old;
    }
}

/* Doing it again undoes it. */
static void apply(NsRepair *repair, GArray *changes)
{
    for (guint i = 0; i < changes->len; i++)
        count_edges(repair, g_array_index(changes, Change, i).face, g_array_index(changes, Change, i).corners,
                    -1);
    swap_corners(repair, changes);
    for (guint i = 0; i < changes->len; i++)
        count_edges(repair, g_array_index(changes, Change, i).face, g_array_index(changes, Change, i).corners,
                    1);
}

static gboolean is_convex(const NsFaces *faces, const NsFace *face)
{
    double perimeter = 0;
    for (guint k = 0; k < face->corners->len; k++) {
        NavVec3 a = ns_face_get_corner(faces, face, k), b = ns_face_get_corner(faces, face, k + 1),
                c = ns_face_get_corner(faces, face, k + 2);
        double turn = ns_plan_turn(a, b, c), ahead = (b.x - a.x) * (c.x - b.x) + (b.z - a.z) * (c.z - b.z);
        if (turn < -MOST_CONCAVITY * ns_plan_distance(a, c) || (turn <= 0 && ahead <= 0))
            return FALSE;
        perimeter += ns_plan_distance(a, b);
    }
    return face->corners->len == 0 || ns_face_get_plan_area(faces, face) > NS_ON_LINE * perimeter;
}

static GArray *copy_corners(const NsFace *face, guint first, guint count)
{
    GArray *corners = g_array_set_size(g_array_new(FALSE, FALSE, sizeof(guint)), count);
    for (guint k = 0; k < count; k++)
        g_array_index(corners, guint, k) = ns_face_get_vertex(face, first + k);
    return corners;
}

static guint find_reflex_corner(const NsFaces *faces, const NsFace *face)
{
    guint found = 0;
    double least = INFINITY;
    for (guint k = 1; k <= face->corners->len; k++) {
        double bulge =
            ns_corner_get_bulge(ns_face_get_corner(faces, face, k - 1), ns_face_get_corner(faces, face, k),
                                ns_face_get_corner(faces, face, k + 1));
        if (bulge < least) {
            least = bulge;
            found = k;
        }
    }
    return found;
}

/* Splits a convex piece off a changed face, at its worst corner: one that leaves the rest convex, or else the
 * largest. The piece gets a face of its own, which is empty until the changes are applied. */
static gboolean split_off_convex_piece(NsRepair *repair, GArray *changes, guint index)
{
    Change *change = &g_array_index(changes, Change, index);
    NsFace face = {.corners = change->corners};
    guint count = face.corners->len, reflex = find_reflex_corner(repair->faces, &face), best = 0;
    for (guint span = 2; span + 1 < count; span++) {
        g_autoptr(GArray) piece = copy_corners(&face, reflex, span + 1);
        g_autoptr(GArray) rest = copy_corners(&face, reflex + span, count - span + 1);
        if (ns_repair_has_edge(repair, ns_face_get_vertex(&face, reflex),
                               ns_face_get_vertex(&face, reflex + span)) ||
            !is_convex(repair->faces, &(NsFace){.corners = piece}))
            continue;
        best = span;
        if (is_convex(repair->faces, &(NsFace){.corners = rest}))
            break;
    }
    if (best == 0)
        return FALSE;
    NsFace added = *ns_faces_at(repair->faces, change->face);
    added.corners = g_array_new(FALSE, FALSE, sizeof(guint));
    change->corners = copy_corners(&face, reflex + best, count - best + 1);
    g_array_append_vals(changes, &(Change){repair->faces->faces->len, copy_corners(&face, reflex, best + 1)},
                        1);
    g_array_append_val(repair->faces->faces, added);
    g_array_unref(face.corners);
    return TRUE;
}

static gboolean make_convex(NsRepair *repair, GArray *changes)
{
    for (guint i = 0, count = changes->len; i < count; i++)
        while (!is_convex(repair->faces, &(NsFace){.corners = g_array_index(changes, Change, i).corners}))
            if (!repair->may_add_faces || changes->len >= count + MOST_ADDED_FACES ||
                !split_off_convex_piece(repair, changes, i))
                return FALSE;
    return TRUE;
}

/* Of the polygons that the faces are from. Level faces have their own, since they may span many. */
static GArray *gather_detail(NsRepair *repair, const GArray *changes)
{
    GArray *detail = NULL;
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < changes->len; i++)
        bounds = ns_bounds_union(
            bounds, ns_face_get_bounds(repair->faces,
                                       &(NsFace){.corners = g_array_index(changes, Change, i).corners}));
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < changes->len; i++) {
        NsFace face = *ns_faces_at(repair->faces, g_array_index(changes, Change, i).face);
        if (face.corners->len == 0)
            continue;
        face.is_piece = FALSE;
        g_autoptr(GArray) level = face.is_level ? ns_godot_list_detail(repair->faces, &face) : NULL;
        if (!level && !g_hash_table_contains(repair->details, &face.source.ref))
            g_hash_table_insert(repair->details, g_memdup2(&face.source.ref, sizeof face.source.ref),
                                ns_godot_list_detail(repair->faces, &face));
        GArray *own = level ? level : g_hash_table_lookup(repair->details, &face.source.ref);
        if (level || g_hash_table_add(seen, own))
            detail = ns_godot_add_near_detail(detail, own, bounds);
    }
    return detail;
}

static gboolean follow_ground(NsRepair *repair, GArray *changes)
{
    g_autoptr(GArray) detail = gather_detail(repair, changes);
    for (guint i = 0; i < changes->len; i++) {
        NsFace face = {.corners = g_array_index(changes, Change, i).corners};
        if (face.corners->len == 0)
            continue;
        g_autoptr(GArray) under = ns_godot_clip_detail(repair->faces, &face, detail);
        if (!ns_godot_fit_face(repair->faces, &face, under, repair->tolerance + repair->slack))
            return FALSE;
    }
    return TRUE;
}

static GArray *add_change(const NsRepair *repair, GArray *changes, guint face)
{
    Change change = {face, g_array_copy(ns_faces_at(repair->faces, face)->corners)};
    g_array_append_val(changes, change);
    return change.corners;
}

static void plan_dissolve(const NsRepair *repair, const NsFaceEdit *edit, GArray *changes)
{
    guint left = ns_pairs_get(repair->owners, edit->a, edit->b),
          right = ns_pairs_get(repair->owners, edit->b, edit->a);
    NsFace joined = {.corners = add_change(repair, changes, left)},
           other = {.corners = add_change(repair, changes, right)};
    ns_face_rotate(&joined, ns_face_find_corner(&joined, edit->b));
    ns_face_rotate(&other, ns_face_find_corner(&other, edit->a));
    g_array_append_vals(joined.corners, &g_array_index(other.corners, guint, 1), other.corners->len - 2);
    g_array_set_size(other.corners, 0);
}

static void plan_split(const NsRepair *repair, guint a, guint b, guint vertex, GArray *changes)
{
    guint face = ns_pairs_get(repair->owners, a, b);
    if (face != NS_NO_INDEX)
        g_array_insert_vals(add_change(repair, changes, face),
                            ns_face_find_corner(ns_faces_at(repair->faces, face), a) + 1, &vertex, 1);
}

/* Puts `vertex` in the place of the star's own. */
static void plan_replacement(const NsRepair *repair, const NsStar *star, guint vertex, GArray *changes)
{
    for (guint i = 0; i < star->faces->len; i++) {
        NsFace face = {.corners = add_change(repair, changes, g_array_index(star->faces, guint, i))};
        guint corner = ns_face_find_corner(&face, star->vertex);
        if (ns_face_get_vertex(&face, corner + 1) == vertex ||
            ns_face_get_vertex(&face, corner + face.corners->len - 1) == vertex)
            g_array_remove_index(face.corners, corner);
        else
            g_array_index(face.corners, guint, corner) = vertex;
        if (face.corners->len < 3)
            g_array_set_size(face.corners, 0);
    }
}

static void set_vertex(NsRepair *repair, guint vertex, NavVec3 position, NavVec3 home)
{
    g_array_index(g_array_set_size(repair->faces->vertices, vertex + 1), NavVec3, vertex) = position;
    g_array_index(g_array_set_size(repair->homes, vertex + 1), NavVec3, vertex) = home;
    for (int i = 0; i < NS_CELL_TABLES; i++)
        ns_cell_table_set_vertex(&repair->tables[i], vertex, position);
}

static void clear_change(gpointer change)
{
    g_array_unref(((Change *)change)->corners);
}

gboolean ns_repair_try_edit(NsRepair *repair, const NsFaceEdit *edit, const NsStar *star, guint *ties)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    g_array_set_clear_func(changes, clear_change);
    guint added = repair->faces->vertices->len, face_count = repair->faces->faces->len;
    if (edit->kind == NS_FACE_DISSOLVE) {
        plan_dissolve(repair, edit, changes);
    } else if (edit->kind == NS_FACE_SPLIT) {
        set_vertex(repair, added, edit->position, edit->position);
        plan_split(repair, edit->a, edit->b, added, changes);
        plan_split(repair, edit->b, edit->a, added, changes);
    } else if (edit->kind == NS_FACE_MOVE) {
        set_vertex(repair, added, edit->position, g_array_index(repair->homes, NavVec3, edit->a));
        plan_replacement(repair, star, added, changes);
    } else {
        plan_replacement(repair, star, edit->b, changes);
    }
    gboolean is_kept = make_convex(repair, changes);
    if (is_kept) {
        gint64 before = ns_repair_get_score(repair);
        apply(repair, changes);
        is_kept = ns_repair_get_score(repair) < before ||
                  (repair->ties > 0 && edit->kind != NS_FACE_SPLIT && ns_repair_get_score(repair) == before &&
                   ++*ties >= repair->ties);
        apply(repair, changes);
    }
    is_kept = is_kept && follow_ground(repair, changes);
    if (is_kept) {
        apply(repair, changes);
    } else {
        g_array_set_size(repair->faces->vertices, added);
        g_array_set_size(repair->faces->faces, face_count);
    }
    return is_kept;
}
