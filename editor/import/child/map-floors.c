#include "import/child/map-floors.h"

#define MOST_SUNK NS_UNITS(64)
#define TOUCH 1e-3
#define CELL NS_UNITS(256)
#define LEAST_SPACING NS_UNITS(8)

enum {
    MOST_CELLS = 1024, /* that one shape is listed in */
    MOST_STEPS = 8,    /* from the middle of some bounds to a side, in a search for footholds */
};

typedef struct Entry {
    const NsMapEntity *entity;
    const NsMapShape *shape;
} Entry;

struct NsMapIndex {
    GHashTable *cells; /* of arrays of Entry */
    GArray *large;
};

static int to_cell(double value)
{
    return (int)floor(CLAMP(value, -NS_BRUSH_REACH, NS_BRUSH_REACH) / CELL);
}

static gpointer get_key(int x, int z)
{
    return GUINT_TO_POINTER((guint)x << 16 ^ ((guint)z & 0xffff));
}

/* It goes in each cell from which a body could touch it, so that a query looks in one. */
static void add_entry(NsMapIndex *index, Entry entry)
{
    NavBounds bounds = ns_bounds_grow(entry.shape->brush.bounds, NS_MAP_PLAYER_HALF);
    int x0 = to_cell(bounds.min.x), x1 = to_cell(bounds.max.x), z0 = to_cell(bounds.min.z),
        z1 = to_cell(bounds.max.z);
    if ((x1 - x0 + 1) * (z1 - z0 + 1) > MOST_CELLS) {
        g_array_append_val(index->large, entry);
        return;
    }
    for (int z = z0; z <= z1; z++) {
        for (int x = x0; x <= x1; x++) {
            GArray *cell = g_hash_table_lookup(index->cells, get_key(x, z));
            if (!cell) {
                cell = g_array_new(FALSE, FALSE, sizeof(Entry));
                g_hash_table_insert(index->cells, get_key(x, z), cell);
            }
            g_array_append_val(cell, entry);
        }
    }
}

NsMapIndex *ns_map_index_new(const NsMap *map)
{
    NsMapIndex *index = g_new(NsMapIndex, 1);
    *index = (NsMapIndex){g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref),
                          g_array_new(FALSE, FALSE, sizeof(Entry))};
    ns_foreach_entity (entity, map)
        ns_foreach_shape (shape, entity)
            if (!entity->omission && ns_contents_block(shape->contents))
                add_entry(index, (Entry){entity, shape});
    return index;
}

void ns_map_index_free(NsMapIndex *index)
{
    g_hash_table_unref(index->cells);
    g_array_unref(index->large);
    g_free(index);
}

/* The highest of its triangles there that is not above the place. */
static gboolean get_patch_span(const NsMapShape *shape, NavVec3 place, double *low, double *high)
{
    NavBounds column = {{place.x, -INFINITY, place.z}, {place.x, INFINITY, place.z}};
    *high = -INFINITY;
    for (guint i = 0; ns_bounds_overlap(column, shape->brush.bounds) && i < shape->patch->triangles->len;
         i++) {
        const uint32_t *corners = g_array_index(shape->patch->triangles, NsSoupTriangle, i).corners;
        const NavVec3 *at = (const NavVec3 *)shape->patch->positions->data;
        double whole = ns_plan_turn(at[corners[0]], at[corners[1]], at[corners[2]]), height = 0;
        gboolean is_over = whole != 0;
        for (int k = 0; is_over && k < 3; k++) {
            double share = ns_plan_turn(place, at[corners[(k + 1) % 3]], at[corners[(k + 2) % 3]]) / whole;
            height += share * at[corners[k]].y;
            is_over = share >= -1e-9;
        }
        if (is_over && height <= place.y + TOUCH)
            *high = MAX(*high, height);
    }
    *low = *high;
    return isfinite(*high);
}

typedef struct Span {
    double low, high;
    NsContents contents;
} Span;

static int compare_spans(gconstpointer a, gconstpointer b)
{
    double first = ((const Span *)a)->low, second = ((const Span *)b)->low;
    return (first > second) - (first < second);
}

/* What blocks an upright column, from the lowest up. A patch counts only under `place`. */
static GArray *list_spans(const NsMap *map, NavVec3 place, double half, const NsMapEntity *ignored)
{
    GArray *spans = g_array_new(FALSE, FALSE, sizeof(Span));
    const GArray *lists[] = {
        map->index->large,
        g_hash_table_lookup(map->index->cells, get_key(to_cell(place.x), to_cell(place.z)))};
    for (gsize list = 0; list < G_N_ELEMENTS(lists) && lists[list]; list++) {
        for (guint i = 0; i < lists[list]->len; i++) {
            Entry entry = g_array_index(lists[list], Entry, i);
            Span span = {.contents = entry.shape->contents};
            if (!entry.entity->omission && entry.entity != ignored &&
                (entry.shape->patch
                     ? get_patch_span(entry.shape, place, &span.low, &span.high)
                     : ns_brush_get_span(&entry.shape->brush, place, half, &span.low, &span.high)))
                g_array_append_val(spans, span);
        }
    }
    g_array_sort(spans, compare_spans);
    return spans;
}

