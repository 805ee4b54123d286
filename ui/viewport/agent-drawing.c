/* Draws agents, spawn points and moving obstacles, afresh for each frame. */
#include "viewport/drawing.h"

#include "document/edit/objects.h"
#include "model/kinds/obstacle.h"
#include "model/kinds/route.h"
#include "model/kinds/spawn.h"
#include "model/shape.h"
#include "nav/play/actors.h"
#include "render/sketch.h"

#define VELOCITY_SECONDS 0.5
#define LEAST_SHADOW_PIXELS 3.0 /* of an agent's radius */

/* More agents than these are a crowd: capsules, with labels and paths only for the chosen. */
enum {
    MAX_FIGURES = 24,
    MAX_LABELLED = 12,
    MAX_PATHS = 200,
};

typedef struct Stage {
    NsOverlay *overlay;
    NsSketch *ground;
    const NsFrame *frame;
    const NsPalette *palette;
    NsWorkspace *workspace;
    NsToolbox *toolbox;
    const NavSim *sim;
    NsPlayOverlays shown;
    GArray *instances[NS_GROUP_COUNT]; /* of NsInstance, which borrow their geometry */
    NsGeometry *capsule;
    NsTeams teams;
    guint count, figures;
    gboolean has_blockage;
    NavVec3 blockage; /* the last that was drawn */
} Stage;

static NsRole role_of_item(const Stage *stage, const NsObject *item, NsRole without_team)
{
    guint team = ns_teams_find(&stage->teams, item);
    return team < NS_MAX_TEAMS ? NS_ROLE_TEAM + stage->teams.colors[team] : without_team;
}

static NsRole role_of(const Stage *stage, const NsActor *actor)
{
    return actor->state.flags & NAV_AGENT_DEAD
               ? NS_ROLE_FALLEN
               : role_of_item(stage, actor->item, (NsRole)ns_as_agent(actor->item)->behavior);
}

static NsColor color_of(const Stage *stage, const NsActor *actor)
{
    return ns_palette_role_color(stage->palette, role_of(stage, actor));
}

static void draw_body(Stage *stage, const NsActor *actor, gboolean is_chosen)
{
    const NavAgentState *agent = &actor->state;
    if (stage->frame->options.shadows &&
        agent->radius >
            LEAST_SHADOW_PIXELS * ns_camera_get_metres_per_pixel(&stage->frame->camera, agent->position))
        ns_sketch_contact_shadow(&stage->overlay->layers[NS_OVERLAY_DECALS], agent, stage->palette);
    if (stage->count <= MAX_FIGURES || (is_chosen && stage->figures++ < MAX_FIGURES)) {
        ns_sketch_figure(&stage->overlay->layers[NS_OVERLAY_WORLD], agent, ns_as_agent(actor->item),
                         color_of(stage, actor), stage->palette->figure_trim);
        return;
    }
    NavVec3 size = {1.6 * agent->radius, agent->flags & NAV_AGENT_DEAD ? agent->radius / 2 : agent->height,
                    1.6 * agent->radius};
    NsTransform transform =
        ns_transform_compose(ns_vec3_add(agent->position, ns_vec3(0, size.y / 2, 0)), ns_vec3(0, 0, 0), size);
    g_array_append_vals(
        stage->instances[NS_GROUP_CROWDS + role_of(stage, actor)],
        &(NsInstance){.geometry = stage->capsule, .transform = transform, .look = NS_LOOK_AGENT}, 1);
}

/* A guard with no cone has only its range to show, which is left for the detail. */
static void draw_ranges(const Stage *stage, const NsActor *actor, gboolean is_detailed)
{
    NsViewer viewer;
    if (ns_actor_get_viewer(actor, &viewer) &&
        (is_detailed || (viewer.angle < 360 && !stage->sim && stage->count <= MAX_FIGURES)))
        ns_sketch_view_cone(
            stage->overlay, &viewer,
            (NsStroke){.color = ns_color_with_alpha(stage->palette->guard, is_detailed ? 1 : 0.8),
                       .width = is_detailed ? 2 : 1.25});
    if (is_detailed && ns_as_agent(actor->item)->behavior != NAV_BEHAVIOR_NONE)
        ns_sketch_ring(stage->ground, actor->state.position, ns_as_agent(actor->item)->attack_range,
                       (NsStroke){.color = ns_color_with_alpha(stage->palette->chaser, 0.8), .width = 1.5});
}

static void draw_path(const Stage *stage, const NsActor *actor, gboolean is_chosen)
{
    g_autoptr(GArray) line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    ns_agent_get_line(stage->sim, &actor->state, line);
    const NavVec3 *points = (const NavVec3 *)line->data;
    NsStroke stroke = {.color = actor->state.flags & NAV_AGENT_UNREACHABLE ? stage->palette->broken
                                                                           : color_of(stage, actor),
                       .width = is_chosen ? 2.5 : 1.25};
    ns_sketch_polyline(stage->ground, points, line->len, stroke);
    if (line->len > 0 && is_chosen)
        ns_sketch_ring(stage->ground, points[line->len - 1], actor->state.radius / 2, stroke);
}

