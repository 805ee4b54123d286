/* What Godot will make of some faces. It joins two edges if their ends fall in the same cells. A third edge
 * there is an error, and stays unjoined. */
#ifndef NS_EXPORT_GODOT_MERGER_H
#define NS_EXPORT_GODOT_MERGER_H

#include "export/engine.h"

G_BEGIN_DECLS

typedef struct NsMerger {
    NsFaces *faces;
    double cell;
    GArray *cells; /* of guint, by vertex */
    GHashTable *cell_numbers;
    GHashTable *counts; /* of edges, by their cells */
} NsMerger;

/* The cells of an edge's ends. */
typedef struct NsEdgeKey {
    guint low, high;
} NsEdgeKey;

guint ns_merger_find_cell(NsMerger *merger, NavVec3 point);
/* Adds `change` to the count of each of the face's edges. */
void ns_merger_tally(NsMerger *merger, const NsFace *face, int change);
/* The sets of faces that Godot is sure to join, as in base/sets.h. */
guint *ns_merger_merge(const NsMerger *merger);
/* `islands` are the sets that it should join. */
void ns_merger_warn_of_differences(const NsExportInput *input, const NsMerger *merger, guint *islands);
void ns_merger_warn_of_crowds(const NsExportInput *input, const NsMerger *merger);

static inline guint ns_merger_get_cell(const NsMerger *merger, const NsFace *face, guint corner)
{
    return g_array_index(merger->cells, guint, ns_face_get_vertex(face, corner));
}

static inline NsEdgeKey ns_edge_key(guint a, guint b)
{
    return (NsEdgeKey){MIN(a, b), MAX(a, b)};
}

static inline NsEdgeKey ns_merger_get_key(const NsMerger *merger, const NsFace *face, guint edge)
{
    return ns_edge_key(ns_merger_get_cell(merger, face, edge), ns_merger_get_cell(merger, face, edge + 1));
}

static inline guint ns_merger_count_edges(const NsMerger *merger, NsEdgeKey key)
{
    guint count = ns_pairs_get(merger->counts, key.low, key.high);
    return count == NS_NO_INDEX ? 0 : count;
}

G_END_DECLS

#endif
