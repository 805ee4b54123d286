#include "live/interim.h"

#include "base/vec.h"

/* In metres: squares that only touch do not overlap. */
#define TOUCH 1e-6

struct NsInterim {
    GArray *patches; /* by least Z, then least X */
    double widest;   /* of their columns, which differ once the cell size has changed */

    NsInterim *linked; /* its columns have `segment_links`; both are NULL if there are none */
    GArray *segment_links;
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
    if (earlier && earlier->linked) {
        interim->linked = ns_interim_ref(earlier->linked);
        interim->segment_links = g_array_ref(earlier->segment_links);
    }
    return interim;
}

static GArray *replace_segment_links(const GArray *old, const NsInterim *columns, const GArray *segment_links)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(NavLink));
    for (guint i = 0; old && i < old->len; i++) {
        const NavLink *link = &g_array_index(old, NavLink, i);
        NavVec3 start = ns_vec3_lerp(link->start[0], link->start[1], 0.5);
        if (!overlaps(columns, (NavBounds){start, start}))
            g_array_append_vals(all, link, 1);
    }
    return g_array_append_vals(all, segment_links->data, segment_links->len);
}

NsInterim *ns_interim_new_linked(const NsInterim *earlier, const GArray *patches, const GArray *segment_links)
{
    g_autoptr(GArray) none = ns_patches_new();
    g_autoptr(NsInterim) columns = ns_interim_new(NULL, patches);
    NsInterim *interim = ns_interim_new(earlier, none);
    g_autoptr(NsInterim) old_columns = interim->linked;
    g_autoptr(GArray) old_segment_links = interim->segment_links;
    interim->linked = ns_interim_new(old_columns, patches);
    interim->segment_links = replace_segment_links(old_segment_links, columns, segment_links);
    return interim;
}

NsInterim *ns_interim_ref(NsInterim *interim)
{
    return g_rc_box_acquire(interim);
}

static void clear_interim(gpointer data)
{
    NsInterim *interim = data;
    g_array_unref(interim->patches);
    g_clear_pointer(&interim->linked, ns_interim_unref);
    g_clear_pointer(&interim->segment_links, g_array_unref);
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

GArray *ns_interim_list_segment_links(const NsInterim *interim, const GArray *segment_links)
{
    return interim && interim->linked
               ? replace_segment_links(segment_links, interim->linked, interim->segment_links)
               : g_array_ref((GArray *)segment_links);
}

gboolean ns_interim_shares_segment_links(const NsInterim *a, const NsInterim *b)
{
    return (a ? a->segment_links : NULL) == (b ? b->segment_links : NULL);
}
