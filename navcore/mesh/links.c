/* The public view of a mesh's links. */
#include "base/sort.h"
#include "mesh/locate.h"

size_t nav_mesh_link_count(const NavMesh *mesh)
{
    return mesh->links.count;
}

const NavLink *nav_mesh_link(const NavMesh *mesh, size_t link)
{
    return &mesh->links.items[link];
}

size_t nav_mesh_find_link(const NavMesh *mesh, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, mesh->links.manual_count, mesh->links.items[i].id < id);
    return i < mesh->links.manual_count && mesh->links.items[i].id == id ? i : SIZE_MAX;
}

const NavLinkSpan *nav_mesh_link_spans(const NavMesh *mesh, size_t link, size_t *count)
{
    *count = mesh->links.states[link].span_count;
    return *count ? &mesh->links.spans.items[mesh->links.states[link].first_span] : NULL;
}

static bool has_mesh(const NavMesh *mesh, const NavVec3 line[2], double t)
{
    NavVec3 place = nav_world_to_lattice(nav_mix(line[0], line[1], t), mesh->settings.cell_size);
    return nav_mesh_locate(mesh, &place, nav_storey_reach(mesh)) != 0;
}

uint32_t nav_mesh_link_faults(const NavMesh *mesh, size_t link)
{
    size_t count;
    const NavLinkSpan *spans = nav_mesh_link_spans(mesh, link, &count);
    if (!mesh->baked || count == 0)
        return mesh->links.states[link].faults;
    for (const NavLinkSpan *span = spans; span < spans + count; span++) {
        int32_t lanes = nav_max_int(nav_link_span_lanes(mesh, span), 1);
        for (int32_t lane = 0; lane <= lanes; lane++)
            if (has_mesh(mesh, span->start, (double)lane / lanes) &&
                has_mesh(mesh, span->end, (double)lane / lanes))
                return 0;
    }
    return NAV_LINK_COVERED;
}
