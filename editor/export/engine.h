/* What the exports for other engines share: links as points, items as JSON, and common warnings. */
#ifndef NS_EXPORT_ENGINE_H
#define NS_EXPORT_ENGINE_H

#include "export/engine-obstacles.h"
#include "export/formats.h"

G_BEGIN_DECLS

typedef struct NsExportLink {
    const NavLink *link;
    const NsObject *object; /* NULL for a generated one */
    const NsObject *lift;   /* that it is a ride on, or NULL */
    char *name;             /* a generated one's is as in "Drop 3", and a ride's as in "Hoist 1-2" */
    GArray *passages;       /* of NavPassage, spread along its width; none if it is not attached */
} NsExportLink;

/* Of NsExportLink, which borrow from the input's mesh. Warns of those that cannot be crossed. With a
 * `carving`, the parts of a link that obstacles close have passages of their own. */
GArray *ns_export_list_links(const NsExportInput *input, NsCarving *carving);
const char *ns_link_motion_get_key(NavMotion motion);
/* Routes, obstacles, agents, spawn points, and whatever else but a link has custom properties. */
GPtrArray *ns_export_list_items(const NsLevel *level);
/* The name of the node that an item goes under: its kind's folder, or "Items". */
const char *ns_export_get_folder(const NsObject *object);

/* With the level file's keys, but with the defaults written out. */
json_t *ns_export_describe_item(const NsObject *item, const NsLevel *level);
json_t *ns_export_describe_link(const NsExportLink *entry, const NsLevel *level);
json_t *ns_export_describe_passages(const NsExportLink *link); /* six numbers each, in one list */
json_t *ns_export_describe_area(const NsArea *area);
/* The same for an area's crouch ground, with the name and the cost that an engine should give that. */
json_t *ns_export_describe_crouch_ground(const NsArea *area, const NavMesh *mesh);
json_t *ns_export_describe_agent_type(const NsExportInput *input);
void ns_export_append_point(json_t *numbers, NavVec3 point);
/* Where an item stands and how it is turned, in degrees. An agent faces its own +Z. */
void ns_export_get_pose(const NsObject *object, NavVec3 *position, NavVec3 *rotation);

/* Names the areas of `mesh` that cost more than 1. */
void ns_export_warn_of_costs(const NsExportInput *input, const NavMesh *mesh, const char *what);
void ns_export_warn_of_grid(const NsExportInput *input);
/* If the mesh is so far from the origin that 32-bit floats blur it. */
void ns_export_warn_of_floats(const NsExportInput *input);

G_END_DECLS

#endif
