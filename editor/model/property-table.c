#include "model/property.h"

#include <glib/gi18n.h>
#include <navcore/sim.h>

#define SHAPE(name) (1u << NS_SHAPE_##name)
#define KIND(name) (1u << NS_KIND_##name)
#define PLACED (~(SHAPE(GROUP) | SHAPE(LINE)))
#define TURNED (PLACED & ~SHAPE(POINT))
#define PRIMITIVE (TURNED & ~SHAPE(MESH))
#define GROUND .kinds = KIND(OBJECT), .shapes = TURNED & ~(SHAPE(CUT) | SHAPE(LADDER)), .per_node = TRUE
#define LINK_LIMIT                                                                                           \
    GROUND, .initial = NS_UNSET, .max = 100, .unset_label = N_("Agent’s"),                                   \
            .description = N_("For links that start here. Leave it empty for the agent type’s")
#define END_OF(name)                                                                                         \
    .kinds = KIND(name), .min = -LARGEST, .max = LARGEST, .always_saved = TRUE, .is_required = TRUE
#define ACTOR(name) .kinds = KIND(AGENT) | KIND(SPAWN), .section = NS_SECTION_##name
#define FIELD(kind_name, field) .kind = NS_PROPERTY_KIND_##kind_name, .offset = offsetof(NsObject, field)

/* Far beyond what can be baked, yet small enough that no product of two overflows. */
#define LARGEST 1e9

G_STATIC_ASSERT(sizeof(NsUpAxis) == sizeof(guint) && sizeof(gboolean) == sizeof(guint));

static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const up_axis_labels[] = {N_("As the File Says"), N_("Y"), N_("Z"), NULL};

static const char *const motions[] = {"auto", "climb", "jump", "walk", "teleport", NULL};
static const char *const motion_labels[] = {N_("Climb or Jump"), N_("Climb"),    N_("Jump"),
                                            N_("Walk"),          N_("Teleport"), NULL};
/* In the order of NavRouteMode. */
static const char *const modes[] = {"loop", "once", "ping_pong", "random", NULL};
static const char *const mode_labels[] = {N_("Loop"), N_("Once"), N_("Ping-Pong"), N_("Random"), NULL};

static const char *const graphs[] = {"navmesh", "grid", "lane", NULL};
static const char *const graph_labels[] = {N_("Navmesh"), N_("Grid"), N_("Lane"), NULL};
static const char *const behaviors[] = {"none", "guard", "chaser", NULL};
static const char *const behavior_labels[] = {N_("None"), N_("Guard"), N_("Chaser"), NULL};
static const char *const expectations[] = {"reachable", "unreachable", NULL};
static const char *const expectation_labels[] = {N_("Must Reach"), N_("Must Not Reach"), NULL};

