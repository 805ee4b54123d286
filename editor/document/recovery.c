#include "document/recovery.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "base/files.h"
#include "base/servers.h"
#include "file/json.h"
#include "file/level-file.h"
#include "platform/platform.h"

#define GROUP "Recovery"
#define UNSAVED_PREFABS "unsaved_prefabs"

static const char *const ABOUT = "about.ini";

/* The newest first. There is a next one only if its writer was stopped just after finishing it. */
enum {
    NEXT,
    LATEST,
    PREVIOUS,
};
static const char *const VERSIONS[] = {"next.navlevel", "latest.navlevel", "previous.navlevel"};

static char *get_root(void)
{
    return g_build_filename(g_get_user_state_dir(), "navsmith", "recovery", NULL);
}

static NsRecovery *new_in(const char *name)
{
    g_autofree char *root = get_root();
    NsRecovery *recovery = g_new0(NsRecovery, 1);
    recovery->folder = g_build_filename(root, name, NULL);
    recovery->lock = -1;
    return recovery;
}

NsRecovery *ns_recovery_new(void)
{
    g_autofree char *name = g_uuid_string_random();
    return new_in(name);
}

static void unlock(NsRecovery *recovery)
{
    if (recovery->lock >= 0)
        ns_os_close(recovery->lock);
    recovery->lock = -1;
}

gboolean ns_recovery_claim(NsRecovery *recovery)
{
    return ns_os_lock_folder(recovery->folder, &recovery->lock) == NS_LOCK_TAKEN;
}

gboolean ns_recovery_claim_abandoned(NsRecovery *recovery)
{
    return ns_os_lock_folder(recovery->folder, &recovery->lock) != NS_LOCK_REFUSED;
}

void ns_recovery_free(NsRecovery *recovery)
{
    unlock(recovery);
    g_free(recovery->folder);
    g_free(recovery->title);
    g_free(recovery->path);
    g_free(recovery->checksum);
    g_clear_pointer(&recovery->prefabs, g_hash_table_unref);
    g_free(recovery->damage);
    g_free(recovery);
}

static gboolean write_about(const NsRecovery *recovery, const char *path, const char *title, GError **error)
{
    g_autoptr(GKeyFile) about = g_key_file_new();
    /* A path need not be UTF-8, as a key file must. */
    g_autofree char *uri = path ? g_filename_to_uri(path, NULL, NULL) : NULL;
    g_key_file_set_string(about, GROUP, "title", title);
    if (uri)
        g_key_file_set_string(about, GROUP, "uri", uri);
    if (recovery->checksum)
        g_key_file_set_string(about, GROUP, "checksum", recovery->checksum);
    g_autofree char *file = g_build_filename(recovery->folder, ABOUT, NULL);
    return ns_file_replace_keys(file, about, error);
}

/* Unsaved prefabs go in the level's own file, so that all are of one moment. */
static GBytes *encode(const NsRecovery *recovery, const NsLevel *level)
{
    g_autoptr(json_t) root = ns_level_to_json(level, NULL);
    g_autoptr(json_t) prefabs = json_object();
    g_autoptr(GList) files = recovery->prefabs ? g_hash_table_get_values(recovery->prefabs) : NULL;
    for (const GList *each = files; each; each = each->next) {
        const NsPrefabFile *file = each->data;
        g_autofree char *uri = g_filename_to_uri(file->prefab->path, NULL, NULL);
        json_object_set_new(prefabs, uri,
                            json_pack("{ss? so}", "checksum", file->checksum, "level",
                                      ns_level_to_json(file->prefab->level, NULL)));
    }
    if (files)
        json_object_set(root, UNSAVED_PREFABS, prefabs);
    return ns_json_encode(root);
}

gboolean ns_recovery_write(NsRecovery *recovery, const NsLevel *level, const char *path, const char *title,
                           GError **error)
{
    if (!ns_folder_make_private(recovery->folder, error))
        return FALSE;
    /* Where locks do not work, a copy that others take for abandoned is still better than none. */
    ns_recovery_claim(recovery);
    g_autofree char *latest = g_build_filename(recovery->folder, VERSIONS[LATEST], NULL);
    g_autofree char *previous = g_build_filename(recovery->folder, VERSIONS[PREVIOUS], NULL);
    g_autofree char *next = g_build_filename(recovery->folder, VERSIONS[NEXT], NULL);
    g_autoptr(GBytes) bytes = encode(recovery, level);
    /* The older version goes only once the new one is whole: it may be the only good one. */
    if (!write_about(recovery, path, title, error) || !ns_level_write_file(next, bytes, error))
        return FALSE;
    ns_os_rename(latest, previous);
    return ns_os_rename(next, latest) == 0 || ns_file_fail(error, latest, _("cannot write the file"), errno);
}

