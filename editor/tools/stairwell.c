#include <glib/gi18n.h>

#include "base/number.h"
#include "model/walls.h"
#include "tools/building.h"

#define SLACK 1e-3
#define LOWEST_CEILING 1.0 /* over the foot of the stairs */

static gboolean is_not(const NsObject *object, gpointer other)
{
    return object != other;
}

static gboolean cast(NsToolbox *box, const NsObject *stairs, double height, double way, double reach,
                     NsPickFlags flags, NsHit *hit)
{
    return reach > 0 &&
           ns_level_pick_filtered(ns_toolbox_level(box),
                                  (NsRay){ns_vec3_with_axis(stairs->position, 1, height), {0, way, 0}}, reach,
                                  NS_PICK_STATIC | flags, is_not, (gpointer)stairs, hit);
}

/* In a room it is made before there is a floor to go through, for the room that will be stacked there. It
 * keeps clear of the walls, which stairs on the grid often reach into. */
static void fit_to_room(NavBounds *well, const NsObject *room)
{
    NavBounds inside = ns_bounds_grow(room->bounds, -room->thickness);
    double ceiling = room->position.y + ns_walls_get_ceiling(room);
    well->min =
        ns_vec3(MAX(well->min.x, inside.min.x), MIN(well->min.y, ceiling), MAX(well->min.z, inside.min.z));
    well->max = ns_vec3(MIN(well->max.x, inside.max.x), well->max.y, MIN(well->max.z, inside.max.z));
}

/* It has no height if they reach no slab. */
static NavBounds find_well(NsToolbox *box, const NsObject *stairs)
{
    NsTransform frame = ns_object_get_frame(stairs);
    NavBounds well = ns_transform_bounds(&frame, ns_object_get_local_bounds(stairs));
    double foot = well.min.y, top = well.max.y;
    NsHit hit;
    well.min.y = top;
    if (cast(box, stairs, foot + LOWEST_CEILING, 1, top - foot - LOWEST_CEILING, NS_PICK_FRONT_FACES, &hit) &&
        hit.object->shape != stairs->shape)
        well.min.y = hit.position.y;
    /* Stairs that stop within a slab get it opened all the same. */
    if (well.min.y < top && cast(box, stairs, top - SLACK, 1, LOWEST_CEILING, NS_PICK_ANY, &hit) &&
        hit.normal.y > 0)
        well.max.y = hit.position.y;
    const NsObject *room = cast(box, stairs, foot + SLACK, -1, 2 * SLACK, NS_PICK_FRONT_FACES, &hit)
                               ? ns_find_room(&hit, foot)
                               : NULL;
    if (room)
        fit_to_room(&well, room);
    return well;
}

void ns_add_stairwell(NsToolbox *box, const NsObject *stairs)
{
    NavBounds well = find_well(box, stairs);
    NavVec3 size = ns_bounds_size(well);
    if (MIN(size.x, MIN(size.y, size.z)) < NS_LEAST_SIZE)
        return;
    NsObject *opening = ns_object_new("", NS_SHAPE_OPENING);
    opening->opening_style = NS_OPENING_STAIRWELL;
    opening->position = ns_vec3_tidy(ns_bounds_center(well));
    opening->size = ns_vec3_tidy(size);
    opening->parent = stairs->id;
    ns_index_name_object(ns_document_get_index(box->document), opening, _("Stairwell"));
    NsLevel *draft = ns_level_copy(ns_toolbox_level(box));
    ns_level_put_object(draft, opening);
    ns_document_apply(box->document, "", draft);
}
