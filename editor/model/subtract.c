/* Takes boxes out of triangles. What is left is each triangle less the boxes, and each box's caps less the
 * other boxes. So no step sees what another has made, and the work goes by the number of boxes. */
#include "model/bvh.h"
#include "model/cut-box.h"
#include "model/patchwork.h"

#define ROUNDING 1e-7 /* in metres */

/* The working space is that of the first box. */
typedef struct PlacedBox {
    const NsCutBox *box;
    NsTransform to_box, to_work;
    NavBounds bounds;
} PlacedBox;

/* A piece, and the indices of the boxes that may yet cut it. */
typedef struct Task {
    NsPiece piece;
    GArray *boxes;
} Task;

typedef struct Subtraction {
    NsPatchwork work;
    GArray *boxes; /* of PlacedBox */
    NsBvh *tree;   /* of those */
    GArray *near, *tasks;
    double drift;
    guint first_capping; /* the boxes from this one on put back, as a cap, what they take from their faces */
} Subtraction;

static const PlacedBox *box_at(const Subtraction *self, guint index)
{
    return &g_array_index(self->boxes, PlacedBox, index);
}

static NavBounds bound_box(gconstpointer self, uint32_t index)
{
    return box_at(self, index)->bounds;
}

static void transform_piece(const NsTransform *transform, NsPiece *piece)
{
    for (guint i = 0; i < piece->count; i++)
        piece->corners[i] = ns_transform_point(transform, piece->corners[i]);
}

static void push_task(Subtraction *self, const NsPiece *piece, const guint *boxes, guint box_count)
{
    if (piece->count > NS_MAX_PIECE_CORNERS - NS_BOX_FACES) {
        guint middle = piece->count / 2;
        NsPiece first = *piece, second = {{piece->corners[0]}, 1 + piece->count - middle};
        first.count = middle + 1;
        memcpy(second.corners + 1, piece->corners + middle, (second.count - 1) * sizeof(NavVec3));
        push_task(self, &first, boxes, box_count);
        push_task(self, &second, boxes, box_count);
        return;
    }
    Task task = {*piece, g_array_new(FALSE, FALSE, sizeof(guint))};
    NavBounds bounds = ns_piece_get_bounds(piece);
    for (guint i = 0; i < box_count; i++)
        if (ns_bounds_overlap(bounds, box_at(self, boxes[i])->bounds))
            g_array_append_val(task.boxes, boxes[i]);
    g_array_append_val(self->tasks, task);
}

/* Cutting there first halves the boxes that are left, and keeps the pieces fat. */
static void put_most_central_first(const Subtraction *self, const NsPiece *piece, guint *boxes, guint count)
{
    NavVec3 middle = ns_bounds_center(ns_piece_get_bounds(piece));
    double least = INFINITY;
    for (guint i = 0; i < count; i++) {
        guint box = boxes[i];
        double distance = ns_vec3_distance(middle, ns_bounds_center(box_at(self, box)->bounds));
        if (distance < least) {
            least = distance;
            boxes[i] = boxes[0];
            boxes[0] = box;
        }
    }
}

/* Makes tasks of what the first box to cut a piece leaves. FALSE if none cuts it. */
static gboolean split(Subtraction *self, const NsPiece *piece, GArray *candidates)
{
    guint *boxes = (guint *)candidates->data;
    put_most_central_first(self, piece, boxes, candidates->len);
    for (guint i = 0; i < candidates->len; i++) {
        const PlacedBox *placed = box_at(self, boxes[i]);
        NsPiece local = *piece, outside[NS_BOX_FACES];
        transform_piece(&placed->to_box, &local);
        if (!ns_box_clip(placed->box, &local, boxes[i] < self->first_capping, outside, &self->drift))
            continue;
        for (int face = 0; face < NS_BOX_FACES; face++) {
            transform_piece(&placed->to_work, &outside[face]);
            if (outside[face].count >= 3)
                push_task(self, &outside[face], boxes + i + 1, candidates->len - i - 1);
        }
        return TRUE;
    }
    return FALSE;
}

/* Adds what is left of a piece, unless no box cuts it, which gives FALSE. `own` is a box to leave out. */
static gboolean cut_piece(Subtraction *self, const NsPiece *piece, guint own)
{
    ns_bvh_find_overlaps(self->tree, ns_piece_get_bounds(piece), self->near);
    for (guint i = 0; i < self->near->len; i++)
        if (g_array_index(self->near, guint, i) == own)
            g_array_remove_index_fast(self->near, i);
    if (!split(self, piece, self->near))
        return FALSE;
    while (self->tasks->len > 0) {
        Task task = g_array_index(self->tasks, Task, self->tasks->len - 1);
        g_array_set_size(self->tasks, self->tasks->len - 1);
        if (!split(self, &task.piece, task.boxes))
            ns_patchwork_add_piece(&self->work, task.piece.corners, task.piece.count);
        g_array_unref(task.boxes);
    }
    return TRUE;
}

