/* Taking an off-mesh link: an agent queues for it, is granted it, lines up, crosses and leaves. */
#ifndef NAVCORE_SIM_LOCOMOTION_LINKS_H
#define NAVCORE_SIM_LOCOMOTION_LINKS_H

#include "sim/locomotion/path.h"

/* link-queue.c */
/* Keeps its place at a link if its new path takes the same one. */
void nav_agent_review_traversal(NavSimAgent *agent);
/* Joins the queue for its next link when it is near that, or near others who wait for it. */
void nav_agent_approach_link(NavSim *sim, NavSimAgent *agent, const NavCrowdNeighbours *neighbours);
/* For one that has landed: frees the link once it is clear of the end. */
void nav_agent_step_off_link(const NavSim *sim, NavSimAgent *agent);
/* How far short of its link it must stop, or a negative number if it need not. */
double nav_agent_standoff(const NavSimAgent *agent);

/* link-crossing.c */
/* Starts across if it has been granted the link and has come to it. */
void nav_agent_try_link(NavSim *sim, NavSimAgent *agent);
/* Starts across from where it is. False if it must wait for an obstacle, or for room to land. */
bool nav_agent_start_link(NavSim *sim, NavSimAgent *agent);
void nav_agent_cross(NavSim *sim, NavSimAgent *agent, const NavBody *body);
/* The direction that it will face on its link. */
NavVec2 nav_link_facing(const NavAgentState *state);

static inline bool nav_agent_is_before_link(const NavSimAgent *agent)
{
    return agent->traversal.phase >= NAV_TRAVERSAL_HELD && agent->traversal.phase <= NAV_TRAVERSAL_GRANTED;
}

/* Copies a link of its path into the public state. */
static inline void nav_agent_note_link(NavSimAgent *agent, const NavPathLink *link)
{
    agent->state.link = link->link;
    agent->state.link_from = agent->path.corners.items[link->corner];
    agent->state.link_to = agent->path.corners.items[link->corner + 1];
}

#endif
