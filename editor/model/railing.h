/* Railings: two rails on posts, by themselves or on stairs. */
#ifndef NS_MODEL_RAILING_H
#define NS_MODEL_RAILING_H

#include "model/solid.h"

G_BEGIN_DECLS

#define NS_RAIL_WIDTH 0.06
#define NS_RAILING_HEIGHT 1.0

NsGeometry *ns_solid_railing(const NsObject *object);
/* `line` is of NsWaypoint, where the posts stand. */
void ns_faces_add_railing(NsPatchwork *faces, const GArray *line, gboolean is_loop, double height);
/* Of its highest point over the foot of its box. The rest of the box is the railing's own height. It is 0 for
 * other shapes. */
double ns_railing_get_rise(const NsObject *object);
gboolean ns_railing_check(const NsObject *object, GError **error);

G_END_DECLS

#endif
