#include "nav/segment-links.h"

#include "base/transform.h"
#include "model/wireframe.h"

/* In metres. */
#define BUNDLE_SIZE 32.0
#define ARROW_ROOM 0.5

static gboolean leads_back(const NavLink *link, const NavLink *drop)
{
    gboolean is_reverse = drop->kind == NAV_LINK_DROP;
    for (int k = 0; k < 2; k++)
        is_reverse &=
            ns_vec3_equal(link->start[k], drop->end[k]) && ns_vec3_equal(link->end[k], drop->start[k]);
    return is_reverse;
}

/* The bake lists a jump up right after its drop. */
void ns_segment_links_add(GArray *segment_links, const NavLink *link)
{
    NavLink *last =
        segment_links->len ? &g_array_index(segment_links, NavLink, segment_links->len - 1) : NULL;
    if (last && leads_back(link, last)) {
        last->kind = NAV_LINK_JUMP;
        last->flags = link->flags & ~(uint32_t)NAV_LINK_ONE_WAY;
    } else {
        g_array_append_vals(segment_links, link, 1);
    }
}

GArray *ns_list_segment_links(const NavMesh *mesh)
{
    GArray *segment_links = g_array_new(FALSE, FALSE, sizeof(NavLink));
    for (size_t i = 0; mesh && i < nav_mesh_link_count(mesh); i++)
        if (nav_mesh_link(mesh, i)->kind != NAV_LINK_MANUAL &&
            nav_mesh_link(mesh, i)->kind != NAV_LINK_LIFT && !nav_mesh_link_faults(mesh, i))
            ns_segment_links_add(segment_links, nav_mesh_link(mesh, i));
    return segment_links;
}

static void clear_bundle(gpointer bundle)
{
    g_array_unref(((NsSegmentLinkBundle *)bundle)->segment_links);
}

static void unref_bundle(gpointer bundle)
{
    g_rc_box_release_full(bundle, clear_bundle);
}

static gint64 square_of(NavVec3 place)
{
    return (gint64)floor(place.z / BUNDLE_SIZE) * 1000003 + (gint64)floor(place.x / BUNDLE_SIZE);
}

static void add_segment_link(NsSegmentLinkBundle *bundle, const NavLink *link)
{
    NavBounds ends = ns_link_get_bounds(link);
    NavVec3 room = {ARROW_ROOM, ARROW_ROOM + link->apex, ARROW_ROOM};
    bundle->bounds = ns_bounds_union(bundle->bounds,
                                     (NavBounds){ns_vec3_sub(ends.min, room), ns_vec3_add(ends.max, room)});
    g_array_append_vals(bundle->segment_links, link, 1);
}

/* Ids are left out, since an edit anywhere can renumber the links. */
static gboolean look_alike(const GArray *first, const GArray *second)
{
    gboolean is_alike = first->len == second->len;
    for (guint i = 0; is_alike && i < first->len; i++) {
        const NavLink *a = &g_array_index(first, NavLink, i), *b = &g_array_index(second, NavLink, i);
        is_alike = a->apex == b->apex && a->area == b->area && a->motion == b->motion && a->flags == b->flags;
        for (int k = 0; k < 2; k++)
            is_alike &= ns_vec3_equal(a->start[k], b->start[k]) && ns_vec3_equal(a->end[k], b->end[k]);
    }
    return is_alike;
}

GPtrArray *ns_bundle_segment_links(const GArray *segment_links, const GPtrArray *earlier)
{
    GPtrArray *bundles = g_ptr_array_new_with_free_func(unref_bundle);
    g_autoptr(GHashTable) by_square = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < segment_links->len; i++) {
        const NavLink *link = &g_array_index(segment_links, NavLink, i);
        gint64 square = square_of(link->start[0]);
        NsSegmentLinkBundle *bundle = g_hash_table_lookup(by_square, &square);
        if (!bundle) {
            bundle = g_rc_box_new(NsSegmentLinkBundle);
            *bundle =
                (NsSegmentLinkBundle){ns_bounds_empty(), g_array_new(FALSE, FALSE, sizeof(NavLink)), square};
            g_hash_table_insert(by_square, &bundle->square, bundle);
            g_ptr_array_add(bundles, bundle);
        }
        add_segment_link(bundle, link);
    }

    g_hash_table_remove_all(by_square);
    for (guint i = 0; earlier && i < earlier->len; i++)
        g_hash_table_insert(by_square, &((NsSegmentLinkBundle *)earlier->pdata[i])->square,
                            earlier->pdata[i]);
    for (guint i = 0; i < bundles->len; i++) {
        NsSegmentLinkBundle *bundle = bundles->pdata[i],
                            *twin = g_hash_table_lookup(by_square, &bundle->square);
        if (twin && look_alike(twin->segment_links, bundle->segment_links)) {
            bundles->pdata[i] = g_rc_box_acquire(twin);
            unref_bundle(bundle);
        }
    }
    return bundles;
}
