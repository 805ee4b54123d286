/* The samples are the middles of the cells, points along the edges of their floors and along the creases, and
 * the ends of the break lines. */
#include "bake/detail/detail-mesh.h"

#include "geom/wide-vec2.h"

static bool make_room(NavPool *pool, NavSamples *samples)
{
    size_t room = 2 * samples->count + 64;
    samples->x.count = samples->y.count = samples->z.count = samples->slacks.count = samples->ends.count =
        samples->count;
    if (!nav_reserve(pool, &samples->x, room) || !nav_reserve(pool, &samples->y, room) ||
        !nav_reserve(pool, &samples->z, room) || !nav_reserve(pool, &samples->slacks, room) ||
        !nav_reserve(pool, &samples->ends, room))
        return false;
    samples->room = room - NAV_MAX_LANES;
    return true;
}

static inline bool add(NavPool *pool, NavSamples *samples, NavVec3 point, double slack)
{
    if (samples->count == samples->room && !make_room(pool, samples))
        return false;
    size_t i = samples->count++;
    samples->x.items[i] = (float)point.x;
    samples->y.items[i] = (float)point.y;
    samples->z.items[i] = (float)point.z;
    samples->slacks.items[i] = (float)slack;
    return true;
}

static inline NavVec3 round_to_lattice(const NavHeightfield *field, NavVec3 point)
{
    return (NavVec3){nav_round(point.x * field->units), point.y, nav_round(point.z * field->units)};
}

/* Each point belongs to one cell. */
static inline bool is_in_cell(const NavHeightfield *field, const NavCell *cell, NavVec3 point)
{
    double x = point.x * field->per_metre - cell->x, z = point.z * field->per_metre - cell->z;
    return (nav_min(x, z) >= 0) & (nav_max(x, z) < 1);
}

/* `first` is the cell's first sample, and `end` is 2 for the middle of the line. */
static bool add_on_line(NavDetailBuilder *detail, const NavCell *cell, size_t first, NavAttachment attachment,
                        int end, NavVec3 point)
{
    const NavHeightfield *field = detail->field;
    NavSamples *samples = &detail->samples;
    NavVec3 at = round_to_lattice(field, point);
    bool is_break = nav_is_break_line(field, attachment), is_known = false;
    for (size_t i = first; i < samples->count; i++)
        is_known |= (samples->x.items[i] == at.x) & (samples->z.items[i] == at.z);
    if (is_break ? end == 2 : is_known)
        return true;
    /* A crease may run on under a step. */
    if (cell->lines >> NAV_LINE_RISER & 1 && attachment.kind == NAV_LINE_CREASE)
        at.y = nav_ground_height(field, cell, point.x, point.z);
    if (!is_break)
        return add(detail->pool, samples, at, NAV_SLOPE_SLACK);
    /* The mesh always misses an end. */
    if (!add(detail->pool, &detail->ends, at, -1))
        return false;
    detail->ends.ends.items[detail->ends.count - 1] = 2 * nav_break_line_id(attachment) + (uint32_t)end;
    return true;
}

/* Where the ground bends too little for a crease, it is farthest from a plane on its own edges. This adds the
 * point that is a fraction of the way along each of them, if that is in the cell. */
static inline bool add_on_edges(NavDetailBuilder *detail, const NavCell *cell, float fraction)
{
    const NavHeightfield *field = detail->field;
    const NavFace *floor = &field->faces->all.items[cell->floor];
    NavFloat4 per_metre = nav_splat4((float)field->per_metre), t = nav_splat4(fraction);
    NavFloat4 x =
        nav_sub4(nav_mul4(nav_toward_next4(nav_load4(floor->x), t), per_metre), nav_splat4(cell->x));
    NavFloat4 z =
        nav_sub4(nav_mul4(nav_toward_next4(nav_load4(floor->z), t), per_metre), nav_splat4(cell->z));
    uint32_t inside =
        nav_above4(nav_min4(x, z), 0) & nav_below4(nav_max4(x, z), 1) & NAV_ALL_LANES >> !floor->is_quad;
    for (; inside; inside &= inside - 1) {
        int corner = (int)nav_lowest_bit(inside);
        NavVec3 point = nav_mix(nav_face_corner(floor, corner),
                                nav_face_corner(floor, nav_next_corner(corner)), fraction);
        if (!add(detail->pool, &detail->samples, round_to_lattice(field, point), NAV_SLOPE_SLACK))
            return false;
    }
    return true;
}

static bool add_cell(NavDetailBuilder *detail, const NavCell *cell)
{
    const NavHeightfield *field = detail->field;
    size_t first = detail->samples.count;
    if (!cell->is_bridged &&
        !add(detail->pool, &detail->samples, round_to_lattice(field, nav_cell_middle(field, cell)),
             nav_cell_slack(cell)))
        return false;
    if (!cell->is_bridged && !(cell->lines >> NAV_LINE_RISER & 1) &&
        !(add_on_edges(detail, cell, 0) && add_on_edges(detail, cell, 0.5F)))
        return false;
    for (uint32_t i = cell->others; i; i = field->attachments.items[i].next) {
        NavAttachment attachment = field->attachments.items[i];
        const NavLine *line = nav_attached_line(field, attachment);
        const NavVec3 points[3] = {line->a, line->b, nav_mix(line->a, line->b, 0.5)};
        uint32_t inside = 0;
        for (int end = 0; end < 3; end++)
            inside |= (uint32_t)is_in_cell(field, cell, points[end]) << end;
        for (inside = attachment.kind == NAV_LINE_AREA ? 0 : inside; inside; inside &= inside - 1)
            if (!add_on_line(detail, cell, first, attachment, (int)nav_lowest_bit(inside),
                             points[nav_lowest_bit(inside)]))
                return false;
    }
    return true;
}

