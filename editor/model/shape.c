#include "model/shape.h"

#include <glib/gi18n.h>

#include "model/solids.h"

static const NsShapeInfo shapes[NS_SHAPE_COUNT] = {
    [NS_SHAPE_BOX] = {"box", N_("Box"), "ns-box-symbolic", ns_solid_box},
    [NS_SHAPE_RAMP] = {"ramp", N_("Ramp"), "ns-ramp-symbolic", ns_solid_ramp},
    [NS_SHAPE_STAIRS] = {"stairs", N_("Stairs"), "ns-stairs-symbolic", ns_solid_stairs},
    [NS_SHAPE_CYLINDER] = {"cylinder", N_("Cylinder"), "ns-cylinder-symbolic", ns_solid_cylinder},
    [NS_SHAPE_DOORWAY] = {"doorway", N_("Doorway"), "ns-doorway-symbolic", ns_solid_doorway},
    [NS_SHAPE_HILL] = {"hill", N_("Hill"), "ns-terrain-symbolic", ns_solid_hill},
    [NS_SHAPE_CAPSULE] = {"capsule", N_("Capsule"), "ns-cylinder-symbolic", ns_solid_capsule},
    [NS_SHAPE_OUTLINE] = {"outline", N_("Outline"), "ns-outline-symbolic", ns_solid_outline},
    [NS_SHAPE_LADDER] = {"ladder", N_("Ladder"), "ns-ladder-symbolic", ns_solid_ladder},
    [NS_SHAPE_CUT] = {"cut", N_("Cut"), "ns-subtract-symbolic", ns_solid_box},
    [NS_SHAPE_MESH] = {"mesh", N_("Mesh"), "ns-mesh-symbolic", NULL},
    [NS_SHAPE_GROUP] = {"group", N_("Group"), "ns-group-symbolic", NULL},
};

const NsShapeInfo *ns_shape_get_info(NsShape shape)
{
    g_assert(shape < NS_SHAPE_COUNT);
    return &shapes[shape];
}

gboolean ns_shape_is_primitive(NsShape shape)
{
    return shapes[shape].get_geometry != NULL;
}