void ns_recovery_remove(NsRecovery *recovery)
{
    g_autoptr(GDir) entries = g_dir_open(recovery->folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *file = g_build_filename(recovery->folder, name, NULL);
        g_unlink(file);
    }
    /* The lock may be a file in the folder. */
    unlock(recovery);
    g_rmdir(recovery->folder);
}

/* FALSE if the folder holds no level. A damaged `about.ini` only loses the name. */
static gboolean read_about(NsRecovery *recovery)
{
    g_autoptr(GKeyFile) about = g_key_file_new();
    g_autofree char *file = g_build_filename(recovery->folder, ABOUT, NULL);
    g_key_file_load_from_file(about, file, G_KEY_FILE_NONE, NULL);
    g_autofree char *uri = g_key_file_get_string(about, GROUP, "uri", NULL);
    recovery->path = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    /* The copy is local, but what it names may be beside the level. */
    ns_server_remember(recovery->path);
    recovery->checksum = g_key_file_get_string(about, GROUP, "checksum", NULL);
    recovery->title = g_key_file_get_string(about, GROUP, "title", NULL);
    if (!recovery->title)
        recovery->title = g_strdup(_("Untitled"));
    for (gsize i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        g_autofree char *level = g_build_filename(recovery->folder, VERSIONS[i], NULL);
        NsFileStatus status;
        if (ns_os_get_status(level, &status) == 0) {
            recovery->time = status.time;
            return TRUE;
        }
    }
    return FALSE;
}

static int compare_newest_first(gconstpointer first, gconstpointer second)
{
    const NsRecovery *a = *(NsRecovery *const *)first, *b = *(NsRecovery *const *)second;
    return (a->time < b->time) - (a->time > b->time);
}

GPtrArray *ns_recovery_list_abandoned(void)
{
    GPtrArray *found = g_ptr_array_new_with_free_func((GDestroyNotify)ns_recovery_free);
    g_autofree char *root = get_root();
    g_autoptr(GDir) entries = g_dir_open(root, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autoptr(NsRecovery) recovery = new_in(name);
        gboolean is_abandoned = ns_recovery_claim_abandoned(recovery);
        unlock(recovery);
        if (is_abandoned && read_about(recovery))
            g_ptr_array_add(found, g_steal_pointer(&recovery));
    }
    g_ptr_array_sort(found, compare_newest_first);
    return found;
}

static NsLevel *read_version(const char *file, GError **error)
{
    g_autoptr(GBytes) bytes = ns_file_read(file, NS_LEVEL_MAX_MB, error);
    g_autofree char *text = bytes ? ns_file_decode_text(file, bytes, error) : NULL;
    g_autoptr(NsLevel) level = text ? ns_level_parse(text, file, NULL, error) : NULL;
    if (!level)
        return NULL;
    g_autoptr(json_t) prefabs = json_incref(json_object_get(level->source, UNSAVED_PREFABS));
    json_object_del(level->source, UNSAVED_PREFABS);
    NsLoadOptions options = {.keep_unread_files = TRUE, .unsaved_prefabs = prefabs};
    return ns_level_load_prefabs(level, file, &options, error) ? g_steal_pointer(&level) : NULL;
}

NsDocument *ns_recovery_open(NsRecovery *recovery, GError **error)
{
    g_clear_pointer(&recovery->damage, g_free);
    for (gsize i = 0; i < G_N_ELEMENTS(VERSIONS); i++) {
        g_autofree char *file = g_build_filename(recovery->folder, VERSIONS[i], NULL);
        g_autoptr(GError) cause = NULL;
        g_autoptr(NsLevel) level = read_version(file, &cause);
        if (level)
            return ns_document_new_recovered(level, recovery->path, recovery->checksum, recovery->title);
        if (!recovery->damage && !g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
            recovery->damage = g_strdup(cause->message);
    }
    ns_error_invalid(error, "%s", recovery->damage ? recovery->damage : _("The copy is no longer there"));
    return NULL;
}
