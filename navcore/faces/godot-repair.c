/* Gives each edge cells of its own. For an edge that shares them, small edits are tried in order of how much
 * they change the surface, and the first that lowers the number of conflicts is kept. No edit changes what is
 * joined to what, or moves a border inward. */
#include "faces/godot-edit.h"

#include <float.h>

/* In metres: how far into the next cell a vertex goes. */
#define CELL_MARGIN 0.002
/* What a metre costs, against one by which the border moves. */
#define INNER_COST 0.2
#define HEIGHT_COST 2.0

enum {
    DIRECTIONS = 12,
    SPLIT_POINTS = 7,
    MOST_SHAKES = 24,
    MOST_FINE_SHAKES = 1, /* with only fine cells, which a live bake waits for */
    SHAKE_BUDGET = 500,   /* conflicts times rounds: a mesh with more is too fine for its cells */
};

typedef NAV_ARRAY(NavFaceEdit) Edits;

/* To millionths, which a text scene holds exactly. */
static NavVec3 tidy(NavVec3 point)
{
    return (NavVec3){round(point.x * 1e6) / 1e6 + 0.0, round(point.y * 1e6) / 1e6 + 0.0,
                     round(point.z * 1e6) / 1e6 + 0.0};
}

static NavVec3 scale(NavVec3 way, double factor)
{
    return (NavVec3){way.x * factor, way.y * factor, way.z * factor};
}

static void note_contour(const NavRepair *repair, NavStar *star, uint32_t end)
{
    if (nav_repair_is_contour(repair, star->vertex, end) && star->contour_count++ < 2)
        star->contour_ends[star->contour_count - 1] = end;
}

/* Starts from one of the vertex's faces, since separate fans can touch at a vertex. */
static NavStar find_star(const NavRepair *repair, uint32_t vertex, uint32_t start)
{
    NavStar star = {.vertex = vertex, .before = NAV_ABSENT, .after = NAV_ABSENT};
    uint32_t at = start, next;
    do {
        const NavFaceData *face = nav_face_at(repair->faces, at);
        next = nav_corner_vertex(&face->corners, nav_corners_find(&face->corners, vertex) + 1);
        nav_faces_push(repair->faces, &star.faces, at);
        note_contour(repair, &star, next);
        at = nav_pairs_get(&repair->faces->owners, next, vertex);
    } while (at != start && at != NAV_ABSENT);
    if (at == start)
        return star;
    star.after = next;
    for (at = start; at != NAV_ABSENT;) {
        const NavFaceData *face = nav_face_at(repair->faces, at);
        star.before = nav_corner_vertex(&face->corners,
                                        nav_corners_find(&face->corners, vertex) + face->corners.count - 1);
        note_contour(repair, &star, star.before);
        at = nav_pairs_get(&repair->faces->owners, vertex, star.before);
        if (at != NAV_ABSENT)
            nav_faces_push(repair->faces, &star.faces, at);
    }
    return star;
}

/* How far a point is outside the nearer of the border's two edges at the star's vertex. */
static double get_outset(const NavRepair *repair, const NavStar *star, NavVec3 point)
{
    if (star->after == NAV_ABSENT)
        return 0;
    NavVec3 own = nav_repair_position(repair, star->vertex);
    return fmin(nav_half_plane_depth((NavHalfPlane){own, nav_repair_position(repair, star->before)}, point),
                nav_half_plane_depth((NavHalfPlane){nav_repair_position(repair, star->after), own}, point));
}

static void add_move(const NavRepair *repair, const NavStar *star, NavVec3 to, Edits *edits)
{
    NavVec3 home = repair->homes.items[star->vertex];
    double run = nav_plan_distance(home, to), rise = fabs(to.y - home.y);
    if (run > (star->contour_count ? repair->plan_reach : NAV_GODOT_MAP_CELL) ||
        rise > repair->height_reach || get_outset(repair, star, to) < -NAV_ON_LINE)
        return;
    double cost = run * (star->contour_count ? 1 : INNER_COST) + rise * HEIGHT_COST;
    nav_faces_push(repair->faces, edits,
                   (NavFaceEdit){NAV_FACE_MOVE, star->vertex, NAV_ABSENT, tidy(to), cost});
}

