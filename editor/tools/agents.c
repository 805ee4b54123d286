/* Finds agents under the pointer, and passes orders to the chosen ones. */
#include "model/kinds/agent.h"
#include "model/kinds/route.h"
#include "nav/play/actors.h"
#include "tools/aim.h"

#define LEAST_GRAB_PIXELS 7.0
#define BODY_SHARE 0.7 /* of the radius */

NavSim *ns_toolbox_sim(NsToolbox *box)
{
    return box->playback ? ns_playback_get_sim(box->playback) : NULL;
}

const NsObject *ns_aim_at_agent(NsToolbox *box, uint64_t *id, NavVec3 *position)
{
    g_autoptr(GArray) actors = ns_list_actors(ns_toolbox_level(box), ns_toolbox_sim(box));
    const NsObject *found = NULL;
    double least = 1;
    for (guint i = 0; i < actors->len; i++) {
        const NsActor *actor = &g_array_index(actors, NsActor, i);
        NavVec3 feet = actor->state.position, head = ns_vec3_add(feet, ns_vec3(0, actor->state.height, 0));
        double reach =
            MAX(BODY_SHARE * actor->state.radius / ns_camera_get_metres_per_pixel(&box->pointer.camera, feet),
                LEAST_GRAB_PIXELS);
        double share = ns_pixels_to_segment(&box->pointer, feet, head) / reach;
        if (share >= least || !ns_toolbox_is_selectable(box, actor->item) ||
            ns_aim_is_covered(box, ns_vec3_lerp(feet, head, 0.6)))
            continue;
        least = share;
        found = actor->item;
        *id = actor->state.id;
        *position = feet;
    }
    return found;
}

GArray *ns_toolbox_list_directed(NsToolbox *self)
{
    GArray *ids = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    const NavSim *sim = ns_toolbox_sim(self);
    if (!sim)
        return ids;
    if (self->chosen_agent && nav_sim_find_agent(sim, self->chosen_agent))
        return g_array_append_val(ids, self->chosen_agent);
    g_autoptr(NsSelection) selected = ns_edit_get_contents(self->document);
    uint64_t player = 0;
    for (size_t i = 0; i < nav_sim_agent_count(sim); i++) {
        const NavAgentState *agent = nav_sim_agent(sim, i);
        const NsObject *item =
            player || agent->spawn ? NULL : ns_level_find_object(ns_toolbox_level(self), (NsId)agent->id);
        if (ns_selection_contains(selected, (NsId)(agent->spawn ? agent->spawn : agent->id)) ||
            ns_playback_has_own_items(self->playback))
            g_array_append_val(ids, agent->id);
        if (item && ns_as_agent(item)->behavior == NAV_BEHAVIOR_NONE && !ns_object_get_route(item))
            player = agent->id;
    }
    return ids->len == 0 && player ? g_array_append_val(ids, player) : ids;
}

const NavAgentState *ns_toolbox_get_lead_agent(NsToolbox *self)
{
    g_autoptr(GArray) ids = ns_toolbox_list_directed(self);
    return ids->len > 0 ? nav_sim_find_agent(ns_toolbox_sim(self), g_array_index(ids, uint64_t, 0)) : NULL;
}

void ns_toolbox_give_order(NsToolbox *self, NsOrder order)
{
    g_autoptr(GArray) ids = ns_toolbox_list_directed(self);
    for (guint i = 0; i < ids->len; i++) {
        order.agent = g_array_index(ids, uint64_t, i);
        ns_playback_order(self->playback, order);
    }
}

void ns_toolbox_steer(NsToolbox *self, const NsCamera *camera, int right, int ahead)
{
    NavVec3 across = ns_camera_get_right(camera), away = ns_vec3_cross(ns_vec3(0, 1, 0), across);
    NavVec3 direction = ns_vec3_normalize(ns_vec3_add_scaled(ns_vec3_scale(across, right), away, ahead));
    if (ns_vec3_equal(direction, self->steering))
        return;
    self->steering = direction;
    ns_toolbox_give_order(self, (NsOrder){.kind = NS_ORDER_STEER, .vector = direction});
}

gboolean ns_toolbox_is_directing(NsToolbox *self)
{
    return self->tool->class == &ns_direct_tool;
}
