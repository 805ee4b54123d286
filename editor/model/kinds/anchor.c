/* If a level has anchors, the bake keeps only the ground that can be reached from one. */
#include "model/kinds/kind.h"

static NavStatus add_to_bake(const NsObject *object, NavBaker *baker, NavError *error)
{
    return nav_baker_set_anchor(baker, object->id, object->position, error);
}

static void draw(const NsObject *object, NsPainter *painter)
{
    NavVec3 head = ns_vec3_add(object->position, ns_vec3(0, NS_POLE_HEIGHT, 0));
    ns_paint_wireframe(object, painter);
    painter->ring(painter, object->position, NS_RING_RADIUS);
    painter->pen.width = 11;
    painter->line(head, head, painter);
}

const NsKind ns_kind_anchor = {
    .key = "anchor",
    .section = "anchors",
    .label = N_("Anchor"),
    .noun = N_("anchor"),
    .icon = "ns-anchor-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .affects_bake = TRUE,
    .add_to_bake = add_to_bake,
    .remove_from_bake = nav_baker_remove_anchor,
    .asset_kind = NAV_ITEM_ANCHOR,
    .draw = draw,
    .tool = {N_("Place an Anchor"), "g",
             N_("Click the ground. The bake keeps only the navmesh that can be reached from an anchor")},
};
