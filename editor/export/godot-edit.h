/* The small edits by which godot-repair.c gives each edge cells of its own. */
#ifndef NS_EXPORT_GODOT_EDIT_H
#define NS_EXPORT_GODOT_EDIT_H

#include "base/tables.h"
#include "export/godot.h"

G_BEGIN_DECLS

/* godot-cells.c: Godot joins two edges if their ends fall in the same cells, whether or not they are the same
 * edge, and refuses a third. This counts the edges that share their cells with a different one. */
typedef struct NsCellTable {
    float size;
    GHashTable *numbers; /* of the cells */
    GArray *cells;       /* of guint, by vertex */
    GHashTable *counts;  /* of different edges, by their cells */
    int conflicts;       /* the edges that are not the first in their cells */
} NsCellTable;

void ns_cell_table_init(NsCellTable *table, double size);
void ns_cell_table_clear(NsCellTable *table);
/* `vertex` is at most one past the last, and has no edges. */
void ns_cell_table_set_vertex(NsCellTable *table, guint vertex, NavVec3 position);
/* `change` is 1 for a new edge, and -1 for one that goes. */
void ns_cell_table_count_edge(NsCellTable *table, guint a, guint b, int change);
gboolean ns_cell_table_has_conflict(const NsCellTable *table, guint a, guint b);

enum {
    NS_FINE_CELLS,
    NS_COARSE_CELLS,
    NS_CELL_TABLES
};

typedef enum NsFaceEditKind {
    NS_FACE_DISSOLVE, /* joins the faces on either side of the edge */
    NS_FACE_SPLIT,    /* puts a vertex on the edge */
    NS_FACE_COLLAPSE, /* merges a vertex into the next */
    NS_FACE_MOVE,
} NsFaceEditKind;

typedef struct NsFaceEdit {
    NsFaceEditKind kind;
    guint a, b; /* the edge; or the vertex, and the one that it merges into */
    NavVec3 position;
    double cost;
} NsFaceEdit;

/* The faces round a vertex. A contour is a border, or a line between two regions. */
typedef struct NsStar {
    guint vertex;
    GArray *faces; /* of guint */
    guint contour_count, contour_ends[2];
    guint before, after; /* along the border, or NS_NO_INDEX */
} NsStar;

typedef struct NsRepair {
    NsFaces *faces;
    GHashTable *owners;  /* of each directed edge, its face */
    GHashTable *details; /* see ns_godot_list_detail(); by NavPolygonRef */
    NsCellTable tables[NS_CELL_TABLES];
    GArray *homes; /* of NavVec3, by vertex: where it was before any move */
    double tolerance, plan_reach, height_reach;
    gboolean may_add_faces; /* in this pass */
    guint ties;   /* if not 0, the edit that is this many down the list of those that gain nothing is kept */
    double slack; /* by which this pass may exceed the tolerance */
} NsRepair;

/* Enters every edge in `owners` and the tables. */
void ns_repair_count_faces(NsRepair *repair);
/* Keeps the edit if it lowers the score, and leaves the faces convex and on the ground. `star` is that of the
 * vertex that it moves or merges. `ties` counts the edits so far that left the score as it was. */
gboolean ns_repair_try_edit(NsRepair *repair, const NsFaceEdit *edit, const NsStar *star, guint *ties);

static inline NavVec3 ns_repair_get_position(const NsRepair *repair, guint vertex)
{
    return g_array_index(repair->faces->vertices, NavVec3, vertex);
}

static inline gboolean ns_repair_has_edge(const NsRepair *repair, guint a, guint b)
{
    return ns_pairs_get(repair->owners, a, b) != NS_NO_INDEX ||
           ns_pairs_get(repair->owners, b, a) != NS_NO_INDEX;
}

static inline gboolean ns_repair_is_contour(const NsRepair *repair, guint a, guint b)
{
    guint left = ns_pairs_get(repair->owners, a, b), right = ns_pairs_get(repair->owners, b, a);
    return left == NS_NO_INDEX || right == NS_NO_INDEX ||
           !ns_faces_share_region(ns_faces_at(repair->faces, left), ns_faces_at(repair->faces, right));
}

/* No number of coarse conflicts is worth a fine one. */
static inline gint64 ns_repair_get_score(const NsRepair *repair)
{
    return (gint64)repair->tables[NS_FINE_CELLS].conflicts * G_MAXINT +
           repair->tables[NS_COARSE_CELLS].conflicts;
}

G_END_DECLS

#endif
