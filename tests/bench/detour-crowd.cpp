/* The peer: DetourCrowd at medium avoidance quality, with Navsmith's default agent. What the agent does not
 * decide has the value that Recast's own sample program starts with. */
#include <recastnavigation/DetourCrowd.h>
#include <vector>

#include "crowd.h"
#include "recast.h"

namespace
{

struct Place {
    float position[3];
    dtPolyRef polygon;
};

Place snap(const dtCrowd &crowd, NavVec3 point)
{
    const float near[] = {float(point.x), float(point.y), float(point.z)}, reach[] = {4, 4, 4};
    Place place = {};
    crowd.getNavMeshQuery()->findNearestPoly(near, reach, crowd.getFilter(0), &place.polygon, place.position);
    return place;
}

dtCrowdAgentParams default_agent()
{
    NavSettings size = nav_settings_defaults();
    dtCrowdAgentParams agent = {};
    agent.radius = float(size.radius);
    agent.height = float(size.height);
    agent.maxAcceleration = float(nav_agent_defaults().acceleration);
    agent.maxSpeed = 3.5F;
    agent.collisionQueryRange = 12 * agent.radius;
    agent.pathOptimizationRange = 30 * agent.radius;
    agent.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO |
                        DT_CROWD_OBSTACLE_AVOIDANCE;
    return agent;
}

void choose_medium_quality(dtCrowd &crowd)
{
    dtObstacleAvoidanceParams quality = *crowd.getObstacleAvoidanceParams(0);
    quality.velBias = 0.5F;
    quality.adaptiveDivs = 5;
    quality.adaptiveRings = 2;
    quality.adaptiveDepth = 2;
    crowd.setObstacleAvoidanceParams(0, &quality);
}

} // namespace

struct BenchDetourCrowd {
    Owned<dtNavMesh> mesh;
    Owned<dtCrowd> walkers;
    std::vector<Place> stops;
    std::vector<size_t> legs;
};

BenchDetourCrowd *bench_detour_crowd_new(const BenchScene *scene, const BenchCrowd *crowd)
{
    auto *self = new BenchDetourCrowd{
        bench_bake_detour_mesh(scene), {dtAllocCrowd(), dtFreeCrowd}, {}, std::vector<size_t>(crowd->count)};
    dtCrowdAgentParams agent = default_agent();
    if (!self->walkers->init(int(crowd->count), agent.radius, self->mesh.get()))
        bench_fail(scene, "DetourCrowd could not start; try --no-recast");
    choose_medium_quality(*self->walkers);
    for (size_t i = 0; i < size_t(crowd->count) * BENCH_CROWD_STOPS; i++)
        self->stops.push_back(snap(*self->walkers, crowd->stops[i]));
    for (size_t i = 0; i < crowd->count; i++)
        self->walkers->addAgent(self->stops[i * BENCH_CROWD_STOPS].position, &agent);
    return self;
}

void bench_detour_crowd_tick(BenchDetourCrowd *self, BenchCrowdResult *result)
{
    size_t count = self->legs.size();
    for (size_t i = 0; i < count; i++) {
        const Place *own = &self->stops[i * BENCH_CROWD_STOPS],
                    *goal = &own[self->legs[i] % BENCH_CROWD_STOPS];
        const dtCrowdAgent *state = self->walkers->getAgent(int(i));
        result->metres += hypot(state->vel[0], state->vel[2]) / double(NAV_TICKS_PER_SECOND) / double(count);
        if (hypot(state->npos[0] - goal->position[0], state->npos[2] - goal->position[2]) >= BENCH_CROWD_NEAR)
            continue;
        result->goals += self->legs[i] > 0;
        goal = &own[++self->legs[i] % BENCH_CROWD_STOPS];
        self->walkers->requestMoveTarget(int(i), goal->polygon, goal->position);
    }
    double start = bench_now_ms();
    self->walkers->update(1.0F / NAV_TICKS_PER_SECOND, nullptr);
    result->ms += bench_now_ms() - start;
}

void bench_detour_crowd_free(BenchDetourCrowd *self)
{
    delete self;
}
