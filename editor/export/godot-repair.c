/* Gives each edge cells of its own. For an edge that shares them, small edits are tried in order of how much
 * they change the surface, and the first that lowers the number of conflicts is kept. No edit changes what is
 * joined to what, or moves a border inward. */
#include "export/godot.h"

#include <float.h>
#include <glib/gi18n.h>

#include "base/number.h"
#include "export/godot-edit.h"

/* In metres: how far into the next cell a vertex goes. */
#define CELL_MARGIN 0.002
/* What a metre costs, against one by which the border moves. */
#define INNER_COST 0.2
#define HEIGHT_COST 2.0

enum {
    DIRECTIONS = 12,
    SPLIT_POINTS = 7,
    MOST_SHAKES = 24,
    SHAKE_BUDGET = 500, /* conflicts times rounds: a mesh with more is too fine for its cells */
};

static void note_contour(const NsRepair *repair, NsStar *star, guint end)
{
    if (ns_repair_is_contour(repair, star->vertex, end) && star->contour_count++ < 2)
        star->contour_ends[star->contour_count - 1] = end;
}

/* Starts from one of the vertex's faces, since separate fans can touch at a vertex. */
static NsStar find_star(const NsRepair *repair, guint vertex, guint start)
{
    NsStar star = {vertex, g_array_new(FALSE, FALSE, sizeof(guint)), .before = NS_NO_INDEX,
                   .after = NS_NO_INDEX};
    guint at = start, next;
    do {
        const NsFace *face = ns_faces_at(repair->faces, at);
        next = ns_face_get_vertex(face, ns_face_find_corner(face, vertex) + 1);
        g_array_append_val(star.faces, at);
        note_contour(repair, &star, next);
        at = ns_pairs_get(repair->owners, next, vertex);
    } while (at != start && at != NS_NO_INDEX);
    if (at == start)
        return star;
    star.after = next;
    for (at = start; at != NS_NO_INDEX;) {
        const NsFace *face = ns_faces_at(repair->faces, at);
        star.before = ns_face_get_vertex(face, ns_face_find_corner(face, vertex) + face->corners->len - 1);
        note_contour(repair, &star, star.before);
        at = ns_pairs_get(repair->owners, vertex, star.before);
        if (at != NS_NO_INDEX)
            g_array_append_val(star.faces, at);
    }
    return star;
}

/* How far a point is outside the nearer of the border's two edges at the star's vertex. */
static double get_outset(const NsRepair *repair, const NsStar *star, NavVec3 point)
{
    if (star->after == NS_NO_INDEX)
        return 0;
    NavVec3 own = ns_repair_get_position(repair, star->vertex);
    return fmin(
        ns_half_plane_get_depth(&(NsHalfPlane){own, ns_repair_get_position(repair, star->before)}, point),
        ns_half_plane_get_depth(&(NsHalfPlane){ns_repair_get_position(repair, star->after), own}, point));
}

static void add_move(const NsRepair *repair, const NsStar *star, NavVec3 to, GArray *edits)
{
    NavVec3 home = g_array_index(repair->homes, NavVec3, star->vertex);
    double run = ns_plan_distance(home, to), rise = fabs(to.y - home.y);
    if (run > (star->contour_count ? repair->plan_reach : NS_GODOT_MAP_CELL) || rise > repair->height_reach ||
        get_outset(repair, star, to) < -NS_ON_LINE)
        return;
    double cost = run * (star->contour_count ? 1 : INNER_COST) + rise * HEIGHT_COST;
    g_array_append_vals(edits, &(NsFaceEdit){NS_FACE_MOVE, star->vertex, NS_NO_INDEX, ns_vec3_tidy(to), cost},
                        1);
}

/* The first point along a ray that is well within another cell. */
static NavVec3 leave_cell(NavVec3 from, NavVec3 direction, double cell)
{
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double at = ns_vec3_axis(from, axis), speed = ns_vec3_axis(direction, axis);
        double within = at - floor(at / cell) * cell, margin = fmax(CELL_MARGIN, fabs(at) * FLT_EPSILON);
        if (speed != 0)
            least = fmin(least, ((speed > 0 ? cell - within : within) + margin) / fabs(speed));
    }
    return ns_vec3_add_scaled(from, direction, least);
}

static void add_moves_along(const NsRepair *repair, const NsStar *star, NavVec3 direction, double cell,
                            GArray *edits)
{
    NavVec3 next = leave_cell(ns_repair_get_position(repair, star->vertex), direction, cell);
    add_move(repair, star, next, edits);
    if (repair->may_add_faces) /* the first pass takes nothing so far */
        add_move(repair, star, leave_cell(next, direction, cell), edits);
}

