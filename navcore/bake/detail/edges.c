/* Adds height detail along polygon edges. An edge's vertices depend only on its ends and the ground, so both
 * sides of a portal agree. */
#include "bake/detail/detail-mesh.h"

#include <stdlib.h>

#define NO_LINE UINT32_MAX

typedef struct NavEdgeSample {
    double t; /* along the edge */
    double y, slack;
    uint32_t line; /* the break line that crosses here, or NO_LINE */
    double line_t;
    bool is_kept;
} NavEdgeSample;

/* The ground under an edge, in tile space. */
typedef struct Profile {
    NavDetailBuilder *detail;
    NavVec3 a, b;
    double length;
    bool is_portal;
} Profile;

static const NavCell *cell_under(const Profile *profile, NavVec3 point)
{
    const NavHeightfield *field = profile->detail->field;
    const NavCell *cell = nav_region_cell(field, point);
    /* Both regions use the cell on the near side. */
    bool is_beyond = profile->is_portal && cell->z == nav_round(point.z * field->per_metre) &&
                     cell->neighbours[NAV_MINUS_Z] != NAV_NO_CELL;
    return is_beyond ? &field->cells.items[cell->neighbours[NAV_MINUS_Z]] : cell;
}

static bool add_sample(const Profile *profile, NavEdgeSample sample)
{
    NavDetailBuilder *detail = profile->detail;
    if (!nav_reserve_more(detail->pool, &detail->profile, 1))
        return false;
    NavEdgeSample *samples = detail->profile.items;
    size_t place = detail->profile.count++;
    for (; place > 0 && samples[place - 1].t > sample.t; place--)
        samples[place] = samples[place - 1];
    samples[place] = sample;
    return true;
}

/* Adds the places, from `from` up to `to` along the edge, where a cell's lines cross it. */
static bool add_crossings(const Profile *profile, const NavCell *cell, double from, double to)
{
    const NavHeightfield *field = profile->detail->field;
    NavVec2 way = nav_plan_offset(profile->a, profile->b);
    for (uint32_t i = cell->others; i; i = field->attachments.items[i].next) {
        NavAttachment attachment = field->attachments.items[i];
        const NavLine *line = nav_attached_line(field, attachment);
        NavVec2 across = nav_plan_offset(line->a, line->b), offset = nav_plan_offset(profile->a, line->a);
        double skew = nav_vec2_cross(way, across);
        if (attachment.kind == NAV_LINE_AREA || skew == 0)
            continue;
        double t = nav_vec2_cross(offset, across) / skew, line_t = nav_vec2_cross(offset, way) / skew;
        bool is_break = nav_is_break_line(field, attachment);
        if (t >= from && t < to && line_t >= 0 && line_t <= 1 &&
            !add_sample(profile, (NavEdgeSample){
                                     t, nav_lerp(line->a.y, line->b.y, line_t), nav_cell_slack(cell),
                                     is_break ? nav_break_line_id(attachment) : NO_LINE, line_t, is_break}))
            return false;
    }
    return true;
}

/* The fraction of the way from `start` to `end` at which the next line of the grid after `t` is crossed. */
static inline double next_grid_line(const NavHeightfield *field, double start, double end, double t)
{
    double here = nav_lerp(start, end, t) / field->spacing, slack = 1e-4;
    double line = end > start ? nav_floor(here + slack) + 1 : nav_ceil(here - slack) - 1;
    return start == end ? INFINITY : (line * field->spacing - start) / (end - start);
}

static bool take_profile(const Profile *profile)
{
    const NavHeightfield *field = profile->detail->field;
    profile->detail->profile.count = 0;
    if (!add_sample(profile, (NavEdgeSample){0, profile->a.y, .line = NO_LINE, .is_kept = true}))
        return false;
    double y = profile->a.y, to = 0;
    while (to < 1) {
        double from = to;
        to = nav_min(nav_min(next_grid_line(field, profile->a.x, profile->b.x, from),
                             next_grid_line(field, profile->a.z, profile->b.z, from)),
                     1);
        NavVec3 point = nav_mix(profile->a, profile->b, (from + to) / 2);
        point.y = y;
        const NavCell *cell = cell_under(profile, point);
        y = nav_ground_height(field, cell, point.x, point.z);
        if (!add_sample(profile,
                        (NavEdgeSample){(from + to) / 2, y, nav_cell_slack(cell), NO_LINE, 0, false}) ||
            (nav_cell_has_breaks(cell) && !add_crossings(profile, cell, from, to)))
            return false;
    }
    return add_sample(profile, (NavEdgeSample){1, profile->b.y, .line = NO_LINE, .is_kept = true});
}

/* The sample between two others that a straight line misses by most, or NULL if it misses none. */
static NavEdgeSample *find_worst(NavEdgeSample *a, const NavEdgeSample *b)
{
    double rise = b->t > a->t ? (b->y - a->y) / (b->t - a->t) : 0, most = 0;
    NavEdgeSample *worst = NULL;
    for (NavEdgeSample *sample = a + 1; sample < b; sample++) {
        double excess = fabs(a->y + (sample->t - a->t) * rise - sample->y) - sample->slack;
        if (excess > most) {
            most = excess;
            worst = sample;
        }
    }
    return worst;
}

