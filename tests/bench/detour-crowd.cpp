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

BenchCrowdResult bench_walk_detour(const BenchScene *scene, const BenchCrowd *crowd)
{
    Owned<dtNavMesh> mesh = bench_bake_detour_mesh(scene);
    Owned<dtCrowd> walkers{dtAllocCrowd(), dtFreeCrowd};
    dtCrowdAgentParams agent = default_agent();
    int count = int(crowd->count);
    if (!walkers->init(count, agent.radius, mesh.get()))
        bench_fail(scene, "DetourCrowd could not start; try --no-recast");
    choose_medium_quality(*walkers);
    std::vector<Place> stops(size_t(count) * BENCH_CROWD_STOPS);
    for (size_t i = 0; i < stops.size(); i++)
        stops[i] = snap(*walkers, crowd->stops[i]);
    for (int i = 0; i < count; i++)
        walkers->addAgent(stops[size_t(i) * BENCH_CROWD_STOPS].position, &agent);

    std::vector<size_t> legs(count);
    BenchCrowdResult result = {};
    for (int tick = 0; tick < BENCH_CROWD_TICKS; tick++) {
        for (int i = 0; i < count; i++) {
            const Place *own = &stops[size_t(i) * BENCH_CROWD_STOPS],
                        *goal = &own[legs[i] % BENCH_CROWD_STOPS];
            const dtCrowdAgent *state = walkers->getAgent(i);
            result.metres += hypot(state->vel[0], state->vel[2]) / double(NAV_TICKS_PER_SECOND) / count;
            if (hypot(state->npos[0] - goal->position[0], state->npos[2] - goal->position[2]) >=
                BENCH_CROWD_NEAR)
                continue;
            goal = &own[++legs[i] % BENCH_CROWD_STOPS];
            walkers->requestMoveTarget(i, goal->polygon, goal->position);
        }
        double start = bench_now_ms();
        walkers->update(1.0F / NAV_TICKS_PER_SECOND, nullptr);
        result.ms += (bench_now_ms() - start) / BENCH_CROWD_TICKS;
    }
    return result;
}