static const NsPropertyInfo properties[NS_PROPERTY_COUNT] = {
    [NS_PROPERTY_SHAPE] = {"shape", N_("Shape"), NULL, FIELD(SHAPE, shape), .kinds = KIND(OBSTACLE),
                           .max = NS_SHAPE_COUNT - 1},
    [NS_PROPERTY_START] = {"start", N_("Start"), "m", FIELD(VECTOR, link.start), END_OF(LINK)},
    [NS_PROPERTY_END] = {"end", N_("End"), "m", FIELD(VECTOR, link.end), END_OF(LINK)},
    [NS_PROPERTY_POSITION] = {"position", N_("Position"), "m", FIELD(VECTOR, position), .shapes = PLACED,
                              .min = -LARGEST, .max = LARGEST, .always_saved = TRUE},
    [NS_PROPERTY_ROTATION] = {"rotation", N_("Rotation"), "°", FIELD(VECTOR, rotation), .shapes = TURNED,
                              .min = -LARGEST, .max = LARGEST},
    [NS_PROPERTY_SIZE] = {"size", N_("Size"), "m", FIELD(VECTOR, size), .shapes = PRIMITIVE, .initial = 1,
                          .max = LARGEST, .nonzero = TRUE, .always_saved = TRUE},
    [NS_PROPERTY_SCALE] = {"scale", N_("Scale"), NULL, FIELD(VECTOR, scale), .shapes = SHAPE(MESH),
                           .initial = 1, .min = -LARGEST, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_STEPS] = {"steps", N_("Steps"), NULL, FIELD(WHOLE, steps), .shapes = SHAPE(STAIRS),
                           .max = NS_MAX_STEPS, .zero_label = N_("Auto"),
                           .description = N_("0 chooses risers of at most 0.2 m")},
    [NS_PROPERTY_SIDES] = {"sides", N_("Sides"), NULL, FIELD(WHOLE, sides), .kinds = ~KIND(OBSTACLE),
                           .shapes = SHAPE(CYLINDER), .initial = NS_DEFAULT_SIDES, .min = NS_MIN_SIDES,
                           .max = NS_MAX_SIDES},
    [NS_PROPERTY_DOOR_WIDTH] = {"door_width", N_("Door Width"), "m", FIELD(NUMBER, door_width),
                                .shapes = SHAPE(DOORWAY), .initial = 1.5, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_DOOR_HEIGHT] = {"door_height", N_("Door Height"), "m", FIELD(NUMBER, door_height),
                                 .shapes = SHAPE(DOORWAY), .initial = 2.25, .max = LARGEST, .nonzero = TRUE},
    [NS_PROPERTY_DOOR_OFFSET] = {"door_offset", N_("Door Offset"), "m", FIELD(NUMBER, door_offset),
                                 .shapes = SHAPE(DOORWAY), .min = -LARGEST, .max = LARGEST},
    [NS_PROPERTY_ROUGHNESS] = {"roughness", N_("Roughness"), NULL, FIELD(NUMBER, roughness),
                               .shapes = SHAPE(HILL), .max = 1,
                               .description = N_("From 0, a smooth mound, to 1, rolling ground")},
    [NS_PROPERTY_SEED] = {"seed", N_("Seed"), NULL, FIELD(WHOLE, seed), .shapes = SHAPE(HILL), .max = LARGEST,
                          .description = N_("Each number gives other rough ground")},
    [NS_PROPERTY_UP] = {"up", N_("Up Axis"), NULL, FIELD(CHOICE, up), .shapes = SHAPE(MESH), .max = NS_UP_Z,
                        .choices = up_axes, .choice_labels = up_axis_labels},
    [NS_PROPERTY_STATIC] = {"static", N_("Navigation Static"), NULL, FIELD(FLAG, is_static), GROUND,
                            .reaches_children = TRUE, .description = N_("Only static objects are baked"),
                            .initial = 1, .max = 1},
    [NS_PROPERTY_SOLID] = {"solid", N_("Solid"), NULL, FIELD(FLAG, surface.is_solid), .kinds = KIND(OBJECT),
                           .shapes = SHAPE(MESH), .per_node = TRUE, .initial = 1, .max = 1,
                           .description =
                               N_("Nothing is walkable inside its closed parts. Untick it for a sky box")},
    [NS_PROPERTY_AREA] = {"area", N_("Area"), NULL, FIELD(AREA, surface.area),
                          .kinds = KIND(OBJECT) | KIND(VOLUME) | KIND(LINK),
                          .shapes = ~(SHAPE(GROUP) | SHAPE(CUT) | SHAPE(LADDER)), .per_node = TRUE,
                          .max = NAV_MAX_AREAS - 1},
    [NS_PROPERTY_GENERATE_LINKS] = {"generate_links", N_("Generate Links"), NULL,
                                    FIELD(FLAG, surface.generates_links), GROUND, .reaches_children = TRUE,
                                    .initial = 1, .max = 1,
                                    .description = N_("Whether drops and jumps may start here")},
    [NS_PROPERTY_DROP_HEIGHT] = {"drop_height", N_("Drop Height"), "m", FIELD(NUMBER, surface.drop_height),
                                 LINK_LIMIT},
    [NS_PROPERTY_JUMP_DISTANCE] = {"jump_distance", N_("Jump Distance"), "m",
                                   FIELD(NUMBER, surface.jump_distance), LINK_LIMIT},
    [NS_PROPERTY_JUMP_HEIGHT] = {"jump_height", N_("Jump Height"), "m", FIELD(NUMBER, surface.jump_height),
                                 LINK_LIMIT},
    [NS_PROPERTY_MOTION] = {"motion", N_("Motion"), NULL, FIELD(CHOICE, link.motion), .kinds = KIND(LINK),
                            .max = NS_LINK_TELEPORT, .choices = motions, .choice_labels = motion_labels,
                            .description = N_("Climb or Jump climbs if the link rises more than it runs")},
    [NS_PROPERTY_APEX] = {"apex", N_("Apex"), "m", FIELD(NUMBER, link.apex), .kinds = KIND(LINK),
                          .initial = NS_UNSET, .max = 100, .unset_label = N_("Agent’s"),
                          .description = N_("How far a jump rises above its higher end")},
    [NS_PROPERTY_WIDTH] = {"width", N_("Width"), "m", FIELD(NUMBER, link.width), .kinds = KIND(LINK),
                           .max = 10000, .description = N_("A path crosses a wide link at the best point")},
    [NS_PROPERTY_COST] = {"cost", N_("Cost"), NULL, FIELD(NUMBER, link.cost), .kinds = KIND(LINK),
                          .initial = NS_UNSET, .max = LARGEST, .unset_label = N_("By length"),
                          .description = N_(
                              "Of the whole crossing. Leave it empty for its length times its area’s cost")},
    [NS_PROPERTY_TWO_WAY] = {"bidirectional", N_("Two-Way"), NULL, FIELD(FLAG, link.is_two_way),
                             .kinds = KIND(LINK), .initial = 1, .max = 1},
    [NS_PROPERTY_ACTIVE] = {"active", N_("Active"), NULL, FIELD(FLAG, link.is_active), .kinds = KIND(LINK),
                            .initial = 1, .max = 1,
                            .description = N_("A game can switch it without a re-bake")},
    [NS_PROPERTY_REPLACES_GENERATED] = {"replaces_generated", N_("Replaces Generated Links"), NULL,
                                        FIELD(FLAG, link.replaces_generated), .kinds = KIND(LINK), .max = 1,
                                        .description =
                                            N_("No drop or jump is generated where this link runs")},
    [NS_PROPERTY_CARVE] = {"carve", N_("Carve"), NULL, FIELD(FLAG, obstacle.carves), .kinds = KIND(OBSTACLE),
                           .max = 1,
                           .description = N_("It cuts the navmesh at run time, so that paths go round it")},
    [NS_PROPERTY_ONLY_STATIONARY] = {"carve_only_stationary", N_("Only When Stationary"), NULL,
                                     FIELD(FLAG, obstacle.only_stationary), .kinds = KIND(OBSTACLE),
                                     .initial = 1, .max = 1},
    [NS_PROPERTY_MOVE_THRESHOLD] = {"move_threshold", N_("Move Threshold"), "m",
                                    FIELD(NUMBER, obstacle.move_threshold), .kinds = KIND(OBSTACLE),
                                    .initial = 0.1, .max = 1000,
                                    .description = N_("A lesser move does not cut the navmesh again")},
    [NS_PROPERTY_TIME_TO_STATIONARY] = {"time_to_stationary", N_("Time to Stationary"), "s",
                                        FIELD(NUMBER, obstacle.time_to_stationary), .kinds = KIND(OBSTACLE),
                                        .initial = 0.5, .max = 1000},
    [NS_PROPERTY_ROUTE] = {"route", N_("Route"), NULL, FIELD(ITEM, route),
                           .kinds = KIND(OBSTACLE) | KIND(AGENT) | KIND(SPAWN), .target = NS_KIND_ROUTE,
                           .max = G_MAXUINT32},
    [NS_PROPERTY_SPEED] = {"speed", N_("Speed"), "m/s", FIELD(NUMBER, speed), .kinds = KIND(OBSTACLE),
                           .initial = 3, .max = 1000},
    [NS_PROPERTY_MODE] = {"mode", N_("Mode"), NULL, FIELD(CHOICE, route_mode), .kinds = KIND(ROUTE), .max = 3,
                          .choices = modes, .choice_labels = mode_labels},
    [NS_PROPERTY_YAW] = {"yaw", N_("Facing"), "°", FIELD(NUMBER, agent.yaw), ACTOR(MAIN), .min = -LARGEST,
                         .max = LARGEST},
    [NS_PROPERTY_INTERVAL] = {"interval", N_("Interval"), "s", FIELD(NUMBER, spawn.interval),
                              .kinds = KIND(SPAWN), .initial = 2, .max = 1e6, .nonzero = TRUE},
    [NS_PROPERTY_MOST_ALIVE] = {"max_alive", N_("Most Alive"), NULL, FIELD(WHOLE, spawn.most_alive),
                                .kinds = KIND(SPAWN), .initial = 5, .min = 1, .max = 10000},
    [NS_PROPERTY_TOTAL] = {"total", N_("Total"), NULL, FIELD(WHOLE, spawn.total), .kinds = KIND(SPAWN),
                           .max = LARGEST, .zero_label = N_("Endless")},
    [NS_PROPERTY_AGENT_TYPE] = {"type", N_("Type"), NULL, FIELD(AGENT_TYPE, agent.type), ACTOR(MAIN),
                                .max = NAV_MAX_AGENT_TYPES - 1},
    [NS_PROPERTY_GRAPH] = {"graph", N_("Moves On"), NULL, FIELD(CHOICE, agent.graph), ACTOR(MAIN),
                           .max = NAV_GRAPH_LANE, .choices = graphs, .choice_labels = graph_labels,
                           .description =
                               N_("A lane runs straight from point to point, and needs no navmesh")},
    [NS_PROPERTY_AGENT_SPEED] = {"speed", N_("Speed"), "m/s", FIELD(NUMBER, agent.speed), ACTOR(MAIN),
                                 .initial = NS_UNSET, .max = 1000, .unset_label = N_("Auto"),
                                 .description = N_("Auto is 3.5 m/s, or 2.5 for a chaser")},
    [NS_PROPERTY_VANISHES] = {"vanish_at_end", N_("Vanish at the Route’s End"), NULL,
                              FIELD(FLAG, agent.vanishes), ACTOR(MAIN), .initial = 0, .max = 1,
                              .description = N_("Of a route that is walked once")},
    [NS_PROPERTY_HAS_DESTINATION] = {"has_destination", N_("Has a Destination"), NULL,
                                     FIELD(FLAG, agent.has_destination), ACTOR(MAIN), .initial = 0, .max = 1},
    [NS_PROPERTY_DESTINATION] = {"destination", N_("Destination"), "m", FIELD(VECTOR, agent.destination),
                                 ACTOR(MAIN), .min = -LARGEST, .max = LARGEST, .always_saved = TRUE},
    [NS_PROPERTY_BEHAVIOR] = {"behavior", N_("Behaviour"), NULL, FIELD(CHOICE, agent.behavior), ACTOR(MAIN),
                              .max = NAV_BEHAVIOR_CHASER, .choices = behaviors,
                              .choice_labels = behavior_labels},
    [NS_PROPERTY_TARGET] = {"target", N_("Target"), NULL, FIELD(ITEM, target), ACTOR(MAIN),
                            .target = NS_KIND_AGENT, .max = G_MAXUINT32},
    [NS_PROPERTY_ACCELERATION] = {"acceleration", N_("Acceleration"), "m/s²",
                                  FIELD(NUMBER, agent.acceleration), ACTOR(STEERING), .initial = 8,
                                  .max = 1e6, .nonzero = TRUE},
    [NS_PROPERTY_ANGULAR_SPEED] = {"angular_speed", N_("Angular Speed"), "°/s",
                                   FIELD(NUMBER, agent.angular_speed), ACTOR(STEERING), .initial = 120,
                                   .max = 1e6, .nonzero = TRUE},
    [NS_PROPERTY_STOPPING_DISTANCE] = {"stopping_distance", N_("Stopping Distance"), "m",
                                       FIELD(NUMBER, agent.stopping_distance), ACTOR(STEERING), .initial = 0,
                                       .max = 1000},
    [NS_PROPERTY_PRIORITY] = {"priority", N_("Priority"), NULL, FIELD(WHOLE, agent.priority), ACTOR(STEERING),
                              .initial = 50, .max = 99, .description = N_("The lower goes first")},
    [NS_PROPERTY_AVOID] = {"avoid", N_("Areas"), NULL, FIELD(AREA_SET, agent.avoided), ACTOR(STEERING),
                           .max = G_MAXUINT32},
    [NS_PROPERTY_BRAKES] = {"auto_braking", N_("Brake for the Destination"), NULL, FIELD(FLAG, agent.brakes),
                            ACTOR(STEERING), .initial = 1, .max = 1},
    [NS_PROPERTY_CLIMB_SPEED] = {"climb_speed", N_("Climb Speed"), "m/s", FIELD(NUMBER, agent.climb_speed),
                                 ACTOR(LINKS), .initial = 1.5, .max = 1000, .nonzero = TRUE},
    [NS_PROPERTY_JUMP_SPEED] = {"jump_speed", N_("Jump Speed"), "m/s", FIELD(NUMBER, agent.jump_speed),
                                ACTOR(LINKS), .initial = 10, .max = 1000, .nonzero = TRUE},
    [NS_PROPERTY_LINE_UP_TIME] = {"line_up_time", N_("Line-Up Time"), "s", FIELD(NUMBER, agent.line_up_time),
                                  ACTOR(LINKS), .initial = 0.2, .max = 1000,
                                  .description = N_("At a ladder")},
    [NS_PROPERTY_AUTO_TRAVERSE] = {"auto_traverse", N_("Auto-Traverse"), NULL,
                                   FIELD(FLAG, agent.auto_traverse), ACTOR(LINKS), .initial = 1, .max = 1,
                                   .description = N_("Else it waits at each link until it is told to go on")},
    [NS_PROPERTY_QUEUES] = {"queue_at_ladders", N_("Queue at Ladders"), NULL, FIELD(FLAG, agent.queues),
                            ACTOR(LINKS), .initial = 1, .max = 1,
                            .description = N_("Else it takes another way, if there is one")},
    [NS_PROPERTY_HEALTH] = {"health", N_("Health"), NULL, FIELD(NUMBER, agent.health), ACTOR(COMBAT),
                            .initial = 15, .max = 1e6, .nonzero = TRUE},
    [NS_PROPERTY_DAMAGE] = {"damage", N_("Damage"), NULL, FIELD(NUMBER, agent.damage), ACTOR(COMBAT),
                            .initial = 5, .max = 1e6},
    [NS_PROPERTY_SIGHT_RANGE] = {"sight_range", N_("Sight Range"), "m", FIELD(NUMBER, agent.sight_range),
                                 ACTOR(COMBAT), .initial = 10, .max = 1e6},
    [NS_PROPERTY_ATTACK_RANGE] = {"attack_range", N_("Attack Range"), "m", FIELD(NUMBER, agent.attack_range),
                                  ACTOR(COMBAT), .initial = 1.5, .max = 1000},
    [NS_PROPERTY_CHASE_SPEED] = {"chase_speed", N_("Chase Speed"), "m/s", FIELD(NUMBER, agent.chase_speed),
                                 ACTOR(COMBAT), .initial = 4.5, .max = 1000},
    [NS_PROPERTY_REPATH_TIME] = {"repath_time", N_("New Path Every"), "s", FIELD(NUMBER, agent.repath_time),
                                 ACTOR(COMBAT), .initial = NS_UNSET, .max = 1000, .unset_label = N_("Auto"),
                                 .description = N_("Auto is 0.5 s for a guard and 1 s for a chaser")},
    [NS_PROPERTY_IDLE_TIME] =
        {"idle_time", N_("Idle Time"), "s", FIELD(NUMBER, agent.idle_time), ACTOR(COMBAT),
         .initial = NS_UNSET, .max = 1000, .unset_label = N_("Auto"),
         .description = N_("Auto is 1 s at each waypoint for a guard, and 2 s after an attack for a chaser")},
    [NS_PROPERTY_REACT_TIME] = {"react_time", N_("React Time"), "s", FIELD(NUMBER, agent.react_time),
                                ACTOR(COMBAT), .initial = 0.5, .max = 1000},
    [NS_PROPERTY_ATTACK_TIME] = {"attack_time", N_("Attack Time"), "s", FIELD(NUMBER, agent.attack_time),
                                 ACTOR(COMBAT), .initial = 0.8, .max = 1000},
    [NS_PROPERTY_HIT_TIME] = {"hit_time", N_("Hit Time"), "s", FIELD(NUMBER, agent.hit_time), ACTOR(COMBAT),
                              .initial = 0.4, .max = 1000},
    [NS_PROPERTY_LINE_OF_SIGHT] = {"line_of_sight", N_("Needs Line of Sight"), NULL,
                                   FIELD(FLAG, agent.needs_sight), ACTOR(COMBAT), .initial = 0, .max = 1},
    [NS_PROPERTY_IDLE_SPEED] = {"idle_speed", N_("Idle up To"), "m/s", FIELD(NUMBER, agent.idle_speed),
                                ACTOR(ANIMATION), .initial = 0.1, .max = 1000},
    [NS_PROPERTY_RUN_SPEED] = {"run_speed", N_("Run Above"), "m/s", FIELD(NUMBER, agent.run_speed),
                               ACTOR(ANIMATION), .initial = 2.75, .max = 1000},
    [NS_PROPERTY_WALK_STRIDE_SPEED] = {"walk_stride_speed", N_("Walk’s Own Speed"), "m/s",
                                       FIELD(NUMBER, agent.walk_stride_speed), ACTOR(ANIMATION),
                                       .initial = 1.5, .max = 1000, .nonzero = TRUE,
                                       .description = N_("The stride is matched to the speed from this")},
    [NS_PROPERTY_RUN_STRIDE_SPEED] = {"run_stride_speed", N_("Run’s Own Speed"), "m/s",
                                      FIELD(NUMBER, agent.run_stride_speed), ACTOR(ANIMATION), .initial = 4,
                                      .max = 1000, .nonzero = TRUE,
                                      .description = N_("The stride is matched to the speed from this")},
    [NS_PROPERTY_BLEND_TIME] = {"blend_time", N_("Blend Time"), "s", FIELD(NUMBER, agent.blend_time),
                                ACTOR(ANIMATION), .initial = 0.1, .max = 1000},
    [NS_PROPERTY_FROM] = {"from", N_("From"), "m", FIELD(VECTOR, check.from), END_OF(CHECK)},
    [NS_PROPERTY_TO] = {"to", N_("To"), "m", FIELD(VECTOR, check.to), END_OF(CHECK)},
    [NS_PROPERTY_CHECKED_TYPE] = {"agent_type", N_("Agent Type"), NULL, FIELD(AGENT_TYPE, agent.type),
                                  .kinds = KIND(CHECK), .max = NAV_MAX_AGENT_TYPES - 1},
    [NS_PROPERTY_EXPECT] = {"expect", N_("Expect"), NULL, FIELD(CHOICE, check.expect), .kinds = KIND(CHECK),
                            .max = NS_EXPECT_UNREACHABLE, .always_saved = TRUE, .choices = expectations,
                            .choice_labels = expectation_labels},
    [NS_PROPERTY_MAX_LENGTH] = {"max_length", N_("Within"), "m", FIELD(NUMBER, check.max_length),
                                .kinds = KIND(CHECK), .initial = NS_UNSET, .max = LARGEST,
                                .unset_label = N_("Any length"),
                                .description = N_("A longer path does not count as reaching")},
    [NS_PROPERTY_HIDDEN] = {"hidden", N_("Hidden"), NULL, FIELD(FLAG, hidden), .reaches_children = TRUE,
                            .max = 1, .description = N_("Not drawn, but still baked")},
    [NS_PROPERTY_LOCKED] = {"locked", N_("Locked"), NULL, FIELD(FLAG, locked), .reaches_children = TRUE,
                            .max = 1,
                            .description = N_("Cannot be clicked in the viewport, moved or deleted")},
};

const NsPropertyInfo *ns_property_get_info(NsProperty property)
{
    g_assert(property < NS_PROPERTY_COUNT);
    return &properties[property];
}
