#include "analysis/progression/stages.h"

#include "model/kinds/check.h"

const NsObject *ns_level_choose_main_check(const NsLevel *level, const NsSelection *selection)
{
    const NsObject *first = NULL;
    ns_foreach_markup (check, level, &ns_kind_check) {
        if (ns_as_check(check)->expect != NS_EXPECT_REACHABLE)
            continue;
        if (selection && ns_selection_contains(selection, check->id))
            return check;
        first = first ? first : check;
    }
    return first;
}

static void clear_stage(gpointer stage)
{
    g_free(((NsStage *)stage)->keys);
}

/* A stage is named for the keys that have just been found, if a door into it needs them. */
static void list_stages(NsStages *stages, const guint *key_rounds)
{
    const NsLockGraph *graph = &stages->zones->graph;
    for (guint zone = 0; zone < graph->zone_count; zone++)
        while (stages->of_zone[zone] != NS_NO_INDEX && stages->of_zone[zone] >= stages->stages->len)
            g_array_append_vals(stages->stages, &(NsStage){ns_keys_copy(graph, NULL), 0}, 1);
    for (guint i = 0; i < graph->edges->len; i++) {
        const NsLockEdge *edge = &g_array_index(graph->edges, NsLockEdge, i);
        guint stage = stages->of_zone[edge->to];
        for (guint k = 0; stage != NS_NO_INDEX && k < edge->lock_count; k++) {
            guint key = g_array_index(graph->locks, guint, edge->first_lock + k);
            g_array_index(stages->stages, NsStage, stage).keys[key] |= key_rounds[key] == stage;
        }
    }
}

NsStages *ns_stages_new(const NsLevel *level, NavMesh *mesh, const NavFilter *filter, const NsObject *check)
{
    g_autoptr(NsZones) zones = ns_zones_new(level, mesh, filter);
    NavPoint point;
    if (!ns_zones_snap(zones, ns_as_check(check)->from, &point))
        return NULL;
    NsLockGraph *graph = &zones->graph;
    guint start = ns_zones_locate(zones, point.polygon);
    g_autofree guint8 *held = ns_zones_get_held(zones, &ns_as_check(check)->agent);
    g_autofree guint *key_rounds = ns_new_indices(graph->key_count);
    guint *rounds = ns_lock_graph_count_rounds(graph, start, held, NULL, key_rounds);
    /* Its key may be past a point of no return. */
    for (guint zone = 0; zone < graph->zone_count && !ns_lock_graph_gave_up(graph); zone++)
        if (rounds[zone] > 0 && rounds[zone] != NS_NO_INDEX &&
            !ns_lock_graph_solve(graph, start, held, NULL, zone) && !ns_lock_graph_gave_up(graph))
            rounds[zone] = NS_NO_INDEX;
    NsStages *stages = g_new(NsStages, 1);
    *stages = (NsStages){g_steal_pointer(&zones), ns_list_new(sizeof(NsStage), clear_stage), rounds};
    list_stages(stages, key_rounds);
    for (guint zone = 0; zone < graph->zone_count; zone++)
        if (rounds[zone] != NS_NO_INDEX)
            g_array_index(stages->stages, NsStage, rounds[zone]).area += stages->zones->facts[zone].area;
    return stages;
}

void ns_stages_free(NsStages *stages)
{
    ns_zones_free(stages->zones);
    g_array_unref(stages->stages);
    g_free(stages->of_zone);
    g_free(stages);
}

static guint get_shade(const NsStages *stages, guint stage)
{
    guint last = stages->stages->len - 1;
    if (stage == NS_NO_INDEX)
        return NS_SHADE_UNREACHABLE;
    /* The start has a shade to itself, and the rest are spread over the whole scale. */
    return stage == 0 ? 0 : (stage * (NS_SHADE_STEPS - 1) + last - 1) / last;
}

static char *name_shade(const NsStages *stages, guint shade)
{
    const NsLockGraph *graph = &stages->zones->graph;
    g_autofree guint8 *keys = ns_keys_copy(graph, NULL);
    for (guint stage = 0; stage < stages->stages->len; stage++)
        for (guint key = 0; get_shade(stages, stage) == shade && key < graph->key_count; key++)
            keys[key] |= g_array_index(stages->stages, NsStage, stage).keys[key];
    g_autofree char *names = ns_zones_name_keys(stages->zones, keys);
    return shade == 0 ? g_strdup(_("From the start")) : g_strdup_printf(_("With %s"), names);
}

NsShading *ns_shade_by_stage(const NsStages *stages)
{
    const NsZones *zones = stages->zones;
    NsShading *shading = ns_shading_new();
    for (guint i = 0; i < zones->parts->polygon_count; i++)
        ns_shading_add_polygon(shading, &zones->parts->polygons[i],
                               zones->of_polygon[i] == NS_NO_INDEX
                                   ? NS_SHADE_AVOIDED
                                   : get_shade(stages, stages->of_zone[zones->of_polygon[i]]));
    for (guint shade = 0; shade < NS_SHADE_STEPS; shade++)
        shading->stage_names[shade] = name_shade(stages, shade);
    return shading;
}
