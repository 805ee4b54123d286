/* Godot joins two edges if their ends fall in the same cells, whether or not they are the same edge, and
 * refuses a third. This counts the edges that share their cells with a different one. */
#ifndef NS_EXPORT_GODOT_CELLS_H
#define NS_EXPORT_GODOT_CELLS_H

#include "base/tables.h"

G_BEGIN_DECLS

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

G_END_DECLS

#endif
