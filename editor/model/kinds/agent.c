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

const NsProperty ns_property_yaw =
    NS_PROPERTY("yaw", N_("Facing"), "°", SETTING(NUMBER, yaw), .min = -NS_LARGEST, .max = NS_LARGEST);
const NsProperty ns_property_target =
    NS_PROPERTY("target", N_("Target"), NULL, NS_PAYLOAD(ITEM, NsAgentValues, target),
                .target = &ns_kind_agent, .matters = has_behavior);
static const NsProperty has_destination =
    NS_PROPERTY("has_destination", N_("Has a Destination"), NULL, SETTING(FLAG, has_destination),
                .matters = has_no_route, .is_unsaved = TRUE);

const NsProperty ns_agent_properties[] = {
    {"type", N_("Type"), NULL, SETTING(AGENT_TYPE, type)},
    {"team", N_("Team"), NULL, NS_PAYLOAD(TEXT, NsAgentValues, team),
     .description =
         N_("Any name. One with a colour in it, such as Red or Blue Team, is drawn in that colour")},
    {"graph", N_("Moves On"), NULL, SETTING(CHOICE, graph), .choices = graphs, .choice_labels = graph_labels,
     .description = N_("A lane runs straight from point to point, and needs no navmesh")},
    {"speed", N_("Speed"), "m/s", SETTING(NUMBER, speed), .max = 1000, .unset_label = N_("Auto"),
     .description = N_("Auto is 3.5 m/s, or 2.5 for a chaser")},
    {.shared = &ns_property_route},
    {"vanish_at_end", N_("Vanish at the Route’s End"), NULL, SETTING(FLAG, vanishes),
     .description = N_("Of a route that is walked once"), .matters = has_route},
    {.shared = &has_destination},
    {"destination", N_("Destination"), "m", SETTING(VECTOR, destination), .min = -NS_LARGEST,
     .max = NS_LARGEST, .always_saved = TRUE, .matters = goes_to_destination, .is_point = TRUE,
     .saved_if = &has_destination},
    {"behavior", N_("Behaviour"), NULL, SETTING(CHOICE, behavior), .choices = behaviors,
     .choice_labels = behavior_labels},
    {.shared = &ns_property_target},
    {"sight_range", N_("Sight Range"), "m", SETTING(NUMBER, sight_range), .max = 1e6, .matters = is_guard},
    {"view_angle", N_("View Angle"), "°", SETTING(NUMBER, view_angle), .matters = is_guard,
     .description = N_("The whole cone within which it notices its target")},
    {"line_of_sight", N_("Needs Line of Sight"), NULL, SETTING(FLAG, needs_sight), .matters = is_guard},
    {"keys", N_("Keys"), NULL, NS_PAYLOAD(NAMES, NsAgentValues, keys), .max = NAV_MAX_AGENT_KEYS,
     .names_keys = TRUE, .description = N_("Those that it holds from the start")},
    {"acceleration", N_("Acceleration"), "m/s²", STEERING(NUMBER, acceleration), .max = 1e6, .nonzero = TRUE},
    {"angular_speed", N_("Angular Speed"), "°/s", STEERING(NUMBER, angular_speed), .max = 1e6,
     .nonzero = TRUE},
    {"limit_turning", N_("Limit Turning"), NULL, STEERING(FLAG, walks_forward),
     .description = N_("It walks only the way that it faces. Else the angular speed turns only the figure")},
    {"stopping_distance", N_("Stopping Distance"), "m", STEERING(NUMBER, stopping_distance), .max = 1000},
    {"priority", N_("Priority"), NULL, STEERING(WHOLE, priority), .description = N_("The lower goes first")},
    {"avoid", N_("Areas"), NULL, STEERING(AREA_SET, avoided)},
    {"auto_braking", N_("Brake for the Destination"), NULL, STEERING(FLAG, brakes)},
    {"climb_speed", N_("Climb Speed"), "m/s", LINKS(NUMBER, climb_speed), .max = 1000, .nonzero = TRUE},
    {"jump_speed", N_("Jump Speed"), "m/s", LINKS(NUMBER, jump_speed), .max = 1000, .nonzero = TRUE},
    {"line_up_time", N_("Line-Up Time"), "s", LINKS(NUMBER, line_up_time), .max = 1000,
     .description = N_("At a ladder")},
    {"auto_traverse", N_("Auto-Traverse"), NULL, LINKS(FLAG, auto_traverse),
     .description = N_("Else it waits at each link until it is told to go on")},
    {"queue_at_ladders", N_("Queue at Ladders"), NULL, LINKS(FLAG, queues),
     .description = N_("Else it takes another way, if there is one")},
    {"health", N_("Health"), NULL, COMBAT(NUMBER, health), .max = 1e6, .nonzero = TRUE},
    {"damage", N_("Damage"), NULL, COMBAT(NUMBER, damage), .max = 1e6},
    {"attack_range", N_("Attack Range"), "m", COMBAT(NUMBER, attack_range), .max = 1000},
    {"chase_speed", N_("Chase Speed"), "m/s", COMBAT(NUMBER, chase_speed), .max = 1000, .matters = is_guard},
    {"repath_time", N_("New Path Every"), "s", COMBAT(NUMBER, repath_time), .max = 1000,
     .unset_label = N_("Auto"), .description = N_("Auto is 0.5 s for a guard and 1 s for a chaser"),
     .matters = has_behavior},
    {"idle_time", N_("Idle Time"), "s", COMBAT(NUMBER, idle_time), .max = 1000, .unset_label = N_("Auto"),
     .description = N_("Auto is 1 s at each waypoint for a guard, and 2 s after an attack for a chaser"),
     .matters = has_behavior},
    {"react_time", N_("React Time"), "s", COMBAT(NUMBER, react_time), .max = 1000, .matters = is_guard},
    {"attack_time", N_("Attack Time"), "s", COMBAT(NUMBER, attack_time), .max = 1000},
    {"hit_time", N_("Hit Time"), "s", COMBAT(NUMBER, hit_time), .max = 1000},
    {"idle_speed", N_("Idle up To"), "m/s", ANIMATION(NUMBER, idle_speed), .max = 1000},
    {"run_speed", N_("Run Above"), "m/s", ANIMATION(NUMBER, run_speed), .max = 1000},
    {"walk_stride_speed", N_("Walk’s Own Speed"), "m/s", ANIMATION(NUMBER, walk_stride_speed), .max = 1000,
     .nonzero = TRUE, .description = N_("The stride is matched to the speed from this")},
    {"run_stride_speed", N_("Run’s Own Speed"), "m/s", ANIMATION(NUMBER, run_stride_speed), .max = 1000,
     .nonzero = TRUE, .description = N_("The stride is matched to the speed from this")},
    {"blend_time", N_("Blend Time"), "s", ANIMATION(NUMBER, blend_time), .max = 1000},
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
