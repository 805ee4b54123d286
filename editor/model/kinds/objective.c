/* A place that teams race to, such as a flag. analysis/reach/travel.c times them. */
#include "model/kinds/kind.h"

#define BASE_RADIUS 0.6
#define HEAD_SIZE 0.22 /* from its middle to a corner */

/* A diamond on a pole, in a ring. */
static void draw(const NsObject *object, NsPainter *painter)
{
    static const NavVec3 around[] = {{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}};
    NavVec3 head = ns_vec3_add(object->position, ns_vec3(0, NS_POLE_HEIGHT + HEAD_SIZE, 0));
    painter->pen.width = 2;
    ns_paint_wireframe(object, painter);
    painter->ring(painter, object->position, BASE_RADIUS);
    for (int i = 0; i < 4; i++) {
        NavVec3 corner = ns_vec3_add_scaled(head, around[i], HEAD_SIZE);
        painter->line(corner, ns_vec3_add_scaled(head, around[(i + 1) % 4], HEAD_SIZE), painter);
        painter->line(corner, ns_vec3_add(head, ns_vec3(0, HEAD_SIZE, 0)), painter);
        painter->line(corner, ns_vec3_add(head, ns_vec3(0, -HEAD_SIZE, 0)), painter);
    }
}

const NsKind ns_kind_objective = {
    .key = "objective",
    .section = "objectives",
    .label = N_("Objective"),
    .noun = N_("objective"),
    .icon = "ns-objective-symbolic",
    .shapes = NS_SHAPE_BIT(POINT),
    .export_folder = "Objectives",
    .draw = draw,
    .selected_hint = N_("Travel Time gives each team’s time to it"),
    .tool = {N_("Mark an Objective"), "<Shift>j", N_("Click a place that teams race to, such as a flag")},
};
