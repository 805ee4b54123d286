/* An obstacle's values. */
#ifndef NS_MODEL_KINDS_OBSTACLE_H
#define NS_MODEL_KINDS_OBSTACLE_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsObstacleValues {
    NsId route; /* first, for ns_property_route */
    gboolean is_active, carves, only_stationary;
    double move_threshold, time_to_stationary;
    double speed; /* along its route */
} NsObstacleValues;

NS_DEFINE_PAYLOAD(obstacle, NsObstacleValues)

NavObstacle ns_object_to_obstacle(const NsObject *object);

G_END_DECLS

#endif