static void draw_velocity(const Stage *stage, const NavAgentState *agent)
{
    NavVec3 tip = ns_vec3_add_scaled(agent->position, agent->velocity, VELOCITY_SECONDS);
    NsStroke stroke = {.color = stage->palette->marker, .width = 2};
    if (ns_vec3_distance(tip, agent->position) < 0.05)
        return;
    ns_sketch_line(stage->ground, agent->position, tip, stroke);
    ns_sketch_arrowhead(stage->ground, agent->position, tip, 0.2, stroke);
}

static void draw_label(const Stage *stage, const NsActor *actor)
{
    const NavAgentState *agent = &actor->state;
    /* The place where agents are blocked has one label for them all. */
    const char *trouble = agent->flags & NAV_AGENT_BLOCKED ? NULL : ns_agent_describe_trouble(agent),
               *state = ns_behavior_state_get_label(agent->state);
    g_autoptr(GString) text = g_string_new(trouble ? "⚠ " : NULL);
    g_string_append(text, trouble ? trouble : "");
    if (state && !trouble)
        g_string_append(text, state);
    if (agent->health < ns_as_agent(actor->item)->health && !(agent->flags & NAV_AGENT_DEAD))
        g_string_append_printf(text, "%s%g/%g", text->len ? " · " : "", agent->health,
                               ns_as_agent(actor->item)->health);
    if (text->len > 0)
        ns_overlay_label(
            stage->overlay,
            ns_vec3_add(agent->position, ns_vec3(0, agent->flags & NAV_AGENT_DEAD ? 0 : agent->height, 0)),
            text->str, trouble ? stage->palette->warning : color_of(stage, actor));
}

/* It is shown however many agents there are, since it is a fault of the level. */
static void draw_blockage(Stage *stage, const NavAgentState *agent)
{
    if (stage->has_blockage && ns_vec3_distance(stage->blockage, agent->blocked_at) == 0)
        return;
    stage->has_blockage = TRUE;
    stage->blockage = agent->blocked_at;
    ns_sketch_ring(stage->ground, agent->blocked_at, 3 * agent->radius,
                   (NsStroke){.color = stage->palette->warning, .width = 3});
    ns_overlay_label(stage->overlay, agent->blocked_at, ns_agent_describe_trouble(agent),
                     stage->palette->warning);
}

static void draw_actor(Stage *stage, const NsActor *actor, gboolean is_chosen)
{
    const NavAgentState *agent = &actor->state;
    gboolean is_hovered = !agent->spawn && ns_toolbox_get_hovered(stage->toolbox) == actor->item->id;
    if (stage->sim && stage->shown.paths && (is_chosen || stage->count <= MAX_PATHS))
        draw_path(stage, actor, is_chosen);
    if (is_chosen || is_hovered)
        ns_sketch_ring(stage->ground, agent->position, agent->radius,
                       (NsStroke){.color = stage->palette->selection, .width = is_chosen ? 3 : 1.5});
    gboolean is_detailed = (stage->sim && stage->shown.states && stage->count <= MAX_LABELLED) || is_chosen;
    if (!(agent->flags & NAV_AGENT_DEAD))
        draw_ranges(stage, actor, is_detailed);
    if (agent->flags & NAV_AGENT_BLOCKED)
        draw_blockage(stage, agent);
    NavVec3 reach = {agent->height, agent->height, agent->height};
    if (!ns_frustum_meets(&stage->frame->frustum, (NavBounds){ns_vec3_sub(agent->position, reach),
                                                              ns_vec3_add(agent->position, reach)}))
        return;
    draw_body(stage, actor, is_chosen);
    if (stage->shown.velocities)
        draw_velocity(stage, agent);
    if (is_detailed && stage->shown.states)
        draw_label(stage, actor);
}

static void draw_actors(Stage *stage, const NsSelection *selected)
{
    g_autoptr(GArray) actors =
        ns_list_actors(ns_playback_get_level(ns_workspace_get_playback(stage->workspace)), stage->sim);
    g_autoptr(GArray) directed = ns_toolbox_list_directed(stage->toolbox);
    stage->count = actors->len;
    for (guint i = 0, next = 0; i < actors->len; i++) {
        NsActor *actor = &g_array_index(actors, NsActor, i);
        if (!stage->sim) {
            NavSettings type = ns_level_get_settings(ns_workspace_get_level(stage->workspace),
                                                     ns_as_agent(actor->item)->type);
            ns_figure_stoop(&actor->state, &type,
                            ns_live_bake_get_mesh(ns_workspace_get_bake(stage->workspace)));
        }
        gboolean is_directed =
            next < directed->len && g_array_index(directed, uint64_t, next) == actor->state.id;
        next += is_directed;
        if (ns_toolbox_is_shown(stage->toolbox, actor->item) &&
            actor->state.position.y <= stage->frame->options.cut_height)
            draw_actor(stage, actor,
                       stage->sim ? is_directed : ns_selection_contains(selected, actor->item->id));
    }
}

