/* A compiler throws away the outside of a sealed map, where nobody can ever stand. Here brushes must stay
 * closed, so those with their tops outside are only told apart. The outside is flooded on a grid, and a map
 * is sealed if that reaches none of its entities. */
#include "import/child/map.h"

#include <string.h>

/* Half the player's width, so that any gap which the player passes holds a free cell. */
#define CELL (16 * NS_MAP_UNIT)
/* A brush that only touches a cell does not fill it. */
#define TOUCH 1e-4

enum {
    MAX_CELLS = 1 << 27,
    /* How many cells a look from a face goes through. The first is often one that the brush itself fills. */
    LOOK_CELLS = 2,
};

typedef enum Cell {
    CELL_INSIDE,
    CELL_SOLID,
    CELL_OUTSIDE,
} Cell;

typedef struct Grid {
    NavVec3 origin;
    int size[3];
    guint8 *cells; /* column after column, each from the bottom up */
} Grid;

static gboolean seals(const NsMapEntity *entity, const NsMapShape *shape)
{
    return !entity->omission && !shape->patch &&
           (shape->contents == NS_CONTENTS_SOLID || shape->contents == NS_CONTENTS_SKY);
}

static int get_step(const Grid *grid, int axis, double value)
{
    double step = floor((value - ns_vec3_axis(grid->origin, axis)) / CELL);
    return (int)CLAMP(step, 0, grid->size[axis] - 1);
}

static guint8 *get_column(const Grid *grid, int x, int z)
{
    return grid->cells + ((gsize)z * grid->size[0] + x) * grid->size[1];
}

static Cell get_cell(const Grid *grid, NavVec3 place)
{
    return get_column(grid, get_step(grid, 0, place.x),
                      get_step(grid, 2, place.z))[get_step(grid, 1, place.y)];
}

static void fill_brush(Grid *grid, const NsBrush *brush)
{
    for (int z = get_step(grid, 2, brush->bounds.min.z); z <= get_step(grid, 2, brush->bounds.max.z); z++) {
        for (int x = get_step(grid, 0, brush->bounds.min.x); x <= get_step(grid, 0, brush->bounds.max.x);
             x++) {
            NavVec3 middle = ns_vec3_add_scaled(grid->origin, ns_vec3(x + 0.5, 0, z + 0.5), CELL);
            double low, high;
            if (!ns_brush_get_span(brush, middle, CELL / 2 - TOUCH, &low, &high))
                continue;
            int first = get_step(grid, 1, low + TOUCH), last = get_step(grid, 1, high - TOUCH);
            memset(get_column(grid, x, z) + first, CELL_SOLID, (gsize)MAX(last - first + 1, 0));
        }
    }
}

typedef struct Seed {
    int x, y, z;
} Seed;

static void seed_runs(const Grid *grid, GArray *seeds, int x, int z, int low, int high)
{
    if (x < 0 || z < 0 || x >= grid->size[0] || z >= grid->size[2])
        return;
    const guint8 *column = get_column(grid, x, z);
    for (int y = low; y <= high; y++)
        if (column[y] == CELL_INSIDE && (y == low || column[y - 1] != CELL_INSIDE))
            g_array_append_vals(seeds, &(Seed){x, y, z}, 1);
}

/* From a corner, an upright run of cells at a time. */
static void flood(Grid *grid)
{
    g_autoptr(GArray) seeds = g_array_new(FALSE, TRUE, sizeof(Seed));
    for (g_array_set_size(seeds, 1); seeds->len > 0;) {
        Seed seed = g_array_index(seeds, Seed, seeds->len - 1);
        g_array_set_size(seeds, seeds->len - 1);
        guint8 *column = get_column(grid, seed.x, seed.z);
        if (column[seed.y] != CELL_INSIDE)
            continue;
        int low = seed.y, high = seed.y;
        while (low > 0 && column[low - 1] == CELL_INSIDE)
            low--;
        while (high + 1 < grid->size[1] && column[high + 1] == CELL_INSIDE)
            high++;
        memset(column + low, CELL_OUTSIDE, (gsize)high - low + 1);
        seed_runs(grid, seeds, seed.x - 1, seed.z, low, high);
        seed_runs(grid, seeds, seed.x + 1, seed.z, low, high);
        seed_runs(grid, seeds, seed.x, seed.z - 1, low, high);
        seed_runs(grid, seeds, seed.x, seed.z + 1, low, high);
    }
}