/* The first point along a ray that is well within another cell. */
static NavVec3 leave_cell(NavVec3 from, NavVec3 direction, double cell)
{
    double least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double at = (double[]){from.x, from.y, from.z}[axis],
               speed = (double[]){direction.x, direction.y, direction.z}[axis];
        double within = at - floor(at / cell) * cell, margin = fmax(CELL_MARGIN, fabs(at) * FLT_EPSILON);
        if (speed != 0)
            least = fmin(least, ((speed > 0 ? cell - within : within) + margin) / fabs(speed));
    }
    return nav_add(from, scale(direction, least));
}

static void add_moves_along(const NavRepair *repair, const NavStar *star, NavVec3 direction, double cell,
                            Edits *edits)
{
    NavVec3 next = leave_cell(nav_repair_position(repair, star->vertex), direction, cell);
    add_move(repair, star, next, edits);
    if (repair->may_add_faces) /* the first pass takes nothing so far */
        add_move(repair, star, leave_cell(next, direction, cell), edits);
}

/* A contour keeps its course but for a corner that is cut, and no two regions come to meet. */
static void add_collapse(const NavRepair *repair, const NavStar *star, uint32_t into, Edits *edits)
{
    NavVec3 own = nav_repair_position(repair, star->vertex), to = nav_repair_position(repair, into);
    double cost = 0;
    if (star->contour_count > 0) {
        uint32_t other = star->contour_ends[star->contour_ends[0] == into];
        if (star->contour_count != 2 || !nav_repair_is_contour(repair, star->vertex, into) ||
            nav_repair_has_edge(repair, other, into))
            return;
        cost = fabs(nav_half_plane_depth((NavHalfPlane){nav_repair_position(repair, other), to}, own));
        if (cost > repair->plan_reach / 2 ||
            (cost > NAV_ON_LINE && get_outset(repair, star, to) < -NAV_ON_LINE))
            return;
    }
    nav_faces_push(repair->faces, edits, (NavFaceEdit){NAV_FACE_COLLAPSE, star->vertex, into, to, cost});
}

static void add_vertex_edits(const NavRepair *repair, const NavStar *star, double cell, Edits *edits)
{
    NavVec3 own = nav_repair_position(repair, star->vertex);
    for (uint32_t i = 0; i <= star->faces.count; i++) {
        uint32_t neighbour = star->before;
        if (i < star->faces.count) {
            const NavFaceData *face = nav_face_at(repair->faces, star->faces.items[i]);
            neighbour = nav_corner_vertex(&face->corners, nav_corners_find(&face->corners, star->vertex) + 1);
        }
        if (neighbour == NAV_ABSENT)
            continue;
        add_collapse(repair, star, neighbour, edits);
        /* Along an edge, the corners that are in line with it stay so. */
        NavVec3 along = nav_subtract(nav_repair_position(repair, neighbour), own);
        if (along.x != 0 || along.z != 0) {
            add_moves_along(repair, star, along, cell, edits);
            add_moves_along(repair, star, scale(along, -1), cell, edits);
        }
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        double angle = 2 * NAV_PI * (i + 0.25) / DIRECTIONS;
        add_moves_along(repair, star, (NavVec3){nav_cos(angle), 0, nav_sin(angle)}, cell, edits);
    }
    add_moves_along(repair, star, (NavVec3){0, 1, 0}, cell, edits);
    add_moves_along(repair, star, (NavVec3){0, -1, 0}, cell, edits);
}

