#include "nav/play/run.h"

#include "base/error.h"

/* In ticks: how far apart copies are. They are thinned out before any past is dropped. */
enum {
    LEAST_SPACING = 30,
    MOST_SPACING = 240,
};

typedef struct Input {
    guint64 tick;
    NsWorld *world; /* or NULL for an order */
    NsOrder order;
    gsize bytes;
} Input;

typedef struct Keyframe {
    NavSim *sim;
    NsWorld *world;
    guint next_input;
    gsize bytes;
} Keyframe;

struct NsRun {
    NavSim *sim;
    NsWorld *world, *latest;
    GArray *inputs, *keyframes;
    guint next_input; /* the first that `sim` has not had */
    guint64 last_tick, spacing;
    gsize bytes, budget;
};

static Keyframe *keyframe_at(const NsRun *run, guint index)
{
    return &g_array_index(run->keyframes, Keyframe, index);
}

static guint64 tick_of(const NsRun *run, guint keyframe)
{
    return nav_sim_tick(keyframe_at(run, keyframe)->sim);
}

static void drop_keyframe(NsRun *run, guint index)
{
    nav_sim_destroy(keyframe_at(run, index)->sim);
    ns_world_unref(keyframe_at(run, index)->world);
    run->bytes -= keyframe_at(run, index)->bytes;
    g_array_remove_index(run->keyframes, index);
}

static void drop_inputs(NsRun *run, guint first, guint count)
{
    for (guint i = first; i < first + count; i++) {
        Input *input = &g_array_index(run->inputs, Input, i);
        run->bytes -= input->bytes;
        g_clear_pointer(&input->world, ns_world_unref);
    }
    if (count > 0)
        g_array_remove_range(run->inputs, first, count);
}

