/* Divides a level's heights among the sheets of its map. */
#include "export/map.h"

#include "nav/storeys.h"

enum {
    MOST_SHEETS = 12 /* the smaller storeys of a tall arena are drawn with the one below */
};

/* Of the agent's height: how far below its floor a sheet begins, so that sunken ground stays with it. */
#define DEPTH_SHARE 0.3
#define CLEARANCE 0.01 /* in metres, between the highest ground and the cut */

static void drop_smallest(GArray *storeys)
{
    guint smallest = 0;
    for (guint i = 1; i < storeys->len; i++)
        if (g_array_index(storeys, NsStorey, i).area < g_array_index(storeys, NsStorey, smallest).area)
            smallest = i;
    g_array_remove_index(storeys, smallest);
}

/* Ground that lies wholly on a sheet must not be cut off it. Stairs to the next sheet do not count, or every
 * plan would be cut above its lintels. */
static void raise_cut(NsMapSheet *sheet, const NsParts *parts)
{
    for (const NsPolygon *polygon = parts->polygons; polygon < parts->polygons + parts->polygon_count;
         polygon++)
        if (polygon->bounds.max.y < sheet->high &&
            (isinf(sheet->high) || ns_bounds_size(polygon->bounds).y < CLEARANCE))
            sheet->cut = MAX(sheet->cut, polygon->bounds.max.y + CLEARANCE);
}

GArray *ns_map_list_sheets(const NsMap *map, gboolean is_by_storey)
{
    GArray *sheets = g_array_new(FALSE, FALSE, sizeof(NsMapSheet));
    g_autoptr(GArray) storeys = ns_find_storeys(is_by_storey ? map->carved : NULL);
    while (storeys->len > MOST_SHEETS)
        drop_smallest(storeys);
    double height = ns_level_get_settings(map->level, map->agent_type).height;
    for (int i = 0; i < (int)storeys->len; i++) {
        double floor = ns_storeys_get_floor(storeys, i);
        NsMapSheet sheet = {i > 0 ? floor - DEPTH_SHARE * height : -INFINITY,
                            i + 1 < (int)storeys->len
                                ? ns_storeys_get_floor(storeys, i + 1) - DEPTH_SHARE * height
                                : INFINITY,
                            floor, floor + NS_PLAN_CUT_SHARE * height};
        raise_cut(&sheet, map->parts);
        g_array_append_val(sheets, sheet);
    }
    if (sheets->len == 0)
        g_array_append_vals(sheets, &(NsMapSheet){-INFINITY, INFINITY, 0, INFINITY}, 1);
    return sheets;
}
