#include "document/samples.h"

#include <glib/gi18n.h>

#include "file/level-file.h"
#include "sample-resources.h"

static const NsSample samples[] = {
    {"courtyard.navlevel", N_("Courtyard"), N_("Steps, slopes and doors to try the sliders on")},
    {"blockout.navlevel", N_("Blockout"), N_("The two-storey fort from the manual")},
    {"fort.navlevel", N_("Fort"), N_("Send a figure by ramp, ladder, drop and jump")},
    {"chase.navlevel", N_("Chase"), N_("Chasers that take the long way round")},
    {"patrol.navlevel", N_("Patrol"), N_("Slip past guards on a grid, seen from above")},
    {"lane.navlevel", N_("Lane"), N_("Raiders on a tower-defence lane")},
    {"villa.navlevel", N_("Villa"), N_("Rooms on two storeys, with guards to slip past")},
    {"heist.navlevel", N_("Heist"), N_("Keys, a duct and a lift, between a thief and the gold")},
    {"arena.navlevel", N_("Arena"), N_("Two teams race to objectives on two storeys")},
};

const NsSample *ns_sample_get(guint index)
{
    return index < G_N_ELEMENTS(samples) ? &samples[index] : NULL;
}

NsDocument *ns_sample_open(const NsSample *sample, GError **error)
{
    g_autofree char *path = g_strconcat("/samples/", sample->file, NULL);
    g_autoptr(GBytes) text = g_resource_lookup_data(ns_samples_get_resource(), path, 0, error);
    g_autoptr(NsLevel) level =
        text ? ns_level_parse(g_bytes_get_data(text, NULL), sample->file, NULL, error) : NULL;
    return level ? ns_document_new_for_level(level, _(sample->title)) : NULL;
}
