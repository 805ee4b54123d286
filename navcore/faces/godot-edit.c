#include "faces/godot-edit.h"

/* In metres: how far a face may be from convex. */
#define MOST_CONCAVITY (2 * NAV_ON_LINE)
#define MOST_ADDED_FACES 4

/* Corners to swap with those of a face. */
typedef struct Change {
    uint32_t face;
    NavCorners corners;
} Change;

typedef NAV_ARRAY(Change) Changes;

static bool has_own_edge(const NavCorners *corners, uint32_t a, uint32_t b)
{
    uint32_t corner = nav_corners_find(corners, a);
    return corner < corners->count && nav_corner_vertex(corners, corner + 1) == b;
}

/* `change` is 1 to enter the face's edges in the tables, and -1 to take them out. It skips those of `kept`.
 */
static void count_edges(NavRepair *repair, uint32_t index, const NavCorners *kept, int change)
{
    const NavFaceData *face = nav_face_at(repair->faces, index);
    for (uint32_t k = 0; k < face->corners.count; k++) {
        uint32_t a = nav_corner_vertex(&face->corners, k), b = nav_corner_vertex(&face->corners, k + 1);
        if (kept && has_own_edge(kept, a, b))
            continue;
        nav_faces_set_pair(repair->faces, &repair->faces->owners, a, b, change > 0 ? index : NAV_ABSENT);
        if (nav_pairs_get(&repair->faces->owners, b, a) == NAV_ABSENT)
            for (int i = 0; i < repair->table_count; i++)
                nav_cell_table_count_edge(repair->faces, &repair->tables[i], a, b, change);
    }
}

void nav_repair_count_faces(NavRepair *repair)
{
    for (uint32_t i = 0; i < repair->faces->list.count; i++)
        count_edges(repair, i, NULL, 1);
}

static void swap_corners(NavRepair *repair, Changes *changes)
{
    for (uint32_t i = 0; i < changes->count; i++) {
        Change *change = &changes->items[i];
        NavCorners old = nav_face_at(repair->faces, change->face)->corners;
        nav_face_at(repair->faces, change->face)->corners = change->corners;
        change->corners = old;
    }
}

/* Doing it again undoes it. */
static void apply(NavRepair *repair, Changes *changes)
{
    for (uint32_t i = 0; i < changes->count; i++)
        count_edges(repair, changes->items[i].face, &changes->items[i].corners, -1);
    swap_corners(repair, changes);
    for (uint32_t i = 0; i < changes->count; i++)
        count_edges(repair, changes->items[i].face, &changes->items[i].corners, 1);
}

static bool is_convex(const NavFaces *faces, const NavCorners *corners)
{
    double perimeter = 0;
    for (uint32_t k = 0; k < corners->count; k++) {
        NavVec3 a = nav_corner(faces, corners, k), b = nav_corner(faces, corners, k + 1),
                c = nav_corner(faces, corners, k + 2);
        double turn = nav_plan_turn(a, b, c), ahead = (b.x - a.x) * (c.x - b.x) + (b.z - a.z) * (c.z - b.z);
        if (turn < -MOST_CONCAVITY * nav_plan_distance(a, c) || (turn <= 0 && ahead <= 0))
            return false;
        perimeter += nav_plan_distance(a, b);
    }
    return corners->count == 0 || nav_corners_area(faces, corners) > NAV_ON_LINE * perimeter;
}

static uint32_t find_reflex_corner(const NavFaces *faces, const NavCorners *corners)
{
    uint32_t found = 0;
    double least = INFINITY;
    for (uint32_t k = 1; k <= corners->count; k++) {
        double bulge = nav_corner_bulge(nav_corner(faces, corners, k - 1), nav_corner(faces, corners, k),
                                        nav_corner(faces, corners, k + 1));
        if (bulge < least) {
            least = bulge;
            found = k;
        }
    }
    return found;
}

/* Splits a convex piece off a changed face, at its worst corner: one that leaves the rest convex, or else the
 * largest. The piece gets a face of its own, which is empty until the changes are applied. */
