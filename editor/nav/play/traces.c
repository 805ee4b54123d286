#include "nav/play/traces.h"

#include <math.h>

#define STOREY 1.5

enum {
    SAMPLE_TICKS = 4,
    MAX_HEAT_CELLS = 150000,
    MAX_TRAILS = 300,
};

void ns_traces_init(NsTraces *traces)
{
    *traces = (NsTraces){g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL),
                         g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), 0};
}

void ns_traces_clear(NsTraces *traces)
{
    g_clear_pointer(&traces->heat, g_hash_table_unref);
    g_clear_pointer(&traces->trails, g_hash_table_unref);
}

/* `column` and `row` count cells. */
static NsHeatCell *find_cell(NsTraces *traces, double column, double height, double row, gboolean may_add)
{
    guint64 place = ((guint64)(gint64)column & 0xffffff) << 40 | ((guint64)(gint64)row & 0xffffff) << 16 |
                    ((guint64)llround(height / STOREY) & 0xffff);
    /* The table hashes only some of the bits. An odd factor mixes them, and keeps keys apart. */
    place *= 0x9E3779B97F4A7C15U;
    gint64 key = (gint64)(place ^ place >> 32);
    NsHeatCell *cell = g_hash_table_lookup(traces->heat, &key);
    if (!cell && may_add) {
        cell = g_new(NsHeatCell, 1);
        *cell = (NsHeatCell){key, .position = {column * NS_HEAT_CELL, height, row * NS_HEAT_CELL}};
        g_hash_table_add(traces->heat, cell);
    }
    return cell;
}

/* Makes that square and the eight round it. */
static NsHeatCell *visit_cell(NsTraces *traces, double column, double height, double row)
{
    NsHeatCell *block[4][4];
    for (int x = 0; x < 4; x++)
        for (int z = 0; z < 4; z++)
            block[x][z] = find_cell(traces, column + x - 1, height, row + z - 1, TRUE);
    for (int x = 0; x < 3; x++)
        for (int z = 0; z < 3; z++)
            for (int k = 0; k < 4; k++)
                block[x][z]->corners[k] = block[x + k % 2][z + k / 2];
    block[1][1]->is_visited = TRUE;
    return block[1][1];
}

/* The time is shared among the four nearest points, so that the map does not show its grid. */
static void add_heat(NsTraces *traces, const NavAgentState *agent)
{
    gboolean is_jammed = (agent->flags & NAV_AGENT_JAMMED) || agent->locomotion == NAV_LOCOMOTION_WAIT;
    gboolean creeps = agent->locomotion == NAV_LOCOMOTION_CROUCH && agent->weights[NAV_LOCOMOTION_IDLE] < 0.5;
    if (!is_jammed && !creeps && agent->locomotion != NAV_LOCOMOTION_WALK &&
        agent->locomotion != NAV_LOCOMOTION_RUN)
        return;
    double x = agent->position.x / NS_HEAT_CELL, y = agent->position.y, z = agent->position.z / NS_HEAT_CELL;
    NsHeatCell *cell = find_cell(traces, floor(x), y, floor(z), FALSE);
    if (!cell || !cell->is_visited) {
        if (g_hash_table_size(traces->heat) >= MAX_HEAT_CELLS)
            return;
        cell = visit_cell(traces, floor(x), y, floor(z));
    }
    for (int k = 0; k < 4; k++) {
        NsHeatCell *corner = cell->corners[k];
        double seconds = (k % 2 ? x - floor(x) : 1 - x + floor(x)) *
                         (k / 2 ? z - floor(z) : 1 - z + floor(z)) * SAMPLE_TICKS / NAV_TICKS_PER_SECOND;
        *(is_jammed ? &corner->jammed_seconds : &corner->seconds) += seconds;
        if (seconds > 0)
            corner->position.y +=
                (y - corner->position.y) * seconds / (corner->seconds + corner->jammed_seconds);
        traces->most_seconds = MAX(traces->most_seconds, corner->seconds);
    }
}

static void extend_trail(NsTraces *traces, const NavAgentState *agent, guint64 tick)
{
    NsTrail *trail = g_hash_table_lookup(traces->trails, &agent->id);
    if (!trail && g_hash_table_size(traces->trails) == MAX_TRAILS)
        return;
    if (!trail) {
        trail = g_new0(NsTrail, 1);
        trail->agent = agent->id;
        g_hash_table_add(traces->trails, trail);
    }
    if (trail->count == NS_TRAIL_POINTS)
        memmove(trail->points, trail->points + 1, --trail->count * sizeof(NavVec3));
    trail->points[trail->count++] = agent->position;
    trail->seen = tick;
}

static gboolean is_gone(gpointer trail, G_GNUC_UNUSED gpointer value, gpointer tick)
{
    return ((NsTrail *)trail)->seen != *(guint64 *)tick;
}

void ns_traces_record(NsTraces *traces, const NavSim *sim, gboolean is_replay)
{
    guint64 tick = nav_sim_tick(sim);
    if (tick % SAMPLE_TICKS != 0)
        return;
    for (size_t i = 0; i < nav_sim_agent_count(sim); i++) {
        extend_trail(traces, nav_sim_agent(sim, i), tick);
        if (!is_replay)
            add_heat(traces, nav_sim_agent(sim, i));
    }
    g_hash_table_foreach_remove(traces->trails, is_gone, &tick);
}
