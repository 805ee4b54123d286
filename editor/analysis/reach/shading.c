#include "analysis/reach/shading.h"

#include <glib/gi18n.h>

#include "base/nav-autoptr.h"
#include "base/number.h"

#define MOST_NEIGHBOURS 512
/* Of the way to white from a team's colour, or to black if it is negative: in the first band, and more in
 * each. */
#define FIRST_PALING (-0.3)
#define PALING 0.165

typedef struct Island {
    guint part, shade;
    double area;
    NavBounds bounds;
} Island;

NsShading *ns_shading_new(void)
{
    NsShading *shading = g_new0(NsShading, 1);
    shading->triangles = g_array_new(FALSE, FALSE, sizeof(NsShadedTriangle));
    shading->island_areas = g_array_new(FALSE, FALSE, sizeof(double));
    shading->front = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    shading->meetings = g_array_new(FALSE, FALSE, sizeof(NsMeeting));
    return shading;
}

void ns_shading_free(NsShading *shading)
{
    g_array_unref(shading->triangles);
    g_array_unref(shading->island_areas);
    g_array_unref(shading->front);
    g_array_unref(shading->meetings);
    for (guint shade = 0; shade < NS_SHADE_STEPS; shade++)
        g_free(shading->stage_names[shade]);
    g_free(shading);
}

void ns_shading_add_triangle(NsShading *shading, NsShadedTriangle triangle)
{
    double area = ns_plan_turn(triangle.corners[0], triangle.corners[1], triangle.corners[2]) / 2;
    g_array_append_val(shading->triangles, triangle);
    shading->areas[triangle.shade] += area;
    shading->team_areas[triangle.team] += triangle.shade < NS_SHADE_STEPS ? area : 0;
}

void ns_shading_add_polygon(NsShading *shading, const NsPolygon *polygon, guint shade)
{
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NsShadedTriangle triangle = {.shade = shade};
        ns_polygon_get_triangle(polygon, i, triangle.corners);
        ns_shading_add_triangle(shading, triangle);
    }
}

static int compare_islands(gconstpointer one, gconstpointer other)
{
    const Island *a = one, *b = other;
    return (a->area < b->area) - (a->area > b->area);
}

static GArray *list_islands(const NsParts *parts)
{
    GArray *islands = g_array_new(FALSE, FALSE, sizeof(Island));
    for (guint part = 0; part < parts->part_count; part++)
        g_array_append_vals(islands, &(Island){part, 0, parts->parts[part].area, parts->parts[part].bounds},
                            1);
    g_array_sort(islands, compare_islands);
    return islands;
}

/* The shade whose larger islands are farthest off, so that neighbours differ. */
static guint choose_shade(const Island *islands, guint rank)
{
    if (rank < NS_SHADE_STEPS)
        return rank;
    double distances[NS_SHADE_STEPS];
    for (guint i = 0; i < MIN(rank, MOST_NEIGHBOURS); i++) {
        double distance = ns_bounds_distance(islands[i].bounds, islands[rank].bounds);
        distances[islands[i].shade] =
            i < NS_SHADE_STEPS ? distance : fmin(distances[islands[i].shade], distance);
    }
    guint best = NS_SHADE_STEPS - 1;
    /* The first is kept for the main island, which everything is likely to be compared with. */
    for (guint shade = 1; shade < NS_SHADE_STEPS; shade++)
        if (distances[shade] > distances[best])
            best = shade;
    return best;
}

NsShading *ns_shade_by_island(NavMesh *mesh, const NavFilter *filter)
{
    NsShading *shading = ns_shading_new();
    g_autoptr(NsParts) parts = ns_parts_new(mesh, filter);
    g_autoptr(GArray) islands = list_islands(parts);
    g_autofree guint *shades = g_new0(guint, parts->part_count);
    for (guint rank = 0; rank < islands->len; rank++) {
        Island *island = &g_array_index(islands, Island, rank);
        shades[island->part] = island->shade = choose_shade((const Island *)islands->data, rank);
        g_array_append_val(shading->island_areas, island->area);
    }
    for (guint i = 0; i < parts->polygon_count; i++) {
        const NsPolygon *polygon = &parts->polygons[i];
        ns_shading_add_polygon(shading, polygon,
                               polygon->part == NS_NO_INDEX ? NS_SHADE_AVOIDED : shades[polygon->part]);
    }
    return shading;
}

/* The sets of islands and of times stay apart for colour-blind eyes, on light ground and on dark. */
guint32 ns_shading_get_rgb(const NsShading *shading, guint shade, guint team)
{
    /* Okabe and Ito's, with a violet for their black. */
    static const guint32 ISLANDS[NS_SHADE_STEPS] = {0x56b4e9, 0xe69f00, 0x009e73, 0xcc79a7,
                                                    0xf0e442, 0x0060b2, 0xd55e00, 0x5d3a9b};
    /* From light to dark, but never as dark as what cannot be reached. */
    static const guint32 BANDS[NS_SHADE_STEPS] = {0xfdea45, 0xaede3c, 0x55c667, 0x1fa88a,
                                                  0x22849b, 0x2f62b8, 0x5040c0, 0x7a1fb8};
    /* Likewise, but from the navmesh's own blue, and without the hues of links and keys. */
    static const guint32 STAGES[NS_SHADE_STEPS] = {0xa9d8f5, 0xc3e88d, 0x7fcf6a, 0x58b04c,
                                                   0x3c8c34, 0x5560c8, 0x7a1fb8, 0x8c1060};
    if (shade >= NS_SHADE_STEPS)
        return shade == NS_SHADE_UNREACHABLE ? 0x2b2d31 : 0xb0503c;
    if (shading->stage_names[0])
        return STAGES[shade];
    if (shading->team_count <= 1)
        return (shading->band_seconds > 0 ? BANDS : ISLANDS)[shade];
    guint32 rgb = 0;
    double paling = FIRST_PALING + PALING * shade;
    for (int shift = 0; shift < 24; shift += 8) {
        guint32 channel = shading->team_colors[team] >> shift & 0xff;
        rgb |= (guint32)(channel + paling * (paling > 0 ? 0xff - channel : channel)) << shift;
    }
    return rgb;
}

char *ns_shading_describe(const NsShading *shading, guint shade)
{
    if (shading->areas[shade] <= 0 || (shade < NS_SHADE_STEPS && shading->team_count > 1))
        return NULL;
    if (shade >= NS_SHADE_STEPS)
        return g_strdup(shade == NS_SHADE_UNREACHABLE ? _("Unreachable") : _("Avoided"));
    if (shading->stage_names[shade])
        return g_strdup(shading->stage_names[shade]);
    if (shading->band_seconds == 0)
        return g_strdup_printf(
            _("%s m²"),
            ns_number_format_rounded(g_array_index(shading->island_areas, double, shade), 1).text);
    return g_strdup_printf(_("%s–%s s"), ns_number_format_rounded(shade * shading->band_seconds, 2).text,
                           ns_number_format_rounded((shade + 1) * shading->band_seconds, 2).text);
}

char *ns_meeting_get_label(const NsMeeting *meeting)
{
    return g_strdup_printf(_("First meeting: %s s"), ns_number_format_rounded(meeting->seconds, 1).text);
}
