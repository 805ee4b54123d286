/* Opens a plugin's shared object, and makes sure that it was built for this Navsmith. */
#ifndef NS_PLUGIN_MODULE_H
#define NS_PLUGIN_MODULE_H

#include <glib.h>
#include <navsmith/plugin.h>

G_BEGIN_DECLS

/* It is never closed again. The error does not name the file. */
const NavsmithPlugin *ns_module_open(const char *path, GError **error);

G_END_DECLS

#endif
