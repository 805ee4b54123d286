#include "bake/faces/column.h"

const NavFace *nav_column_ground(NavFaces *faces, NavVec3 *point, double reach)
{
    NavBounds box = {{point->x, point->y - reach, point->z}, {point->x, point->y + reach, point->z}};
    size_t count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER);
    const NavFace *ground = NULL;
    double top = box.min.y, y;
    for (size_t i = 0; i < count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        if (face->normal_y <= 0 || !nav_face_height(face, point->x, point->z, &y) || y > box.max.y)
            continue;
        bool is_first = ground && (face->kind != ground->kind ? face->kind < ground->kind : face < ground);
        if (y > top + (!ground ? 0 : is_first ? -NAV_HEIGHT_EPSILON : NAV_HEIGHT_EPSILON)) {
            ground = face;
            point->y = top = y;
        }
    }
    return ground;
}

bool nav_column_has_ceiling(NavFaces *faces, NavVec3 ground)
{
    NavBounds box = {ground, ground};
    box.min.y += faces->limits->height - NAV_HEIGHT_EPSILON;
    box.max.y += faces->limits->standing_height;
    double y;
    for (size_t i = 0, count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER); i < count; i++)
        if (nav_face_height(nav_found_face(faces, i), ground.x, ground.z, &y) && y > box.min.y &&
            y < box.max.y)
            return true;
    return false;
}

/* One bucket's faces come volume by volume, the winner first. */
const NavFace *nav_column_volume(NavFaces *faces, NavVec3 point, NavFaceKind kind)
{
    NavBounds box = {{point.x, point.y - NAV_VOLUME_TOLERANCE, point.z}, {point.x, INFINITY, point.z}};
    size_t count = nav_faces_find(faces, &box, kind, kind);
    int windings[2] = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        double y;
        if (nav_face_height(face, point.x, point.z, &y)) {
            windings[0] += y - point.y > NAV_VOLUME_TOLERANCE ? nav_face_winding(face) : 0;
            windings[1] += y - point.y > -NAV_VOLUME_TOLERANCE ? nav_face_winding(face) : 0;
        }
        if (i + 1 < count && nav_found_face(faces, i + 1)->bin == face->bin)
            continue;
        if (windings[0] > 0 || windings[1] > 0)
            return face;
        windings[0] = windings[1] = 0;
    }
    return NULL;
}

uint8_t nav_column_area(NavFaces *faces, const NavFace *floor, NavVec3 point)
{
    const NavFace *volume = faces->has_areas && floor->area != NAV_AREA_NOT_WALKABLE
                                ? nav_column_volume(faces, point, NAV_FACE_VOLUME)
                                : NULL;
    return volume ? volume->area : floor->area;
}

/* In tile space. NULL if the face is in no part, or is in one that has no rim and no volume. */
static inline const NavBounds *find_part(const NavFaces *faces, const NavFace *face, NavPlacedPart *latest)
{
    const NavPlacement *placement = faces->bins[face->bin]->placement;
    uint32_t part = placement->geometry->part_of[faces->triangles.items[face - faces->all.items]];
    if (part == NAV_NO_PART ||
        placement->geometry->parts[part].min.x > placement->geometry->parts[part].max.x)
        return NULL;
    if (latest->placement != placement || latest->part != part) {
        NavBounds bounds = nav_placed_bounds(placement, placement->geometry->parts[part]);
        *latest = (NavPlacedPart){
            placement,
            part,
            {nav_subtract(bounds.min, faces->origin), nav_subtract(bounds.max, faces->origin)}};
    }
    return &latest->bounds;
}

/* The floor must run on outside the rim. An attic's does not, and may well be reached from below. */
bool nav_is_sunk(NavFaces *faces, const NavFace *shell, const NavFace *floor, double y)
{
    const NavBounds *rim =
        faces->bins[shell->bin]->placement->is_hollow ? NULL : find_part(faces, shell, &faces->parts[0]);
    if (!rim || rim->max.y > y + NAV_VOLUME_TOLERANCE)
        return false;
    const NavBounds *part = find_part(faces, floor, &faces->parts[1]);
    NavBounds ground = part ? *part : nav_face_bounds(floor);
    double margin = faces->limits->radius;
    return ground.min.x < rim->min.x - margin || ground.min.z < rim->min.z - margin ||
           ground.max.x > rim->max.x + margin || ground.max.z > rim->max.z + margin;
}

/* Under a ceiling that is seen from its own side, as a tunnel's is, nothing is inside. */
const NavFace *nav_column_shell(NavFaces *faces, const NavFace *floor, NavVec3 point)
{
    NavBounds box = {point, {point.x, INFINITY, point.z}};
    const NavFace *shell = NULL;
    double least = INFINITY, y;
    for (size_t i = 0, count = nav_faces_find(faces, &box, NAV_FACE_FLOOR, NAV_FACE_OTHER); i < count; i++) {
        const NavFace *face = nav_found_face(faces, i);
        if (face->is_closed || !nav_face_height(face, point.x, point.z, &y) ||
            y <= point.y + NAV_HEIGHT_EPSILON ||
            y > least + (face->normal_y > 0 ? -NAV_HEIGHT_EPSILON : NAV_HEIGHT_EPSILON) ||
            (face->normal_y > 0 && !nav_is_sunk(faces, face, floor, point.y)))
            continue;
        least = y;
        shell = face->normal_y > 0 ? face : NULL;
    }
    return shell;
}
