/* Finds paths for the agents that need them, a few at each tick. */
#include "query/path.h"
#include "sim/world.h"

/* It keeps to a path that is still open unless another saves this share of the cost, and a little more. */
#define WORTH_CHANGING 0.03
#define LEAST_SAVING 0.2
/* So that it leaves an avoided area that it was put on by the shortest way. */
#define TRESPASS_COST 1000.0
#define ANY_DISTANCE 1e8

enum {
    SEARCHES_A_TICK = 24,
    CHECKS_A_TICK = 4, /* of those, for agents whose paths are still open */
    CHECK_TICKS = NAV_TICKS_PER_SECOND / 6,
};

static NavFilter filter_of(const NavSim *sim, const NavWalker *walker)
{
    NavFilter filter = sim->filter;
    filter.avoided = nav_sim_terrain(sim, walker).avoided;
    for (int area = 0; area < NAV_MAX_AREAS; area++) {
        if (walker->settings.costs[area] > 0)
            filter.costs[area] = walker->settings.costs[area];
        if (walker->trespass >> area & 1)
            filter.costs[area] = TRESPASS_COST;
    }
    return filter;
}

static NavCarving *carving_of(const NavSim *sim, const NavWalker *walker)
{
    NavAgentType *type = &sim->types.items[walker->settings.type];
    return walker->course.detours ? &type->detours : &type->walked;
}

static NavStatus ready_query(NavSim *sim, const NavWalker *walker, NavQuery **query, NavError *error)
{
    NavCarving *carving = carving_of(sim, walker);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[walker->settings.type], carving, error);
    if (status == NAV_OK && !carving->query)
        status = nav_query_create(carving->mesh, &sim->pool.allocator, &carving->query, error);
    if (status != NAV_OK)
        return status;
    *query = carving->query;
    if ((*query)->mesh != carving->mesh)
        nav_query_set_mesh(*query, carving->mesh);
    NavFilter filter = filter_of(sim, walker);
    if (!nav_same_filter(&filter, &(*query)->rules.filter))
        status = nav_query_set_filter(*query, &filter, error);
    for (size_t i = 0; i < sim->switches.count && status == NAV_OK; i++)
        status =
            nav_query_switch_link(*query, sim->switches.items[i].id, sim->switches.items[i].is_on, error);
    return status;
}

static NavStatus draw_lane(NavPath *path, NavVec3 from, NavVec3 to, NavError *error)
{
    nav_path_clear(path);
    for (int end = 0; end < 2; end++)
        if (!nav_push(&path->pool, &path->corners, end ? to : from) ||
            !nav_push(&path->pool, &path->ground, end ? to : from))
            return nav_fail_memory(error);
    path->cost = nav_plan_gap(from, to);
    nav_path_finish(path, true);
    return NAV_OK;
}

static NavStatus search(NavSim *sim, const NavWalker *walker, NavVec3 goal, uint32_t shunned_count,
                        NavPath *path, NavError *error)
{
    NavVec3 from = nav_walker_is_on_link(walker) ? walker->state.link_to : walker->state.position;
    if (nav_walker_is_on_lane(walker))
        return draw_lane(path, from, goal, error);
    nav_path_clear(path);
    if (nav_walker_has(walker, NAV_AGENT_OFF_MESH) || !nav_sim_terrain(sim, walker).mesh)
        return NAV_OK;
    NavQuery *query;
    NavStatus status = ready_query(sim, walker, &query, error);
    if (status != NAV_OK)
        return status;
    for (uint32_t i = 0; i < shunned_count && status == NAV_OK; i++)
        status = nav_query_switch_link(query, walker->course.shunned[i], false, error);
    bool is_on_grid = walker->settings.graph == NAV_GRAPH_GRID && sim->grid;
    if (status == NAV_OK)
        status = is_on_grid ? nav_query_grid_path(query, sim->grid, from, goal, ANY_DISTANCE, path, error)
                            : nav_query_path(query, from, goal, ANY_DISTANCE, path, error);
    for (uint32_t i = 0; i < shunned_count; i++)
        nav_query_reset_link(query, walker->course.shunned[i]);
    double near = NAV_SNAP_DISTANCE + (is_on_grid ? sim->grid->settings.node_size : 0);
    if (path->status == NAV_PATH_COMPLETE &&
        nav_gap(path->corners.items[path->corners.count - 1], goal) > near)
        path->status = NAV_PATH_PARTIAL;
    return status;
}

NavStatus nav_sim_calculate_path(NavSim *sim, uint64_t id, NavVec3 destination, NavPath *path,
                                 NavError *error)
{
    const NavWalker *walker = nav_find(&sim->walkers, id);
    NavStatus status = nav_path_begin(path, destination, destination, 0, error);
    return status == NAV_OK && walker ? search(sim, walker, destination, 0, path, error) : status;
}

