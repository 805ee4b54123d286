/* An agent walks in play. Its defaults and ranges are navcore's, from nav_agent_fields(). A `max` here
 * narrows the range, to catch slips in typing. */
#include "model/kinds/agent.h"

#include "base/number.h"
#include "model/keys.h"
#include "model/kinds/route.h"

#define FIRST_DESTINATION_DISTANCE 4.0 /* in metres ahead */
#define NEW_GUARD_VIEW_ANGLE 120
#define SETTING(type, field) NS_PAYLOAD(type, NsAgentValues, settings.field), .find_field = nav_agent_field
#define STEERING(type, field) SETTING(type, field), .section = N_("Steering")
#define LINKS(type, field) SETTING(type, field), .section = N_("Links")
#define COMBAT(type, field) SETTING(type, field), .section = N_("Combat")
#define ANIMATION(type, field) SETTING(type, field), .section = N_("Animation")

static const char *const graphs[] = {"navmesh", "grid", "lane", NULL};
static const char *const graph_labels[] = {N_("Navmesh"), N_("Grid"), N_("Lane"), NULL};
static const char *const behaviors[] = {"none", "guard", "chaser", NULL};
static const char *const behavior_labels[] = {N_("None"), N_("Guard"), N_("Chaser"), NULL};

static const NsAgentValues *values_of(const NsObject *object)
{
    return (const NsAgentValues *)object->payload;
}

static gboolean has_route(const NsObject *object)
{
    return values_of(object)->route != 0;
}

static gboolean has_no_route(const NsObject *object)
{
    return !has_route(object);
}

static gboolean goes_to_destination(const NsObject *object)
{
    return !has_route(object) && ns_as_agent(object)->has_destination;
}

static gboolean has_behavior(const NsObject *object)
{
    return ns_as_agent(object)->behavior != NAV_BEHAVIOR_NONE;
}

static gboolean is_guard(const NsObject *object)
{
    return ns_as_agent(object)->behavior == NAV_BEHAVIOR_GUARD;
}

const NsProperty ns_property_yaw = NS_PROPERTY(
    "yaw", N_("Facing"), "°", SETTING(NUMBER, yaw), .min = -NS_LARGEST, .max = NS_LARGEST,
    .description = N_("The direction that the agent faces at the start. 0° faces +Z, and 90° faces +X"));
const NsProperty ns_property_target = NS_PROPERTY(
    "target", N_("Target"), NULL, NS_PAYLOAD(ITEM, NsAgentValues, target), .target = &ns_kind_agent,
    .matters = has_behavior, .description = N_("The agent to chase and attack"));
static const NsProperty has_destination =
    NS_PROPERTY("has_destination", N_("Has Destination"), NULL, SETTING(FLAG, has_destination),
                .matters = has_no_route, .is_unsaved = TRUE,
                .description = N_("Send the agent to a point when play starts. A route takes priority"));

