/* Lifts on the map: the platform at each stop, with its number and its landings, and the way between. */
#include "export/map.h"

#include "model/kinds/lift.h"
#include "nav/markup.h"

static void draw_landings(NsMap *map, const NsLevelLift *lift, size_t stop)
{
    size_t index = nav_mesh_find_lift(map->carved, lift->lift.id), count = 0;
    if (index == SIZE_MAX || stop >= nav_mesh_lift(map->carved, index)->stop_count)
        return;
    const NavVec3 *landings = nav_mesh_lift_landings(map->carved, index, stop, &count);
    for (size_t i = 0; i < count; i++)
        ns_map_write(map, "<circle r='3' fill='#fff' transform='translate(%p)'/>", landings[i]);
}

/* Stops that are above one another on a sheet share a place, and the lowest has its number. */
static gboolean is_covered(NsMap *map, const NsLevelLift *lift, size_t stop)
{
    for (size_t i = 0; i < stop; i++)
        if (ns_map_shows(map, lift->stops[i]) &&
            ns_plan_distance(lift->stops[i], lift->stops[stop]) < lift->lift.extent.x / 2)
            return TRUE;
    return FALSE;
}

static void draw_stop(NsMap *map, const NsLevelLift *lift, size_t stop)
{
    NavVec3 corners[4], middle = lift->stops[stop];
    ns_lift_get_corners(lift->object, middle, corners);
    if (!is_covered(map, lift, stop)) {
        ns_map_write(map, "<path d='");
        ns_map_trace(map, corners, 4);
        ns_map_write(map, "zM%pL%pM%pL%p'/>", corners[0], corners[2], corners[1], corners[3]);
        ns_map_write(map,
                     "<g transform='translate(%p)' stroke='none'><circle r='8' fill='" NS_MAP_INK
                     "'/><text class='number' y='3.5'>%n</text></g>",
                     middle, (double)stop + 1);
    }
    draw_landings(map, lift, stop);
}

static void draw_lift(NsMap *map, const NsLevelLift *lift)
{
    ns_map_write(map, "<g class='lift' fill='" NS_MAP_LIFT "' stroke='" NS_MAP_INK "'%s><title>%t</title>",
                 lift->lift.flags & NAV_LINK_OFF ? " opacity='0.5'" : "", lift->object->name);
    for (size_t i = 1; i < lift->lift.stop_count; i++)
        if (ns_map_shows(map, lift->stops[i - 1]) || ns_map_shows(map, lift->stops[i]))
            ns_map_write(map, "<path stroke-width='2' stroke-dasharray='6 4' d='M%pL%p'/>",
                         lift->stops[i - 1], lift->stops[i]);
    for (size_t i = 0; i < lift->lift.stop_count; i++)
        if (ns_map_shows(map, lift->stops[i]))
            draw_stop(map, lift, i);
    ns_map_write(map, "</g>\n");
}

void ns_map_draw_lifts(NsMap *map)
{
    g_autoptr(GPtrArray) lifts = ns_level_list_lifts(map->level);
    for (guint i = 0; i < lifts->len; i++)
        draw_lift(map, lifts->pdata[i]);
}
