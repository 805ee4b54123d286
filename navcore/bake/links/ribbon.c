/* Turns the ribbons of all the tiles into links. */
#include "bake/links/ribbon.h"

#include "mesh/mesh.h"

/* An id comes from the ends to the nearest centimetre, so it lasts for as long as they do. */
#define ID_STEPS_PER_METRE 100

static uint64_t hash_point(uint64_t hash, NavVec3 point)
{
    hash = nav_hash(hash, (uint32_t)nav_round(point.x * ID_STEPS_PER_METRE));
    hash = nav_hash(hash, (uint32_t)nav_round(point.y * ID_STEPS_PER_METRE));
    return nav_hash(hash, (uint32_t)nav_round(point.z * ID_STEPS_PER_METRE));
}

static NavLink link_for(const NavRibbon *ribbon, uint8_t directions)
{
    NavLink link = nav_link_defaults();
    link.kind = directions == NAV_FORWARD && !ribbon->arc.has_gap ? NAV_LINK_DROP : NAV_LINK_JUMP;
    link.motion = NAV_MOTION_JUMP;
    link.area = NAV_AREA_JUMP;
    link.apex = link.kind == NAV_LINK_DROP && ribbon->arc.steps_off ? 0 : ribbon->arc.apex;
    link.flags = directions == (NAV_FORWARD | NAV_BACKWARD) ? 0 : NAV_LINK_ONE_WAY;
    for (int k = 0; k < 2; k++) {
        link.start[k] = directions == NAV_BACKWARD ? ribbon->end[k] : ribbon->start[k];
        link.end[k] = directions == NAV_BACKWARD ? ribbon->start[k] : ribbon->end[k];
        link.id = hash_point(hash_point(link.id, link.start[k]), link.end[k]);
    }
    link.id |= NAV_GENERATED_LINK_ID;
    return link;
}

/* With no gap, the way down and the way up are of different kinds. */
static bool add_links(NavPool *pool, const NavRibbon *ribbon, NavLinkArray *links)
{
    uint8_t first = ribbon->arc.has_gap ? ribbon->directions : ribbon->directions & NAV_FORWARD,
            second = ribbon->directions ^ first;
    return (!first || nav_push(pool, links, link_for(ribbon, first))) &&
           (!second || nav_push(pool, links, link_for(ribbon, second)));
}

static bool add_replacements(NavPool *pool, const NavLinkArray *manual, NavRibbonArray *ribbons)
{
    for (size_t i = 0; i < manual->count; i++) {
        const NavLink *link = &manual->items[i];
        NavRibbon ribbon = {{link->start[0], link->start[1]},
                            {link->end[0], link->end[1]},
                            .directions =
                                link->flags & NAV_LINK_ONE_WAY ? NAV_FORWARD : NAV_FORWARD | NAV_BACKWARD,
                            .is_manual = true};
        if (link->flags & NAV_LINK_REPLACES_GENERATED && !nav_push(pool, ribbons, ribbon))
            return false;
    }
    return true;
}

static bool tidy_ribbons(NavPool *pool, NavQuery *query, const NavSettings *settings, NavRibbonArray *ribbons,
                         NavRibbonArray *kept)
{
    NavNeighbours near;
    double margin = nav_max(NAV_RIBBON_REACH * settings->radius, settings->height / 2);
    if (!nav_find_nearby_ribbons(pool, ribbons, margin, &near))
        return false;
    nav_thin_ribbons(query, settings, &near, ribbons);
    return nav_trim_ribbons(pool, settings, &near, ribbons, kept);
}

bool nav_link_ribbons(NavPool *pool, NavMesh *mesh, NavRibbonArray *ribbons, NavLinkArray *links)
{
    NavQuery *query = NULL;
    NavRibbonArray kept = {0};
    bool is_done = nav_query_create(mesh, &pool->allocator, &query, NULL) == NAV_OK &&
                   nav_join_ribbons(pool, query, &mesh->settings, ribbons) &&
                   add_replacements(pool, links, ribbons) &&
                   tidy_ribbons(pool, query, &mesh->settings, ribbons, &kept);
    nav_query_destroy(query);
    for (size_t i = 0; is_done && i < kept.count; i++)
        is_done = add_links(pool, &kept.items[i], links);
    return is_done;
}