/* Returns whether any is of a solid. */
static gboolean cut_triangles(Subtraction *self, NsGeometry *geometry)
{
    const NavGeometry *solids = ns_geometry_get_for_bake(geometry, NULL);
    NsPiece piece = {.count = 3};
    gboolean has_solids = FALSE;
    for (uint32_t i = 0; i < geometry->triangle_count; i++) {
        for (size_t k = 0; k < 3; k++)
            piece.corners[k] = ns_patchwork_get_point(&self->work, geometry->indices[3 * (size_t)i + k]);
        gboolean is_solid = solids && nav_geometry_bounds_solid(solids, i);
        has_solids |= is_solid;
        self->first_capping = is_solid ? 0 : G_MAXUINT;
        if (cut_piece(self, &piece, G_MAXUINT))
            ns_patchwork_replace_triangle(&self->work, i);
        else
            ns_patchwork_keep_triangle(&self->work, i);
    }
    return has_solids;
}

/* Where the caps of two boxes coincide, the later one's stays. */
static void add_caps(Subtraction *self, NsGeometry *geometry, guint box)
{
    g_autoptr(GArray) caps = ns_box_list_caps(box_at(self, box)->box, geometry, &self->drift);
    self->first_capping = box;
    for (guint i = 0; i < caps->len; i++) {
        NsPiece *cap = &g_array_index(caps, NsPiece, i);
        transform_piece(&box_at(self, box)->to_work, cap);
        if (!cut_piece(self, cap, box))
            ns_patchwork_add_piece(&self->work, cap->corners, cap->count);
    }
}

/* Of PlacedBox: those that may reach into the geometry. `to_source` leads back from the working space. */
static GArray *place_boxes(const NsGeometry *geometry, const NsCutBox *boxes, gsize count,
                           NsTransform *to_source)
{
    GArray *placed = g_array_new(FALSE, FALSE, sizeof(PlacedBox));
    const NsCutBox *first = NULL;
    for (const NsCutBox *box = boxes; box < boxes + count; box++) {
        NavBounds own = {ns_vec3_scale(box->half, -1), box->half};
        NsTransform from_box;
        if (MIN(box->half.x, MIN(box->half.y, box->half.z)) <= NS_FLUSH ||
            !ns_transform_invert(&box->to_box, &from_box) ||
            !ns_bounds_overlap(ns_transform_bounds(&box->to_box, geometry->bounds),
                               ns_bounds_grow(own, -NS_FLUSH)))
            continue;
        if (!first) {
            first = box;
            *to_source = from_box;
        }
        PlacedBox entry = {box, ns_transform_multiply(&box->to_box, to_source),
                           ns_transform_multiply(&first->to_box, &from_box), own};
        entry.bounds = ns_transform_bounds(&entry.to_work, ns_bounds_grow(own, NS_FLUSH));
        g_array_append_val(placed, entry);
    }
    return placed;
}

NsGeometry *ns_geometry_subtract_boxes(NsGeometry *geometry, const NsCutBox *boxes, gsize count)
{
    NsTransform to_source;
    g_autoptr(GArray) placed = place_boxes(geometry, boxes, count, &to_source);
    if (placed->len == 0)
        return ns_geometry_ref(geometry);
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) tasks = g_array_new(FALSE, FALSE, sizeof(Task));
    Subtraction self = {.boxes = placed, .near = near, .tasks = tasks};
    self.tree = ns_bvh_new_of_boxes(bound_box, &self, placed->len);
    ns_patchwork_init(&self.work, geometry, &box_at(&self, 0)->box->to_box);
    gboolean has_solids = cut_triangles(&self, geometry);
    for (guint i = 0; has_solids && i < placed->len; i++)
        add_caps(&self, geometry, i);
    gboolean is_whole = self.work.offered->len == 0 && self.work.fans->len == 0;
    NsGeometry *result = is_whole ? ns_geometry_ref(geometry)
                                  : ns_patchwork_finish(&self.work, ROUNDING + 2 * self.drift, &to_source);
    ns_patchwork_clear(&self.work);
    ns_bvh_free(self.tree);
    return result;
}
