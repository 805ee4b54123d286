#include "export/delivery.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/error.h"
#include "base/files.h"
#include "base/servers.h"
#include "export/export.h"
#include "file/asset-file.h"
#include "file/output-guard.h"

typedef struct Delivery {
    NsExporter *exporter;
    const NsLevel *level;
    const NsTarget *targets;
    GPtrArray *staged;
    GString *foreign; /* the names of the files that need confirming */
} Delivery;

static void clear_outcome(gpointer data)
{
    NsOutcome *outcome = data;
    g_free(outcome->path);
    g_ptr_array_unref(outcome->warnings);
}

static gboolean file_holds(const char *path, GBytes *bytes)
{
    g_autoptr(GBytes) found = ns_file_read(path, (guint)(g_bytes_get_size(bytes) >> 20) + 1, NULL);
    return found && g_bytes_equal(found, bytes);
}

/* The window opens such a level so that it can be mended, but its navmesh has holes. */
static gboolean check_files(const NsLevel *level, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    ns_foreach_object (object, level) {
        const char *path = ns_object_get_file(object);
        if (path && !ns_path_check_not_blocked(path, error))
            return FALSE;
        if (path && ((!object->mesh && !object->prefab) ||
                     (g_hash_table_add(seen, (gpointer)path) && !g_file_test(path, G_FILE_TEST_EXISTS))))
            return ns_error_invalid(error,
                                    _("%s: the %s file of \"%s\" is missing or cannot be read; restore the "
                                      "file, or replace or delete the object"),
                                    path, object->prefab_path ? _("prefab") : _("mesh"), object->name);
    }
    return TRUE;
}

static gboolean check_target(const Delivery *delivery, const NsTarget *target, GError **error)
{
    if (!ns_path_check_not_blocked(target->path, error))
        return FALSE;
    for (const NsTarget *earlier = delivery->targets; earlier < target; earlier++)
        if (ns_path_is_same_file(earlier->path, target->path))
            return ns_error_invalid(error, _("%s: another export, %s, goes to the same file"), target->path,
                                    earlier->path);
    return ns_guard_output(target->path, NS_OUTPUT_EXPORT, delivery->level, delivery->exporter->level_path,
                           error) &&
           check_files(delivery->level, error);
}

static gboolean is_asset(const NsTarget *target)
{
    return ns_path_has_extension(target->path, "navmesh");
}

/* The target has been encoded, so its meshes are baked. */
static gboolean is_bake_empty(const Delivery *delivery, guint agent_type)
{
    return nav_mesh_polygon_count(delivery->exporter->meshes[agent_type]) == 0;
}

static gboolean is_export_empty(const Delivery *delivery, const NsTarget *target)
{
    for (guint i = 0; i < ns_level_get_agent_type_count(delivery->level); i++)
        if ((is_asset(target) || i == target->agent_type) && !is_bake_empty(delivery, i))
            return FALSE;
    return TRUE;
}

/* `agent_type` is a name, or NULL for any. */
static gboolean has_polygons(const NavAsset *asset, const char *agent_type)
{
    for (size_t i = 0; i < nav_asset_mesh_count(asset); i++)
        if ((!agent_type || g_str_equal(agent_type, nav_asset_agent_type(asset, i))) &&
            nav_mesh_polygon_count(nav_asset_mesh(asset, i)) > 0)
            return TRUE;
    return FALSE;
}

/* An asset may go on holding an agent type that fits nowhere, as long as it loses no navmesh. */
static gboolean would_lose_navmesh(const Delivery *delivery, const NsTarget *target, guint *agent_type)
{
    *agent_type = target->agent_type;
    if (!is_asset(target))
        return is_bake_empty(delivery, *agent_type);
    g_autoptr(NavAsset) old = NULL;
    for (guint i = 0; i < ns_level_get_agent_type_count(delivery->level); i++) {
        if (!is_bake_empty(delivery, i))
            continue;
        *agent_type = i;
        old = old ? old : ns_asset_load(target->path, NULL);
        if (is_export_empty(delivery, target))
            return !old || has_polygons(old, NULL);
        if (old && has_polygons(old, ns_level_get_agent_type_name(delivery->level, i)))
            return TRUE;
    }
    return FALSE;
}

static gboolean check_not_emptied(const Delivery *delivery, const NsTarget *target, GBytes *bytes,
                                  GError **error)
{
    /* No game loads a map, and one that is asked for by name is how the user sees why nothing is walkable. */
    if (target->may_overwrite && ns_path_has_extension(target->path, "svg"))
        return TRUE;
    guint agent_type;
    if (!g_file_test(target->path, G_FILE_TEST_IS_REGULAR) ||
        !would_lose_navmesh(delivery, target, &agent_type) || file_holds(target->path, bytes))
        return TRUE;
    return ns_error_invalid(error,
                            _("%s: nothing is walkable for \"%s\", and an empty navmesh does not replace a "
                              "file; fix the level, or delete the file first"),
                            target->path, ns_level_get_agent_type_name(delivery->level, agent_type));
}

static NsTargetState judge_asset(const NsLevel *level, const char *path)
{
    g_autoptr(NavAsset) asset = ns_asset_load(path, NULL);
    if (!asset || !nav_asset_input_hash(asset))
        return NS_TARGET_STALE;
    uint8_t hash[NAV_HASH_SIZE];
    ns_level_hash_inputs(level, hash);
    if (memcmp(hash, nav_asset_input_hash(asset), sizeof hash) != 0)
        return NS_TARGET_STALE;
    return has_polygons(asset, NULL) ? NS_TARGET_CURRENT : NS_TARGET_EMPTY;
}

