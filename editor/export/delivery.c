#include "export/delivery.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/files.h"
#include "export/input-hash.h"
#include "file/asset-file.h"

static void clear_outcome(gpointer data)
{
    NsOutcome *outcome = data;
    g_free(outcome->path);
    g_ptr_array_unref(outcome->warnings);
}

static gboolean is_asset_current(const NsLevel *level, const char *path)
{
    g_autoptr(NavAsset) asset = ns_asset_load(path, NULL);
    if (!asset || !nav_asset_input_hash(asset))
        return FALSE;
    uint8_t hash[NAV_HASH_SIZE];
    ns_level_hash_inputs(level, hash);
    return memcmp(hash, nav_asset_input_hash(asset), sizeof hash) == 0;
}

static gboolean file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) found = ns_file_read(path, (guint)(g_bytes_get_size(bytes) >> 20) + 1, NULL);
    return found && g_bytes_equal(found, bytes);
}

static gboolean judge(NsExporter *exporter, const NsTarget *target, NsOutcome *outcome, GError **error)
{
    gboolean is_current;
    if (ns_path_has_extension(target->path, "navmesh")) {
        is_current = is_asset_current(ns_exporter_get_level(exporter), target->path);
    } else {
        g_autoptr(GBytes) bytes = ns_exporter_encode_target(exporter, target, outcome->warnings, error);
        if (!bytes)
            return FALSE;
        is_current = file_holds(target->path, bytes);
    }
    if (!is_current)
        outcome->state = g_file_test(target->path, G_FILE_TEST_EXISTS) ? NS_TARGET_STALE : NS_TARGET_MISSING;
    return TRUE;
}

static gboolean preview(NsExporter *exporter, const NsTarget *target, NsOutcome *outcome, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!judge(exporter, target, outcome, &cause)) {
        outcome->state = NS_TARGET_FAILED;
        g_ptr_array_add(outcome->warnings, g_utf8_make_valid(cause->message, -1));
    }
    return !g_cancellable_set_error_if_cancelled(ns_exporter_get_cancellable(exporter), error);
}

static gboolean stage(NsExporter *exporter, const NsTarget *target, NsOutcome *outcome, GPtrArray *staged,
                      GError **error)
{
    g_autoptr(GBytes) bytes = ns_exporter_encode_target(exporter, target, outcome->warnings, error);
    NsStagedFile *file = bytes ? ns_file_stage(target->path, bytes, error) : NULL;
    if (file)
        g_ptr_array_add(staged, file);
    return file && !g_cancellable_set_error_if_cancelled(ns_exporter_get_cancellable(exporter), error);
}

/* The window opens such a level so that it can be mended, but its navmesh has holes. */
static void warn_of_unread_meshes(const NsLevel *level, GPtrArray *warnings)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < ns_level_get_object_count(level); i++) {
        const NsObject *object = ns_level_get_object_at(level, i);
        if (object->shape == NS_SHAPE_MESH && !object->mesh)
            g_ptr_array_add(names, object->name);
    }
    ns_export_warn_of_names(&(NsExportInput){.warnings = warnings},
                            _("objects whose mesh file could not be read are left out"), names);
}

GArray *ns_deliver(NsExporter *exporter, const NsTarget *targets, guint count, NsDeliveryMode mode,
                   GError **error)
{
    g_autoptr(GArray) outcomes = g_array_new(FALSE, FALSE, sizeof(NsOutcome));
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func((GDestroyNotify)ns_staged_file_free);
    g_array_set_clear_func(outcomes, clear_outcome);
    gboolean good = TRUE;
    for (guint i = 0; good && i < count; i++) {
        NsOutcome outcome = {g_strdup(targets[i].path), NS_TARGET_CURRENT,
                             g_ptr_array_new_with_free_func(g_free)};
        warn_of_unread_meshes(ns_exporter_get_level(exporter), outcome.warnings);
        if (mode == NS_DELIVERY_WRITE)
            good = stage(exporter, &targets[i], &outcome, staged, error);
        else
            good = (mode == NS_DELIVERY_CHECK ? judge : preview)(exporter, &targets[i], &outcome, error);
        g_array_append_val(outcomes, outcome);
    }
    for (guint i = 0; good && i < staged->len; i++)
        good = ns_staged_file_commit(staged->pdata[i], error);
    return good ? g_steal_pointer(&outcomes) : NULL;
}

const char *ns_target_state_get_key(NsTargetState state)
{
    return (const char *[]){"current", "stale", "missing", "failed"}[state];
}
