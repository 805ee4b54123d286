/* A right-triangulated irregular network (Evans, Kirkpatrick and Townsend): two triangles cover a square of a
 * power of two, and each is halved at the middle of its hypotenuse for as long as that sample matters. A
 * sample's error is at least that of the samples which depend on it, so neighbours agree and leave no cracks.
 * Only samples that change nothing are dropped, unless more than MOST_VERTICES would be left. */
#include "import/child/terrain.h"

enum {
    MOST_VERTICES = 1025 * 1025,
    ALWAYS = G_MAXUINT16,
    MOST_MEASURED_REACH = 16, /* a larger triangle is judged by its middle and its dependants alone */
};

typedef struct Point {
    int x, z;
} Point;

typedef struct Network {
    const NsTerrain *terrain;
    int side;        /* in cells */
    guint16 *errors; /* for each sample of the square, in halves of a level of grey */
    guint tolerance;
    uint32_t *vertices; /* for each sample of the terrain, one more than its index in the soup */
    NsSoup *soup;
    double worst; /* in levels of grey */
    gboolean must_drop;
} Network;

static gboolean is_on_terrain(const Network *self, Point at)
{
    return at.x < self->terrain->columns && at.z < self->terrain->rows;
}

static int get_height(const Network *self, Point at)
{
    return self->terrain->samples[(gsize)at.z * self->terrain->columns + at.x];
}

static guint16 *error_at(const Network *self, Point at)
{
    return &self->errors[(gsize)at.z * (self->side + 1) + at.x];
}

static gboolean straddles(const Network *self, int middle, int reach, int edge)
{
    return middle - reach < edge && edge < MIN(middle + reach, self->side);
}

static gboolean find_middle(Point a, Point b, Point *middle)
{
    *middle = (Point){(a.x + b.x) / 2, (a.z + b.z) / 2};
    return (a.x + b.x) % 2 == 0 && (a.z + b.z) % 2 == 0;
}

/* How far the samples within a triangle are from it. `heights` are its own, at a, b and the right angle. */
static double measure_miss(const Network *self, Point a, Point b, Point corner, const double heights[3])
{
    Point middle;
    if (!find_middle(a, b, &middle))
        return 0;
    double height = (heights[0] + heights[1]) / 2, own = fabs(height - get_height(self, middle));
    if (*error_at(self, middle) == 0)
        return own;
    double left = measure_miss(self, corner, a, middle, (double[]){heights[2], heights[0], height});
    double right = measure_miss(self, b, corner, middle, (double[]){heights[1], heights[2], height});
    return MAX(own, MAX(left, right));
}

static double measure_triangle(const Network *self, Point a, Point b, Point corner)
{
    return measure_miss(self, a, b, corner,
                        (double[]){get_height(self, a), get_height(self, b), get_height(self, corner)});
}

/* The hypotenuse runs `arm` each way from the sample. Triangles across the terrain's edge are always halved.
 */
static guint measure_sample(const Network *self, Point at, Point arm, int reach)
{
    int last_x = self->terrain->columns - 1, last_z = self->terrain->rows - 1;
    if (at.x - reach >= last_x || at.z - reach >= last_z)
        return 0;
    if (straddles(self, at.x, reach, last_x) || straddles(self, at.z, reach, last_z))
        return ALWAYS;
    int ends = get_height(self, (Point){at.x - arm.x, at.z - arm.z}) +
               get_height(self, (Point){at.x + arm.x, at.z + arm.z});
    return (guint)MIN(ABS(2 * get_height(self, at) - ends), ALWAYS - 1);
}

/* Its four dependants are `step` away, and that turned by each right angle. */
static void set_error(Network *self, Point at, Point arm, int reach, Point step)
{
    guint error = measure_sample(self, at, arm, reach);
    for (int i = 0; i < 4; i++) {
        Point other = {at.x + step.x, at.z + step.z};
        if (other.x >= 0 && other.z >= 0 && other.x <= self->side && other.z <= self->side)
            error = MAX(error, *error_at(self, other));
        step = (Point){-step.z, step.x};
    }
    *error_at(self, at) = (guint16)error;
    /* Errors add up from one halving to the next, so the greatest alone would keep the wrong samples. */
    for (int way = -1;
         way <= 1 && self->must_drop && reach <= MOST_MEASURED_REACH && error > 0 && error < ALWAYS;
         way += 2) {
        Point corner = {at.x - way * arm.z, at.z + way * arm.x};
        if (corner.x < 0 || corner.z < 0 || !is_on_terrain(self, corner))
            continue;
        double miss = measure_triangle(self, (Point){at.x - arm.x, at.z - arm.z},
                                       (Point){at.x + arm.x, at.z + arm.z}, corner);
        error = MAX(error, (guint)MIN(2 * miss, ALWAYS - 1));
        *error_at(self, at) = (guint16)error;
    }
}

