/* The inspector's part for an imported mesh: its file, the chosen node, and its rules. */
#ifndef NS_PANELS_MESH_SECTION_H
#define NS_PANELS_MESH_SECTION_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_MESH_SECTION (ns_mesh_section_get_type())
G_DECLARE_FINAL_TYPE(NsMeshSection, ns_mesh_section, NS, MESH_SECTION, GtkBox)

/* It hides unless `object`, which may be NULL, is a mesh. The workspace must outlive the widget. */
void ns_mesh_section_update(NsMeshSection *self, NsWorkspace *workspace, const NsObject *object);

G_END_DECLS

#endif
