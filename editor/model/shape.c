#include "model/shape.h"

#include <glib/gi18n.h>

#include "model/solids.h"

#define SHAPE(name) (1U << NS_SHAPE_##name)
#define SIMPLE (SHAPE(BOX) | SHAPE(CYLINDER) | SHAPE(CAPSULE))
#define ROOMY (SIMPLE | SHAPE(OUTLINE) | SHAPE(RAMP) | SHAPE(STAIRS) | SHAPE(HILL))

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

static const NsKindInfo kinds[NS_KIND_COUNT] = {
    [NS_KIND_OBJECT] = {"objects", N_("Object"), N_("object"), NULL, SHAPE(GROUP) - 1},
    [NS_KIND_VOLUME] = {"volumes", N_("Volume"), N_("volume"), "ns-volume-symbolic", ROOMY},
    [NS_KIND_LINK] = {"links", N_("Link"), N_("link"), "ns-link-symbolic", SHAPE(LINE)},
    [NS_KIND_OBSTACLE] = {"obstacles", N_("Obstacle"), N_("obstacle"), "ns-obstacle-symbolic", SIMPLE},
    [NS_KIND_ROUTE] = {"routes", N_("Route"), N_("route"), "ns-route-symbolic", SHAPE(LINE)},
    [NS_KIND_BOUNDS] = {"bounds", N_("Bounds"), N_("bounds"), "ns-bounds-symbolic", ROOMY},
    [NS_KIND_ANCHOR] = {"anchors", N_("Anchor"), N_("anchor"), "ns-anchor-symbolic", SHAPE(POINT)},
    [NS_KIND_AGENT] = {"agents", N_("Agent"), N_("agent"), "ns-agent-symbolic", SHAPE(POINT)},
    [NS_KIND_SPAWN] = {"spawns", N_("Spawn Point"), N_("spawn point"), "ns-spawn-symbolic", SHAPE(POINT)},
    [NS_KIND_CHECK] = {"checks", N_("Check"), N_("check"), "ns-check-symbolic", SHAPE(LINE)},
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

const NsKindInfo *ns_kind_get_info(NsKind kind)
{
    g_assert(kind < NS_KIND_COUNT);
    return &kinds[kind];
}

gboolean ns_kind_allows(NsKind kind, NsShape shape)
{
    return (kinds[kind].shapes >> shape & 1) != 0;
}

gboolean ns_kind_has_choice_of_shape(NsKind kind)
{
    return (kinds[kind].shapes & (kinds[kind].shapes - 1)) != 0;
}

const char *ns_get_label(NsKind kind, NsShape shape)
{
    return _(kind == NS_KIND_OBJECT ? shapes[shape].label : kinds[kind].label);
}

const char *ns_object_get_icon(const NsObject *object)
{
    if (object->ground)
        return ns_shape_get_info(NS_SHAPE_MESH)->icon;
    return object->kind == NS_KIND_OBJECT ? shapes[object->shape].icon : kinds[object->kind].icon;
}

gboolean ns_object_can_hold(const NsObject *parent, const NsObject *child)
{
    return !parent || parent->shape == NS_SHAPE_GROUP ||
           (parent->kind == NS_KIND_OBJECT &&
            (child->kind != NS_KIND_OBJECT ||
             (child->shape == NS_SHAPE_LADDER && parent->shape != NS_SHAPE_LADDER)));
}
