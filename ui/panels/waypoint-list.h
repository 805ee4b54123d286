/* The inspector's list of a route's waypoints, and its button that turns a route or a link round. */
#ifndef NS_PANELS_WAYPOINT_LIST_H
#define NS_PANELS_WAYPOINT_LIST_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_WAYPOINT_LIST (ns_waypoint_list_get_type())
G_DECLARE_FINAL_TYPE(NsWaypointList, ns_waypoint_list, NS, WAYPOINT_LIST, GtkBox)

/* It hides unless `object`, which may be NULL, is one of those. The workspace must outlive the list. */
void ns_waypoint_list_update(NsWaypointList *self, NsWorkspace *workspace, const NsObject *object);

G_END_DECLS

#endif