static bool split_off_convex_piece(NavRepair *repair, Changes *changes, size_t index)
{
    NavFaces *faces = repair->faces;
    NavCorners whole = changes->items[index].corners;
    size_t count = whole.count, reflex = find_reflex_corner(faces, &whole), best = 0;
    /* It goes round once and a corner more, so that each piece and each rest is a stretch of it. */
    NavCorners round = nav_corners_copy(faces, &whole, reflex, count + 1);
    if (faces->status != NAV_OK)
        return false;
    for (size_t span = 2; span + 1 < count; span++) {
        if (nav_repair_has_edge(repair, round.items[0], round.items[span]) ||
            !is_convex(faces, &(NavCorners){round.items, span + 1, 0}))
            continue;
        best = span;
        if (is_convex(faces, &(NavCorners){round.items + span, count - span + 1, 0}))
            break;
    }
    nav_faces_release(faces, round);
    if (best == 0)
        return false;
    NavFaceData added = *nav_face_at(faces, changes->items[index].face);
    added.corners = (NavCorners){0};
    changes->items[index].corners = nav_corners_copy(faces, &whole, reflex + best, count - best + 1);
    Change piece = {(uint32_t)faces->list.count, nav_corners_copy(faces, &whole, reflex, best + 1)};
    nav_faces_release(faces, whole);
    return faces->status == NAV_OK && nav_faces_push(faces, changes, piece) &&
           nav_faces_push(faces, &faces->list, added);
}

static bool make_convex(NavRepair *repair, Changes *changes)
{
    for (uint32_t i = 0, count = changes->count; i < count; i++)
        while (!is_convex(repair->faces, &changes->items[i].corners))
            if (!repair->may_add_faces || changes->count >= count + MOST_ADDED_FACES ||
                !split_off_convex_piece(repair, changes, i))
                return false;
    return true;
}

/* NULL if memory runs out. */
static const NavDetailEdges *get_polygon_detail(NavRepair *repair, NavFaceData face)
{
    NavFaces *faces = repair->faces;
    NavDetailEdges *detail = nav_map_get(&repair->details, face.polygon);
    if (detail)
        return detail;
    face.is_piece = false;
    NavDetailEdges listed = nav_godot_list_detail(faces, &face);
    detail = nav_pool_copy(&faces->pool, &listed, 1, sizeof listed);
    nav_faces_check(faces, detail && nav_map_set(&faces->pool, &repair->details, face.polygon, detail));
    return detail;
}

static bool is_first_of_polygon(const NavFaces *faces, const Changes *changes, size_t index)
{
    for (size_t i = 0; i < index; i++) {
        const NavFaceData *face = nav_face_at(faces, changes->items[i].face);
        if (face->corners.count > 0 &&
            face->polygon == nav_face_at(faces, changes->items[index].face)->polygon)
            return false;
    }
    return true;
}

/* Of the polygons that the faces are from. Level faces have their own, since they may span many. */
static NavDetailEdges gather_detail(NavRepair *repair, const Changes *changes)
{
    NavFaces *faces = repair->faces;
    NavDetailEdges detail = {0};
    NavBounds bounds = nav_bounds_empty();
    for (size_t i = 0; i < changes->count; i++) {
        if (changes->items[i].corners.count == 0)
            continue;
        NavBounds own = nav_corners_bounds(faces, &changes->items[i].corners);
        nav_bounds_add(&bounds, own.min);
        nav_bounds_add(&bounds, own.max);
    }
    for (size_t i = 0; i < changes->count; i++) {
        const NavFaceData *face = nav_face_at(faces, changes->items[i].face);
        if (face->is_level) {
            NavDetailEdges level = nav_godot_list_detail(faces, face);
            nav_godot_add_near_detail(faces, &detail, &level, bounds);
            nav_faces_release(faces, level);
        } else if (face->corners.count > 0 && is_first_of_polygon(faces, changes, i)) {
            const NavDetailEdges *own = get_polygon_detail(repair, *face);
            if (own)
                nav_godot_add_near_detail(faces, &detail, own, bounds);
        }
    }
    return detail;
}

static bool follow_ground(NavRepair *repair, Changes *changes)
{
    NavFaces *faces = repair->faces;
    NavDetailEdges detail = gather_detail(repair, changes);
    bool fits = true;
    for (size_t i = 0; i < changes->count && fits; i++) {
        NavCorners *corners = &changes->items[i].corners;
        NavDetailEdges under = nav_godot_clip_detail(faces, corners, &detail);
        fits = nav_godot_fit_face(faces, corners, &under, repair->tolerance + repair->slack);
        nav_faces_release(faces, under);
    }
    nav_faces_release(faces, detail);
    return fits;
}

/* Gives a copy of the face's corners, which is good until the next change is added; or NULL. */
static NavCorners *add_change(NavFaces *faces, Changes *changes, uint32_t face)
{
    const NavCorners *corners = &nav_face_at(faces, face)->corners;
    Change change = {face, nav_corners_copy(faces, corners, 0, corners->count)};
    return faces->status == NAV_OK && nav_faces_push(faces, changes, change)
               ? &changes->items[changes->count - 1].corners
               : NULL;
}

