/* The first screen: a new level, the samples and the recent files. */
#ifndef NS_PANELS_WELCOME_H
#define NS_PANELS_WELCOME_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_WELCOME (ns_welcome_get_type())
G_DECLARE_FINAL_TYPE(NsWelcome, ns_welcome, NS, WELCOME, AdwBin)

/* Lists the recent files afresh. */
void ns_welcome_update(NsWelcome *self);

G_END_DECLS

#endif
