/* Checks a scanline against the limits on layers and faces, whose cost is quadratic. */
#include "bake/scanline/scanline.h"

static uint32_t count_layers(const NavScanline *scanline, size_t count)
{
    int32_t changes[NAV_MAX_SIDE + 1] = {0}, most = 0;
    double first = scanline->slices->first_node[scanline->axis], side = scanline->slices->side;
    for (const NavSegment *segment = scanline->segments; segment < scanline->segments + count; segment++) {
        changes[nav_ceil(nav_clamp(segment->at[0] - first, 0, side))]++;
        changes[nav_ceil(nav_clamp(segment->at[1] - first, 0, side))]--;
    }
    for (int32_t node = 0, layers = 0; node < scanline->slices->side; node++) {
        layers += changes[node];
        most = nav_max_int(most, layers);
    }
    return (uint32_t)most;
}

NavScanlineLoad nav_scanline_measure_load(const NavScanline *scanline)
{
    size_t count = scanline->boxes.count + scanline->volume_count;
    if (count <= NAV_MAX_LAYERS)
        return NAV_LINE_LIGHT;
    if (count_layers(scanline, count) > NAV_MAX_LAYERS)
        return NAV_LINE_TOO_MANY_LAYERS;
    return count > NAV_MAX_LINE_FACES ? NAV_LINE_TOO_MANY_FACES : NAV_LINE_HEAVY;
}
