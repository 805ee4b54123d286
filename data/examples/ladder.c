/* Takes two agents up the sample fort's siege ladder, then blocks it. Run it as: ladder < fort.navmesh */
#include <navcore/navcore.h>
#include <stdio.h>
#include <stdlib.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static char bytes[1 << 20];
static NavError error;
#define MUST(call) ((call) == NAV_OK ? (void)0 : (fprintf(stderr, "%s\n", error.message), exit(1)))

int main(void)
{
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
#endif
    NavAsset *asset;
    NavSim *sim;
    NavPath *path;
    MUST(nav_asset_read(bytes, fread(bytes, 1, sizeof bytes, stdin), NULL, &asset, &error));
    MUST(nav_sim_create(1, NULL, &sim, &error));
    MUST(nav_sim_set_mesh(sim, 0, nav_asset_mesh(asset, 0), NULL, &error));
    MUST(nav_path_create(NULL, &path, &error));
    NavAgent agent = nav_agent_defaults();
    agent.auto_traverse = 0; /* it waits at each link for the game to take it across */
    agent.avoided = 1 << NAV_AREA_JUMP;
    for (int id = 1; id <= 2; id++) {
        agent.position = (NavVec3){8 * id, 0, 11};
        MUST(nav_sim_set_agent(sim, id, &agent, &error));
        nav_sim_set_destination(sim, id, (NavVec3){3 + id, 3, 7.5});
    }
    for (int tick = 0, climbing[2] = {0}; tick < 10 * NAV_TICKS_PER_SECOND; tick++) {
        MUST(nav_sim_step(sim, &error));
        for (int i = 0; i < 2; i++) {
            const NavAgentState *state = nav_sim_agent(sim, i);
            climbing[i] = state->flags & NAV_AGENT_AT_LINK ? climbing[i] + 1 : 0;
            if (climbing[i] == NAV_TICKS_PER_SECOND) { /* the game's own animation has ended */
                printf("agent %d is up %s\n", i + 1, nav_asset_link_name(asset, state->link.id));
                nav_sim_warp(sim, state->id, state->link_to);
            }
        }
    }
    MUST(nav_sim_calculate_path(sim, 1, (NavVec3){8, 0, 11}, path, &error));
    printf("the way back is %.1f m\n", nav_path_length(path));
    NavObstacle crate = nav_obstacle_defaults();
    crate.flags = NAV_OBSTACLE_CARVES;
    crate.transform[0][3] = 8, crate.transform[1][3] = 3.5, crate.transform[2][3] = 8.4; /* its centre */
    MUST(nav_sim_set_obstacle(sim, 1, &crate, 0, 0, &error));
    MUST(nav_sim_step(sim, &error));
    MUST(nav_sim_calculate_path(sim, 1, (NavVec3){8, 0, 11}, path, &error));
    printf("with a crate at the ladder's top it is %.1f m\n", nav_path_length(path));
    nav_path_destroy(path);
    nav_sim_destroy(sim);
    nav_asset_destroy(asset);
}
