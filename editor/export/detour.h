/* Detour's tiled file, "MSET", with 32-bit references. */
#ifndef NS_EXPORT_DETOUR_H
#define NS_EXPORT_DETOUR_H

#include "export/engine.h"

G_BEGIN_DECLS

enum {
    NS_DETOUR_MOST_CORNERS = 6
};

/* An off-mesh connection. */
typedef struct NsDetourLink {
    const NsExportLink *link;
    const NsPassage *passage;
    guint from, to; /* tiles */
} NsDetourLink;

typedef struct NsDetourTile {
    int x, z;
    GArray *faces;  /* of guint */
    GArray *links;  /* of NsDetourLink: those that start here */
    guint arrivals; /* of links that end here */
} NsDetourTile;

/* A way to share the faces out among tiles. */
typedef struct NsDetourLayout {
    const NsFaces *faces;
    NavSettings settings;
    const guint *neighbours;  /* see ns_faces_list_neighbours() */
    const guint *first_edges; /* by face: where its own start in those */
    NavVec3 origin;
    double tile_size;
    GArray *tiles;         /* of NsDetourTile */
    guint *face_tiles;     /* by face */
    guint *face_numbers;   /* by face: within its tile */
    GPtrArray *lost_links; /* the names of those that reach past the next tile */
    GArray *lost_gaps;     /* of NavVec3: ways between tiles that are too narrow to be joined */
} NsDetourLayout;

/* detour-tile.c */
gboolean ns_detour_detail_fits(const NsFaces *faces, const NsFace *face);
GString *ns_detour_encode_tile(const NsDetourLayout *layout, guint index);
/* detour-tree.c: appends the 2 × count - 1 nodes of a tree over polygons with those bounds. */
void ns_detour_put_tree(GString *bytes, const NavBounds *bounds, guint count, NavVec3 origin, double scale);

static inline NsDetourTile *ns_detour_tile_at(const NsDetourLayout *layout, guint index)
{
    return &g_array_index(layout->tiles, NsDetourTile, index);
}

G_END_DECLS

#endif
