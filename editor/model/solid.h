/* The solids of primitives: sharing them, and building them face by face. */
#ifndef NS_MODEL_SOLID_H
#define NS_MODEL_SOLID_H

#include "model/object.h"
#include "model/patchwork.h"

G_BEGIN_DECLS

/* Solids of one form share their geometry. Copies are then drawn together, and an edit that keeps the form
 * keeps the bake. `key` tells apart all that `build` can make. Gives a reference, or NULL if `build` does. */
typedef NsGeometry *(*NsSolidBuilder)(gconstpointer data);
NsGeometry *ns_solid_get_shared(NsSolidBuilder build, gconstpointer data, gconstpointer key, gsize key_size);
/* The same, with all the values of an object's shape as the key. `build` gets the object. */
NsGeometry *ns_solid_get_shared_for(NsSolidBuilder build, const NsObject *object);

/* Faces are given in metres in the object's frame, and come out welded in its unit cube. `base` is a solid to
 * start from, or NULL. */
typedef void (*NsFaceMaker)(NsPatchwork *faces, const NsObject *object);
NsGeometry *ns_solid_from_faces(NsFaceMaker make, const NsObject *object, const NsGeometry *base);

/* An upright face that looks to the right of the way from `from` to `to`. Heights are over those points. */
void ns_faces_add_side(NsPatchwork *faces, NavVec3 from, NavVec3 to, double low, double high);
/* A polygon that runs counter-clockwise from above, raised by `height`. It may be concave. */
void ns_faces_add_cap(NsPatchwork *faces, const NavVec3 *corners, guint count, double height,
                      gboolean is_top);
void ns_faces_add_prism(NsPatchwork *faces, const NavVec3 *corners, guint count, double low, double high);
/* A solid with mitred corners along a line of NsWaypoint. */
void ns_faces_add_strip(NsPatchwork *faces, const GArray *line, gboolean is_loop, double width, double low,
                        double high);
/* A new line, `distance` to the left of that one in plan. No two points in a row may coincide there. */
GArray *ns_line_offset(const GArray *line, gboolean is_loop, double distance);

G_END_DECLS

#endif
