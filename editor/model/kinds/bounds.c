/* If a level has bounds, only the ground inside them is baked. */
#include "model/kinds/kind.h"

static void draw(const NsObject *object, NsPainter *painter)
{
    painter->pen.is_dashed = TRUE;
    ns_paint_wireframe(object, painter);
}

const NsKind ns_kind_bounds = {
    .key = "bounds",
    .section = "bounds",
    .label = N_("Bounds"),
    .noun = N_("bounds"),
    .icon = "ns-bounds-symbolic",
    .shapes = NS_REGION_SHAPES,
    .bake_role = NAV_ROLE_BOUNDS,
    .asset_kind = NAV_ITEM_BOUNDS,
    .draw = draw,
    .tool = {N_("Draw Bake Bounds"), "b",
             N_("Drag a footprint: only the ground inside bounds is baked · {win.step-grid(-1)} "
                "{win.step-grid(1)}: grid"),
             .height = 10},
};
