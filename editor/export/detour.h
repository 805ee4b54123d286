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
    const NavPassage *passage;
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
    NavFaces *faces;
    NavSettings settings;
    NavVec3 origin;
    double tile_size;
    guint tile_bits, polygon_bits; /* of a reference */
    GArray *tiles;                 /* of NsDetourTile */
    guint *face_tiles;             /* by face */
    guint *face_numbers;           /* by face: within its tile */
    GPtrArray *lost_links;         /* the names of those that reach past the next tile */
    const NsCarving *carving;
    GArray *lost_gaps; /* of NavVec3: ways between tiles that are too narrow to be joined */
} NsDetourLayout;

/* detour-tile.c */
bool ns_detour_detail_fits(void *unused, NavFaces *faces, uint32_t face);
GString *ns_detour_encode_tile(const NsDetourLayout *layout, guint index);
/* Those that it has while it is open. */
guint ns_detour_get_face_flags(const NsDetourLayout *layout, NavFace face);
guint ns_detour_get_link_flags(const NsDetourLayout *layout, const NsDetourLink *placed);
/* detour-obstacles.c: appends the table of the polygons that each door and obstacle closes, if any does. */
void ns_detour_put_obstacles(GString *bytes, const NsDetourLayout *layout);
/* detour-tree.c: appends the 2 × count - 1 nodes of a tree over polygons with those bounds. */
void ns_detour_put_tree(GString *bytes, const NavBounds *bounds, guint count, NavVec3 origin, double scale);

static inline NsDetourTile *ns_detour_tile_at(const NsDetourLayout *layout, guint index)
{
    return &g_array_index(layout->tiles, NsDetourTile, index);
}

/* A tile's reference, with a salt of 1. A polygon's is that plus its number. */
static inline guint32 ns_detour_get_tile_ref(const NsDetourLayout *layout, guint index)
{
    return (1U << layout->tile_bits | index) << layout->polygon_bits;
}

G_END_DECLS

#endif