static gboolean judge(const Delivery *delivery, const NsTarget *target, NsOutcome *outcome, GError **error)
{
    if (!check_target(delivery, target, error))
        return FALSE;
    if (is_asset(target)) {
        outcome->state = judge_asset(delivery->level, target->path);
    } else {
        g_autoptr(GBytes) bytes =
            ns_exporter_encode_target(delivery->exporter, target, outcome->warnings, error);
        if (!bytes)
            return FALSE;
        if (!file_holds(target->path, bytes))
            outcome->state = NS_TARGET_STALE;
        else if (is_export_empty(delivery, target))
            outcome->state = NS_TARGET_EMPTY;
    }
    if (outcome->state == NS_TARGET_STALE && !g_file_test(target->path, G_FILE_TEST_EXISTS))
        outcome->state = NS_TARGET_MISSING;
    if (outcome->state == NS_TARGET_STALE && ns_export_is_foreign(target->path))
        outcome->state = NS_TARGET_FOREIGN;
    return TRUE;
}

static gboolean is_cancelled(const Delivery *delivery, GError **error)
{
    return g_cancellable_set_error_if_cancelled(delivery->exporter->options.cancellable, error);
}

static gboolean preview(const Delivery *delivery, const NsTarget *target, NsOutcome *outcome, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (!judge(delivery, target, outcome, &cause)) {
        outcome->state = NS_TARGET_FAILED;
        g_ptr_array_add(outcome->warnings, g_utf8_make_valid(cause->message, -1));
    }
    return !is_cancelled(delivery, error);
}

static void list_as_foreign(GString *list, const char *path)
{
    g_autofree char *resolved = ns_path_resolve(path);
    g_string_append_printf(list, "%s%s", list->len > 0 ? ", " : "", path);
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK))
        g_string_append_printf(list, _(" (a link to %s)"), resolved);
}

static gboolean stage(const Delivery *delivery, const NsTarget *target, NsOutcome *outcome, GError **error)
{
    if (!check_target(delivery, target, error))
        return FALSE;
    g_autoptr(GBytes) bytes = ns_exporter_encode_target(delivery->exporter, target, outcome->warnings, error);
    if (!bytes || !check_not_emptied(delivery, target, bytes, error))
        return FALSE;
    /* The same bytes lose nothing, whoever wrote them. */
    if (!target->may_overwrite && ns_export_is_foreign(target->path) && !file_holds(target->path, bytes)) {
        list_as_foreign(delivery->foreign, target->path);
        return TRUE;
    }
    NsStagedFile *file = ns_file_stage(target->path, bytes, error);
    if (file)
        g_ptr_array_add(delivery->staged, file);
    if (is_export_empty(delivery, target))
        outcome->state = NS_TARGET_EMPTY;
    return file && !is_cancelled(delivery, error);
}

static gboolean commit(const Delivery *delivery, GArray *outcomes, GError **error)
{
    if (delivery->foreign->len > 0) {
        g_set_error(
            error, NS_ERROR, NS_ERROR_FOREIGN_FILE,
            _("the export would replace what Navsmith did not write, or what has been changed since: %s"),
            delivery->foreign->str);
        return FALSE;
    }
    for (guint i = 0; i < delivery->staged->len; i++) {
        const NsOutcome *outcome = &g_array_index(outcomes, NsOutcome, i);
        g_autoptr(GError) cause = NULL;
        if (!ns_staged_file_commit(delivery->staged->pdata[i], error))
            return FALSE;
        if (!ns_export_record(outcome->path, &cause))
            ns_export_warn(&(NsExportInput){.warnings = outcome->warnings},
                           _("no record of it could be kept, so replacing it will need confirming: %s"),
                           cause->message);
    }
    return TRUE;
}

GArray *ns_deliver(NsExporter *exporter, const NsTarget *targets, guint count, NsDeliveryMode mode,
                   GError **error)
{
    g_autoptr(GArray) outcomes = g_array_new(FALSE, FALSE, sizeof(NsOutcome));
    g_autoptr(GPtrArray) staged = g_ptr_array_new_with_free_func((GDestroyNotify)ns_staged_file_free);
    g_autoptr(GString) foreign = g_string_new(NULL);
    Delivery delivery = {exporter, exporter->level, targets, staged, foreign};
    g_array_set_clear_func(outcomes, clear_outcome);
    gboolean good = TRUE;
    for (guint i = 0; good && i < count; i++) {
        NsOutcome outcome = {g_strdup(targets[i].path), NS_TARGET_CURRENT,
                             g_ptr_array_new_with_free_func(g_free)};
        if (mode == NS_DELIVERY_WRITE)
            good = stage(&delivery, &targets[i], &outcome, error);
        else
            good = (mode == NS_DELIVERY_CHECK ? judge : preview)(&delivery, &targets[i], &outcome, error);
        g_array_append_val(outcomes, outcome);
    }
    return good && commit(&delivery, outcomes, error) ? g_steal_pointer(&outcomes) : NULL;
}

const char *ns_target_state_get_key(NsTargetState state)
{
    static const char *const keys[] = {
        [NS_TARGET_CURRENT] = "current", [NS_TARGET_STALE] = "stale", [NS_TARGET_MISSING] = "missing",
        [NS_TARGET_FAILED] = "failed",   [NS_TARGET_EMPTY] = "empty", [NS_TARGET_FOREIGN] = "stale",
    };
    return keys[state];
}
