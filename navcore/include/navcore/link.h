/* Off-mesh links: ways across that are not ground. */
#ifndef NAVCORE_LINK_H
#define NAVCORE_LINK_H

#include "mesh.h"

NAV_BEGIN_DECLS

#define NAV_MAX_LINK_COST 1e9
#define NAV_MAX_LINK_APEX 100
#define NAV_MAX_LINK_DURATION 10000 /* seconds */

/* How far, in metres, an end of a manual link may be moved by nav_query_snap(). */
#define NAV_LINK_REACH 1.0
/* Set in the id of each generated link, and of no other. */
#define NAV_GENERATED_LINK_ID (UINT64_C(1) << 63)

typedef enum NavLinkKind {
    NAV_LINK_MANUAL = 0,
    NAV_LINK_DROP = 1,
    NAV_LINK_JUMP = 2,
    NAV_LINK_VAULT = 3,
    NAV_LINK_LIFT = 4,
} NavLinkKind;

typedef enum NavMotion {
    NAV_MOTION_JUMP = 0,     /* an arc, stretched so that most of its run is above the higher end */
    NAV_MOTION_CLIMB = 1,    /* upright over the lower end, and level to the higher */
    NAV_MOTION_WALK = 2,     /* a straight line */
    NAV_MOTION_TELEPORT = 3, /* no time at all */
    NAV_MOTION_VAULT = 4,    /* up, over something and down again */
    NAV_MOTION_RIDE = 5,     /* on a lift: to the link's start, straight to its end, and on */
} NavMotion;

typedef enum NavLinkFlags {
    NAV_LINK_ONE_WAY = 1 << 0,
    NAV_LINK_OFF = 1 << 1,                /* until a query switches it on */
    NAV_LINK_REPLACES_GENERATED = 1 << 2, /* no link is generated where this one runs */
    NAV_LINK_CROUCHED = 1 << 8,           /* it is crossed crouching; the bake sets this */
    NAV_LINK_MANTLE = 1 << 9,             /* a jump up that climbs over the edge, and has no apex */
} NavLinkFlags;

/* Each end is a line. A path may cross from any fraction of the way along the one to the same fraction of the
 * other. Start from nav_link_defaults(). */
typedef struct NavLink {
    size_t size;
    uint64_t id; /* the caller's own, for a manual link */
    NavVec3 start[2], end[2];
    double cost;   /* of the whole crossing; if negative, as by default, its length in 3D times the area's */
    double apex;   /* how far a jump or a vault rises above its higher end: 0 to 100 m; default 0.4 */
    uint32_t area; /* default Walkable */
    uint32_t kind; /* NavLinkKind */
    uint32_t motion; /* NavMotion */
    uint32_t flags;  /* NavLinkFlags, in the lowest 12 bits. See nav_link_duration() for the rest */
} NavLink;

NAV_API void nav_link_init(NavLink *link, size_t size);

static inline NavLink nav_link_defaults(void)
{
    NavLink link;
    nav_link_init(&link, sizeof link);
    return link;
}

/* Makes both ends level lines of `width`, square to the link in plan, or along X if the link is upright. */
NAV_API void nav_link_set_ends(NavLink *link, NavVec3 start, NavVec3 end, double width);
/* The seconds that a crossing takes, whoever makes it, in hundredths. It is 0, as by default, if the motion
 * and the agent's speeds decide. NavAgentState holds a link, which therefore cannot grow, so this is kept in
 * `flags`: set it after those. A value outside 0 to NAV_MAX_LINK_DURATION is brought within that. */
NAV_API double nav_link_duration(const NavLink *link);
NAV_API void nav_link_set_duration(NavLink *link, double seconds);
/* NAV_ERROR_INVALID, with a message that starts with the field's name, if a value is out of its range. */
NAV_API NavStatus nav_link_check(const NavLink *link, NavError *error);
/* Where an agent's feet are at the fraction `t`, 0 to 1, of a crossing in either direction. */
NAV_API NavVec3 nav_link_point(const NavLink *link, NavVec3 from, NavVec3 to, double t);
/* Of the curve that nav_link_point() follows for a vault, at an even pace. */
NAV_API double nav_vault_length(const NavLink *link, NavVec3 from, NavVec3 to);

/* A mesh has every manual link that it was baked with, in order of id, then its lifts' links, and then the
 * drops, jumps and vaults. */
NAV_API size_t nav_mesh_link_count(const NavMesh *mesh);
NAV_API const NavLink *nav_mesh_link(const NavMesh *mesh, size_t link);
/* The index of a manual link, or SIZE_MAX. */
NAV_API size_t nav_mesh_find_link(const NavMesh *mesh, uint64_t id);

/* A part of a link's width, with both ends on the mesh. */
typedef struct NavLinkSpan {
    NavVec3 start[2], end[2];
} NavLinkSpan;

/* Where a link is attached. There are none if an end is loose. A carved mesh leaves out the parts along which
 * a body would hit an obstacle. */
NAV_API const NavLinkSpan *nav_mesh_link_spans(const NavMesh *mesh, size_t link, size_t *count);

typedef enum NavLinkFaults {
    NAV_LINK_START_LOOSE = 1 << 0, /* no mesh is within NAV_LINK_REACH of it */
    NAV_LINK_END_LOOSE = 1 << 1,
    NAV_LINK_COVERED = 1 << 2, /* carving has left no way across */
} NavLinkFaults;

/* Why no path can take a link, or 0. */
NAV_API uint32_t nav_mesh_link_faults(const NavMesh *mesh, size_t link);

NAV_END_DECLS

#endif
