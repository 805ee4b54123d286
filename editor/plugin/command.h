/* Runs a plugin's command on a worker, and makes what it changed one undo step. For the main thread. */
#ifndef NS_PLUGIN_COMMAND_H
#define NS_PLUGIN_COMMAND_H

#include "live/live-bake.h"
#include "plugin/plugins.h"

G_BEGIN_DECLS

/* It works on the level as it is now, which is baked for it if the mesh is behind. */
void ns_plugin_command_run_async(const NsFeature *command, NsLiveBake *bake, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user);
/* Applies the changes, unless the document has been edited meanwhile. Returns a line for the user. */
char *ns_plugin_command_run_finish(NsDocument *document, GAsyncResult *result, GError **error);

G_END_DECLS

#endif
