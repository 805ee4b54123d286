/* A kind that exists only in these tests, written as a new kind would be. Its list takes the place of the
 * editor's model/kinds/list.c. */
#include "model/kinds/kind.h"

typedef struct Lamp {
    double range;
    gboolean is_lit;
    guint agent_type;
    NsId circuit;
    NavVec3 aim;
} Lamp;

extern const NsKind ns_kind_lamp;
NS_DEFINE_PAYLOAD(lamp, Lamp)

static const NsProperty properties[] = {
    {"range", N_("Range"), "m", NS_PAYLOAD(NUMBER, Lamp, range), .initial = 4, .max = 50},
    {"lit", N_("Lit"), NULL, NS_PAYLOAD(FLAG, Lamp, is_lit), .initial = TRUE},
    {"seen_by", N_("Seen By"), NULL, NS_PAYLOAD(AGENT_TYPE, Lamp, agent_type)},
    {"circuit", N_("Circuit"), NULL, NS_PAYLOAD(ITEM, Lamp, circuit), .target = &ns_kind_lamp},
    {"aim", N_("Aim"), "m", NS_PAYLOAD(VECTOR, Lamp, aim), .min = -1, .max = 1},
    {0},
};

static void draw(const NsObject *object, NsPainter *painter)
{
    ns_paint_wireframe(object, painter);
    painter->ring(painter, object->position, ns_as_lamp(object)->range);
}

const NsKind ns_kind_lamp = {
    .key = "lamp",
    .section = "lamps",
    .label = N_("Lamp"),
    .noun = N_("lamp"),
    .icon = "ns-anchor-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .payload_size = sizeof(Lamp),
    .properties = properties,
    .export_folder = "Lamps",
    .draw = draw,
    .tool = {N_("Place a Lamp"), "<Shift>l", N_("Click the ground")},
};

const NsKind *const ns_kinds[] = {
#define NS_KIND(name) &ns_kind_##name,
#include "model/kinds/list.h"
    &ns_kind_lamp,
    NULL,
};
