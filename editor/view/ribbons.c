#include "view/ribbons.h"

#include "base/transform.h"

static gboolean leads_back(const NavLink *link, const NavLink *drop)
{
    gboolean is_reverse = drop->kind == NAV_LINK_DROP;
    for (int k = 0; k < 2; k++)
        is_reverse &=
            ns_vec3_equal(link->start[k], drop->end[k]) && ns_vec3_equal(link->end[k], drop->start[k]);
    return is_reverse;
}

/* The bake lists a jump up right after its drop. */
GArray *ns_list_ribbons(const NavMesh *mesh)
{
    GArray *ribbons = g_array_new(FALSE, FALSE, sizeof(NavLink));
    for (size_t i = 0; mesh && i < nav_mesh_link_count(mesh); i++) {
        const NavLink *link = nav_mesh_link(mesh, i);
        if (link->kind == NAV_LINK_MANUAL || nav_mesh_link_faults(mesh, i))
            continue;
        NavLink *last = ribbons->len ? &g_array_index(ribbons, NavLink, ribbons->len - 1) : NULL;
        if (last && leads_back(link, last)) {
            last->kind = NAV_LINK_JUMP;
            last->flags &= ~(uint32_t)NAV_LINK_ONE_WAY;
        } else {
            g_array_append_vals(ribbons, link, 1);
        }
    }
    return ribbons;
}
