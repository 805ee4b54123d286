/* Chooses the parts of a large level that the trials bake. */
#include "analysis/reach/trial.h"

/* In agent heights. */
#define CELL_SIDE 2.0
#define GAP_MARGIN 1.5
#define PATH_MARGIN 1.0
#define LEAST_PATCH_SIDE 16.0
/* Of the level. A search is some fifty trials, so together they cost about a bake. */
#define PATCH_SHARE (1.0 / 60)

typedef struct Patch {
    NsCells *cells;
    double margin, most_area;
} Patch;

static gboolean add_gap(const NsGap *gap, gpointer user)
{
    const Patch *patch = user;
    ns_cells_add_segment(patch->cells, gap->start, gap->end, patch->margin);
    return ns_cells_get_area(patch->cells) < patch->most_area;
}

/* Of the tiles that have ground. */
static double measure_plan(const NavMesh *mesh)
{
    double area = 0;
    for (size_t i = 0; i < nav_mesh_tile_count(mesh); i++) {
        NavVec3 size = ns_bounds_size(nav_tile_bounds(nav_mesh_tile(mesh, i)));
        area += isfinite(size.x * size.z) ? size.x * size.z : 0;
    }
    return area;
}

static NsLevelBaker *new_baker(const NsCells *cells)
{
    g_autoptr(GArray) boxes = ns_cells_list_boxes(cells);
    return ns_level_baker_new_cropped(boxes);
}

void ns_trial_widen_corridor(NsTrial *trial, const GArray *walks)
{
    g_autoptr(NavPath) path = ns_path_new();
    for (guint i = 0; i + 1 < walks->len; i += 2) {
        const NavVec3 *ends = &g_array_index(walks, NavVec3, i);
        nav_query_path(trial->parts->query, ends[0], ends[1], NS_SNAP_DISTANCE, path, NULL);
        size_t count;
        const NavVec3 *corners = nav_path_corners(path, &count);
        for (size_t k = 0; k < count; k++)
            ns_cells_add_segment(trial->corridor_cells, corners[k > 0 ? k - 1 : 0], corners[k],
                                 PATH_MARGIN * trial->settings.height + 2 * trial->settings.radius);
    }
    g_clear_pointer(&trial->corridor, ns_level_baker_free);
    trial->corridor = new_baker(trial->corridor_cells);
}

/* From the start to the goal, leaving out the breaks. */
static GArray *list_walks(const NsTrial *trial)
{
    GArray *walks = g_array_append_val(g_array_new(FALSE, FALSE, sizeof(NavVec3)), trial->question->from);
    for (guint i = 0; i < trial->breaks->len; i++) {
        const NsBreak *gap = &g_array_index(trial->breaks, NsBreak, i);
        g_array_append_vals(walks, ((NavVec3[]){gap->start, gap->end}), 2);
    }
    return g_array_append_val(walks, trial->question->to);
}

/* The patch holds the breaks and the ends that are off the mesh, then the likeliest other gaps, and then as
 * much round all those as it has room for. */
static void complete_patch(const NsTrial *trial, const Patch *patch)
{
    const NavVec3 ends[] = {trial->question->from, trial->question->to};
    for (int k = 0; k < 2; k++)
        if (!trial->ends[k].polygon)
            ns_cells_add_segment(patch->cells, ends[k], ends[k], patch->margin + NS_SNAP_DISTANCE);
    for (guint i = 0; i < trial->breaks->len; i++) {
        const NsBreak *gap = &g_array_index(trial->breaks, NsBreak, i);
        ns_cells_add_segment(patch->cells, gap->start, gap->end, patch->margin);
    }
    while (ns_cells_get_area(patch->cells) > 0 && ns_cells_get_area(patch->cells) < 0.75 * patch->most_area)
        ns_cells_dilate(patch->cells);
}

static gboolean can_crop(const NsTrial *trial)
{
    const NsPathQuestion *question = trial->question;
    NavBounds level = ns_bounds_grow(ns_level_get_bounds(question->level), NS_SNAP_DISTANCE);
    g_autoptr(GPtrArray) anchors = ns_level_list_markup(question->level, &ns_kind_anchor);
    /* A cropped bake heeds no anchors, which changes nothing only if the start has one. */
    return (anchors->len == 0 || trial->ends[0].polygon) &&
           ns_bounds_overlap(level, (NavBounds){question->from, question->from}) &&
           ns_bounds_overlap(level, (NavBounds){question->to, question->to});
}

void ns_trial_find_breaks(NsTrial *trial)
{
    double height = trial->settings.height, area = measure_plan(trial->parts->mesh);
    g_autoptr(NsCells) cells = ns_cells_new(CELL_SIDE * height);
    Patch patch = {cells, GAP_MARGIN * height, MAX(PATCH_SHARE * area, pow(LEAST_PATCH_SIDE * height, 2))};
    gboolean is_cropped = area > 2 * patch.most_area && can_crop(trial);
    trial->breaks =
        trial->ends[0].polygon && trial->ends[1].polygon
            ? ns_parts_find_breaks(trial->parts, trial->question->level, trial->ends[0], trial->ends[1],
                                   is_cropped ? add_gap : NULL, &patch, trial->options.cancellable)
            : g_array_new(FALSE, FALSE, sizeof(NsBreak));
    if (!is_cropped)
        return;
    complete_patch(trial, &patch);
    trial->patch = new_baker(cells);
    trial->corridor_cells = g_steal_pointer(&cells);
    g_autoptr(GArray) walks = list_walks(trial);
    ns_trial_widen_corridor(trial, walks);
}
