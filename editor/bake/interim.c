#include "bake/interim.h"

/* In metres: squares that only touch do not overlap. */
#define TOUCH 1e-6

struct NsInterim {
    GArray *patches; /* by least Z, then least X */
    double widest;   /* of their columns, which differ once the cell size has changed */
};

static void clear_patch(gpointer patch)
{
    nav_tile_unref(((NsPatch *)patch)->tile);
}

GArray *ns_patches_new(void)
{
    GArray *patches = g_array_new(FALSE, FALSE, sizeof(NsPatch));
    g_array_set_clear_func(patches, clear_patch);
    return patches;
}

static const NsPatch *patch_at(const GArray *patches, guint index)
{
    return &g_array_index(patches, NsPatch, index);
}

static int compare_corners(NavVec3 a, NavVec3 b)
{
    return a.z != b.z ? (a.z > b.z) - (a.z < b.z) : (a.x > b.x) - (a.x < b.x);
}

static int compare_patches(gconstpointer a, gconstpointer b)
{
    return compare_corners(((const NsPatch *)a)->column.min, ((const NsPatch *)b)->column.min);
}

/* The first patch that does not start before a corner. */
static guint seek(const GArray *patches, double x, double z)
{
    guint low = 0, high = patches->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (compare_corners(patch_at(patches, middle)->column.min, (NavVec3){x, 0, z}) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static gboolean overlaps(const NsInterim *interim, NavBounds bounds)
{
    const GArray *patches = interim->patches;
    double least_x = bounds.min.x - interim->widest;
    for (guint i = seek(patches, least_x, bounds.min.z - interim->widest); i < patches->len;) {
        NavBounds column = patch_at(patches, i)->column;
        if (column.min.z > bounds.max.z - TOUCH)
            break;
        if (column.min.x < least_x)
            i = seek(patches, least_x, column.min.z);
        else if (column.min.x > bounds.max.x - TOUCH)
            i = seek(patches, G_MAXDOUBLE, column.min.z);
        else if (column.max.x > bounds.min.x + TOUCH && column.max.z > bounds.min.z + TOUCH)
            return TRUE;
        else
            i++;
    }
    return FALSE;
}

static void add_patch(NsInterim *interim, NsPatch patch)
{
    if (patch.tile)
        nav_tile_ref(patch.tile);
    g_array_append_val(interim->patches, patch);
    interim->widest = MAX(interim->widest, patch.column.max.x - patch.column.min.x);
}

NsInterim *ns_interim_new(const NsInterim *earlier, const GArray *patches)
{
    NsInterim *interim = g_rc_box_new0(NsInterim);
    interim->patches = ns_patches_new();
    for (guint i = 0; i < patches->len; i++)
        add_patch(interim, *patch_at(patches, i));
    g_array_sort(interim->patches, compare_patches);

    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(NsPatch));
    for (guint i = 0; earlier && i < earlier->patches->len; i++)
        if (!overlaps(interim, patch_at(earlier->patches, i)->column))
            g_array_append_vals(kept, patch_at(earlier->patches, i), 1);
    for (guint i = 0; i < kept->len; i++)
        add_patch(interim, *patch_at(kept, i));
    g_array_sort(interim->patches, compare_patches);
    return interim;
}

NsInterim *ns_interim_ref(NsInterim *interim)
{
    return g_rc_box_acquire(interim);
}

static void clear_interim(gpointer interim)
{
    g_array_unref(((NsInterim *)interim)->patches);
}

void ns_interim_unref(NsInterim *interim)
{
    g_rc_box_release_full(interim, clear_interim);
}

GPtrArray *ns_interim_list_tiles(const NsInterim *interim, const NavMesh *mesh)
{
    GPtrArray *tiles = g_ptr_array_new_with_free_func((GDestroyNotify)nav_tile_unref);
    for (size_t i = 0; mesh && i < nav_mesh_tile_count(mesh); i++) {
        NavTile *tile = nav_mesh_tile(mesh, i);
        if (nav_tile_polygon_count(tile) > 0 && !(interim && overlaps(interim, nav_tile_bounds(tile))))
            g_ptr_array_add(tiles, nav_tile_ref(tile));
    }
    for (guint i = 0; interim && i < interim->patches->len; i++)
        if (patch_at(interim->patches, i)->tile)
            g_ptr_array_add(tiles, nav_tile_ref(patch_at(interim->patches, i)->tile));
    return tiles;
}