bool nav_load_samples(NavDetailBuilder *detail, const uint32_t *first, const uint32_t *end)
{
    const NavHeightfield *field = detail->field;
    NavSamples *both[2] = {&detail->ends, &detail->samples};
    int32_t low_x = field->side, low_z = field->side, high_x = 0, high_z = 0;
    for (const uint32_t *member = first; member < end; member++) {
        const NavCell *cell = &field->cells.items[*member];
        low_x = nav_min_int(low_x, cell->x);
        low_z = nav_min_int(low_z, cell->z);
        high_x = nav_max_int(high_x, cell->x);
        high_z = nav_max_int(high_z, cell->z);
    }
    for (int k = 0; k < 2; k++) {
        NavSamples *samples = both[k];
        samples->first_x = low_x;
        samples->first_z = low_z;
        samples->columns = high_x - low_x + 1;
        samples->rows = high_z - low_z + 1;
        samples->count = 0;
        if (!nav_reserve(detail->pool, &samples->starts, (size_t)samples->columns * samples->rows + 1))
            return false;
        samples->starts.items[0] = 0;
    }
    for (int32_t z = low_z, column = 1; z <= high_z; z++) {
        for (int32_t x = low_x; x <= high_x; x++, column++) {
            int32_t index = nav_find_in_region(field, z * field->side + x);
            if (index != NAV_NO_CELL && !add_cell(detail, &field->cells.items[index]))
                return false;
            for (int k = 0; k < 2; k++)
                both[k]->starts.items[column] = (uint32_t)both[k]->count;
        }
    }
    for (int k = 0; k < 2; k++) {
        float *arrays[] = {both[k]->x.items, both[k]->y.items, both[k]->z.items, both[k]->slacks.items};
        for (int i = 0; i < 4 && both[k]->count > 0; i++)
            nav_wide_store(arrays[i] + both[k]->count, nav_wide(0));
    }
    return true;
}

/* The columns, from the first of the box, that a triangle's corners span. */
static inline void find_span(const NavHeightfield *field, int32_t a, int32_t b, int32_t c, int32_t first,
                             int32_t count, int32_t span[2])
{
    span[0] = nav_max_int((nav_min_int(a, nav_min_int(b, c)) - 1) * field->side / NAV_TILE_UNITS - first, 0);
    span[1] = nav_min_int((nav_max_int(a, nav_max_int(b, c)) + 1) * field->side / NAV_TILE_UNITS - first + 1,
                          count);
}

int32_t nav_find_worst_sample(const NavSamples *samples, const NavHeightfield *field,
                              const NavVertex corners[3])
{
    NavVertex a = corners[0], b = corners[1], c = corners[2];
    int32_t columns[2], rows[2];
    find_span(field, a.x, b.x, c.x, samples->first_x, samples->columns, columns);
    find_span(field, a.z, b.z, c.z, samples->first_z, samples->rows, rows);
    NavWideVec2 start = nav_wide_vec2((NavVec2){a.x, a.z}),
                ways[2] = {nav_wide_vec2((NavVec2){b.x - a.x, b.z - a.z}),
                           nav_wide_vec2((NavVec2){c.x - a.x, c.z - a.z})};
    float area = (float)nav_turn(a, b, c), per_area = 1 / (area * NAV_HEIGHT_UNITS);
    float y = (float)nav_lattice_to_tile(field, a).y,
          rises[2] = {(float)(b.y - a.y) * per_area, (float)(c.y - a.y) * per_area};
    NavWide slop = -0.25F * (nav_wide_abs(ways[0].x) + nav_wide_abs(ways[0].z) + nav_wide_abs(ways[1].x) +
                             nav_wide_abs(ways[1].z));
    NavWide most = nav_wide(0), worst = nav_wide(NAV_NO_SAMPLE);
    for (int32_t row = rows[0]; row < rows[1] && columns[0] < columns[1]; row++) {
        const uint32_t *starts = samples->starts.items + row * samples->columns;
        for (uint32_t i = starts[columns[0]], end = starts[columns[1]]; i < end; i += NAV_LANES) {
            NavWideVec2 offset =
                nav_wide_vec2_sub(nav_wide_vec2_load(samples->x.items + i, samples->z.items + i), start);
            /* Barycentric coordinates, times the area. */
            NavWide u = nav_wide_cross(offset, ways[1]), v = nav_wide_cross(ways[0], offset);
            NavWide error =
                nav_wide_abs(y + u * rises[0] + v * rises[1] - nav_wide_load(samples->y.items + i));
            NavWide excess = error - nav_wide_load(samples->slacks.items + i),
                    numbers = nav_lane_numbers() + (float)(int32_t)i;
            NavMask is_worse = (nav_wide_min(nav_wide_min(u, v), area - u - v) >= slop) &
                               (numbers < (float)(int32_t)end) & (excess > most);
            most = nav_select(is_worse, excess, most);
            worst = nav_select(is_worse, numbers, worst);
        }
    }
    if (!nav_bits(most > 0))
        return NAV_NO_SAMPLE;
    return (int32_t)nav_least_lane(nav_select(most == nav_greatest_lane(most), worst, nav_wide(INFINITY)));
}