NavVec3 ns_map_find_floor(const NsMap *map, NavVec3 place)
{
    g_autoptr(GArray) spans = list_spans(map, place, 0, NULL);
    double top = -INFINITY;
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        if (span.low <= MAX(place.y, top) + TOUCH && span.high <= place.y + MOST_SUNK)
            top = MAX(top, span.high);
    }
    return isfinite(top) ? ns_vec3_with_axis(place, 1, top) : place;
}

static gboolean meets_any(const GArray *spans, double low, double high)
{
    for (guint i = 0; i < spans->len; i++)
        if (g_array_index(spans, Span, i).high > low + TOUCH &&
            g_array_index(spans, Span, i).low < high - TOUCH)
            return TRUE;
    return FALSE;
}

gboolean ns_map_has_headroom(const NsMap *map, NavVec3 place, const NsMapEntity *ignored)
{
    g_autoptr(GArray) spans = list_spans(map, place, 0, ignored);
    return !meets_any(spans, place.y, place.y + NS_MAP_PLAYER_HEIGHT);
}

gboolean ns_map_is_clear(const NsMap *map, NavVec3 foot, double half)
{
    NavVec3 head = ns_vec3_with_axis(foot, 1, foot.y + NS_MAP_PLAYER_HEIGHT);
    g_autoptr(GArray) spans = list_spans(map, head, half, NULL);
    return !meets_any(spans, foot.y + NS_MAP_STEP_HEIGHT, head.y);
}

/* The navmesh keeps away from a ledge, so each side of the body needs floor. */
static gboolean is_foothold(const NsMap *map, NavVec3 foot)
{
    for (int side = 0; side < 4; side++) {
        NavVec3 at = ns_vec3_add_scaled(foot, ns_yaw_direction(90 * side), NS_MAP_PLAYER_HALF);
        at.y += NS_MAP_STEP_HEIGHT;
        g_autoptr(GArray) spans = list_spans(map, at, 0, NULL);
        if (!meets_any(spans, foot.y - NS_MAP_STEP_HEIGHT, at.y))
            return FALSE;
    }
    return ns_map_is_clear(map, foot, NS_MAP_PLAYER_HALF);
}

static void add_footholds(const NsMap *map, NavVec3 place, NavBounds bounds, GArray *footholds)
{
    g_autoptr(GArray) spans = list_spans(map, ns_vec3_with_axis(place, 1, bounds.max.y), 0, NULL);
    for (guint i = 0; i < spans->len; i++) {
        Span span = g_array_index(spans, Span, i);
        place.y = span.high;
        gboolean is_outside = span.contents == NS_CONTENTS_OUTSIDE || span.contents == NS_CONTENTS_ROOF ||
                              span.contents == NS_CONTENTS_SKY;
        if (!is_outside && place.y >= bounds.min.y && place.y <= bounds.max.y &&
            !meets_any(spans, place.y, place.y + NS_MAP_PLAYER_HEIGHT) && is_foothold(map, place))
            g_array_append_val(footholds, place);
    }
}

static int compare_lengths(gconstpointer a, gconstpointer b)
{
    double first = ns_vec3_length(*(const NavVec3 *)a), second = ns_vec3_length(*(const NavVec3 *)b);
    return (first > second) - (first < second);
}

GArray *ns_map_list_footholds(const NsMap *map, NavBounds bounds, double reach, guint most)
{
    NavVec3 half = ns_vec3_scale(ns_bounds_size(ns_bounds_grow(bounds, reach)), 0.5);
    int across = (int)CLAMP(ceil(half.x / LEAST_SPACING), 1, MOST_STEPS);
    int along = (int)CLAMP(ceil(half.z / LEAST_SPACING), 1, MOST_STEPS);
    g_autoptr(GArray) offsets = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (int z = -along; z <= along; z++)
        for (int x = -across; x <= across; x++)
            g_array_append_vals(offsets, &(NavVec3){half.x * x / across, 0, half.z * z / along}, 1);
    g_array_sort(offsets, compare_lengths);
    GArray *footholds = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    for (guint i = 0; i < offsets->len && footholds->len < most; i++)
        add_footholds(map, ns_vec3_add(ns_bounds_center(bounds), g_array_index(offsets, NavVec3, i)), bounds,
                      footholds);
    return footholds;
}