static gboolean add_keyframe(NsRun *run, GError **error)
{
    Keyframe keyframe = {.next_input = run->next_input, .bytes = nav_sim_copy_size(run->sim)};
    NavError cause;
    if (nav_sim_copy(run->sim, &keyframe.sim, &cause) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    keyframe.world = ns_world_ref(run->world);
    run->bytes += keyframe.bytes;
    g_array_append_val(run->keyframes, keyframe);
    return TRUE;
}

static void drop_oldest(NsRun *run)
{
    drop_keyframe(run, 0);
    guint count = keyframe_at(run, 0)->next_input;
    drop_inputs(run, 0, count);
    run->next_input -= count;
    for (guint i = 0; i < run->keyframes->len; i++)
        keyframe_at(run, i)->next_input -= count;
}

/* The run is at its last tick. */
static gboolean keep_to_budget(NsRun *run, GError **error)
{
    while (run->bytes > run->budget && run->spacing < MOST_SPACING) {
        run->spacing *= 2;
        for (guint i = run->keyframes->len; i-- > 1;)
            if (tick_of(run, i) % run->spacing != 0)
                drop_keyframe(run, i);
    }
    while (run->bytes > run->budget && (run->keyframes->len > 1 || run->inputs->len > 0)) {
        if (run->keyframes->len == 1 && !add_keyframe(run, error))
            return FALSE;
        drop_oldest(run);
    }
    return TRUE;
}

static void carry_out(NavSim *sim, NsOrder order)
{
    static void (*const with_vector[])(NavSim *, uint64_t,
                                       NavVec3) = {[NS_ORDER_GO] = nav_sim_set_destination,
                                                   [NS_ORDER_WARP] = nav_sim_warp,
                                                   [NS_ORDER_STEER] = nav_sim_steer};
    static void (*const plain[])(NavSim *, uint64_t) = {[NS_ORDER_STOP] = nav_sim_stop,
                                                        [NS_ORDER_RESUME] = nav_sim_resume,
                                                        [NS_ORDER_RESET_PATH] = nav_sim_reset_path,
                                                        [NS_ORDER_COMPLETE_LINK] = nav_sim_complete_link,
                                                        [NS_ORDER_STRIKE] = nav_sim_strike};
    if (order.kind == NS_ORDER_HURT)
        nav_sim_hurt(sim, order.agent, order.damage);
    else if (order.kind == NS_ORDER_SWITCH_DOOR)
        nav_sim_switch_door(sim, order.door, order.state);
    else if (order.kind <= NS_ORDER_STEER)
        with_vector[order.kind](sim, order.agent, order.vector);
    else
        plain[order.kind](sim, order.agent);
}

static gboolean take_input(NsRun *run, GError **error)
{
    const Input *input = &g_array_index(run->inputs, Input, run->next_input++);
    if (!input->world) {
        carry_out(run->sim, input->order);
        return TRUE;
    }
    g_autoptr(NsWorld) before = run->world;
    run->world = ns_world_ref(input->world);
    return ns_world_enter(run->sim, before, run->world, error);
}

/* An input that fails did so when it was given, and was reported then. */
static void replay_inputs(NsRun *run)
{
    while (run->next_input < run->inputs->len &&
           g_array_index(run->inputs, Input, run->next_input).tick == nav_sim_tick(run->sim))
        take_input(run, NULL);
}

static gboolean record(NsRun *run, NsWorld *world, NsOrder order, GError **error)
{
    Input input = {nav_sim_tick(run->sim), world ? ns_world_ref(world) : NULL, order,
                   sizeof input + (world ? ns_world_count_new_bytes(world, run->world) : 0)};
    g_array_append_val(run->inputs, input);
    run->bytes += input.bytes;
    return take_input(run, error) && keep_to_budget(run, error);
}

static gboolean become_present(NsRun *run, GError **error)
{
    run->last_tick = nav_sim_tick(run->sim);
    while (tick_of(run, run->keyframes->len - 1) > run->last_tick)
        drop_keyframe(run, run->keyframes->len - 1);
    drop_inputs(run, run->next_input, run->inputs->len - run->next_input);
    return run->world == run->latest || record(run, run->latest, (NsOrder){0}, error);
}

gboolean ns_run_order(NsRun *run, NsOrder order, GError **error)
{
    return become_present(run, error) && record(run, NULL, order, error);
}

gboolean ns_run_set_world(NsRun *run, NsWorld *world, GError **error)
{
    if (ns_world_equal(world, run->latest))
        return TRUE;
    ns_world_unref(run->latest);
    run->latest = ns_world_ref(world);
    return become_present(run, error);
}

gboolean ns_run_step(NsRun *run, GError **error)
{
    NavError cause;
    if (nav_sim_step(run->sim, &cause) != NAV_OK)
        return ns_error_from_nav(error, &cause);
    guint64 tick = nav_sim_tick(run->sim);
    if (tick <= run->last_tick) {
        replay_inputs(run);
        return TRUE;
    }
    run->last_tick = tick;
    /* The first tick carves every obstacle, so a seek should not have to repeat it. */
    gboolean is_kept = tick == 1 || tick % run->spacing == 0;
    return !is_kept || (add_keyframe(run, error) && keep_to_budget(run, error));
}

gboolean ns_run_seek(NsRun *run, guint64 tick, GError **error)
{
    tick = CLAMP(tick, tick_of(run, 0), run->last_tick);
    guint index = run->keyframes->len - 1;
    while (tick_of(run, index) > tick)
        index--;
    if (tick < nav_sim_tick(run->sim) || tick_of(run, index) > nav_sim_tick(run->sim)) {
        const Keyframe *keyframe = keyframe_at(run, index);
        NavSim *copy;
        NavError cause;
        if (nav_sim_copy(keyframe->sim, &copy, &cause) != NAV_OK)
            return ns_error_from_nav(error, &cause);
        nav_sim_destroy(run->sim);
        ns_world_unref(run->world);
        run->sim = copy;
        run->world = ns_world_ref(keyframe->world);
        run->next_input = keyframe->next_input;
        replay_inputs(run);
    }
    while (nav_sim_tick(run->sim) < tick)
        if (!ns_run_step(run, error))
            return FALSE;
    return TRUE;
}

NsRun *ns_run_new(NsWorld *world, guint64 seed, gsize budget, GError **error)
{
    g_autoptr(NsRun) run = g_new(NsRun, 1);
    *run = (NsRun){.world = ns_world_ref(world),
                   .latest = ns_world_ref(world),
                   .inputs = g_array_new(FALSE, FALSE, sizeof(Input)),
                   .keyframes = g_array_new(FALSE, FALSE, sizeof(Keyframe)),
                   .spacing = LEAST_SPACING,
                   .budget = budget};
    NavError cause;
    if (nav_sim_create(seed, NULL, &run->sim, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    else if (ns_world_enter(run->sim, NULL, world, error) && add_keyframe(run, error))
        return g_steal_pointer(&run);
    return NULL;
}

void ns_run_free(NsRun *run)
{
    while (run->keyframes->len > 0)
        drop_keyframe(run, run->keyframes->len - 1);
    drop_inputs(run, 0, run->inputs->len);
    g_array_unref(run->keyframes);
    g_array_unref(run->inputs);
    nav_sim_destroy(run->sim);
    ns_world_unref(run->world);
    ns_world_unref(run->latest);
    g_free(run);
}

NavSim *ns_run_get_sim(NsRun *run)
{
    return run->sim;
}

const NsWorld *ns_run_get_world(const NsRun *run)
{
    return run->world;
}

guint64 ns_run_get_first_tick(const NsRun *run)
{
    return tick_of(run, 0);
}

guint64 ns_run_get_last_tick(const NsRun *run)
{
    return run->last_tick;
}

gsize ns_run_get_bytes(const NsRun *run)
{
    return run->bytes;
}
