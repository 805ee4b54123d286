/* The inspector's list of the selected items' custom properties. */
#ifndef NS_PANELS_CUSTOM_SECTION_H
#define NS_PANELS_CUSTOM_SECTION_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_CUSTOM_SECTION (ns_custom_section_get_type())
G_DECLARE_FINAL_TYPE(NsCustomSection, ns_custom_section, NS, CUSTOM_SECTION, GtkBox)

/* The workspace must outlive the section. */
void ns_custom_section_update(NsCustomSection *self, NsWorkspace *workspace);
/* Applies what is still being typed. */
void ns_custom_section_commit(NsCustomSection *self);

G_END_DECLS

#endif