static void measure_errors(Network *self)
{
    for (int reach = 1; reach < self->side; reach *= 2) {
        /* The middles of the sides of squares, and then their centres, whose diagonals alternate. */
        for (int z = 0; z <= self->side; z += reach) {
            gboolean is_between = z / reach % 2;
            for (int x = is_between ? 0 : reach; x <= self->side; x += 2 * reach)
                set_error(self, (Point){x, z}, is_between ? (Point){0, reach} : (Point){reach, 0}, reach,
                          (Point){reach / 2, reach / 2});
        }
        for (int z = reach; z < self->side; z += 2 * reach)
            for (int x = reach; x < self->side; x += 2 * reach)
                set_error(self, (Point){x, z},
                          (Point){reach, (x / reach + z / reach) / 2 % 2 ? reach : -reach}, reach,
                          (Point){reach, 0});
    }
}

static guint choose_tolerance(const Network *self)
{
    g_autofree guint *counts = g_new0(guint, ALWAYS + 1);
    for (int z = 0; z < self->terrain->rows; z++)
        for (int x = 0; x < self->terrain->columns; x++)
            counts[*error_at(self, (Point){x, z})]++;
    guint tolerance = ALWAYS - 1;
    for (guint kept = counts[ALWAYS]; tolerance > 0 && kept + counts[tolerance] <= MOST_VERTICES; tolerance--)
        kept += counts[tolerance];
    return tolerance;
}

static uint32_t get_vertex(Network *self, Point at)
{
    uint32_t *number = &self->vertices[(gsize)at.z * self->terrain->columns + at.x];
    if (*number == 0) {
        NavVec3 position = {(double)at.x / (self->terrain->columns - 1) - 0.5,
                            (double)get_height(self, at) / G_MAXUINT16 - 0.5,
                            (double)at.z / (self->terrain->rows - 1) - 0.5};
        *number = g_array_append_val(self->soup->positions, position)->len;
    }
    return *number - 1;
}

static void add_triangle(Network *self, Point a, Point b, Point corner)
{
    Point middle;
    if (find_middle(a, b, &middle) && *error_at(self, middle) > self->tolerance) {
        add_triangle(self, corner, a, middle);
        add_triangle(self, b, corner, middle);
    } else if (is_on_terrain(self, a) && is_on_terrain(self, b) && is_on_terrain(self, corner)) {
        uint32_t corners[3];
        for (int k = 0; k < 3; k++)
            corners[k] = get_vertex(self, (Point[]){a, b, corner}[k]);
        ns_soup_add_face(self->soup, corners, 3, 0, 0);
        double miss = measure_triangle(self, a, b, corner);
        self->worst = MAX(self->worst, miss);
    }
}

void ns_terrain_add(NsScene *scene, const NsTerrain *terrain)
{
    int side = 1;
    while (side < MAX(terrain->columns, terrain->rows) - 1)
        side *= 2;
    g_autofree guint16 *errors = g_new0(guint16, (gsize)(side + 1) * (side + 1));
    g_autofree uint32_t *vertices = g_new0(uint32_t, (gsize)terrain->columns * terrain->rows);
    g_autoptr(NsSoup) soup = ns_soup_new();
    Network self = {terrain,  side, errors, 0,
                    vertices, soup, 0,      terrain->columns * terrain->rows > MOST_VERTICES};
    measure_errors(&self);
    self.tolerance = choose_tolerance(&self);
    add_triangle(&self, (Point){side, side}, (Point){0, 0}, (Point){0, side});
    add_triangle(&self, (Point){0, 0}, (Point){side, side}, (Point){side, 0});
    ns_scene_set_format(scene, NS_FORMAT_HEIGHTMAP);
    ns_scene_set_samples(scene, (NsModelSamples){terrain->columns, terrain->rows, self.worst / G_MAXUINT16});
    ns_scene_add_node(scene, "Terrain", NS_MODEL_NONE,
                      ns_scene_add_triangles(scene, soup, 0, soup->triangles->len), NS_SCENE_IDENTITY, FALSE);
}
