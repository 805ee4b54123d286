#include "render/piece-set.h"

#include <string.h>

#include "render/sketch-store.h"

/* A piece is distant once it is less across than the first, in points, and until it is more than the second.
 */
#define DISTANT_POINTS 22.0
#define NEAR_POINTS 28.0

enum {
    MOST_PIECES_IN_FULL = 4096,
    LEAST_UPLOAD_MICROSECONDS = 8000,
};

typedef struct Entry {
    NsSketchRun runs[NS_PIECE_LAYERS][NS_SKETCH_PART_COUNT];
    guint64 listed; /* the last generation of the list that had its piece */
    bool is_distant;
} Entry;

struct NsPieceSet {
    const NsPieceFuncs *kind;
    GPtrArray *wanted;
    GPtrArray *pieces; /* held, so that no new piece can get the address that is an entry's key */
    guint64 generation;
    GHashTable *entries; /* by piece */
    NsSketchStore *stores[NS_PIECE_LAYERS][NS_SKETCH_PART_COUNT];
    NsSketch sketches[NS_PIECE_LAYERS];
    NsViewOptions colors; /* that the entries were made with */

    GPtrArray *visible; /* of Entry */
    NsFrustum frustum;  /* that they are in */
    bool is_complete;
    guint64 revision;
};

NsPieceSet *ns_piece_set_new(const NsPieceFuncs *kind)
{
    NsPieceSet *set = g_new0(NsPieceSet, 1);
    set->kind = kind;
    set->entries = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    set->visible = g_ptr_array_new();
    for (int layer = 0; layer < NS_PIECE_LAYERS; layer++) {
        ns_sketch_init(&set->sketches[layer]);
        for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++)
            set->stores[layer][part] = ns_sketch_store_new(part);
    }
    return set;
}

static void hold(GPtrArray **held, GPtrArray *pieces)
{
    g_autoptr(GPtrArray) old = *held;
    *held = pieces ? g_ptr_array_ref(pieces) : NULL;
}

void ns_piece_set_free(NsPieceSet *set)
{
    for (int layer = 0; layer < NS_PIECE_LAYERS; layer++) {
        ns_sketch_clear(&set->sketches[layer]);
        for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++)
            ns_sketch_store_free(set->stores[layer][part]);
    }
    g_ptr_array_unref(set->visible);
    g_hash_table_unref(set->entries);
    hold(&set->wanted, NULL);
    hold(&set->pieces, NULL);
    g_free(set);
}

void ns_piece_set_replace(NsPieceSet *set, GPtrArray *pieces)
{
    hold(&set->wanted, pieces);
}

bool ns_piece_set_is_empty(const NsPieceSet *set)
{
    return !set->wanted || set->wanted->len == 0;
}

static void remove_runs(const NsPieceSet *set, const Entry *entry)
{
    for (int layer = 0; layer < NS_PIECE_LAYERS; layer++)
        for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++)
            ns_sketch_store_remove(set->stores[layer][part], entry->runs[layer][part]);
}

static gboolean is_unlisted(gpointer piece, gpointer value, gpointer user)
{
    const NsPieceSet *set = user;
    const Entry *entry = value;
    if (entry->listed == set->generation)
        return FALSE;
    remove_runs(set, entry);
    return TRUE;
}

static void keep_only(NsPieceSet *set, const GPtrArray *pieces)
{
    set->generation++;
    for (guint i = 0; pieces && i < pieces->len; i++) {
        Entry *entry = g_hash_table_lookup(set->entries, pieces->pdata[i]);
        if (entry)
            entry->listed = set->generation;
    }
    guint kept = 0;
    for (guint i = 0; i < set->visible->len; i++)
        if (((const Entry *)set->visible->pdata[i])->listed == set->generation)
            set->visible->pdata[kept++] = set->visible->pdata[i];
    set->revision += kept < set->visible->len;
    g_ptr_array_set_size(set->visible, (int)kept);
    g_hash_table_foreach_remove(set->entries, is_unlisted, set);
    set->is_complete = false;
}

