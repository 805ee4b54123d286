/* Gives footings the areas of the volumes that they pass through, and finds which are within bounds,
 * splitting them at the true sides of either. */
#include "bake/profile.h"

/* In metres: a floor this near the top or the bottom of a volume is in it. */
#define VOLUME_GRACE 0.01

/* Segments come volume by volume, the winner first. */
const NavFace *nav_profile_find_volume(const NavProfile *profile, double at, double y, NavObjectRole role)
{
    int windings[2] = {0, 0};
    for (size_t i = 0; i < profile->volume_count; i++) {
        uint32_t index = (uint32_t)(profile->boxes.count + i);
        const NavSegment *segment = &profile->segments[index];
        const NavFace *face = nav_profile_face(profile, index);
        if (face->role == role && segment->at[0] <= at && at < segment->at[1]) {
            double share = (at - segment->at[0]) / (segment->at[1] - segment->at[0]);
            double above = nav_lerp(segment->y[0], segment->y[1], share) - y;
            windings[0] += above > VOLUME_GRACE ? face->winding : 0;
            windings[1] += above > -VOLUME_GRACE ? face->winding : 0;
        }
        if (i + 1 < profile->volume_count && nav_profile_face(profile, index + 1)->share == face->share)
            continue;
        if (windings[0] > 0 || windings[1] > 0)
            return face;
        windings[0] = windings[1] = 0;
    }
    return NULL;
}

static NavFooting part_between(const NavProfile *profile, NavFooting whole, double from, double to)
{
    double middle = (from + to) / 2, y = nav_footing_height(profile, &whole, middle);
    const NavFace *volume = nav_profile_find_volume(profile, middle, y, NAV_ROLE_VOLUME);
    if (volume && whole.area != NAV_AREA_NOT_WALKABLE)
        whole.area = volume->area;
    whole.is_out_of_bounds =
        profile->limits->has_bounds && !nav_profile_find_volume(profile, middle, y, NAV_ROLE_BOUNDS);
    whole.at[0] = from;
    return whole;
}

/* Lists in `order` where the footing, a little raised or lowered, meets a volume's side. */
static bool list_sides(NavProfile *profile, const NavFooting *footing)
{
    profile->order.count = 0;
    for (size_t i = 0; i < 2 * profile->volume_count; i++) {
        uint32_t index = (uint32_t)(profile->boxes.count + i / 2);
        const NavSegment *side = &profile->segments[index];
        double lift = i % 2 ? VOLUME_GRACE : -VOLUME_GRACE;
        double first = side->y[0] - nav_footing_height(profile, footing, side->at[0]) - lift;
        double last = side->y[1] - nav_footing_height(profile, footing, side->at[1]) - lift;
        if ((first > 0) == (last > 0))
            continue;
        double at = nav_lerp(side->at[0], side->at[1], first / (first - last));
        if (at > footing->at[0] + 2 * NAV_TOUCHING && at < footing->at[1] - 2 * NAV_TOUCHING &&
            !nav_push(profile->pool, &profile->order, (NavSortKey){at, index}))
            return false;
    }
    nav_sort_keys(profile->order.items, profile->order.count);
    return true;
}

static bool split_footing(NavProfile *profile, size_t index)
{
    const NavFooting whole = profile->footings.items[index];
    if (!list_sides(profile, &whole) ||
        !nav_reserve_more(profile->pool, &profile->footings, profile->order.count))
        return false;
    const NavSortKey *sides = profile->order.items;
    size_t count = profile->order.count;
    NavFooting *part = &profile->footings.items[index];
    *part = part_between(profile, whole, whole.at[0], count ? sides[0].value : whole.at[1]);
    for (size_t i = 0; i < count; i++) {
        double from = sides[i].value, to = i + 1 < count ? sides[i + 1].value : whole.at[1];
        NavFooting next = to - from > 2 * NAV_TOUCHING ? part_between(profile, whole, from, to) : *part;
        if (next.area == part->area && next.is_out_of_bounds == part->is_out_of_bounds)
            continue;
        part->at[1] = from;
        part->ends[1] = next.ends[0] = (NavFootingEnd){sides[i].index, NAV_PLANES_MEET};
        part = &profile->footings.items[profile->footings.count++];
        *part = next;
    }
    return true;
}

bool nav_profile_apply_volumes(NavProfile *profile)
{
    for (size_t i = 0, count = profile->footings.count; i < count; i++)
        if (!split_footing(profile, i))
            return false;
    return true;
}