/* A contour keeps its course but for a corner that is cut, and no two regions come to meet. */
static void add_collapse(const NsRepair *repair, const NsStar *star, guint into, GArray *edits)
{
    NavVec3 own = ns_repair_get_position(repair, star->vertex), to = ns_repair_get_position(repair, into);
    double cost = 0;
    if (star->contour_count > 0) {
        guint other = star->contour_ends[star->contour_ends[0] == into];
        if (star->contour_count != 2 || !ns_repair_is_contour(repair, star->vertex, into) ||
            ns_repair_has_edge(repair, other, into))
            return;
        cost = fabs(ns_half_plane_get_depth(&(NsHalfPlane){ns_repair_get_position(repair, other), to}, own));
        if (cost > repair->plan_reach / 2 ||
            (cost > NS_ON_LINE && get_outset(repair, star, to) < -NS_ON_LINE))
            return;
    }
    g_array_append_vals(edits, &(NsFaceEdit){NS_FACE_COLLAPSE, star->vertex, into, to, cost}, 1);
}

static void add_vertex_edits(const NsRepair *repair, const NsStar *star, double cell, GArray *edits)
{
    NavVec3 own = ns_repair_get_position(repair, star->vertex);
    for (guint i = 0; i <= star->faces->len; i++) {
        guint neighbour = star->before;
        if (i < star->faces->len) {
            const NsFace *face = ns_faces_at(repair->faces, g_array_index(star->faces, guint, i));
            neighbour = ns_face_get_vertex(face, ns_face_find_corner(face, star->vertex) + 1);
        }
        if (neighbour == NS_NO_INDEX)
            continue;
        add_collapse(repair, star, neighbour, edits);
        /* Along an edge, the corners that are in line with it stay so. */
        NavVec3 along = ns_vec3_sub(ns_repair_get_position(repair, neighbour), own);
        if (along.x != 0 || along.z != 0) {
            add_moves_along(repair, star, along, cell, edits);
            add_moves_along(repair, star, ns_vec3_scale(along, -1), cell, edits);
        }
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        double angle = 2 * G_PI * (i + 0.25) / DIRECTIONS;
        add_moves_along(repair, star, ns_vec3(cos(angle), 0, sin(angle)), cell, edits);
    }
    add_moves_along(repair, star, ns_vec3(0, 1, 0), cell, edits);
    add_moves_along(repair, star, ns_vec3(0, -1, 0), cell, edits);
}

static void add_splits(const NsRepair *repair, guint a, guint b, double cell, GArray *edits)
{
    NavVec3 from = ns_repair_get_position(repair, a), to = ns_repair_get_position(repair, b);
    for (int i = 1; i <= SPLIT_POINTS; i++) {
        double share = (double)i / (SPLIT_POINTS + 1);
        NavVec3 point = ns_vec3_tidy(ns_vec3_lerp(from, to, share));
        g_array_append_vals(
            edits, &(NsFaceEdit){NS_FACE_SPLIT, a, b, point, CELL_MARGIN * (1 + fabs(share - 0.5))}, 1);
    }
    NavVec3 middle = ns_vec3_lerp(from, to, 0.5);
    for (int sign = -1; sign <= 1; sign += 2) {
        NavVec3 point = ns_vec3_tidy(leave_cell(middle, ns_vec3(0, sign, 0), cell));
        double rise = fabs(point.y - middle.y);
        if (rise <= repair->height_reach)
            g_array_append_vals(edits, &(NsFaceEdit){NS_FACE_SPLIT, a, b, point, cell + rise * HEIGHT_COST},
                                1);
    }
}

static guint find_cheapest(const GArray *edits)
{
    guint best = 0;
    for (guint i = 1; i < edits->len; i++)
        if (g_array_index(edits, NsFaceEdit, i).cost < g_array_index(edits, NsFaceEdit, best).cost)
            best = i;
    return best;
}

static gboolean repair_edge(NsRepair *repair, guint a, guint b, double cell, double most_cost)
{
    guint face = ns_pairs_get(repair->owners, a, b);
    NsStar stars[] = {find_star(repair, a, face), find_star(repair, b, face)};
    g_autoptr(GArray) edits = g_array_new(FALSE, FALSE, sizeof(NsFaceEdit));
    if (!ns_repair_is_contour(repair, a, b))
        g_array_append_vals(edits, &(NsFaceEdit){NS_FACE_DISSOLVE, a, b, .cost = 0}, 1);
    add_splits(repair, a, b, cell, edits);
    for (int i = 0; i < 2; i++)
        add_vertex_edits(repair, &stars[i], cell, edits);
    gboolean is_done = FALSE;
    guint ties = 0;
    while (!is_done && edits->len > 0) {
        guint index = find_cheapest(edits);
        const NsFaceEdit *edit = &g_array_index(edits, NsFaceEdit, index);
        if (edit->cost > most_cost)
            break;
        is_done = ns_repair_try_edit(repair, edit, &stars[edit->a == b], &ties);
        g_array_remove_index_fast(edits, index);
    }
    for (int i = 0; i < 2; i++)
        g_array_unref(stars[i].faces);
    return is_done;
}