static void add_splits(const NavRepair *repair, uint32_t a, uint32_t b, double cell, Edits *edits)
{
    NavVec3 from = nav_repair_position(repair, a), to = nav_repair_position(repair, b);
    for (int i = 1; i <= SPLIT_POINTS; i++) {
        double share = (double)i / (SPLIT_POINTS + 1);
        NavVec3 point = tidy(nav_mix(from, to, share));
        nav_faces_push(repair->faces, edits,
                       (NavFaceEdit){NAV_FACE_SPLIT, a, b, point, CELL_MARGIN * (1 + fabs(share - 0.5))});
    }
    NavVec3 middle = nav_mix(from, to, 0.5);
    for (int sign = -1; sign <= 1; sign += 2) {
        NavVec3 point = tidy(leave_cell(middle, (NavVec3){0, sign, 0}, cell));
        double rise = fabs(point.y - middle.y);
        if (rise <= repair->height_reach)
            nav_faces_push(repair->faces, edits,
                           (NavFaceEdit){NAV_FACE_SPLIT, a, b, point, cell + rise * HEIGHT_COST});
    }
}

static uint32_t find_cheapest(const Edits *edits)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < edits->count; i++)
        if (edits->items[i].cost < edits->items[best].cost)
            best = i;
    return best;
}

static bool repair_edge(NavRepair *repair, uint32_t a, uint32_t b, double cell, double most_cost)
{
    uint32_t face = nav_pairs_get(&repair->faces->owners, a, b);
    NavStar stars[] = {find_star(repair, a, face), find_star(repair, b, face)};
    Edits list = {0}, *edits = &list;
    if (!nav_repair_is_contour(repair, a, b))
        nav_faces_push(repair->faces, edits, (NavFaceEdit){NAV_FACE_DISSOLVE, a, b, .cost = 0});
    add_splits(repair, a, b, cell, edits);
    for (int i = 0; i < 2; i++)
        add_vertex_edits(repair, &stars[i], cell, edits);
    bool is_done = false;
    uint32_t ties = 0;
    while (!is_done && edits->count > 0 && repair->faces->status == NAV_OK) {
        uint32_t index = find_cheapest(edits);
        const NavFaceEdit *edit = &edits->items[index];
        if (edit->cost > most_cost)
            break;
        is_done = nav_repair_try_edit(repair, edit, &stars[edit->a == b], &ties);
        edits->items[index] = edits->items[--edits->count];
    }
    for (int i = 0; i < 2; i++)
        nav_faces_release(repair->faces, stars[i].faces);
    nav_faces_release(repair->faces, list);
    return is_done;
}

static bool has_conflict(const NavRepair *repair, const NavCellTable *table, uint32_t index, uint32_t edge)
{
    const NavFaceData *face = nav_face_at(repair->faces, index);
    return nav_cell_table_has_conflict(table, nav_corner_vertex(&face->corners, edge),
                                       nav_corner_vertex(&face->corners, edge + 1));
}

/* false if it changed nothing. */
static bool run_pass(NavRepair *repair, const NavCellTable *table, double most_cost)
{
    int64_t before = nav_repair_score(repair);
    /* Edits add faces and corners, which wait for the next pass. */
    for (uint32_t i = 0, count = repair->faces->list.count; i < count && table->conflicts > 0; i++) {
        for (uint32_t k = 0, end = nav_face_at(repair->faces, i)->corners.count;
             k < end && k < nav_face_at(repair->faces, i)->corners.count; k++) {
            const NavFaceData *face = nav_face_at(repair->faces, i);
            if (has_conflict(repair, table, i, k) && nav_godot_goes_on(repair->faces, repair->target))
                repair_edge(repair, nav_corner_vertex(&face->corners, k),
                            nav_corner_vertex(&face->corners, k + 1), table->size, most_cost);
        }
    }
    return nav_repair_score(repair) < before;
}

static void descend(NavRepair *repair, const NavCellTable *table)
{
    repair->ties = 0;
    while (run_pass(repair, table, INFINITY))
        continue;
}