static void draw_obstacle(const Stage *stage, const NsObject *item)
{
    const NavObstacle *obstacle = nav_sim_obstacle(stage->sim, item->id);
    if (!obstacle || obstacle->flags & NAV_OBSTACLE_OFF)
        return;
    NsInstance instance = *item->instances;
    memcpy(instance.transform.m, obstacle->transform, sizeof instance.transform.m);
    g_array_append_val(stage->instances[NS_GROUP_MOVERS], instance);
    NavVec3 corners[NAV_MAX_FOOTPRINT_CORNERS];
    size_t count =
        ns_object_get_route(item) && ns_as_obstacle(item)->carves
            ? nav_obstacle_footprint(obstacle, ns_workspace_get_settings(stage->workspace).radius, corners)
            : 0;
    for (size_t i = 0; i < count; i++)
        ns_sketch_line(stage->ground, corners[i], corners[(i + 1) % count],
                       (NsStroke){.color = stage->palette->obstacle.lit | 0xff, .width = 3});
}

static void draw_start(const Stage *stage, const NsObject *item, gboolean is_selected)
{
    NsStroke stroke = {
        .color = ns_palette_role_color(stage->palette, role_of_item(stage, item, NS_ROLE_PLAIN)), .width = 2};
    if (ns_as_spawn(item)) {
        NavVec3 ahead = ns_vec3_add(item->position, ns_vec3(sin(ns_radians(ns_as_agent(item)->yaw)), 0,
                                                            cos(ns_radians(ns_as_agent(item)->yaw))));
        ns_sketch_ring(stage->ground, item->position, 0.7, stroke);
        ns_sketch_ring(stage->ground, item->position, 0.45, stroke);
        ns_sketch_arrowhead(stage->ground, item->position, ahead, 0.25, stroke);
        if (!stage->sim)
            draw_ranges(stage, (NsActor[]){ns_actor_at_start(ns_workspace_get_level(stage->workspace), item)},
                        is_selected);
    }
    if (!stage->sim && ns_as_agent(item)->has_destination && !ns_object_get_route(item) &&
        (is_selected || stage->count <= MAX_FIGURES)) {
        ns_sketch_dashes(stage->ground, item->position, ns_as_agent(item)->destination,
                         (NsStroke){.color = stroke.color, .width = 1.25});
        ns_sketch_ring(stage->ground, ns_as_agent(item)->destination, 0.25, stroke);
    }
}

void ns_draw_agents(NsOverlay *overlay, NsRenderer *renderer, const NsFrame *frame, NsWorkspace *workspace,
                    NsPlayOverlays shown)
{
    NsPlayback *playback = ns_workspace_get_playback(workspace);
    g_autoptr(NsGeometry) capsule = ns_solid_crowd_capsule();
    g_autoptr(NsSelection) selected = ns_edit_get_contents(ns_workspace_get_document(workspace));
    Stage stage = {overlay,
                   &overlay->layers[NS_OVERLAY_GROUND],
                   frame,
                   frame->options.palette,
                   workspace,
                   ns_workspace_get_toolbox(workspace),
                   ns_playback_get_sim(playback),
                   shown,
                   .capsule = capsule,
                   .teams = ns_level_list_teams(ns_workspace_get_level(workspace))};
    for (NsInstanceGroup group = NS_GROUP_MOVERS; group < NS_GROUP_COUNT; group++)
        stage.instances[group] = g_array_new(FALSE, FALSE, sizeof(NsInstance));
    if (stage.sim && shown.heat)
        ns_sketch_heat(&overlay->layers[NS_OVERLAY_DECALS], ns_playback_get_traces(playback), frame);
    if (stage.sim && shown.trails)
        ns_sketch_trails(stage.ground, ns_playback_get_traces(playback), stage.palette);
    draw_actors(&stage, selected);
    ns_foreach_markup (item, ns_workspace_get_level(workspace), NS_ANY_KIND) {
        if (ns_as_obstacle(item) && stage.sim && ns_toolbox_is_shown(stage.toolbox, item))
            draw_obstacle(&stage, item);
        else if (ns_as_agent(item) && ns_toolbox_is_shown(stage.toolbox, item))
            draw_start(&stage, item, ns_selection_contains(selected, item->id));
    }
    for (NsInstanceGroup group = NS_GROUP_MOVERS; group < NS_GROUP_COUNT; group++) {
        ns_renderer_set_instances(renderer, group, stage.instances[group]);
        g_array_unref(stage.instances[group]);
    }
}