static gboolean has_conflict(const NsRepair *repair, const NsCellTable *table, guint index, guint edge)
{
    const NsFace *face = ns_faces_at(repair->faces, index);
    return ns_cell_table_has_conflict(table, ns_face_get_vertex(face, edge),
                                      ns_face_get_vertex(face, edge + 1));
}

/* FALSE if it changed nothing. */
static gboolean run_pass(NsRepair *repair, const NsCellTable *table, double most_cost)
{
    gint64 before = ns_repair_get_score(repair);
    /* Edits add faces and corners, which wait for the next pass. */
    for (guint i = 0, count = repair->faces->faces->len; i < count && table->conflicts > 0; i++) {
        for (guint k = 0, end = ns_faces_at(repair->faces, i)->corners->len;
             k < MIN(end, ns_faces_at(repair->faces, i)->corners->len); k++) {
            const NsFace *face = ns_faces_at(repair->faces, i);
            if (has_conflict(repair, table, i, k))
                repair_edge(repair, ns_face_get_vertex(face, k), ns_face_get_vertex(face, k + 1), table->size,
                            most_cost);
        }
    }
    return ns_repair_get_score(repair) < before;
}

static void descend(NsRepair *repair, const NsCellTable *table)
{
    repair->ties = 0;
    while (run_pass(repair, table, INFINITY))
        continue;
}

/* Where no one edit helps, one that does no harm often lets another. */
static void shake(NsRepair *repair, const NsCellTable *table)
{
    for (guint round = 1;
         round <= MOST_SHAKES && table->conflicts > 0 && (guint)table->conflicts * round <= SHAKE_BUDGET;
         round++) {
        repair->ties = round;
        repair->may_add_faces = FALSE;
        run_pass(repair, table, INFINITY);
        repair->may_add_faces = TRUE;
        descend(repair, table);
    }
}

static void repair_table(NsRepair *repair, const NsCellTable *table)
{
    /* Either of two edges may have the cheaper edit, so all get their chance of one first. */
    repair->slack = 0;
    repair->may_add_faces = FALSE;
    run_pass(repair, table, table->size / 8);
    repair->may_add_faces = TRUE;
    descend(repair, table);
    shake(repair, table);
    repair->slack = MIN(table->size, repair->height_reach) / 2;
    descend(repair, table);
}

static GPtrArray *list_conflicts(const NsRepair *repair, const NsCellTable *table)
{
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < repair->faces->faces->len && table->conflicts > 0; i++) {
        const NsFace *face = ns_faces_at(repair->faces, i);
        guint k = 0;
        while (k < face->corners->len && !has_conflict(repair, table, i, k))
            k++;
        if (k < face->corners->len)
            g_ptr_array_add(places, ns_place_format(ns_face_get_corner(repair->faces, face, k)));
    }
    return places;
}

void ns_godot_separate_edges(const NsExportInput *input, NsFaces *faces, const NsGodotTarget *target,
                             double tolerance)
{
    NavSettings agent = ns_level_get_settings(input->level, input->agent_type);
    g_autoptr(GHashTable) owners = ns_pairs_new();
    g_autoptr(GHashTable) details =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
    g_autoptr(GArray) homes = g_array_copy(faces->vertices);
    /* A border stays at least half a radius from its wall, and a floor well clear of the next. */
    NsRepair repair = {faces,
                       owners,
                       details,
                       .homes = homes,
                       .tolerance = tolerance,
                       .plan_reach = CLAMP(agent.radius / 2, target->fine_cell, NS_GODOT_MAP_CELL),
                       .height_reach = CLAMP(agent.height / 4, target->fine_cell, NS_GODOT_MAP_CELL)};
    for (guint i = 0; i < faces->vertices->len; i++)
        g_array_index(faces->vertices, NavVec3, i) = ns_vec3_tidy(ns_repair_get_position(&repair, i));
    for (int i = 0; i < NS_CELL_TABLES; i++) {
        ns_cell_table_init(&repair.tables[i], i == NS_FINE_CELLS ? target->fine_cell : target->coarse_cell);
        for (guint k = 0; k < faces->vertices->len; k++)
            ns_cell_table_set_vertex(&repair.tables[i], k, ns_repair_get_position(&repair, k));
    }
    ns_repair_count_faces(&repair);
    for (int i = 0; i < NS_CELL_TABLES; i++)
        repair_table(&repair, &repair.tables[i]);
    for (int i = 0; i < (target->coarse_cell > target->fine_cell ? NS_CELL_TABLES : 1); i++) {
        g_autoptr(GPtrArray) places = list_conflicts(&repair, &repair.tables[i]);
        g_autofree char *what =
            g_strdup_printf(_("edges are too close together for a Godot that merges them by cells of %s m"),
                            ns_number_format_rounded(repair.tables[i].size, 3).text);
        ns_export_warn_of_names(input, what, places);
    }
    for (int i = 0; i < NS_CELL_TABLES; i++)
        ns_cell_table_clear(&repair.tables[i]);
}
