#include "document/samples.h"

#include <glib/gi18n.h>

#include "base/files.h"
#include "file/level-file.h"
#include "sample-resources.h"

#define SAMPLE_KEY "ns-sample"
#define MAX_SAMPLE_MB 1

static const NsCamera harbour_camera = {
    .pivot = {-1, 0, 1.8}, .distance = 51, .yaw = 16, .pitch = 41, .field_of_view = 45};

static const NsSample samples[] = {
    {"harbour.navlevel", N_("Harbour"), N_("Guards and dockers in a town on two storeys"),
     N_("Press Play, then click where the player should go. Drag Radius or Drop Height, and the navmesh "
        "follows."),
     &harbour_camera},
    {"heist.navlevel", N_("Heist"), N_("Keys, a duct and a lift, between a thief and the gold"),
     .tip = N_("Press Play to watch the thief collect the keys and slip past the guards.")},
    {"arena.navlevel", N_("Arena"), N_("Two teams race to objectives on two storeys"),
     .tip = N_("Press Play to watch the teams race for the upper floor.")},
    {"fort.navlevel", N_("Fort"), N_("Ramps, ladders, drops and jumps, for two sizes of agent"),
     .tip = N_("Press Play, then click the top of the tower.")},
    {"villa.navlevel", N_("Villa"), N_("Rooms on two storeys, with guards to slip past"),
     .tip =
         N_("Press Play, then click to move the thief. The height cut ({win.height-cut}) shows the rooms.")},
    {"chase.navlevel", N_("Chase"), N_("Chasers that take the long way round"),
     .tip = N_("Press Play, then click to keep the player away from the chasers.")},
    {"patrol.navlevel", N_("Patrol"), N_("Slip past guards on a grid, seen from above"),
     .tip = N_("Press Play, then click to move the player out of the guards’ sight.")},
    {"lane.navlevel", N_("Lane"), N_("Raiders on a tower-defence lane"),
     .tip = N_("Press Play to send in the raiders.")},
    {"courtyard.navlevel", N_("Courtyard"), N_("Steps, slopes and doorways to try the sliders on"),
     .tip = N_("Drag Radius, Max Slope and Step Height, and watch ways open and close.")},
    {"blockout.navlevel", N_("Blockout"), N_("A few plain shapes to build on"),
     .tip = N_("Drag a wall, or draw a box ({win.tool::box}), and the navmesh follows.")},
};

const NsSample *ns_sample_get(guint index)
{
    return index < G_N_ELEMENTS(samples) ? &samples[index] : NULL;
}

static GBytes *read_sample(const NsSample *sample, GError **error)
{
    g_autofree char *path = g_strconcat("/samples/", sample->file, NULL);
    return g_resource_lookup_data(ns_samples_get_resource(), path, 0, error);
}

const NsSample *ns_sample_find_by_path(const char *path)
{
    for (const NsSample *sample = samples; sample < samples + G_N_ELEMENTS(samples); sample++) {
        g_autofree char *ending = g_build_filename(G_DIR_SEPARATOR_S "samples", sample->file, NULL);
        if (!g_str_has_suffix(path, ending))
            continue;
        g_autoptr(GBytes) found = ns_file_read(path, MAX_SAMPLE_MB, NULL);
        g_autoptr(GBytes) shipped = read_sample(sample, NULL);
        return found && shipped && g_bytes_equal(found, shipped) ? sample : NULL;
    }
    return NULL;
}

NsDocument *ns_sample_open(const NsSample *sample, GError **error)
{
    g_autoptr(GBytes) text = read_sample(sample, error);
    g_autoptr(NsLevel) level =
        text ? ns_level_parse(g_bytes_get_data(text, NULL), sample->file, NULL, error) : NULL;
    if (!level)
        return NULL;
    NsDocument *document = ns_document_new_for_level(level, _(sample->title));
    g_object_set_data(G_OBJECT(document), SAMPLE_KEY, (gpointer)sample);
    return document;
}

const NsSample *ns_sample_of_document(NsDocument *document)
{
    return g_object_get_data(G_OBJECT(document), SAMPLE_KEY);
}
