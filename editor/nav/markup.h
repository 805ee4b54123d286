/* A level's markup as navcore takes it. */
#ifndef NS_NAV_MARKUP_H
#define NS_NAV_MARKUP_H

#include "base/nav-autoptr.h"
#include "model/level.h"

G_BEGIN_DECLS

typedef struct NsLevelLink {
    NavLink link;
    const NsObject *object; /* lives as long as the level */
} NsLevelLink;

/* An array of NsLevelLink, in the level's order. A link's id comes from its name, so a game can rely on it
 * from one export to the next. */
GArray *ns_level_list_links(const NsLevel *level, guint agent_type);

typedef struct NsLevelLift {
    NavLift lift;
    NavVec3 stops[NAV_MAX_LIFT_STOPS]; /* for that to point to */
    const NsObject *object;
} NsLevelLift;

/* Of NsLevelLift, in the level's order. A lift's id comes from its name too. */
GPtrArray *ns_level_list_lifts(const NsLevel *level);
/* The id by which a link is named and switched: its lift's, or else its own. */
uint64_t ns_link_get_named_id(const NavLink *link);
/* Why a link does not work, given its NavLinkFaults. NULL if it does, or if it is only there to suppress. */
const char *ns_describe_link_faults(const NsObject *object, uint32_t faults);
const char *ns_link_kind_get_key(NavLinkKind kind);

/* Brings the carver from the obstacles of `before`, which may be NULL, to those of `after`, all stationary,
 * and carves. */
NavMesh *ns_level_carve(NavCarver *carver, const NsLevel *before, const NsLevel *after, NavMesh *mesh,
                        GError **error);

gboolean ns_level_has_grid(const NsLevel *level);
/* The level must have one. */
NavGridGraph *ns_level_make_grid(const NsLevel *level, NavMesh *baked, GError **error);

/* Everything but the meshes and the grid. */
gboolean ns_level_fill_asset(const NsLevel *level, NavAsset *asset, GError **error);

G_END_DECLS

#endif
