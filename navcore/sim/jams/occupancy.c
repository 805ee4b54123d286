/* Who stands where on the roadmap, and whom a step would run into. */
#include "sim/jams/jam.h"

/* In pitches: a step can run into a body that is this much farther from both its ends than they could touch.
 */
#define COVER_MARGIN 0.3
/* The share of their squared distance by which a step may near a body that it touches, as along a wall. */
#define GRAZE 1e-3

enum {
    FINISHED_WEIGHT = 8, /* one that has finished must go back too, and may shut others in meanwhile */
};

static uint32_t *list_of(NavJam *jam, uint32_t node, bool is_goal)
{
    return is_goal ? &jam->nodes.items[node].goals : &jam->nodes.items[node].bodies;
}

static void find_covered(NavJam *jam, const NavMember *member, uint32_t node)
{
    NavVec3 at = nav_roadmap_position(&jam->map, node);
    nav_roadmap_find_near(&jam->map, at, at, member->size.radius + COVER_MARGIN * jam->map.widest,
                          member->size.height);
}

static void cover(NavJam *jam, uint32_t member, uint32_t node, bool is_goal)
{
    find_covered(jam, &jam->members.items[member], node);
    for (size_t i = 0; i < jam->map.near.count; i++) {
        uint32_t index = jam->free_cover, *list = list_of(jam, jam->map.near.items[i], is_goal);
        if (index != NAV_NONE)
            jam->free_cover = jam->covers.items[index].next;
        else if (nav_jam_push(jam, &jam->covers, (NavCover){0}))
            index = (uint32_t)jam->covers.count - 1;
        else
            return;
        jam->covers.items[index] = (NavCover){member, *list};
        *list = index;
    }
}

static void uncover(NavJam *jam, uint32_t member, uint32_t node)
{
    find_covered(jam, &jam->members.items[member], node);
    for (size_t i = 0; i < jam->map.near.count; i++) {
        uint32_t *link = list_of(jam, jam->map.near.items[i], false);
        while (*link != NAV_NONE && jam->covers.items[*link].member != member)
            link = &jam->covers.items[*link].next;
        uint32_t index = *link;
        if (index == NAV_NONE)
            continue;
        *link = jam->covers.items[index].next;
        jam->covers.items[index].next = jam->free_cover;
        jam->free_cover = index;
    }
}

void nav_jam_place(NavJam *jam, uint32_t member, uint32_t node)
{
    if (jam->members.items[member].node != NAV_NONE)
        uncover(jam, member, jam->members.items[member].node);
    jam->members.items[member].node = node;
    if (node != NAV_NONE)
        cover(jam, member, node, false);
}

void nav_jam_mark_goal(NavJam *jam, uint32_t member)
{
    cover(jam, member, jam->members.items[member].goal, true);
}

bool nav_walk_hits(NavBodySize size, NavVec3 from, NavVec3 to, const NavMember *other, NavVec3 at)
{
    double reach = NAV_JAM_CLEARANCE * (size.radius + other->size.radius),
           nearest = nav_distance_squared_to_walk(at, from, to);
    if (nearest >= reach * reach)
        return false;
    if (!nav_share_storey(from.y, size.height, at.y, other->size.height))
        return nav_share_storey(to.y, size.height, at.y, other->size.height);
    NavVec2 offset = nav_plan_offset(from, at);
    return nearest < nav_vec2_dot(offset, offset) * (1 - GRAZE) || (from.x == to.x && from.z == to.z);
}

bool nav_jam_overlaps(const NavJam *jam, NavBodySize size, uint32_t node, const NavMember *other,
                      uint32_t other_node)
{
    NavVec3 at = nav_roadmap_position(&jam->map, node),
            other_at = nav_roadmap_position(&jam->map, other_node);
    return nav_plan_distance(at, other_at) < NAV_CONTACT_SHARE * (size.radius + other->size.radius) &&
           nav_share_storey(at.y, size.height, other_at.y, other->size.height);
}

bool nav_jam_step_hits(const NavJam *jam, NavBodySize size, uint32_t from, NavJamStep to,
                       const NavMember *other, uint32_t at)
{
    if (to.link != NAV_NONE)
        return nav_jam_overlaps(jam, size, to.node, other, at);
    return nav_walk_hits(size, nav_roadmap_position(&jam->map, from),
                         nav_roadmap_position(&jam->map, to.node), other,
                         nav_roadmap_position(&jam->map, at));
}

static bool crosses_open_goal(const NavJam *jam, const NavMember *member, uint32_t from, NavJamStep to)
{
    for (uint32_t i = jam->nodes.items[to.node].goals; i != NAV_NONE; i = jam->covers.items[i].next) {
        const NavMember *other = &jam->members.items[jam->covers.items[i].member];
        if (!other->is_finished && nav_jam_step_hits(jam, member->size, from, to, other, other->goal))
            return true;
    }
    return false;
}

uint32_t nav_jam_count_hits(const NavJam *jam, uint32_t member, uint32_t from, NavJamStep to, uint32_t *hit)
{
    const NavMember *own = &jam->members.items[member];
    if (own->is_finished && crosses_open_goal(jam, own, from, to))
        return NAV_NONE;
    uint32_t count = 0;
    for (uint32_t i = jam->nodes.items[to.node].bodies; i != NAV_NONE; i = jam->covers.items[i].next) {
        const NavMember *other = &jam->members.items[jam->covers.items[i].member];
        if (other == own || !nav_jam_step_hits(jam, own->size, from, to, other, other->node))
            continue;
        *hit = jam->covers.items[i].member;
        if (other->is_pinned)
            return NAV_NONE;
        count += other->is_finished ? FINISHED_WEIGHT : 1;
    }
    return count;
}

void nav_jam_claim(NavJam *jam, NavJamMove move, NavClaimant claimant)
{
    const NavMember *member = &jam->members.items[move.member];
    const NavJamStep *steps = &jam->steps.items[move.first];
    double reach =
        member->size.radius + 2 * (NAV_JAM_CLEARANCE - 1) * (member->size.radius + jam->map.widest);
    for (uint32_t i = 0; i < move.count; i++) {
        uint32_t from = steps[i > 0 && steps[i].link == NAV_NONE ? i - 1 : i].node;
        nav_roadmap_find_near(&jam->map, nav_roadmap_position(&jam->map, from),
                              nav_roadmap_position(&jam->map, steps[i].node), reach, member->size.height);
        for (size_t k = 0; k < jam->map.near.count; k++) {
            NavJamNode *node = &jam->nodes.items[jam->map.near.items[k]];
            if (!node->is_claimed[claimant])
                node->is_claimed[claimant] =
                    nav_jam_push(jam, &jam->claimed, 2 * jam->map.near.items[k] + claimant);
        }
    }
    jam->work += move.count;
}

void nav_jam_release(NavJam *jam, size_t count)
{
    while (jam->claimed.count > count) {
        uint32_t claim = jam->claimed.items[--jam->claimed.count];
        jam->nodes.items[claim / 2].is_claimed[claim % 2] = false;
    }
}