static void plan_dissolve(NavFaces *faces, const NavFaceEdit *edit, Changes *changes)
{
    if (!add_change(faces, changes, nav_pairs_get(&faces->owners, edit->a, edit->b)) ||
        !add_change(faces, changes, nav_pairs_get(&faces->owners, edit->b, edit->a)))
        return;
    NavCorners *joined = &changes->items[0].corners, *other = &changes->items[1].corners;
    nav_corners_rotate(joined, nav_corners_find(joined, edit->b));
    nav_corners_rotate(other, nav_corners_find(other, edit->a));
    nav_corners_insert(faces, joined, joined->count, other->items + 1, other->count - 2);
    other->count = 0;
}

static void plan_split(NavFaces *faces, uint32_t a, uint32_t b, uint32_t vertex, Changes *changes)
{
    uint32_t face = nav_pairs_get(&faces->owners, a, b);
    NavCorners *corners = face == NAV_ABSENT ? NULL : add_change(faces, changes, face);
    if (corners)
        nav_corners_insert(faces, corners, nav_corners_find(corners, a) + 1, &vertex, 1);
}

/* Puts `vertex` in the place of the star's own. */
static void plan_replacement(NavFaces *faces, const NavStar *star, uint32_t vertex, Changes *changes)
{
    for (size_t i = 0; i < star->faces.count; i++) {
        NavCorners *corners = add_change(faces, changes, star->faces.items[i]);
        if (!corners)
            return;
        size_t corner = nav_corners_find(corners, star->vertex);
        if (nav_corner_vertex(corners, corner + 1) == vertex ||
            nav_corner_vertex(corners, corner + corners->count - 1) == vertex)
            nav_corners_remove(corners, corner, 1);
        else
            corners->items[corner] = vertex;
        if (corners->count < 3)
            corners->count = 0;
    }
}

static void add_vertex(NavRepair *repair, NavVec3 position, NavVec3 home)
{
    NavFaces *faces = repair->faces;
    uint32_t vertex = nav_faces_vertex_count(faces);
    nav_faces_push(faces, &faces->vertices.points, position);
    nav_faces_push(faces, &repair->homes, home);
    for (int i = 0; i < repair->table_count; i++)
        nav_cell_table_set_vertex(faces, &repair->tables[i], vertex, position);
}

static void plan(NavRepair *repair, const NavFaceEdit *edit, const NavStar *star, Changes *changes)
{
    NavFaces *faces = repair->faces;
    uint32_t added = nav_faces_vertex_count(faces);
    if (edit->kind == NAV_FACE_DISSOLVE) {
        plan_dissolve(faces, edit, changes);
    } else if (edit->kind == NAV_FACE_SPLIT) {
        add_vertex(repair, edit->position, edit->position);
        plan_split(faces, edit->a, edit->b, added, changes);
        plan_split(faces, edit->b, edit->a, added, changes);
    } else if (edit->kind == NAV_FACE_MOVE) {
        add_vertex(repair, edit->position, repair->homes.items[edit->a]);
        plan_replacement(faces, star, added, changes);
    } else {
        plan_replacement(faces, star, edit->b, changes);
    }
}

bool nav_repair_try_edit(NavRepair *repair, const NavFaceEdit *edit, const NavStar *star, uint32_t *ties)
{
    NavFaces *faces = repair->faces;
    size_t vertex_count = faces->vertices.points.count, face_count = faces->list.count;
    Changes changes = {0};
    plan(repair, edit, star, &changes);
    bool is_kept = faces->status == NAV_OK && make_convex(repair, &changes);
    if (is_kept) {
        int64_t before = nav_repair_score(repair);
        apply(repair, &changes);
        is_kept = nav_repair_score(repair) < before ||
                  (repair->ties > 0 && edit->kind != NAV_FACE_SPLIT && nav_repair_score(repair) == before &&
                   ++*ties >= repair->ties);
        apply(repair, &changes);
    }
    is_kept = is_kept && follow_ground(repair, &changes);
    if (is_kept) {
        apply(repair, &changes);
    } else {
        faces->vertices.points.count = repair->homes.count = vertex_count;
        faces->list.count = face_count;
    }
    for (size_t i = 0; i < changes.count; i++)
        nav_faces_release(faces, changes.items[i].corners);
    nav_faces_release(faces, changes);
    return is_kept;
}