/* A bit for each kind of free cell that is next above the triangle or, if `way` is -1, below it. */
static guint look_from_triangle(const Grid *grid, NavVec3 a, NavVec3 b, NavVec3 c, int way)
{
    int steps = (int)(MAX(ns_plan_distance(a, b), ns_plan_distance(a, c)) / CELL) + 1;
    guint seen = 0;
    for (int i = 0; i < steps && !(seen & 1U << CELL_INSIDE); i++) {
        for (int k = 0; i + k < steps; k++) {
            NavVec3 place = ns_vec3_add_scaled(ns_vec3_lerp(a, b, (i + 1.0 / 3) / steps), ns_vec3_sub(c, a),
                                               (k + 1.0 / 3) / steps);
            Cell cell = CELL_SOLID;
            for (int far = 0; far < LOOK_CELLS && cell == CELL_SOLID; far++)
                cell = get_cell(grid, ns_vec3_with_axis(place, 1, place.y + way * (far * CELL + 2 * TOUCH)));
            seen |= 1U << cell;
        }
    }
    return seen;
}

static guint look_from_brush(const Grid *grid, const NsBrush *brush, int way)
{
    guint seen = 0;
    for (guint i = 0; i < brush->faces->len; i++) {
        const NsBrushFace *face = &g_array_index(brush->faces, NsBrushFace, i);
        for (guint k = 2; k < face->count && ns_brush_get_plane(brush, face)->normal.y * way > 0.3; k++)
            seen |= look_from_triangle(grid, ns_brush_get_corner(brush, face->first),
                                       ns_brush_get_corner(brush, face->first + k - 1),
                                       ns_brush_get_corner(brush, face->first + k), way);
    }
    return seen;
}

static NsContents classify(const Grid *grid, const NsBrush *brush)
{
    guint above = look_from_brush(grid, brush, 1);
    if (above & 1U << CELL_INSIDE)
        return NS_CONTENTS_SOLID;
    gboolean is_over_room = (look_from_brush(grid, brush, -1) & 1U << CELL_INSIDE) != 0;
    if (above & 1U << CELL_OUTSIDE)
        return is_over_room ? NS_CONTENTS_ROOF : NS_CONTENTS_OUTSIDE;
    return is_over_room ? NS_CONTENTS_CEILING : NS_CONTENTS_SOLID;
}

static gboolean is_sealed(const NsMap *map, const Grid *grid)
{
    guint seen = 0;
    NavVec3 origin;
    ns_foreach_entity (entity, map)
        if (entity->shapes->len == 0 && !entity->is_absent && ns_map_get_origin(entity, &origin))
            seen |= 1U << get_cell(grid, origin);
    return seen & 1U << CELL_INSIDE && !(seen & 1U << CELL_OUTSIDE);
}

/* With free cells all round. FALSE if there is nothing to seal, or too much. */
static gboolean fit_grid(const NsMap *map, Grid *grid)
{
    NavBounds bounds = ns_bounds_empty();
    ns_foreach_entity (entity, map)
        ns_foreach_shape (shape, entity)
            if (seals(entity, shape))
                bounds = ns_bounds_union(bounds, shape->brush.bounds);
    if (ns_bounds_is_empty(bounds))
        return FALSE;
    double count = 1;
    for (int axis = 0; axis < 3; axis++) {
        double first = floor(ns_vec3_axis(bounds.min, axis) / CELL) - 1;
        grid->origin = ns_vec3_with_axis(grid->origin, axis, first * CELL);
        grid->size[axis] = (int)(ceil(ns_vec3_axis(bounds.max, axis) / CELL) + 1 - first);
        count *= grid->size[axis];
    }
    grid->cells = count <= MAX_CELLS ? g_malloc0((gsize)count) : NULL;
    return grid->cells != NULL;
}

void ns_map_find_outside(NsMap *map)
{
    Grid grid = {0};
    if (!fit_grid(map, &grid))
        return;
    ns_foreach_entity (entity, map)
        ns_foreach_shape (shape, entity)
            if (seals(entity, shape))
                fill_brush(&grid, &shape->brush);
    flood(&grid);
    if (is_sealed(map, &grid))
        ns_foreach_entity (entity, map)
            ns_foreach_shape (shape, entity)
                if (seals(entity, shape) && shape->contents == NS_CONTENTS_SOLID)
                    shape->contents = classify(&grid, &shape->brush);
    g_free(grid.cells);
}
