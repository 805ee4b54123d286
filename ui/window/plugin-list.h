#ifndef NS_WINDOW_PLUGIN_LIST_H
#define NS_WINDOW_PLUGIN_LIST_H

#include <adwaita.h>

/* A window that lists the plugins, what each adds or why it was skipped, and their folders. */
void ns_show_plugin_list(GtkWindow *parent);

#endif
