/* The small edits by which godot-repair.c gives each edge cells of its own. */
#ifndef NAVCORE_FACES_GODOT_EDIT_H
#define NAVCORE_FACES_GODOT_EDIT_H

#include "base/map.h"
#include "faces/godot.h"

/* godot-cells.c: Godot joins two edges if their ends fall in the same cells, whether or not they are the same
 * edge, and refuses a third. This counts the edges that share their cells with a different one. */
typedef struct NavCellTable {
    float size;
    NavPlaces numbers;   /* of the cells */
    NavIndexArray cells; /* by vertex */
    NavPairs counts;     /* of different edges, by their cells */
    int conflicts;       /* the edges that are not the first in their cells */
} NavCellTable;

void nav_cell_table_clear(NavFaces *faces, NavCellTable *table);
/* `vertex` is at most one past the last, and has no edges. */
void nav_cell_table_set_vertex(NavFaces *faces, NavCellTable *table, uint32_t vertex, NavVec3 position);
/* `change` is 1 for a new edge, and -1 for one that goes. */
void nav_cell_table_count_edge(NavFaces *faces, NavCellTable *table, uint32_t a, uint32_t b, int change);
bool nav_cell_table_has_conflict(const NavCellTable *table, uint32_t a, uint32_t b);

enum {
    NAV_FINE_CELLS,
    NAV_COARSE_CELLS,
    NAV_CELL_TABLES
};

typedef enum NavFaceEditKind {
    NAV_FACE_DISSOLVE, /* joins the faces on either side of the edge */
    NAV_FACE_SPLIT,    /* puts a vertex on the edge */
    NAV_FACE_COLLAPSE, /* merges a vertex into the next */
    NAV_FACE_MOVE,
} NavFaceEditKind;

typedef struct NavFaceEdit {
    NavFaceEditKind kind;
    uint32_t a, b; /* the edge; or the vertex, and the one that it merges into */
    NavVec3 position;
    double cost;
} NavFaceEdit;

/* The faces round a vertex. A contour is a border, or a line between two regions. */
typedef struct NavStar {
    uint32_t vertex;
    NavIndexArray faces;
    uint32_t contour_count, contour_ends[2];
    uint32_t before, after; /* along the border, or NAV_ABSENT */
} NavStar;

typedef struct NavRepair {
    NavFaces *faces;
    const NavGodotTarget *target;
    NavMap details; /* of NavDetailEdges, by NavPolygonRef */
    NavCellTable tables[NAV_CELL_TABLES];
    int table_count;        /* 1 if the two sizes of cell are equal */
    NavPositionArray homes; /* by vertex: where it was before any move */
    double tolerance, plan_reach, height_reach;
    bool may_add_faces; /* in this pass */
    uint32_t ties; /* if not 0, the edit that is this many down the list of those that gain nothing is kept */
    double slack;  /* by which this pass may exceed the tolerance */
} NavRepair;

/* Enters every edge in the tables, and among the faces' owners. */
void nav_repair_count_faces(NavRepair *repair);
/* Keeps the edit if it lowers the score, and leaves the faces convex and on the ground. `star` is that of the
 * vertex that it moves or merges. `ties` counts the edits so far that left the score as it was. */
bool nav_repair_try_edit(NavRepair *repair, const NavFaceEdit *edit, const NavStar *star, uint32_t *ties);

static inline NavVec3 nav_repair_position(const NavRepair *repair, uint32_t vertex)
{
    return repair->faces->vertices.points.items[vertex];
}

static inline bool nav_repair_has_edge(const NavRepair *repair, uint32_t a, uint32_t b)
{
    return nav_pairs_get(&repair->faces->owners, a, b) != NAV_ABSENT ||
           nav_pairs_get(&repair->faces->owners, b, a) != NAV_ABSENT;
}

static inline bool nav_repair_is_contour(const NavRepair *repair, uint32_t a, uint32_t b)
{
    uint32_t left = nav_pairs_get(&repair->faces->owners, a, b),
             right = nav_pairs_get(&repair->faces->owners, b, a);
    return left == NAV_ABSENT || right == NAV_ABSENT ||
           !nav_is_same_region(nav_face_at(repair->faces, left), nav_face_at(repair->faces, right));
}

/* No number of coarse conflicts is worth a fine one. */
static inline int64_t nav_repair_score(const NavRepair *repair)
{
    return (int64_t)repair->tables[NAV_FINE_CELLS].conflicts * INT32_MAX +
           repair->tables[NAV_COARSE_CELLS].conflicts;
}

#endif
