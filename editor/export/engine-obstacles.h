/* For engines that cannot carve: the ground and the links that standing obstacles and doors close. They are
 * exported apart, so that the game can switch them. */
#ifndef NS_EXPORT_ENGINE_OBSTACLES_H
#define NS_EXPORT_ENGINE_OBSTACLES_H

#include "export/export.h"
#include "export/faces.h"

G_BEGIN_DECLS

#define NS_EXPORT_CARVE_OPTION                                                                               \
    {                                                                                                        \
        .key = "carve", .label = N_("Carve Obstacles"), .initial = TRUE,                                     \
        .description = N_("The ground under a standing obstacle that carves starts switched off")            \
    }

/* "Blockers" are a set of doors and obstacles, by a number that is the same for the same set. */
enum {
    NS_NO_BLOCKERS = 0
};

typedef struct NsCarving NsCarving;

/* It has only doors if the format's "carve" option is off. It borrows from `input`. */
NsCarving *ns_carving_new(const NsExportInput *input, GError **error);
void ns_carving_free(NsCarving *carving);
gboolean ns_carving_has_obstacle(const NsCarving *carving, const NsObject *object);
/* Names the other obstacles; only those that carve, if the engine's agents avoid obstacles. */
void ns_carving_warn(const NsCarving *carving, const NsExportInput *input, gboolean has_avoidance);

/* The whole mesh, cut along the obstacles' footprints. */
NavFaces *ns_carving_make_faces(NsCarving *carving);
/* FALSE only if no obstacle closes any of that span of a link. */
gboolean ns_carving_is_near(const NsCarving *carving, size_t link, const NavLinkSpan *span);
/* What closes a link at a point of a span's start, from where it joins those two points of the mesh. */
guint ns_carving_find_blockers(NsCarving *carving, size_t link, NavVec3 point, NavPoint start, NavPoint end);
/* Of NsObject: the doors and then the obstacles, each in the level's order. */
GPtrArray *ns_carving_list_blockers(const NsCarving *carving, guint blockers);
/* A locked door, or an obstacle that is active. */
gboolean ns_blocker_starts_closed(const NsObject *object);
/* Whether any does. */
gboolean ns_carving_starts_closed(const NsCarving *carving, guint blockers);
gboolean ns_carving_has_door(const NsCarving *carving, guint blockers);

gboolean ns_obstacle_moves(const NsObject *object);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsCarving, ns_carving_free)

G_END_DECLS

#endif
