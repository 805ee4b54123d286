/* Faces for the Godot engine, which has no detail mesh, joins edges by the cells that their ends fall in, and
 * gives up on a path after so many polygons. */
#ifndef NAVCORE_GODOT_H
#define NAVCORE_GODOT_H

#include "faces.h"

NAV_BEGIN_DECLS

/* In metres: the cell of a navigation map, and those by which Godot 4.6 and Godot 3.2 merge edges. Other
 * versions use the map's. */
#define NAV_GODOT_MAP_CELL 0.25
#define NAV_GODOT_4_CELL 0.025
#define NAV_GODOT_3_CELL 0.01
#define NAV_GODOT_SEARCH_CAP 4096

/* Start from nav_godot_target_defaults(), which suits every Godot 4. */
typedef struct NavGodotTarget {
    size_t size;
    /* Edges must merge rightly by cells of both sizes, which may be equal: 0.001 to 0.25 m. */
    double fine_cell, coarse_cell;
    uint32_t has_search_cap;
    uint32_t link_count; /* each is a polygon to the search */
    /* These may be NULL. `conflict` is told of each face with an edge that will merge wrongly. */
    void (*conflict)(void *user, bool is_coarse, NavVec3 place);
    bool (*is_cancelled)(void *user);
    void *user;
} NavGodotTarget;

NAV_API void nav_godot_target_init(NavGodotTarget *target, size_t size);

static inline NavGodotTarget nav_godot_target_defaults(void)
{
    NavGodotTarget target;
    nav_godot_target_init(&target, sizeof target);
    return target;
}

/* Joins, divides and nudges the faces until they follow the ground, and Godot joins just those that are
 * joined. Those of one region then come together. Give Godot each face clockwise: its first corner, then its
 * last, and so on back. A face may now reach beyond its polygon, so afterwards only read them. */
NAV_API NavStatus nav_faces_fit_godot(NavFaces *faces, const NavGodotTarget *target, NavError *error);

/* The navigation layers of an area's ground and links. `area_ids` has a bit for each area of the level. */
NAV_API uint32_t nav_godot_layers(uint32_t area_ids, uint32_t area, bool is_crouched);

NAV_END_DECLS

#endif
