#include "level/shape.h"

#include <glib/gi18n.h>

#include "level/solids.h"

static const NsShapeInfo shapes[NS_SHAPE_COUNT] = {
    [NS_SHAPE_BOX] = {"box", N_("Box"), ns_solid_box},
    [NS_SHAPE_RAMP] = {"ramp", N_("Ramp"), ns_solid_ramp},
    [NS_SHAPE_STAIRS] = {"stairs", N_("Stairs"), ns_solid_stairs},
    [NS_SHAPE_CYLINDER] = {"cylinder", N_("Cylinder"), ns_solid_cylinder},
    [NS_SHAPE_DOORWAY] = {"doorway", N_("Doorway"), ns_solid_doorway},
    [NS_SHAPE_HILL] = {"hill", N_("Hill"), ns_solid_hill},
    [NS_SHAPE_CUT] = {"cut", N_("Cut"), ns_solid_box},
    [NS_SHAPE_MESH] = {"mesh", N_("Mesh"), NULL},
    [NS_SHAPE_GROUP] = {"group", N_("Group"), NULL},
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