static void keep_needed(const Profile *profile)
{
    NavEdgeSample *from = profile->detail->profile.items, *last = from + profile->detail->profile.count - 1;
    while (from < last) {
        NavEdgeSample *to = from + 1;
        while (!to->is_kept)
            to++;
        NavEdgeSample *worst = find_worst(from, to);
        if (worst)
            worst->is_kept = true;
        else
            from = to;
    }
}

/* Of samples that are too near together, the first gets the vertex. */
static void thin_out(const Profile *profile)
{
    NavDetailBuilder *detail = profile->detail;
    double spacing = nav_vertex_spacing(detail->field) / profile->length, latest = 0;
    for (NavEdgeSample *sample = detail->profile.items;
         sample < detail->profile.items + detail->profile.count; sample++) {
        sample->is_kept &= sample->t > latest + spacing && sample->t < 1 - spacing;
        latest = sample->is_kept ? sample->t : latest;
    }
}

static bool is_crowded(const NavTriangulation *cdt, NavVertex at, double spacing)
{
    int32_t reach = (int32_t)spacing, count = 0;
    for (size_t i = cdt->corner_count; i < cdt->vertices.count; i++)
        count +=
            (abs(cdt->vertices.items[i].x - at.x) < reach) & (abs(cdt->vertices.items[i].z - at.z) < reach);
    return count > 0;
}

/* Two edges at a sharp angle cross a break line at almost one place, so the later vertex moves along a
 * little. Those on a portal or a seam must stay where the other side has them. */
static NavVertex place_sample(const Profile *profile, NavVertex a, NavVertex b, const NavEdgeSample *sample)
{
    static const double shifts[] = {0, 0.9, -0.9, 0};
    const NavHeightfield *field = profile->detail->field;
    double spacing = nav_vertex_spacing(field);
    NavVertex at = {.y = nav_lattice_height(field, sample->y)};
    for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++) {
        double t = sample->t + shifts[i] * spacing / profile->length;
        at.x = nav_round(nav_lerp(a.x, b.x, t));
        at.z = nav_round(nav_lerp(a.z, b.z, t));
        if (a.x == b.x && a.x % NAV_TILE_UNITS == 0)
            return (NavVertex){at.x, at.y, nav_round_on_seam(at.z, nav_seam_step(field))};
        if (a.z == b.z && a.z % NAV_TILE_UNITS == 0)
            return (NavVertex){nav_round_on_seam(at.x, nav_seam_step(field)), at.y, at.z};
        if (profile->is_portal || !sample->is_kept || sample->line == NO_LINE ||
            !is_crowded(profile->detail->cdt, at, 0.55 * spacing * field->units))
            break;
    }
    return at;
}

static bool fit_edge(NavDetailBuilder *detail, int32_t edge)
{
    NavTriangulation *cdt = detail->cdt;
    NavVertex start = nav_half_start(cdt, edge), end = nav_half_end(cdt, edge);
    bool is_reversed = nav_plan_rank(end.x, end.z) < nav_plan_rank(start.x, start.z);
    NavVertex a = is_reversed ? end : start, b = is_reversed ? start : end;
    Profile profile = {detail, nav_lattice_to_tile(detail->field, a), nav_lattice_to_tile(detail->field, b),
                       .is_portal = cdt->edges.items[edge].flags & NAV_HALF_PORTAL};
    profile.length = nav_plan_distance(profile.a, profile.b);
    if (!take_profile(&profile) ||
        !nav_reserve_more(detail->pool, &detail->break_points, detail->profile.count))
        return false;
    keep_needed(&profile);
    thin_out(&profile);
    for (size_t i = 1, count = detail->profile.count; i + 1 < count; i++) {
        const NavEdgeSample *sample = &detail->profile.items[is_reversed ? count - 1 - i : i];
        if (!sample->is_kept && sample->line == NO_LINE)
            continue;
        NavVertex at = place_sample(&profile, a, b, sample);
        if (sample->is_kept && nav_half_can_split(cdt, edge, at) &&
            (edge = nav_triangulation_split_edge(cdt, edge, at)) == NAV_NO_EDGE)
            return false;
        bool is_nearer_end = nav_dot_along(at, nav_half_end(cdt, edge), nav_half_end(cdt, edge)) <
                             nav_dot_along(at, nav_half_start(cdt, edge), nav_half_start(cdt, edge));
        if (sample->line != NO_LINE)
            detail->break_points.items[detail->break_points.count++] = (NavBreakPoint){
                sample->line, cdt->edges.items[is_nearer_end ? nav_half_next(edge) : edge].origin,
                sample->line_t};
    }
    return true;
}

bool nav_add_edge_detail(NavDetailBuilder *detail)
{
    NavTriangulation *cdt = detail->cdt;
    /* A split moves edges only to the end of the list, so none is missed. */
    for (int32_t edge = 0; edge < (int32_t)cdt->edges.count; edge++) {
        NavHalfEdge *half = &cdt->edges.items[edge];
        if ((half->flags & (NAV_HALF_CONSTRAINED | NAV_HALF_FITTED)) != NAV_HALF_CONSTRAINED ||
            !nav_half_is_inside(cdt, edge))
            continue;
        half->flags |= NAV_HALF_FITTED;
        if (half->twin != NAV_NO_EDGE)
            cdt->edges.items[half->twin].flags |= NAV_HALF_FITTED;
        if (!fit_edge(detail, edge))
            return false;
    }
    return cdt->vertices.count == cdt->corner_count || nav_triangulation_relax(cdt);
}