const NsProperty ns_agent_properties[] = {
    {"type", N_("Agent Type"), NULL, SETTING(AGENT_TYPE, type),
     .description = N_("The agent type, which gives the agent its radius, its height and its navmesh")},
    {"team", N_("Team"), NULL, NS_PAYLOAD(TEXT, NsAgentValues, team),
     .description = N_("Agents with the same team name are timed together by Travel Time. A name with a "
                       "colour in it, such as Red, is drawn in that colour")},
    {"graph", N_("Movement Mode"), NULL, SETTING(CHOICE, graph), .choices = graphs,
     .choice_labels = graph_labels,
     .description = N_("Whether the agent finds paths on the navmesh or on the grid graph, or follows a lane "
                       "straight from waypoint to waypoint")},
    {"speed", N_("Speed"), "m/s", SETTING(NUMBER, speed), .max = 1000, .unset_label = N_("Auto"),
     .description = N_("The agent’s top speed when it is not chasing as a guard. Auto is 3.5 m/s, or 2.5 m/s "
                       "for a chaser")},
    {.shared = &ns_property_route},
    {"vanish_at_end", N_("Despawn at Route End"), NULL, SETTING(FLAG, vanishes), .matters = has_route,
     .description = N_("Remove the agent when it reaches the end of a route whose mode is Once")},
    {.shared = &has_destination},
    {"destination", N_("Destination"), "m", SETTING(VECTOR, destination), .min = -NS_LARGEST,
     .max = NS_LARGEST, .always_saved = TRUE, .matters = goes_to_destination, .is_point = TRUE,
     .saved_if = &has_destination, .description = N_("The point that the agent walks to")},
    {"behavior", N_("Behaviour"), NULL, SETTING(CHOICE, behavior), .choices = behaviors,
     .choice_labels = behavior_labels,
     .description =
         N_("A guard patrols until it sees its target, then chases it. A chaser always chases its target")},
    {.shared = &ns_property_target},
    {"sight_range", N_("Sight Range"), "m", SETTING(NUMBER, sight_range), .max = 1e6, .matters = is_guard,
     .description = N_("How far away a guard can notice its target")},
    {"view_angle", N_("Field of View"), "°", SETTING(NUMBER, view_angle), .matters = is_guard,
     .description = N_(
         "The full angle of the cone in which a guard notices its target. Choosing Guard sets it to 120°")},
    {"line_of_sight", N_("Needs Line of Sight"), NULL, SETTING(FLAG, needs_sight), .matters = is_guard,
     .description = N_("A guard does not notice its target through walls, obstacles or shut doors. Choosing "
                       "Guard turns this on")},
    {"keys", N_("Starting Keys"), NULL, NS_PAYLOAD(NAMES, NsAgentValues, keys), .max = NAV_MAX_AGENT_KEYS,
     .names_keys = TRUE, .description = N_("The keys that the agent carries when play starts")},
    {"acceleration", N_("Acceleration"), "m/s²", STEERING(NUMBER, acceleration), .max = 1e6, .nonzero = TRUE,
     .description = N_("How quickly the agent speeds up, slows down and changes direction")},
    {"angular_speed", N_("Angular Speed"), "°/s", STEERING(NUMBER, angular_speed), .max = 1e6,
     .nonzero = TRUE, .description = N_("How fast the agent turns to face where it is going")},
    {"limit_turning", N_("Limit Turning"), NULL, STEERING(FLAG, walks_forward),
     .description = N_("Move only in the direction that the agent faces, so that it swings wide or turns on "
                       "the spot. When this is off, Angular Speed affects only how it looks")},
    {"stopping_distance", N_("Stopping Distance"), "m", STEERING(NUMBER, stopping_distance), .max = 1000,
     .description = N_("How far short of its destination the agent stops")},
    {"priority", N_("Priority"), NULL, STEERING(WHOLE, priority),
     .description = N_("Right of way in a crowd, from 0 to 99. The lower number goes first, as in Unity; in "
                       "Godot the higher does")},
    {"avoid", N_("Area Mask"), NULL, STEERING(AREA_SET, avoided),
     .description = N_("The agent may use the ground and links of the ticked areas. Each area can also have "
                       "its own cost for this agent")},
    {"auto_braking", N_("Auto Braking"), NULL, STEERING(FLAG, brakes),
     .description = N_("Slow down on the approach to the destination, rather than arrive at full speed")},
    {"climb_speed", N_("Climb Speed"), "m/s", LINKS(NUMBER, climb_speed), .max = 1000, .nonzero = TRUE,
     .description = N_("How fast the agent goes up or down a ladder")},
    {"jump_speed", N_("Jump Speed"), "m/s", LINKS(NUMBER, jump_speed), .max = 1000, .nonzero = TRUE,
     .description = N_("How fast the agent crosses a jump or a drop")},
    {"line_up_time", N_("Ladder Align Time"), "s", LINKS(NUMBER, line_up_time), .max = 1000,
     .description = N_("How long the agent takes to turn and face a ladder before it climbs")},
    {"auto_traverse", N_("Auto Traverse Links"), NULL, LINKS(FLAG, auto_traverse),
     .description = N_("Cross links without being told to. When this is off, the agent waits at each link "
                       "for you or your game to send it on")},
    {"queue_at_ladders", N_("Queue at Ladders"), NULL, LINKS(FLAG, queues),
     .description = N_(
         "Wait for a ladder that is in use. When this is off, the agent takes another path if there is one")},
    {"health", N_("Health"), NULL, COMBAT(NUMBER, health), .max = 1e6, .nonzero = TRUE,
     .description = N_("How much damage the agent can take before it dies")},
    {"damage", N_("Damage"), NULL, COMBAT(NUMBER, damage), .max = 1e6,
     .description = N_("How much health each of the agent’s attacks takes from its victim")},
    {"attack_range", N_("Attack Range"), "m", COMBAT(NUMBER, attack_range), .max = 1000,
     .description = N_("How close the agent must be to attack")},
    {"chase_speed", N_("Chase Speed"), "m/s", COMBAT(NUMBER, chase_speed), .max = 1000, .matters = is_guard,
     .description = N_("A guard’s top speed while it chases")},
    {"repath_time", N_("Repath Interval"), "s", COMBAT(NUMBER, repath_time), .max = 1000,
     .unset_label = N_("Auto"), .matters = has_behavior,
     .description = N_("How often the agent finds a new path to its target, and how long a guard keeps "
                       "chasing a target that it has lost. Auto is 0.5 s for a guard and 1 s for a chaser")},
    {"idle_time", N_("Idle Time"), "s", COMBAT(NUMBER, idle_time), .max = 1000, .unset_label = N_("Auto"),
     .matters = has_behavior,
     .description = N_("How long a guard pauses at each waypoint, or a chaser after each attack. Auto is 1 s "
                       "for a guard and 2 s for a chaser")},
    {"react_time", N_("Reaction Time"), "s", COMBAT(NUMBER, react_time), .max = 1000, .matters = is_guard,
     .description = N_("How long a guard takes to start chasing after it notices its target")},
    {"attack_time", N_("Attack Duration"), "s", COMBAT(NUMBER, attack_time), .max = 1000,
     .description = N_("How long one attack lasts. The damage is done halfway through")},
    {"hit_time", N_("Hit Stun Time"), "s", COMBAT(NUMBER, hit_time), .max = 1000,
     .description = N_("How long the agent flinches after it is hit")},
    {"idle_speed", N_("Idle Threshold"), "m/s", ANIMATION(NUMBER, idle_speed), .max = 1000,
     .description = N_("At or below this speed, the agent plays its idle animation")},
    {"run_speed", N_("Run Threshold"), "m/s", ANIMATION(NUMBER, run_speed), .max = 1000,
     .description = N_("Above this speed, the agent plays its run animation rather than its walk")},
    {"walk_stride_speed", N_("Walk Clip Speed"), "m/s", ANIMATION(NUMBER, walk_stride_speed), .max = 1000,
     .nonzero = TRUE,
     .description = N_("The speed at which the walk animation plays at its normal rate. The rate follows the "
                       "agent’s speed, so that its feet do not slide")},
    {"run_stride_speed", N_("Run Clip Speed"), "m/s", ANIMATION(NUMBER, run_stride_speed), .max = 1000,
     .nonzero = TRUE, .description = N_("The speed at which the run animation plays at its normal rate")},
    {"blend_time", N_("Blend Time"), "s", ANIMATION(NUMBER, blend_time), .max = 1000,
     .description = N_("How long the blend from one animation to another takes")},
    {0},
};

