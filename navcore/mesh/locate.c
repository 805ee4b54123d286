#include "mesh/locate.h"

/* How much of the way from a place to `middle` is not strictly inside a polygon. */
static double find_share_outside(const NavTile *tile, const NavPolygon *polygon, NavVec3 place,
                                 const NavVec3 *middle)
{
    double share = 0;
    NavVec3 a =
        nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + polygon->edge_count - 1));
    for (uint32_t i = 0; i < polygon->edge_count; i++) {
        NavVec3 b = nav_tile_to_lattice(tile, nav_tile_edge_start(tile, polygon->first_edge + i));
        double margin = 0.01 * (fabs(b.x - a.x) + fabs(b.z - a.z)), inside = nav_plan_turn(a, b, place);
        if (inside <= margin) {
            double gain = middle ? nav_plan_turn(a, b, *middle) - inside : 0;
            if (!(gain > 2 * margin - inside))
                return 1;
            share = nav_max(share, (2 * margin - inside) / gain);
        }
        a = b;
    }
    return share;
}

NavVec3 nav_place_inside(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place)
{
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavPolygon *shape = &tile->polygons[(uint32_t)polygon];
    if (find_share_outside(tile, shape, place, NULL) == 0)
        return place;
    NavVec3 middle = {0, 0, 0};
    for (uint32_t i = 0; i < shape->edge_count; i++)
        middle = nav_mix(middle, nav_tile_to_lattice(tile, nav_tile_edge_start(tile, shape->first_edge + i)),
                         1.0 / (i + 1));
    return nav_mix(place, middle, find_share_outside(tile, shape, place, &middle));
}

static double height_among(const NavTile *tile, const NavPolygonData *source, uint32_t box_query,
                           NavVec3 place, double *y)
{
    uint32_t end = source->first_triangle + source->triangle_count;
    double least = INFINITY;
    *y = 0;
    for (uint32_t i = source->first_triangle;
         least > 0 && (i = nav_next_box(tile->triangle_boxes, i, end, box_query)) < end; i++) {
        NavVec3 p[3];
        nav_tile_triangle_corners(tile, i, p);
        double outside = 0, total = 0, sum = 0;
        for (int k = 0; k < 3 && outside < least; k++) {
            NavVec3 a = p[(k + 1) % 3], b = p[(k + 2) % 3];
            double weight = nav_plan_turn(a, b, place);
            if (weight < 0)
                outside = nav_max(outside, -weight / nav_length(b.x - a.x, b.z - a.z));
            total += nav_max(weight, 0);
            sum += nav_max(weight, 0) * (p[k].y - p[0].y);
        }
        if (outside < least) {
            least = outside;
            *y = p[0].y + sum / total;
        }
    }
    return least;
}

double nav_polygon_height(const NavMesh *mesh, NavPolygonRef polygon, NavVec3 place, double *y)
{
    const NavTile *tile = nav_tile_of(mesh, polygon);
    const NavPolygonData *source = &tile->data.polygons.items[(uint32_t)polygon];
    double outside =
        height_among(tile, source, nav_tile_box_query(tile, place, place, NAV_ON_EDGE), place, y);
    return outside <= NAV_ON_EDGE ? outside : height_among(tile, source, UINT32_MAX, place, y);
}

static int32_t tile_at(double units)
{
    return nav_floor(nav_clamp(units / NAV_TILE_UNITS, -1e9, 1e9));
}

NavTileWalk nav_walk_tiles(const NavMesh *mesh, NavVec3 one, NavVec3 other, double margin)
{
    margin += NAV_ON_EDGE;
    int32_t left = tile_at(nav_min(one.x, other.x) - margin);
    return (NavTileWalk){mesh, left, tile_at(nav_max(one.x, other.x) + margin),
                         tile_at(nav_max(one.z, other.z) + margin),
                         nav_mesh_seek_tile(mesh, left, tile_at(nav_min(one.z, other.z) - margin))};
}

bool nav_next_tile(NavTileWalk *walk, size_t *tile)
{
    while (walk->next < walk->mesh->tile_count) {
        const NavTileData *data = &walk->mesh->tiles[walk->next].tile->data;
        if (data->z > walk->last_row)
            break;
        if (data->x >= walk->left && data->x <= walk->right) {
            *tile = walk->next++;
            return true;
        }
        walk->next = nav_mesh_seek_tile(walk->mesh, walk->left, data->z + (data->x > walk->right));
    }
    return false;
}

NavPolygonRef nav_mesh_locate_among(NavWalkable walkable, NavVec3 *place, double reach)
{
    const NavMesh *mesh = walkable.mesh;
    NavPolygonRef found = 0;
    NavVec3 wanted = *place;
    NavTileWalk walk = nav_walk_tiles(mesh, wanted, wanted, 0);
    for (size_t index; nav_next_tile(&walk, &index);) {
        const NavTile *tile = mesh->tiles[index].tile;
        uint32_t end = (uint32_t)tile->data.polygons.count,
                 box_query = nav_tile_box_query(tile, wanted, wanted, NAV_ON_EDGE);
        for (uint32_t i = 0; (i = nav_next_box(tile->polygon_boxes, i, end, box_query)) < end; i++) {
            double y;
            if (!nav_polygon_is_level_with(&tile->polygons[i], wanted.y, wanted.y, reach) ||
                !nav_polygon_is_near(tile, i, wanted, wanted) ||
                !nav_walkable_has(walkable, nav_make_polygon_ref(index, i)) ||
                height_among(tile, &tile->data.polygons.items[i], box_query, wanted, &y) > NAV_ON_EDGE)
                continue;
            double distance = fabs(y - wanted.y);
            if (distance < reach || (distance == reach && !found)) {
                reach = distance;
                place->y = y;
                found = nav_make_polygon_ref(index, i);
            }
        }
    }
    return found;
}
