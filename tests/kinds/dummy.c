/* A kind that exists only in these tests, written as a new kind would be. Its list takes the place of the
 * editor's model/kinds/list.c. */
#include "model/kinds/kind.h"

typedef struct Dummy {
    double range;
    gboolean is_lit;
    guint agent_type;
    NsId circuit;
    NavVec3 aim;
} Dummy;

extern const NsKind ns_kind_dummy;
NS_DEFINE_PAYLOAD(dummy, Dummy)

static const NsProperty properties[] = {
    {"range", N_("Range"), "m", NS_PAYLOAD(NUMBER, Dummy, range), .initial = 4, .max = 50},
    {"lit", N_("Lit"), NULL, NS_PAYLOAD(FLAG, Dummy, is_lit), .initial = TRUE},
    {"seen_by", N_("Seen By"), NULL, NS_PAYLOAD(AGENT_TYPE, Dummy, agent_type)},
    {"circuit", N_("Circuit"), NULL, NS_PAYLOAD(ITEM, Dummy, circuit), .target = &ns_kind_dummy},
    {"aim", N_("Aim"), "m", NS_PAYLOAD(VECTOR, Dummy, aim), .min = -1, .max = 1},
    {0},
};

static void draw(const NsObject *object, NsPainter *painter)
{
    ns_paint_wireframe(object, painter);
    painter->ring(painter, object->position, ns_as_dummy(object)->range);
}

/* A metre cube, which carves while it is lit. */
static NavObstacle to_obstacle(const NsObject *object)
{
    NavObstacle obstacle = nav_obstacle_defaults();
    memcpy(obstacle.transform, ns_object_get_frame(object).m, sizeof obstacle.transform);
    obstacle.flags = ns_as_dummy(object)->is_lit ? NAV_OBSTACLE_CARVES : 0;
    return obstacle;
}

const NsKind ns_kind_dummy = {
    .key = "dummy",
    .section = "dummies",
    .label = N_("Dummy"),
    .noun = N_("dummy"),
    .icon = "ns-anchor-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .payload_size = sizeof(Dummy),
    .properties = properties,
    .to_obstacle = to_obstacle,
    .export_folder = "Dummies",
    .draw = draw,
    .tool = {N_("Place a Dummy"), "<Control><Alt>F9", N_("Click the ground")},
};

const NsKind *const ns_kinds[] = {
#define NS_KIND(name) &ns_kind_##name,
#include "model/kinds/list.h"
    &ns_kind_dummy,
    NULL,
};
