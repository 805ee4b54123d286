/* The agent beside the highest step and the steepest slope that it can take, all to one scale. */
#ifndef NS_PANELS_AGENT_SKETCH_H
#define NS_PANELS_AGENT_SKETCH_H

#include <gtk/gtk.h>
#include <navcore/settings.h>

G_BEGIN_DECLS

#define NS_TYPE_AGENT_SKETCH (ns_agent_sketch_get_type())
G_DECLARE_FINAL_TYPE(NsAgentSketch, ns_agent_sketch, NS, AGENT_SKETCH, GtkDrawingArea)

void ns_agent_sketch_set_settings(NsAgentSketch *self, const NavSettings *settings);

G_END_DECLS

#endif