NsId ns_object_get_target(const NsObject *object)
{
    return ns_as_agent(object) ? values_of(object)->target : 0;
}

GQuark ns_object_get_team(const NsObject *object)
{
    return ns_as_agent(object) ? values_of(object)->team : 0;
}

NavAgent ns_object_to_agent(const NsObject *object)
{
    NavAgent agent = values_of(object)->settings;
    agent.position = object->position;
    agent.route = values_of(object)->route;
    agent.target = values_of(object)->target;
    g_auto(GStrv) keys = values_of(object)->keys ? ns_object_list_keys(object) : NULL;
    for (guint i = 0; keys && keys[i] && i < NAV_MAX_AGENT_KEYS; i++)
        agent.keys[i] = nav_name_id(keys[i]);
    return agent;
}

void ns_agent_init(NsObject *object)
{
    *ns_as_editable_agent(object) = nav_agent_defaults();
}

void ns_agent_edited(NsObject *object, const NsObject *before)
{
    NavAgent *agent = ns_as_editable_agent(object);
    /* The file's defaults are those of guards that sense all round and through walls, which few want. */
    if (is_guard(object) && !is_guard(before) && agent->view_angle == nav_agent_defaults().view_angle) {
        agent->view_angle = NEW_GUARD_VIEW_ANGLE;
        agent->needs_sight = TRUE;
    }
    if (agent->has_destination == ns_as_agent(before)->has_destination)
        return;
    NavVec3 ahead = ns_vec3(sin(ns_radians(agent->yaw)), 0, cos(ns_radians(agent->yaw)));
    agent->destination =
        agent->has_destination
            ? ns_vec3_tidy(ns_vec3_add_scaled(object->position, ahead, FIRST_DESTINATION_DISTANCE))
            : ns_vec3(0, 0, 0);
}