static NavStatus find_way(NavSim *sim, NavWalker *walker, NavError *error)
{
    NavStatus status = sim->path ? NAV_OK : nav_path_create(&sim->pool.allocator, &sim->path, error);
    if (status == NAV_OK)
        status = search(sim, walker, walker->goal.point, walker->course.shunned_count, sim->path, error);
    if (status != NAV_OK || walker->course.shunned_count == 0 || sim->path->status == NAV_PATH_COMPLETE)
        return status;
    walker->course.shunned_count = 0;
    return search(sim, walker, walker->goal.point, 0, sim->path, error);
}

static bool ends_alike(const NavCourse *course, const NavPath *path, double within)
{
    return course->corners.count > 0 && path->corners.count > 0 &&
           nav_gap(course->corners.items[course->corners.count - 1],
                   path->corners.items[path->corners.count - 1]) <= within;
}

static NavStatus adopt(NavSim *sim, NavWalker *walker, NavError *error)
{
    NavGoal *goal = &walker->goal;
    if (sim->path->status == NAV_PATH_INVALID) {
        walker->course.corners.count = walker->course.next = 0;
        nav_walker_arrive(walker);
    } else if (nav_course_take(sim, walker, sim->path)) {
        goal->has_arrived = goal->is_crowded_out = false;
        walker->state.remaining_distance = walker->manners.least_remaining =
            walker->course.bends.items[0].rest;
    } else {
        return nav_fail_memory(error);
    }
    nav_walker_review_passage(walker);
    return NAV_OK;
}

/* `price` is that of its present path, or INFINITY. */
static NavStatus plan(NavSim *sim, NavWalker *walker, double price, NavError *error)
{
    NavStatus status = find_way(sim, walker, error);
    if (status != NAV_OK)
        return status;
    NavCourse *course = &walker->course;
    bool is_good = walker->goal.has_arrived || sim->path->cost > (1 - WORTH_CHANGING) * price - LEAST_SAVING;
    double within =
        walker->settings.graph == NAV_GRAPH_GRID && sim->grid ? sim->grid->settings.node_size : 0.05;
    if (!(course->need == NAV_NEED_CHECK && is_good && ends_alike(course, sim->path, within)))
        status = adopt(sim, walker, error);
    if (status != NAV_OK)
        return status;
    course->need = NAV_NEED_NONE;
    course->planned_tick = sim->tick;
    walker->state.path_status = sim->path->status;
    nav_walker_mark(walker, NAV_AGENT_UNREACHABLE, sim->path->status != NAV_PATH_COMPLETE);
    return NAV_OK;
}

static NavStatus price_course(NavSim *sim, const NavWalker *walker, double *price, NavError *error)
{
    NavCarving *carving = carving_of(sim, walker);
    NavStatus status = nav_sim_carve(sim, &sim->types.items[walker->settings.type], carving, error);
    if (status != NAV_OK || !carving->mesh || walker->settings.graph != NAV_GRAPH_MESH)
        return status;
    NavFilter filter = filter_of(sim, walker);
    *price = nav_course_price(sim, walker, (NavTerrain){carving->mesh, filter.avoided}, &filter);
    return NAV_OK;
}

static bool can_wait(const NavSim *sim, const NavWalker *walker)
{
    const NavCourse *course = &walker->course;
    return course->need == NAV_NEED_NONE || nav_walker_is_on_link(walker) ||
           nav_walker_has(walker, NAV_AGENT_OFF_MESH) ||
           (course->need == NAV_NEED_CHECK && sim->tick < course->planned_tick + CHECK_TICKS);
}

NavStatus nav_sim_plan(NavSim *sim, NavError *error)
{
    uint32_t searches = 0, checks = 0;
    size_t count = sim->walkers.count, first = sim->next_to_plan < count ? sim->next_to_plan : 0;
    for (size_t turn = 0; turn < count; turn++) {
        size_t index = first + turn < count ? first + turn : first + turn - count;
        NavWalker *walker = &sim->walkers.items[index];
        bool is_check = walker->course.need == NAV_NEED_CHECK, is_free = nav_walker_is_on_lane(walker);
        if (can_wait(sim, walker) || (!is_free && searches == SEARCHES_A_TICK))
            continue;
        double price = INFINITY;
        if (is_check && checks == CHECKS_A_TICK && !nav_walker_is_due(walker, sim->tick, CHECK_TICKS))
            continue;
        NavStatus status =
            is_check && !walker->goal.has_arrived ? price_course(sim, walker, &price, error) : NAV_OK;
        bool is_open = is_check && (walker->goal.has_arrived || isfinite(price));
        if (status == NAV_OK && is_open && checks == CHECKS_A_TICK)
            continue;
        if (status == NAV_OK)
            status = plan(sim, walker, price, error);
        if (status != NAV_OK)
            return status;
        checks += is_open;
        searches += !is_free;
        if (checks < CHECKS_A_TICK || is_open)
            sim->next_to_plan = index + 1;
    }
    return NAV_OK;
}
