/* Cover points: places on the navmesh where a wall hides a character from one side. */
#ifndef COVER_H
#define COVER_H

#include <navsmith/plugin.h>

/* Shares of the agent's height, and of its radius. */
#define CROUCHING 0.4
#define STANDING 0.85
#define SHOULDER 0.6

typedef enum Cover {
    COVER_NONE,
    COVER_LOW, /* hides a character who crouches */
    COVER_HIGH,
} Cover;

typedef struct Spot {
    NavVec3 position;
    double yaw; /* toward the wall, in degrees from +Z toward +X */
    Cover cover;
    NavsmithItem mark; /* the item that it was read from, or zero */
} Spot;

/* Start with a zeroed one, and free `items`. */
typedef struct Spots {
    Spot *items;
    size_t count, capacity;
} Spots;

extern const NavsmithHost *host;

/* spots.c */
void add_spot(NavsmithScene *scene, Spots *spots, Spot spot);
NavVec3 step_from(const Spot *spot, double forward, double right, double up);
NavSettings get_agent(NavsmithScene *scene);
const char *name_cover(Cover cover);
/* What there is at the spot now, whatever it says of itself. */
Cover measure_cover(NavsmithScene *scene, const Spot *spot);
/* Adds those beside the level's walls, but none close to one that is there already. */
void find_spots(NavsmithScene *scene, Spots *spots);

/* marks.c */
void read_marks(NavsmithScene *scene, Spots *spots);
void mark_cover(NavsmithScene *scene, NavsmithEdit *edit, void *user);
void check_marks(NavsmithScene *scene, NavsmithReport *report, void *user);

#endif
