#include "base/servers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "platform/platform.h"

#define SEPARATORS "\\/"
/* Windows allows no "|" in a name. */
#define BLOCKED_PREFIX "\\|"

/* One path on each server. */
static GStrv remembered;
G_LOCK_DEFINE_STATIC(remembered);

static gboolean is_separator(char c)
{
    return c == '\\' || c == '/';
}

/* NULL for a local path. Empty for a device or a name in the kernel's namespace, which can lead anywhere. */
static char *get_server(const char *path)
{
    if (!is_separator(path[0]))
        return NULL;
    /* Anywhere in it, since "\a\..\??\UNC" may be shortened later. */
    if (strstr(path, "??"))
        return g_strdup("");
    if (!is_separator(path[1]))
        return NULL;
    const char *name = path + 2;
    if (name[0] == '?' && is_separator(name[1]) && !strstr(name, "..")) {
        if (g_ascii_isalpha(name[2]) && name[3] == ':' && is_separator(name[4]))
            return NULL;
        if (g_ascii_strncasecmp(name + 2, "UNC", 3) == 0 && is_separator(name[5]))
            name += strlen("?/UNC/");
    }
    return g_ascii_strdown(name, *name == '?' || *name == '.' ? 0 : (gssize)strcspn(name, SEPARATORS));
}

/* A number may be an address, "@" asks for WebDAV, and some other characters are taken for dots. */
static gboolean is_plain_name(const char *server)
{
    return g_ascii_isalpha(*server) && !server[strspn(server, G_CSET_a_2_z G_CSET_DIGITS "-_$")];
}

gboolean ns_server_rule_allows(const char *path, const char *const *known)
{
    g_autofree char *server = get_server(path);
    if (!server || is_plain_name(server))
        return TRUE;
    for (; *server && known && *known; known++) {
        g_autofree char *other = get_server(*known);
        if (g_strcmp0(server, other) == 0)
            return TRUE;
    }
    return FALSE;
}

void ns_server_remember(const char *path)
{
    g_autofree char *server = path && ns_os_paths_name_servers() ? get_server(path) : NULL;
    if (!server || !*server)
        return;
    G_LOCK(remembered);
    if (!ns_server_rule_allows(path, (const char *const *)remembered)) {
        guint count = remembered ? g_strv_length(remembered) : 0;
        remembered = g_renew(char *, remembered, count + 2);
        remembered[count] = g_strdup(path);
        remembered[count + 1] = NULL;
    }
    G_UNLOCK(remembered);
}

gboolean ns_path_is_allowed(const char *path)
{
    if (!ns_os_paths_name_servers())
        return TRUE;
    G_LOCK(remembered);
    gboolean is_allowed = ns_server_rule_allows(path, (const char *const *)remembered);
    G_UNLOCK(remembered);
    if (is_allowed)
        return TRUE;
    g_auto(GStrv) shares = ns_os_list_connected_shares();
    if (!ns_server_rule_allows(path, (const char *const *)shares))
        return FALSE;
    ns_server_remember(path);
    return TRUE;
}

/* The folders become one name, so that no ".." among them leads back out. */
char *ns_path_block(const char *written)
{
    const char *name = written + strlen(written);
    while (name > written && !is_separator(name[-1]))
        name--;
    g_autofree char *folder = g_strndup(written, name - written);
    g_autofree char *escaped = g_uri_escape_string(folder, NULL, TRUE);
    return g_strconcat(BLOCKED_PREFIX, escaped, "\\", name, NULL);
}

char *ns_path_get_blocked(const char *path)
{
    if (!g_str_has_prefix(path, BLOCKED_PREFIX))
        return NULL;
    const char *escaped = path + strlen(BLOCKED_PREFIX), *end = strchr(escaped, '\\');
    g_autofree char *folder = end ? g_uri_unescape_segment(escaped, end, NULL) : NULL;
    return folder && g_utf8_validate(folder, -1, NULL) ? g_strconcat(folder, end + 1, NULL) : NULL;
}

gboolean ns_path_check_not_blocked(const char *path, GError **error)
{
    g_autofree char *written = ns_path_get_blocked(path);
    if (written)
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
            _("%s: Navsmith does not contact a server or device that you are not connected to; if you "
              "trust it, open that share in Explorer or map it to a drive, then open the level again"),
            written);
    return !written;
}

char *ns_path_get_display_name(const char *path)
{
    g_autofree char *written = ns_path_get_blocked(path);
    return g_filename_display_name(written ? written : path);
}
