#include "nav/play/traces.h"

#include <math.h>

#define STOREY 1.5

enum {
    SAMPLE_TICKS = 4,
    MAX_HEAT_CELLS = 100000,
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

static void add_heat(NsTraces *traces, const NavAgentState *agent)
{
    gboolean is_jammed = (agent->flags & NAV_AGENT_JAMMED) || agent->locomotion == NAV_LOCOMOTION_WAIT;
    if (!is_jammed && agent->locomotion != NAV_LOCOMOTION_WALK && agent->locomotion != NAV_LOCOMOTION_RUN)
        return;
    double x = floor(agent->position.x / NS_HEAT_CELL), z = floor(agent->position.z / NS_HEAT_CELL);
    guint64 place = ((guint64)(gint64)x & 0xffffff) << 40 | ((guint64)(gint64)z & 0xffffff) << 16 |
                    ((guint64)llround(agent->position.y / STOREY) & 0xffff);
    /* The table hashes only some of the bits. An odd factor mixes them, and keeps keys apart. */
    place *= 0x9E3779B97F4A7C15U;
    gint64 key = (gint64)(place ^ place >> 32);
    NsHeatCell *cell = g_hash_table_lookup(traces->heat, &key);
    if (!cell && g_hash_table_size(traces->heat) == MAX_HEAT_CELLS)
        return;
    if (!cell) {
        cell = g_new(NsHeatCell, 1);
        *cell =
            (NsHeatCell){key, {(x + 0.5) * NS_HEAT_CELL, agent->position.y, (z + 0.5) * NS_HEAT_CELL}, 0, 0};
        g_hash_table_add(traces->heat, cell);
    }
    *(is_jammed ? &cell->jammed_seconds : &cell->seconds) += (double)SAMPLE_TICKS / NAV_TICKS_PER_SECOND;
    traces->most_seconds = MAX(traces->most_seconds, cell->seconds);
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
