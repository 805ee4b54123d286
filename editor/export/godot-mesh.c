/* Chooses how closely the faces follow the ground: Godot gives up on a path after so many polygons. */
#include "export/godot.h"

#include <glib/gi18n.h>

enum {
    SEARCH_CAP = 4096,
};

/* In metres. The first is the usual one, and the rest are for a level that they keep under the cap. */
static const double tolerances[] = {0.2, 0.3, 0.4, 0.5};

/* NULL if it takes more than `most_faces`. */
static NsFaces *divide(const NsFaces *whole, double tolerance, guint most_faces, gboolean may_estimate)
{
    g_autoptr(NsFaces) faces = ns_faces_copy(whole);
    return ns_godot_divide(faces, tolerance, most_faces, may_estimate) ? g_steal_pointer(&faces) : NULL;
}

NsFaces *ns_godot_make_faces(const NsExportInput *input, NsCarving *carving, const NsGodotTarget *target)
{
    g_autoptr(NsFaces) whole = ns_carving_make_faces(carving);
    if (target->has_search_cap && whole->faces->len + target->link_count > SEARCH_CAP / 2)
        ns_faces_join_level(whole);
    /* Any more, and a point on one storey could be nearer to the next. */
    double most_error = ns_level_get_settings(input->level, input->agent_type).height / 2, tolerance = 0;
    gboolean may_fit = target->has_search_cap && whole->faces->len + target->link_count <= SEARCH_CAP;
    NsFaces *faces = NULL;
    for (guint i = 0; may_fit && !faces && i < G_N_ELEMENTS(tolerances); i++) {
        tolerance = MIN(tolerances[i], most_error);
        faces = divide(whole, tolerance, SEARCH_CAP - target->link_count, i + 1 < G_N_ELEMENTS(tolerances));
    }
    if (!faces) {
        tolerance = MIN(tolerances[0], most_error);
        faces = g_steal_pointer(&whole);
        ns_godot_divide(faces, tolerance, G_MAXUINT, FALSE);
    }
    ns_godot_separate_edges(input, faces, target, tolerance);
    guint count = target->link_count;
    for (guint i = 0; i < faces->faces->len; i++)
        count += ns_faces_at(faces, i)->corners->len > 0;
    if (target->has_search_cap && count > SEARCH_CAP)
        ns_export_warn(
            input,
            _("there are %u polygons and links, and Godot stops a search after %u: set "
              "path_search_max_polygons to 0 on each NavigationAgent3D or NavigationPathQueryParameters3D"),
            count, SEARCH_CAP);
    return faces;
}
