#include "exercise-level.h"

#include "analysis/check/report.h"
#include "exercise.h"
#include "export/exporter.h"
#include "file/level-file.h"
#include "scratch.h"
#include "sealing.h"

enum {
    MOST_OBJECTS = 24,
    MOST_AGENT_TYPES = 2,
    MOST_CELLS_ACROSS = 150,
};

NsLevel *open_level_text(const char *text, GError **error)
{
    static const NsLoadOptions options = {.keep_unread_files = TRUE};
    g_autoptr(NsLevel) level = ns_level_parse(text, "fuzz", scratch_get_folder(), error);
    return level && ns_level_load_prefabs(level, "fuzz", &options, error) ? g_steal_pointer(&level) : NULL;
}

void assert_level_survives_saving(const NsLevel *level)
{
    g_autoptr(GBytes) first = ns_level_encode(level, scratch_get_folder());
    g_autofree char *text = g_strndup(g_bytes_get_data(first, NULL), g_bytes_get_size(first));
    g_autoptr(GError) error = NULL;
    g_autoptr(NsLevel) reopened = open_level_text(text, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(ns_level_get_object_count(reopened), ==, ns_level_get_object_count(level));
    g_autoptr(GBytes) second = ns_level_encode(reopened, scratch_get_folder());
    g_autofree char *again = g_strndup(g_bytes_get_data(second, NULL), g_bytes_get_size(second));
    g_assert_cmpstr(again, ==, text);
}

static gboolean is_small(const NsLevel *level)
{
    NavBounds bounds = ns_level_get_bounds(level);
    double extent = MAX(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
    for (guint i = 0; i < ns_level_get_agent_type_count(level); i++) {
        NavSettings settings = ns_level_get_settings(level, i);
        double cell = settings.cell_size > 0 ? settings.cell_size : settings.radius / 3;
        if (i == MOST_AGENT_TYPES || extent > cell * MOST_CELLS_ACROSS)
            return FALSE;
    }
    const NavGridSettings *grid = ns_level_get_grid(level);
    return ns_level_get_object_count(level) <= MOST_OBJECTS &&
           (!grid || extent <= grid->node_size * MOST_CELLS_ACROSS);
}

static void export_as(NsExporter *exporter, const NsExportFormat *format)
{
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = ns_exporter_encode(exporter, format, 0, NULL, warnings, &error);
    g_assert_true(!bytes != !error);
    if (!bytes || !g_str_equal(format->extension, "navmesh"))
        return;
    NavAsset *asset = read_resealed_asset(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_assert_nonnull(asset);
    exercise_asset(asset);
    nav_asset_destroy(asset);
}

void exercise_level(const NsLevel *level)
{
    if (ns_level_get_object_count(level) > MOST_OBJECTS)
        return;
    g_autoptr(NsLevel) cut = ns_level_with_cuts(level, NULL);
    ns_level_prepare_geometry(cut, NULL);
    if (!is_small(cut))
        return;
    NsBakeOptions options = {.threads = 1};
    g_autoptr(GError) error = NULL;
    NavMesh *mesh = ns_level_bake(cut, 0, &options, &error);
    g_assert_true(!mesh != !error);
    if (!mesh)
        return;
    g_autoptr(NsReport) report = ns_report_new(cut, 0, mesh, NULL, &options, &error);
    g_assert_true(!report != !error);
    g_autoptr(NsExporter) exporter = ns_exporter_new(cut, &options);
    ns_exporter_offer_mesh(exporter, 0, mesh);
    nav_mesh_unref(mesh);
    export_as(exporter, ns_export_find_format("fuzz.navmesh", NULL));
    /* One other, which the level decides, since all of them would take most of the time. */
    export_as(exporter, ns_export_get_format(ns_level_get_object_count(cut) % ns_export_get_format_count()));
}
