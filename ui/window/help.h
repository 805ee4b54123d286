/* Opens the manual in the user's browser. */
#ifndef NS_WINDOW_HELP_H
#define NS_WINDOW_HELP_H

#include "window/window.h"

G_BEGIN_DECLS

/* The page that leads to a topic of docs/help-topics.txt. */
char *ns_help_get_path(const char *topic);
/* At the topic for what the user is doing. */
void ns_window_show_help(NsWindow *self);

G_END_DECLS

#endif
