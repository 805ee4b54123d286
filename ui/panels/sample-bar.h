/* Above a sample: what to try, a Play button, and the way to the other samples. */
#ifndef NS_PANELS_SAMPLE_BAR_H
#define NS_PANELS_SAMPLE_BAR_H

#include <adwaita.h>

#include "workspace/workspace.h"

G_BEGIN_DECLS

#define NS_TYPE_SAMPLE_BAR (ns_sample_bar_get_type())
G_DECLARE_FINAL_TYPE(NsSampleBar, ns_sample_bar, NS, SAMPLE_BAR, GtkBox)

GtkWidget *ns_sample_bar_new(NsWorkspace *workspace);

G_END_DECLS

#endif
