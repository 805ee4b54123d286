#include "check/patches.h"

typedef struct Flood {
    const NavMesh *mesh;
    uint32_t avoided;
    size_t *firsts; /* each tile's place in `is_taken` */
    guint8 *is_taken;
} Flood;

static NavVec3 get_corner(const NavTile *tile, uint32_t polygon, uint32_t corner)
{
    return nav_tile_vertex(tile,
                           nav_tile_corner(tile, polygon, corner % nav_tile_corner_count(tile, polygon)));
}

static gboolean take(Flood *flood, NavPolygonRef polygon)
{
    size_t tile = nav_polygon_ref_tile(polygon);
    uint32_t index = nav_polygon_ref_index(polygon);
    guint8 *is_taken = &flood->is_taken[flood->firsts[tile] + index];
    if (*is_taken || flood->avoided >> nav_tile_polygon_area_id(nav_mesh_tile(flood->mesh, tile), index) & 1)
        return FALSE;
    *is_taken = TRUE;
    return TRUE;
}

static NsPatch spread(Flood *flood, NavPolygonRef seed)
{
    NsPatch patch = {.point.polygon = seed, .polygons = g_array_new(FALSE, FALSE, sizeof seed)};
    g_array_append_val(patch.polygons, seed);
    for (guint i = 0; i < patch.polygons->len; i++) {
        NavPolygonRef polygon = g_array_index(patch.polygons, NavPolygonRef, i);
        const NavTile *tile = nav_mesh_tile(flood->mesh, nav_polygon_ref_tile(polygon));
        uint32_t index = nav_polygon_ref_index(polygon), count = nav_tile_corner_count(tile, index);
        NavVec3 first = get_corner(tile, index, 0);
        for (uint32_t edge = 0; edge < count; edge++) {
            NavVec3 corner = get_corner(tile, index, edge), next = get_corner(tile, index, edge + 1);
            NavPolygonRef beyond = nav_mesh_neighbour(flood->mesh, polygon, edge);
            patch.area += ns_vec3_cross(ns_vec3_sub(corner, first), ns_vec3_sub(next, first)).y / 2;
            if (i == 0)
                patch.point.position = ns_vec3_add_scaled(patch.point.position, corner, 1.0 / count);
            if (beyond && take(flood, beyond))
                g_array_append_val(patch.polygons, beyond);
        }
    }
    return patch;
}

static void clear_patch(gpointer patch)
{
    g_array_unref(((NsPatch *)patch)->polygons);
}

GArray *ns_list_patches(const NavMesh *mesh, uint32_t avoided)
{
    size_t tiles = nav_mesh_tile_count(mesh);
    g_autofree size_t *firsts = g_new0(size_t, tiles + 1);
    for (size_t tile = 0; tile < tiles; tile++)
        firsts[tile + 1] = firsts[tile] + nav_tile_polygon_count(nav_mesh_tile(mesh, tile));
    g_autofree guint8 *is_taken = g_malloc0(firsts[tiles] + 1);
    Flood flood = {mesh, avoided, firsts, is_taken};
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(NsPatch));
    g_array_set_clear_func(patches, clear_patch);
    for (size_t tile = 0; tile < tiles; tile++)
        for (uint32_t index = 0; index < firsts[tile + 1] - firsts[tile]; index++)
            if (take(&flood, nav_polygon_ref(tile, index)))
                g_array_append_vals(patches, (NsPatch[]){spread(&flood, nav_polygon_ref(tile, index))}, 1);
    return patches;
}

void ns_patch_trace_rim(const NsPatch *patch, const NavMesh *mesh, GArray *rim)
{
    for (guint i = 0; i < patch->polygons->len; i++) {
        NavPolygonRef polygon = g_array_index(patch->polygons, NavPolygonRef, i);
        const NavTile *tile = nav_mesh_tile(mesh, nav_polygon_ref_tile(polygon));
        uint32_t index = nav_polygon_ref_index(polygon);
        for (uint32_t edge = 0; edge < nav_tile_corner_count(tile, index); edge++) {
            const NavVec3 ends[] = {get_corner(tile, index, edge), get_corner(tile, index, edge + 1)};
            if (!nav_mesh_neighbour(mesh, polygon, edge))
                g_array_append_vals(rim, ends, 2);
        }
    }
}
