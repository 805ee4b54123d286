/* Whether a line has more faces than a bake can take. */
#include "bake/profile.h"

static uint32_t count_layers(const NavProfile *profile, size_t count)
{
    int32_t changes[NAV_MAX_SIDE + 1] = {0}, most = 0;
    double first = profile->slices->first_node[profile->axis], side = profile->slices->side;
    for (const NavSegment *segment = profile->segments; segment < profile->segments + count; segment++) {
        changes[nav_ceil(nav_clamp(segment->at[0] - first, 0, side))]++;
        changes[nav_ceil(nav_clamp(segment->at[1] - first, 0, side))]--;
    }
    for (int32_t node = 0, layers = 0; node < profile->slices->side; node++) {
        layers += changes[node];
        most = nav_max_int(most, layers);
    }
    return (uint32_t)most;
}

NavCrowding nav_profile_judge_crowding(const NavProfile *profile)
{
    size_t count = profile->boxes.count + profile->volume_count;
    if (count <= NAV_MAX_LAYERS)
        return NAV_LINE_LIGHT;
    if (count_layers(profile, count) > NAV_MAX_LAYERS)
        return NAV_LINE_TOO_MANY_LAYERS;
    return count > NAV_MAX_LINE_FACES ? NAV_LINE_TOO_MANY_FACES : NAV_LINE_HEAVY;
}
