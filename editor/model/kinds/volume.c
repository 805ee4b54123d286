/* A volume gives its area to the ground inside it. */
#include "model/kinds/object.h"
#include "model/level.h"
#include "model/pick.h"

#define OPACITY 0.07

/* The selected volume's area, or else the last one that the designer made. */
static void place(NsObject *object, const NsPlacement *placement)
{
    const NsLevel *level = placement->level;
    guint last = ns_level_get_area_at(level, ns_level_get_area_count(level) - 1)->id;
    if (placement->selected && placement->selected->kind == object->kind)
        object->surface.area = placement->selected->surface.area;
    else
        object->surface.area = last < NS_BUILT_IN_AREAS ? NAV_AREA_NOT_WALKABLE : last;
}

static void draw(const NsObject *object, NsPainter *painter)
{
    painter->pen = (NsPen){NS_PAINT_AREA, .width = 1.5, .area = object->surface.area};
    for (uint32_t i = 0; i < object->instances->geometry->triangle_count; i++) {
        NavVec3 corners[3];
        ns_instance_get_triangle(object->instances, i, corners);
        painter->triangle(painter, corners, OPACITY);
    }
    ns_paint_wireframe(object, painter);
}

const NsKind ns_kind_volume = {
    .key = "volume",
    .section = "volumes",
    .label = N_("Volume"),
    .noun = N_("volume"),
    .icon = "ns-volume-symbolic",
    .shapes = NS_REGION_SHAPES,
    .properties = (const NsProperty[]){{.shared = &ns_property_area}, {0}},
    .bake_role = NAV_ROLE_VOLUME,
    .asset_kind = NAV_ITEM_VOLUME,
    .draw = draw,
    .tool = {N_("Draw an Area Volume"), "8"},
    .place = place,
};
