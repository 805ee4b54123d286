/* A tile that is one level floor and nothing else needs no nodes: its outline is its own four sides. */
#include "bake/workshop.h"

/* With more faces than this a tile is seldom plain, and finding out would be wasted. */
enum {
    MOST_FACES = 16
};

typedef struct Plain {
    int32_t y;
    uint8_t area;
    bool is_known;
} Plain;

static bool is_line_plain(const NavProfile *profile, Plain *plain)
{
    if (profile->chains.count != 1)
        return false;
    NavChain chain = profile->chains.items[0];
    const NavFooting *footings = profile->footings.items;
    if (!chain.is_plain || footings[chain.first].at[0] > profile->start ||
        footings[chain.last].at[1] < profile->end)
        return false;
    if (!plain->is_known)
        *plain = (Plain){nav_round(footings[chain.first].y[0] * NAV_HEIGHT_UNITS),
                         nav_footing_area(&footings[chain.first]), true};
    for (int32_t i = chain.first; i != NAV_NO_FOOTING; i = footings[i].next)
        for (int end = 0; end < 2; end++)
            if (nav_round(footings[i].y[end] * NAV_HEIGHT_UNITS) != plain->y)
                return false;
    return nav_footing_area(&footings[chain.first]) == plain->area;
}

static bool outline_tile(NavOutliner *outliner, Plain plain)
{
    NavContours *outline = &outliner->simple;
    outline->points.count = outline->ends.count = 0;
    outliner->simple_borders.points.count = outliner->simple_borders.ends.count = 0;
    for (int corner = 0; corner < 4; corner++) {
        NavVertex at = {corner >= 2 ? NAV_TILE_UNITS : 0, plain.y,
                        corner == 1 || corner == 2 ? NAV_TILE_UNITS : 0};
        if (!nav_push(outliner->pool, &outline->points, (NavContourPoint){at, NAV_EDGE_SEAM, plain.area, 0}))
            return false;
    }
    return nav_push(outliner->pool, &outline->ends, 4);
}

bool nav_workshop_outline_plain_tile(NavWorkshop *shop, const NavSlices *slices, bool *is_plain)
{
    *is_plain = slices->faces.count <= MOST_FACES && slices->posts.count == 0;
    Plain plain = {0};
    for (int axis = 0; axis < 2; axis++) {
        for (int32_t line = 0; line < slices->side && *is_plain; line++) {
            if (!nav_workshop_find_chains(shop, slices, axis, line))
                return false;
            *is_plain = shop->profile.is_repeated || is_line_plain(&shop->profile, &plain);
        }
    }
    return !*is_plain || outline_tile(&shop->outliner, plain);
}
