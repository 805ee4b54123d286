#include "import/child/soup.h"

#include "base/polygon.h"
#include "base/tables.h"
#include "base/transform.h"
#include "navcore/base/sets.h"

static uint32_t *new_sets(guint count)
{
    uint32_t *sets = g_new(uint32_t, (gsize)count + 1);
    nav_sets_init(sets, count);
    return sets;
}

NsSoup *ns_soup_new(void)
{
    NsSoup *soup = g_new0(NsSoup, 1);
    soup->positions = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    soup->triangles = g_array_new(FALSE, FALSE, sizeof(NsSoupTriangle));
    return soup;
}

void ns_soup_free(NsSoup *soup)
{
    g_array_unref(soup->positions);
    g_array_unref(soup->triangles);
    g_free(soup);
}

static NavVec3 get_position(const NsSoup *soup, uint32_t vertex)
{
    return g_array_index(soup->positions, NavVec3, vertex);
}

static uint32_t *get_corners(const NsSoup *soup, guint triangle)
{
    return g_array_index(soup->triangles, NsSoupTriangle, triangle).corners;
}

void ns_soup_add_face(NsSoup *soup, const uint32_t *corners, uint32_t count, GQuark material, uint32_t group)
{
    if (count < 3) {
        soup->skipped_count++;
        return;
    }
    g_autofree uint32_t *split =
        count > 3 ? ns_polygon_triangulate((const NavVec3 *)soup->positions->data, corners, count) : NULL;
    const uint32_t *next = split ? split : corners;
    for (uint32_t i = 2; i < count; i++, next += 3) {
        NsSoupTriangle triangle = {{next[0], next[1], next[2]}, material, group, soup->adds_double_sided};
        g_array_append_val(soup->triangles, triangle);
    }
}

static void replace_by_sets(NsSoup *soup, uint32_t *sets)
{
    for (guint i = 0; i < soup->triangles->len; i++) {
        uint32_t *corners = get_corners(soup, i);
        for (int k = 0; k < 3; k++)
            corners[k] = nav_sets_root(sets, corners[k]);
    }
}

static uint64_t scramble(uint64_t bits)
{
    for (int round = 0; round < 2; round++)
        bits = (bits ^ bits >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 32;
}

/* In a closed part each edge is run as often one way as the other, so these sum to zero. In an open part
 * they do so only by a 64-bit accident, which saves keeping a table of edges. */
static uint64_t edge_imbalance(uint64_t from, uint64_t to)
{
    return scramble(from << 32 | to) - scramble(to << 32 | from);
}

uint32_t *ns_soup_find_closed_parts(const NsSoup *soup)
{
    guint count = soup->positions->len;
    g_autofree uint32_t *sets = new_sets(count);
    for (guint i = 0; i < soup->triangles->len; i++) {
        const uint32_t *corners = get_corners(soup, i);
        nav_sets_join(sets, corners[0], corners[1]);
        nav_sets_join(sets, corners[0], corners[2]);
    }
    g_autofree uint64_t *imbalance = g_new0(uint64_t, count);
    for (guint i = 0; i < soup->triangles->len; i++) {
        const uint32_t *corners = get_corners(soup, i);
        for (int k = 0; k < 3; k++)
            imbalance[nav_sets_root(sets, corners[0])] += edge_imbalance(corners[k], corners[(k + 1) % 3]);
    }
    uint32_t *parts = g_new(uint32_t, count);
    for (guint i = 0; i < count; i++) {
        uint32_t part = nav_sets_root(sets, i);
        parts[i] = imbalance[part] == 0 ? part : NS_MODEL_NONE;
    }
    return parts;
}

void ns_soup_weld(NsSoup *soup)
{
    g_autofree uint32_t *closed = ns_soup_find_closed_parts(soup);
    g_autofree uint32_t *sets = new_sets(soup->positions->len);
    g_autoptr(GHashTable) seen = g_hash_table_new(ns_position_hash, ns_position_equal);
    NavVec3 *positions = (NavVec3 *)soup->positions->data;
    for (guint i = 0; i < soup->positions->len; i++) {
        if (closed[i] != NS_MODEL_NONE || !ns_vec3_is_finite(positions[i]))
            continue;
        const NavVec3 *first = g_hash_table_lookup(seen, &positions[i]);
        if (first)
            sets[i] = (uint32_t)(first - positions);
        else
            g_hash_table_add(seen, &positions[i]);
    }
    replace_by_sets(soup, sets);
}

void ns_soup_drop_degenerate(NsSoup *soup)
{
    g_autofree uint32_t *sets = new_sets(soup->positions->len);
    NsSoupTriangle *triangles = (NsSoupTriangle *)soup->triangles->data;
    guint kept = 0;
    for (guint i = 0; i < soup->triangles->len; i++) {
        gboolean is_finite = TRUE, has_area = TRUE;
        for (int k = 0; k < 3; k++) {
            uint32_t from = triangles[i].corners[k];
            uint32_t to = triangles[i].corners[(k + 1) % 3];
            gboolean coincide = ns_vec3_equal(get_position(soup, from), get_position(soup, to));
            if (coincide)
                nav_sets_join(sets, from, to);
            has_area = has_area && !coincide;
            is_finite = is_finite && ns_vec3_is_finite(get_position(soup, from));
        }
        soup->not_finite_count += !is_finite;
        if (is_finite && has_area)
            triangles[kept++] = triangles[i];
    }
    soup->skipped_count += soup->triangles->len - kept;
    g_array_set_size(soup->triangles, kept);
    replace_by_sets(soup, sets);
}
