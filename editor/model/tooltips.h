/* What a setting's tooltip says: its meaning and, for an agent's, its default and what Unity and Godot call
 * it. docs/reference/settings.md says the same. */
#ifndef NS_MODEL_TOOLTIPS_H
#define NS_MODEL_TOOLTIPS_H

#include "model/property.h"
#include "model/settings.h"

G_BEGIN_DECLS

char *ns_setting_get_tooltip(NsSetting setting);
/* NULL if it has no description. */
char *ns_property_get_tooltip(const NsProperty *property);

G_END_DECLS

#endif
