/* Which servers a path that is written in a file may lead to. Windows offers the user's credentials to any
 * server that a path names, even when a program only asks whether the file exists. */
#ifndef NS_BASE_SERVERS_H
#define NS_BASE_SERVERS_H

#include <gio/gio.h>

G_BEGIN_DECLS

/* The rule, for an absolute Windows path, from the text alone. It must be local, on a server with a plain
 * name such as "nas", or on the server of one of the `known` paths, which may be NULL. */
gboolean ns_server_rule_allows(const char *path, const char *const *known);
/* Applies the rule where paths can name servers. Known are the user's connections, and what is remembered. */
gboolean ns_path_is_allowed(const char *path);
/* For a path that the user chose or that was allowed, or NULL. Its server is known until the program ends. */
void ns_server_remember(const char *path);

/* What a level holds in place of a path that is not allowed: a local path that no file can have, with the
 * same last name. So no code that is handed it can reach the server. */
char *ns_path_block(const char *written);
/* What was given to ns_path_block(), or NULL for any other path. */
char *ns_path_get_blocked(const char *path);
/* Fails for a blocked path, with the cause and the remedy. */
gboolean ns_path_check_not_blocked(const char *path, GError **error);
/* As UTF-8. A blocked path is shown as it was written. */
char *ns_path_get_display_name(const char *path);

G_END_DECLS

#endif
