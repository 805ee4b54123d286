/* Converts between segment links and links. */
#include "bake/links/segment-link.h"

/* An id comes from the ends to the nearest centimetre, so it lasts for as long as they do. */
#define ID_STEPS_PER_METRE 100

static uint64_t hash_point(uint64_t hash, NavVec3 point)
{
    hash = nav_hash(hash, (uint32_t)nav_round(point.x * ID_STEPS_PER_METRE));
    hash = nav_hash(hash, (uint32_t)nav_round(point.y * ID_STEPS_PER_METRE));
    return nav_hash(hash, (uint32_t)nav_round(point.z * ID_STEPS_PER_METRE));
}

static NavLink link_for(const NavSegmentLink *segment_link, uint8_t directions)
{
    NavLink link = nav_link_defaults();
    link.kind = directions == NAV_FORWARD && !segment_link->arc.has_gap ? NAV_LINK_DROP : NAV_LINK_JUMP;
    link.kind = segment_link->arc.is_vault ? NAV_LINK_VAULT : link.kind;
    link.motion = segment_link->arc.is_vault ? NAV_MOTION_VAULT : NAV_MOTION_JUMP;
    link.area = NAV_AREA_JUMP;
    link.apex = link.kind == NAV_LINK_DROP && segment_link->arc.steps_off ? 0 : segment_link->arc.apex;
    link.flags = (directions == (NAV_FORWARD | NAV_BACKWARD) ? 0 : NAV_LINK_ONE_WAY) |
                 (segment_link->arc.is_crouched ? NAV_LINK_CROUCHED : 0) |
                 (link.kind == NAV_LINK_JUMP && segment_link->arc.steps_off ? NAV_LINK_MANTLE : 0);
    for (int k = 0; k < 2; k++) {
        link.start[k] = directions == NAV_BACKWARD ? segment_link->end[k] : segment_link->start[k];
        link.end[k] = directions == NAV_BACKWARD ? segment_link->start[k] : segment_link->end[k];
        link.id = hash_point(hash_point(link.id, link.start[k]), link.end[k]);
    }
    link.id |= NAV_GENERATED_LINK_ID;
    return link;
}

/* At a ledge with no gap, the way down and the way up are of different kinds. */
bool nav_add_segment_link_links(NavPool *pool, const NavSegmentLink *segment_link, NavLinkArray *links)
{
    uint8_t first = segment_link->arc.has_gap || segment_link->arc.is_vault
                        ? segment_link->directions
                        : segment_link->directions & NAV_FORWARD,
            second = segment_link->directions ^ first;
    return (!first || nav_push(pool, links, link_for(segment_link, first))) &&
           (!second || nav_push(pool, links, link_for(segment_link, second)));
}

NavSegmentLink nav_segment_link_of_link(const NavLink *manual)
{
    return (NavSegmentLink){{manual->start[0], manual->start[1]},
                            {manual->end[0], manual->end[1]},
                            .directions =
                                manual->flags & NAV_LINK_ONE_WAY ? NAV_FORWARD : NAV_FORWARD | NAV_BACKWARD,
                            .is_manual = true};
}

static uint64_t hash_exactly(uint64_t hash, NavVec3 point)
{
    return nav_hash_number(nav_hash_number(nav_hash_number(hash, point.x), point.y), point.z);
}

uint64_t nav_hash_segment_links(uint64_t hash, const NavSegmentLink *segment_links, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const NavSegmentLink *segment_link = &segment_links[i];
        hash = nav_hash(nav_hash(nav_hash(hash, segment_link->directions), segment_link->arc.has_gap),
                        segment_link->arc.steps_off);
        hash = nav_hash(nav_hash(hash, segment_link->arc.is_vault), segment_link->arc.is_crouched);
        hash = nav_hash_number(nav_hash(hash, segment_link->saves_little), segment_link->arc.apex);
        for (int k = 0; k < 2; k++)
            hash = hash_exactly(hash_exactly(hash, segment_link->start[k]), segment_link->end[k]);
    }
    return hash;
}