/* Where no one edit helps, one that does no harm often lets another. */
static void shake(NavRepair *repair, const NavCellTable *table)
{
    uint32_t most = repair->table_count > 1 ? MOST_SHAKES : MOST_FINE_SHAKES;
    for (uint32_t round = 1;
         round <= most && table->conflicts > 0 && (uint32_t)table->conflicts * round <= SHAKE_BUDGET;
         round++) {
        repair->ties = round;
        repair->may_add_faces = false;
        run_pass(repair, table, INFINITY);
        repair->may_add_faces = true;
        descend(repair, table);
    }
}

static void repair_table(NavRepair *repair, const NavCellTable *table)
{
    /* Either of two edges may have the cheaper edit, so all get their chance of one first. */
    repair->slack = 0;
    repair->may_add_faces = false;
    run_pass(repair, table, table->size / 8);
    repair->may_add_faces = true;
    descend(repair, table);
    shake(repair, table);
    /* Edges that merge wrongly break paths, which is worse than a face that is a little off. */
    repair->slack = nav_min(table->size, repair->height_reach) / 4;
    while (table->conflicts > 0 && repair->slack < repair->height_reach) {
        repair->slack = nav_min(2 * repair->slack, repair->height_reach);
        descend(repair, table);
    }
}

static void report_conflicts(const NavRepair *repair, bool is_coarse)
{
    const NavCellTable *table = &repair->tables[is_coarse ? NAV_COARSE_CELLS : NAV_FINE_CELLS];
    for (uint32_t i = 0; i < repair->faces->list.count && table->conflicts > 0; i++) {
        const NavCorners *corners = &nav_face_at(repair->faces, i)->corners;
        uint32_t k = 0;
        while (k < corners->count && !has_conflict(repair, table, i, k))
            k++;
        if (k < corners->count)
            repair->target->conflict(repair->target->user, is_coarse, nav_corner(repair->faces, corners, k));
    }
}

void nav_godot_separate_edges(NavFaces *faces, const NavGodotTarget *target, double tolerance)
{
    NavSettings agent = nav_settings_defaults();
    nav_mesh_get_settings(faces->mesh, &agent);
    /* A border stays at least half a radius from its wall, and a floor well clear of the next. */
    NavRepair repair = {faces,
                        target,
                        .tables = {{.size = (float)target->fine_cell}, {.size = (float)target->coarse_cell}},
                        .table_count = target->coarse_cell > target->fine_cell ? NAV_CELL_TABLES : 1,
                        .tolerance = tolerance,
                        .plan_reach = nav_clamp(agent.radius / 2, target->fine_cell, NAV_GODOT_MAP_CELL),
                        .height_reach = nav_clamp(agent.height / 4, target->fine_cell, NAV_GODOT_MAP_CELL)};
    for (uint32_t k = 0; k < faces->vertices.points.count && faces->status == NAV_OK; k++) {
        NavVec3 *position = &faces->vertices.points.items[k];
        nav_faces_push(faces, &repair.homes, *position);
        *position = tidy(*position);
        for (int i = 0; i < repair.table_count; i++)
            nav_cell_table_set_vertex(faces, &repair.tables[i], k, *position);
    }
    nav_pairs_clear(&faces->pool, &faces->owners);
    if (faces->status == NAV_OK)
        nav_repair_count_faces(&repair);
    for (int i = 0; i < NAV_CELL_TABLES && faces->status == NAV_OK; i++)
        repair_table(&repair, &repair.tables[i % repair.table_count]);
    if (faces->status == NAV_OK && target->conflict) {
        report_conflicts(&repair, false);
        if (repair.table_count > 1)
            report_conflicts(&repair, true);
    }
    for (int i = 0; i < NAV_CELL_TABLES; i++)
        nav_cell_table_clear(faces, &repair.tables[i]);
    nav_faces_release(faces, repair.homes);
}
