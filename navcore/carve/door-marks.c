/* Says which doors each triangle of the remains belongs to. A door's clip polygon takes nothing away: it only
 * parts the ground inside it from the rest. */
#include "carve/cut-tile.h"

#include <string.h>

static NavVertex route_point(const NavCutContext *context, const NavClipPolygon *clip, uint32_t step)
{
    uint32_t pixel = context->routes.items[clip->route_start + step % clip->route_length];
    NavVertex point = context->rounder.hot_pixels.items[pixel];
    return (NavVertex){3 * point.x, 0, 3 * point.z};
}

/* By the snapped outline, which the triangles follow. `point` is three times a triangle's middle. */
static bool is_inside(const NavCutContext *context, const NavClipPolygon *clip, NavVertex point)
{
    int winding = 0;
    for (uint32_t step = 0; step < clip->route_length; step++) {
        NavVertex a = route_point(context, clip, step), b = route_point(context, clip, step + 1);
        if ((a.x <= point.x) != (b.x <= point.x) && (nav_turn(a, b, point) > 0) == (a.x <= point.x))
            winding += a.x <= point.x ? 1 : -1;
    }
    return winding != 0;
}

bool nav_mark_triangle(NavCutContext *context, uint32_t polygon, int32_t triangle)
{
    NavVertex middle = {0, 0, 0};
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        middle.x += nav_half_start(&context->overlay, edge).x;
        middle.z += nav_half_start(&context->overlay, edge).z;
    }
    const uint32_t *clip_refs = &context->first_clip_refs.items[polygon];
    NavDoorRange range = {(uint32_t)context->door_ids.count, 0};
    for (uint32_t i = clip_refs[0]; i < clip_refs[1]; i++) {
        const NavClipPolygon *clip = &context->clips.items[context->clip_refs.items[i]];
        if (!clip->door || !is_inside(context, clip, middle))
            continue;
        if (!nav_push(context->pool, &context->door_ids, clip->door))
            return false;
        range.count++;
    }
    return nav_push(context->pool, &context->triangle_doors, range);
}

bool nav_have_same_doors(const NavCutContext *context, int32_t one, int32_t other)
{
    NavDoorRange a = context->triangle_doors.items[one], b = context->triangle_doors.items[other];
    return a.count == b.count &&
           (a.count == 0 || memcmp(&context->door_ids.items[a.first], &context->door_ids.items[b.first],
                                   a.count * sizeof(uint64_t)) == 0);
}

bool nav_write_piece_doors(NavCutContext *context, NavPiece piece)
{
    if (!nav_tile_data_copy_doors(context->pool, &context->data, &context->tile->data, piece.source))
        return false;
    for (uint32_t i = 0; i < piece.doors.count; i++)
        if (!nav_tile_data_add_door(context->pool, &context->data,
                                    context->door_ids.items[piece.doors.first + i]))
            return false;
    return true;
}
