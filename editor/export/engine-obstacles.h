/* A level's doors and standing obstacles as navcore's blockers, so that an export can name them. */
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

/* `blockers` in these is the number of a set: see navcore/blockers.h. */
typedef struct NsCarving NsCarving;

/* It has only doors if the format's "carve" option is off. It borrows from `input`. */
NsCarving *ns_carving_new(const NsExportInput *input, GError **error);
void ns_carving_free(NsCarving *carving);
gboolean ns_carving_has_obstacle(const NsCarving *carving, const NsObject *object);
/* Names the other obstacles; only those that carve, if the engine's agents avoid obstacles. */
void ns_carving_warn(const NsCarving *carving, const NsExportInput *input, gboolean has_avoidance);

NavBlockers *ns_carving_get_blockers(NsCarving *carving);
/* The whole mesh, cut along the obstacles' footprints. */
NavFaces *ns_carving_make_faces(NsCarving *carving);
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
