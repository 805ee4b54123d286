/* The widgets that make up the inspector. The workspace must outlive each. */
#ifndef NS_PANELS_INSPECTOR_PARTS_H
#define NS_PANELS_INSPECTOR_PARTS_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

/* One property of the selected objects, or of the chosen node of a mesh. Where they differ, it is blank. */
#define NS_TYPE_PROPERTY_ROW (ns_property_row_get_type())
G_DECLARE_FINAL_TYPE(NsPropertyRow, ns_property_row, NS, PROPERTY_ROW, GtkBox)

NsPropertyRow *ns_property_row_new(NsWorkspace *workspace, const NsProperty *property);

/* Objects, looked up once for all the rows. They are in batches (GPtrArrays) of one kind and shape, which
 * have the same properties. */
typedef struct NsInspected {
    GPtrArray *selection, *contents; /* the second has what is in the selected groups too */
} NsInspected;

/* Good until the document changes. */
NsInspected ns_inspected_list(NsDocument *document);
void ns_inspected_clear(NsInspected *inspected);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NsInspected, ns_inspected_clear)

/* The row hides if nothing there has its property. */
void ns_property_row_update(NsPropertyRow *self, const NsInspected *inspected);
/* Applies a colour or text that is still being typed. */
void ns_property_row_commit(NsPropertyRow *self);

/* The inspector's view of what the selected agent is doing, with its orders, and advice on what it plays. */
#define NS_TYPE_PLAY_SECTION (ns_play_section_get_type())
G_DECLARE_FINAL_TYPE(NsPlaySection, ns_play_section, NS, PLAY_SECTION, GtkBox)

GtkWidget *ns_play_section_new(NsWorkspace *workspace);

/* The inspector's part for an imported mesh: its file, the chosen node, and its rules. */
#define NS_TYPE_MESH_SECTION (ns_mesh_section_get_type())
G_DECLARE_FINAL_TYPE(NsMeshSection, ns_mesh_section, NS, MESH_SECTION, GtkBox)

/* It hides unless `object`, which may be NULL, is a mesh. */
void ns_mesh_section_update(NsMeshSection *self, NsWorkspace *workspace, const NsObject *object);

/* The inspector's part for a prefab's copy or a member of one: its file and its overrides. */
#define NS_TYPE_PREFAB_SECTION (ns_prefab_section_get_type())
G_DECLARE_FINAL_TYPE(NsPrefabSection, ns_prefab_section, NS, PREFAB_SECTION, GtkBox)

/* It hides unless `item`, which may be NULL, is one of those. */
void ns_prefab_section_update(NsPrefabSection *self, const NsLevel *level, const NsObject *item);

/* The inspector's list of a lift's stops. */
#define NS_TYPE_STOP_LIST (ns_stop_list_get_type())
G_DECLARE_FINAL_TYPE(NsStopList, ns_stop_list, NS, STOP_LIST, GtkBox)

/* `object` may be NULL. It hides itself for anything but a lift. */
void ns_stop_list_update(NsStopList *self, NsWorkspace *workspace, const NsObject *object);

/* The inspector's list of a route's waypoints, and its button that turns a route or a link round. */
#define NS_TYPE_WAYPOINT_LIST (ns_waypoint_list_get_type())
G_DECLARE_FINAL_TYPE(NsWaypointList, ns_waypoint_list, NS, WAYPOINT_LIST, GtkBox)

/* It hides unless `object`, which may be NULL, is one of those. */
void ns_waypoint_list_update(NsWaypointList *self, NsWorkspace *workspace, const NsObject *object);

/* The inspector's list of the selected items' custom properties. */
#define NS_TYPE_CUSTOM_SECTION (ns_custom_section_get_type())
G_DECLARE_FINAL_TYPE(NsCustomSection, ns_custom_section, NS, CUSTOM_SECTION, GtkBox)

void ns_custom_section_update(NsCustomSection *self, NsWorkspace *workspace);
/* Applies what is still being typed. */
void ns_custom_section_commit(NsCustomSection *self);

G_END_DECLS

#endif
