/* The viewport's colours. Each has one meaning: blue is walkable ground, orange the selection, yellow a
 * jump, and red a fault. Those that are drawn in the same form stay apart for colour-blind eyes, which
 * tests/ui/test-looks.c checks. */
#ifndef NS_RENDER_PALETTE_H
#define NS_RENDER_PALETTE_H

#include <stdbool.h>
#include <stdint.h>

#include "model/teams.h"

typedef uint32_t NsColor; /* 0xRRGGBBAA */

typedef struct NsMaterial {
    NsColor lit, shade, edge;
} NsMaterial;

/* What an agent's colour tells. The living are in the order of NavBehavior. */
typedef enum NsRole {
    NS_ROLE_PLAIN,
    NS_ROLE_GUARD,
    NS_ROLE_CHASER,
    NS_ROLE_FALLEN,
    NS_ROLE_TEAM, /* plus a team's colour */
    NS_ROLE_COUNT = NS_ROLE_TEAM + NS_TEAM_COLORS,
} NsRole;

typedef struct NsPalette {
    NsColor sky_top, sky_bottom;
    NsColor grid, axes[3];
    NsColor shadow; /* in corners and under agents */
    NsMaterial solid, not_static, ghost, obstacle, ladder;
    NsColor navmesh, navmesh_boundary, navmesh_inner_edge;
    NsColor path, path_casing;
    NsColor route, marker, broken, passed, chokepoint;
    NsColor figure, figure_trim, guard, chaser, fallen;
    NsColor door, key;    /* a locked door has the key's */
    NsColor heat[2], jam; /* the least traffic, and the most */
    NsColor changes[2];   /* by NavChangeKind */
    NsColor selection, hover, cut_face;
    NsColor label, note, warning;
} NsPalette;

const NsPalette *ns_palette_get(bool dark);
/* The navmesh's colour on an area of that 0xRRGGBB. */
NsColor ns_palette_area_fill(const NsPalette *palette, uint32_t rgb);
NsColor ns_palette_role_color(const NsPalette *palette, NsRole role);
/* Light or dark, whichever is easier to read. */
NsColor ns_color_for_text_on(NsColor behind);

/* Of ground that the bake rejected for a NavReason. */
NsColor ns_color_for_reason(uint32_t reason);
/* Of a kind of tint in the overlay of sight. */
NsColor ns_color_for_sight(uint32_t kind);

/* Red, green, blue and alpha, each 0 to 1. */
void ns_color_unpack(NsColor color, float channels[4]);
NsColor ns_color_with_alpha(NsColor color, double alpha);
NsColor ns_color_mix(NsColor from, NsColor to, double share);

#endif
