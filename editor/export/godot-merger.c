#include "export/godot-merger.h"

#include <glib/gi18n.h>

#include "base/number.h"
#include "base/sets.h"

/* In floats, as Godot does it. */
guint ns_merger_find_cell(NsMerger *merger, NavVec3 point)
{
    float cell = (float)merger->cell;
    return ns_places_get_number(
        merger->cell_numbers,
        ns_vec3(floorf((float)point.x / cell), floorf((float)point.y / cell), floorf((float)point.z / cell)));
}

void ns_merger_tally(NsMerger *merger, const NsFace *face, int change)
{
    for (guint k = 0; k < face->corners->len; k++) {
        NsEdgeKey key = ns_merger_get_key(merger, face, k);
        ns_pairs_set(merger->counts, key.low, key.high, ns_merger_count_edges(merger, key) + change);
    }
}

guint *ns_merger_merge(const NsMerger *merger)
{
    guint *sets = ns_sets_new(merger->faces->faces->len);
    g_autoptr(GHashTable) owners = ns_pairs_new();
    for (guint i = 0; i < merger->faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(merger->faces, i);
        for (guint k = 0; k < face->corners->len; k++) {
            NsEdgeKey key = ns_merger_get_key(merger, face, k);
            guint other = ns_pairs_get(owners, key.low, key.high);
            if (other == NS_NO_INDEX)
                ns_pairs_set(owners, key.low, key.high, i);
            else if (ns_merger_count_edges(merger, key) == 2)
                ns_sets_join(sets, i, other);
        }
    }
    return sets;
}

void ns_merger_warn_of_differences(const NsExportInput *input, const NsMerger *merger, guint *islands)
{
    const NsFaces *faces = merger->faces;
    g_autofree guint *merged = ns_merger_merge(merger);
    g_autofree guint *seen_by_island = g_new0(guint, faces->faces->len + 1); /* a face, counted from 1 */
    g_autofree guint *both = ns_sets_new(faces->faces->len);
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < faces->faces->len; i++) {
        if (ns_faces_at(faces, i)->corners->len == 0)
            continue;
        guint *seen = &seen_by_island[ns_sets_find(islands, i)], first = ns_sets_find(merged, i);
        gboolean is_parted = *seen && first == i;
        gboolean is_fused = ns_sets_find(islands, first) != ns_sets_find(islands, i) &&
                            ns_sets_join(both, ns_sets_find(islands, first), ns_sets_find(islands, i));
        *seen = i + 1;
        NavVec3 place = ns_face_get_corner(faces, ns_faces_at(faces, i), 0);
        if (is_parted || is_fused)
            g_ptr_array_add(places, ns_place_format(place));
    }
    g_autofree char *what =
        g_strdup_printf(_("Godot merges edges by cells of %s m, which parts or joins the ground at"),
                        ns_number_format(merger->cell).text);
    ns_export_warn_of_names(input, what, places);
}

void ns_merger_warn_of_crowds(const NsExportInput *input, const NsMerger *merger)
{
    g_autoptr(GHashTable) named = ns_pairs_new();
    g_autoptr(GPtrArray) places = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < merger->faces->faces->len; i++) {
        const NsFace *face = ns_faces_at(merger->faces, i);
        for (guint k = 0; k < face->corners->len; k++) {
            NsEdgeKey key = ns_merger_get_key(merger, face, k);
            if (ns_merger_count_edges(merger, key) <= 2 || ns_pairs_get(named, key.low, key.high) == TRUE)
                continue;
            ns_pairs_set(named, key.low, key.high, TRUE);
            g_ptr_array_add(places, ns_place_format(ns_face_get_corner(merger->faces, face, k)));
        }
    }
    ns_export_warn_of_names(input, _("Godot may report edges too close to merge at"), places);
}
