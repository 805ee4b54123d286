/* The baker's manual links, kept in order of id. */
#include "bake/baker.h"

#include "base/error.h"
#include "base/sort.h"

#include <string.h>

/* Where the link with this id is, or would go. */
static size_t seek_link(const NavBaker *baker, uint64_t id)
{
    size_t i;
    NAV_LOWER_BOUND(i, baker->links.count, baker->links.items[i].id < id);
    return i;
}

NavStatus nav_baker_set_link(NavBaker *baker, const NavLink *link, NavError *error)
{
    NavStatus status = nav_link_check(link, error);
    if (status != NAV_OK)
        return status;
    NavLink whole = nav_link_defaults();
    nav_read_sized(&whole, sizeof whole, link);
    if (whole.kind != NAV_LINK_MANUAL)
        return nav_fail(error, NAV_ERROR_INVALID, "kind must be manual");
    size_t index = seek_link(baker, whole.id);
    if (index == baker->links.count || baker->links.items[index].id != whole.id) {
        if (!nav_reserve_more(&baker->pool, &baker->links, 1))
            return nav_fail_memory(error);
        memmove(&baker->links.items[index + 1], &baker->links.items[index],
                (baker->links.count++ - index) * sizeof whole);
    }
    baker->links.items[index] = whole;
    return NAV_OK;
}

void nav_baker_remove_link(NavBaker *baker, uint64_t id)
{
    size_t index = seek_link(baker, id);
    if (index < baker->links.count && baker->links.items[index].id == id)
        memmove(&baker->links.items[index], &baker->links.items[index + 1],
                (--baker->links.count - index) * sizeof(NavLink));
}