void ns_agent_place(NsObject *object, const NsPlacement *placement)
{
    ns_as_editable_agent(object)->type = placement->agent_type;
    if (placement->selected && ns_as_route(placement->selected))
        ((NsAgentValues *)object->payload)->route = placement->selected->id;
}

static NavStatus add_to_sim(const NsObject *object, NavSim *sim, NavError *error)
{
    NavAgent agent = ns_object_to_agent(object);
    return nav_sim_set_agent(sim, object->id, &agent, error);
}

static void write_item(const NsObject *object, NsAssetItem *out)
{
    out->agent = ns_object_to_agent(object);
    if (!out->agent.has_destination)
        out->agent.destination = ns_vec3(0, 0, 0); /* the level's file would not have it */
    out->item.agent = &out->agent;
    out->item.team = g_quark_to_string(values_of(object)->team);
    out->item.rotation = ns_vec3(0, out->agent.yaw, 0);
}

static void read_item(NsObject *object, const NavItem *item)
{
    g_autofree char *team = g_utf8_make_valid(item->team, -1);
    object->position = item->agent->position;
    *(NsAgentValues *)object->payload = (NsAgentValues){
        (NsId)item->agent->route, item->agent->target <= G_MAXUINT32 ? (NsId)item->agent->target : 0,
        *team ? g_quark_from_string(team) : 0, *item->agent, 0};
    memset(((NsAgentValues *)object->payload)->settings.keys, 0,
           sizeof item->agent->keys); /* the item has their names */
}

const NsKind ns_kind_agent = {
    .key = "agent",
    .section = "agents",
    .label = N_("Agent"),
    .noun = N_("agent"),
    .icon = "ns-agent-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .has_agent = TRUE,
    .payload_size = sizeof(NsAgentValues),
    .properties =
        (const NsProperty[]){{.shared = &ns_property_yaw}, {.shared_list = ns_agent_properties}, {0}},
    .init = ns_agent_init,
    .edited = ns_agent_edited,
    .add_to_sim = add_to_sim,
    .remove_from_sim = nav_sim_remove_agent,
    .asset_kind = NAV_ITEM_AGENT,
    .write_item = write_item,
    .read_item = read_item,
    .export_folder = "Agents",
    .look = NS_LOOK_AGENT,
    .has_own_overlay = TRUE,
    .place = ns_agent_place,
};