static Entry *upload_piece(NsPieceSet *set, gpointer piece, NavBounds bounds, bool is_distant)
{
    Entry *entry = g_new(Entry, 1);
    entry->listed = set->generation;
    entry->is_distant = is_distant;
    for (int layer = 0; layer < NS_PIECE_LAYERS; layer++)
        ns_sketch_reset(&set->sketches[layer], ns_sketch_store_origin_for(ns_bounds_center(bounds)));
    (is_distant ? set->kind->sketch_distant : set->kind->sketch)(piece, &set->colors, set->sketches);
    for (int layer = 0; layer < NS_PIECE_LAYERS; layer++)
        for (NsSketchPart part = 0; part < NS_SKETCH_PART_COUNT; part++)
            entry->runs[layer][part] = ns_sketch_store_add(set->stores[layer][part], &set->sketches[layer]);
    g_hash_table_insert(set->entries, piece, entry);
    return entry;
}

/* `entry` may be NULL. */
static bool is_piece_distant(const NsCamera *camera, NavBounds bounds, const Entry *entry)
{
    NavVec3 size = ns_bounds_size(bounds);
    double points = MAX(size.x, size.z) / ns_camera_get_metres_per_pixel(camera, ns_bounds_center(bounds));
    return points < (entry && entry->is_distant ? NEAR_POINTS : DISTANT_POINTS);
}

static void find_visible(NsPieceSet *set, const NsCamera *camera, gint64 deadline)
{
    guint count_before = set->visible->len;
    bool has_time = true, has_new = false;
    g_ptr_array_set_size(set->visible, 0);
    set->is_complete = true;
    bool is_large = set->kind->sketch_distant && set->pieces && set->pieces->len > MOST_PIECES_IN_FULL;
    for (guint i = 0; set->pieces && i < set->pieces->len; i++) {
        gpointer piece = set->pieces->pdata[i];
        NavBounds bounds = set->kind->get_bounds(piece);
        bool is_seen = ns_frustum_meets(&set->frustum, bounds);
        if (!is_seen && !is_large)
            continue;
        Entry *entry = g_hash_table_lookup(set->entries, piece);
        bool is_distant = is_large && (entry || is_seen) && is_piece_distant(camera, bounds, entry);
        if (entry && entry->is_distant != is_distant && (is_seen ? has_time : is_distant)) {
            remove_runs(set, entry);
            g_hash_table_remove(set->entries, piece);
            entry = NULL;
        }
        if (!is_seen)
            continue;
        if (!entry && has_time) {
            /* Among many pieces, getting to the first that is missing can use up the time. */
            if (is_large && !has_new)
                deadline = MAX(deadline, g_get_monotonic_time() + LEAST_UPLOAD_MICROSECONDS);
            entry = upload_piece(set, piece, bounds, is_distant);
            has_time = g_get_monotonic_time() < deadline;
            has_new = true;
        }
        if (entry)
            g_ptr_array_add(set->visible, entry);
        set->is_complete &= entry && entry->is_distant == is_distant;
    }
    set->revision += has_new || set->visible->len != count_before;
}

bool ns_piece_set_upload(NsPieceSet *set, const NsFrame *frame, gint64 deadline)
{
    const NsViewOptions *options = &frame->options;
    if (options->palette != set->colors.palette ||
        memcmp(options->area_fills, set->colors.area_fills, sizeof options->area_fills) != 0) {
        keep_only(set, NULL);
        set->colors = *options;
    }
    if (set->wanted != set->pieces) {
        keep_only(set, set->wanted);
        hold(&set->pieces, set->wanted);
    }
    if (!ns_frustum_equal(&set->frustum, &frame->frustum)) {
        set->frustum = frame->frustum;
        set->is_complete = false;
        set->revision++;
    }
    if (!set->is_complete)
        find_visible(set, &frame->camera, deadline);
    return set->is_complete;
}

guint64 ns_piece_set_get_revision(const NsPieceSet *set)
{
    return set->revision;
}

void ns_piece_set_draw(NsPieceSet *set, int layer, const NsFrame *frame, NsSketchPart part,
                       NsSketchStyle style)
{
    for (guint i = 0; i < set->visible->len; i++)
        ns_sketch_run_queue(((const Entry *)set->visible->pdata[i])->runs[layer][part]);
    ns_sketch_store_draw_queued(set->stores[layer][part], frame, style);
}
