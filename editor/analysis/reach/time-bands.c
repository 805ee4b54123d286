/* Shades a mesh by the team that gets there first, in bands of time. Triangles are halved until they are
 * small, and the times are then taken to be linear, so that borders are found by clipping. */
#include "analysis/reach/shading.h"

#include "navcore/geom/clip.h"

/* In seconds: each team is this much later than the one before, or ground that two reach together, by the
 * same door, would be speckled. */
#define TIE_BREAK 1e-6

enum {
    MOST_CORNERS = 3 + NS_MAX_TEAMS + 2, /* of a triangle that is clipped by each team and two bands */
    MIXED = NS_SHADE_COUNT,
    EDGE_SAMPLES = 4, /* in each length of the spacing */
};

typedef struct Sample {
    NavVec3 position;
    double seconds[NS_MAX_TEAMS];
} Sample;

typedef struct Piece {
    guint count;
    Sample corners[MOST_CORNERS];
} Piece;

typedef struct Paint {
    guint band, team;
} Paint;

typedef struct Painter {
    NsShading *shading;
    const NsTravel *travel;
    guint polygon;
    double pace;    /* the slowest of any team there */
    guint32 *teams; /* by polygon: a bit for each that is first somewhere in it */
} Painter;

static void take_sample(const Painter *painter, NavVec3 position, Sample *sample)
{
    sample->position = position;
    for (guint i = 0; i < painter->travel->team_count; i++)
        sample->seconds[i] =
            ns_times_get(painter->travel->teams[i].times, painter->polygon, position, NULL) + i * TIE_BREAK;
}

static guint band_at(const Painter *painter, double seconds)
{
    return (guint)CLAMP(seconds / painter->shading->band_seconds, 0, NS_SHADE_STEPS - 1);
}

/* Both of the first two teams can be at a sample by the later one's time. */
static void note_meeting(const Painter *painter, const Sample *sample)
{
    guint first = ns_travel_find_first(painter->travel, sample->seconds, NULL), second = NS_MAX_TEAMS;
    double seconds = INFINITY;
    for (guint i = 0; i < painter->travel->team_count; i++) {
        second = i != first && sample->seconds[i] < seconds ? i : second;
        seconds = second == i ? sample->seconds[i] : seconds;
    }
    if (second == NS_MAX_TEAMS)
        return;
    NsMeeting meeting = {{MIN(first, second), MAX(first, second)}, sample->position, seconds};
    GArray *meetings = painter->shading->meetings;
    for (guint i = 0; i < meetings->len; i++) {
        NsMeeting *known = &g_array_index(meetings, NsMeeting, i);
        if (known->teams[0] != meeting.teams[0] || known->teams[1] != meeting.teams[1])
            continue;
        *known = seconds < known->seconds ? meeting : *known;
        return;
    }
    g_array_append_val(meetings, meeting);
}

static void mix(const Painter *painter, const Sample *from, const Sample *to, double share, Sample *mixed)
{
    mixed->position = ns_vec3_lerp(from->position, to->position, share);
    for (guint i = 0; i < painter->travel->team_count; i++)
        mixed->seconds[i] = isinf(from->seconds[i])
                                ? INFINITY
                                : from->seconds[i] + share * (to->seconds[i] - from->seconds[i]);
}

/* Keeps the part where the corners' distances are at most 0. With `is_front`, the cut is a part of that line.
 */
static void clip(const Painter *painter, const Piece *whole, const double *distances, gboolean is_front,
                 Piece *kept)
{
    NavClipCorner corners[MOST_CORNERS];
    NavVec3 cut[2];
    guint cut_count = 0;
    kept->count = (guint)nav_clip_polygon(distances, whole->count, 0, corners, MOST_CORNERS);
    for (guint i = 0; i < kept->count; i++) {
        mix(painter, &whole->corners[corners[i].from], &whole->corners[corners[i].to], corners[i].fraction,
            &kept->corners[i]);
        if (is_front && corners[i].from != corners[i].to && cut_count < 2) {
            cut[cut_count++] = kept->corners[i].position;
            note_meeting(painter, &kept->corners[i]);
        }
    }
    if (cut_count == 2)
        g_array_append_vals(painter->shading->front, cut, 2);
}

/* Keeps what `team` reaches before `other`. */
static void clip_to_team(const Painter *painter, Piece *piece, guint team, guint other, gboolean is_front)
{
    double distances[MOST_CORNERS];
    Piece whole = *piece;
    for (guint i = 0; i < whole.count; i++)
        distances[i] = whole.corners[i].seconds[team] - whole.corners[i].seconds[other];
    clip(painter, &whole, distances, is_front, piece);
}

static void paint_bands(const Painter *painter, Piece *piece, guint team)
{
    guint first = NS_SHADE_STEPS, last = 0;
    for (guint i = 0; i < piece->count; i++) {
        first = MIN(first, band_at(painter, piece->corners[i].seconds[team]));
        last = MAX(last, band_at(painter, piece->corners[i].seconds[team]));
    }
    for (guint band = first; band <= last; band++) {
        double late[MOST_CORNERS], early[MOST_CORNERS];
        for (guint i = 0; i < piece->count; i++) {
            late[i] = band == last
                          ? -1
                          : piece->corners[i].seconds[team] - (band + 1) * painter->shading->band_seconds;
            early[i] = -late[i];
        }
        Piece within, rest = *piece;
        clip(painter, &rest, late, FALSE, &within);
        clip(painter, &rest, early, FALSE, piece);
        for (guint k = 2; k < within.count; k++)
            ns_shading_add_triangle(painter->shading, (NsShadedTriangle){{within.corners[0].position,
                                                                          within.corners[k - 1].position,
                                                                          within.corners[k].position},
                                                                         band,
                                                                         team});
    }
}

/* The later teams cut last, so that each stretch of the front is added once, and only where it is one. */
static void paint_mixed(const Painter *painter, const Sample *const corners[3], guint32 teams)
{
    for (guint team = 0; team < painter->travel->team_count; team++) {
        if (!(teams >> team & 1))
            continue;
        Piece piece = {3, {*corners[0], *corners[1], *corners[2]}};
        for (guint other = 0; other < painter->travel->team_count; other++)
            if (other != team && teams >> other & 1)
                clip_to_team(painter, &piece, team, other, other > team);
        paint_bands(painter, &piece, team);
    }
}

/* Also notes that the team has ground in the polygon. */
static Paint paint_of(const Painter *painter, const Sample *sample)
{
    guint team = ns_travel_find_first(painter->travel, sample->seconds, NULL);
    painter->teams[painter->polygon] |= 1U << team;
    return (Paint){band_at(painter, sample->seconds[team]), team};
}

static gboolean is_same(Paint one, Paint other)
{
    return one.band == other.band && one.team == other.team;
}

static Paint paint_small(const Painter *painter, const Sample *const corners[3])
{
    const Paint paints[] = {paint_of(painter, corners[0]), paint_of(painter, corners[1]),
                            paint_of(painter, corners[2])};
    if (is_same(paints[0], paints[1]) && is_same(paints[0], paints[2]))
        return paints[0];
    paint_mixed(painter, corners, 1U << paints[0].team | 1U << paints[1].team | 1U << paints[2].team);
    return (Paint){MIXED, 0};
}

/* Whether nothing within `reach` of a sample can have another band or another team. */
static gboolean is_far_from_borders(const Painter *painter, const Sample *sample, double reach)
{
    double lead, change = reach * painter->pace;
    double seconds = sample->seconds[ns_travel_find_first(painter->travel, sample->seconds, &lead)];
    return lead > 2 * change && band_at(painter, seconds - change) == band_at(painter, seconds + change);
}

static void add_unless_mixed(const Painter *painter, const Sample *const corners[3], Paint paint)
{
    if (paint.band != MIXED)
        ns_shading_add_triangle(
            painter->shading,
            (NsShadedTriangle){
                {corners[0]->position, corners[1]->position, corners[2]->position}, paint.band, paint.team});
}

/* If the triangle is all of one paint, returns that and leaves it to the caller, who may join it to more. */
static Paint paint(const Painter *painter, const Sample *const corners[3])
{
    int longest = 0;
    double length = 0;
    for (int k = 0; k < 3; k++) {
        double side = ns_plan_distance(corners[k]->position, corners[(k + 1) % 3]->position);
        longest = side > length ? k : longest;
        length = MAX(length, side);
    }
    /* No point of a triangle is farther than its longest side over √3 from every corner. */
    gboolean is_plain = TRUE;
    for (int k = 0; k < 3 && is_plain; k++)
        is_plain = is_far_from_borders(painter, corners[k], length / sqrt(3));
    if (length <= painter->travel->spacing)
        return paint_small(painter, corners);
    if (is_plain && is_same(paint_of(painter, corners[0]), paint_of(painter, corners[1])) &&
        is_same(paint_of(painter, corners[0]), paint_of(painter, corners[2])))
        return paint_of(painter, corners[0]);
    const Sample *a = corners[longest], *b = corners[(longest + 1) % 3], *c = corners[(longest + 2) % 3];
    Sample middle;
    take_sample(painter, ns_vec3_lerp(a->position, b->position, 0.5), &middle);
    const Sample *const halves[2][3] = {{a, &middle, c}, {&middle, b, c}};
    Paint one = paint(painter, halves[0]), other = paint(painter, halves[1]);
    if (is_same(one, other))
        return one;
    add_unless_mixed(painter, halves[0], one);
    add_unless_mixed(painter, halves[1], other);
    return (Paint){MIXED, 0};
}

static void paint_polygon(Painter *painter, const NsPolygon *polygon)
{
    const NsTravel *travel = painter->travel;
    Sample samples[3];
    const Sample *const corners[] = {&samples[0], &samples[1], &samples[2]};
    take_sample(painter, ns_polygon_get_corner(polygon, 0), &samples[0]);
    if (ns_travel_find_first(travel, samples[0].seconds, NULL) == NS_MAX_TEAMS) {
        ns_shading_add_polygon(painter->shading, polygon,
                               polygon->part == NS_NO_INDEX ? NS_SHADE_AVOIDED : NS_SHADE_UNREACHABLE);
        return;
    }
    painter->pace = 0;
    for (guint i = 0; i < travel->team_count; i++)
        painter->pace = MAX(painter->pace, ns_times_get_pace(travel->teams[i].times, painter->polygon));
    for (uint32_t i = 0; i < polygon->triangle_count; i++) {
        NavVec3 positions[3];
        ns_polygon_get_triangle(polygon, i, positions);
        for (int k = 0; k < 3; k++)
            take_sample(painter, positions[k], &samples[k]);
        add_unless_mixed(painter, corners, paint(painter, corners));
    }
}

/* Whether different teams are first at a point of an edge, on this side of it and in the polygon beyond. */
static gboolean parts_teams(const Painter *painter, guint beyond, NavVec3 point)
{
    Painter other = *painter;
    other.polygon = beyond;
    Sample here, there;
    take_sample(painter, point, &here);
    take_sample(&other, point, &there);
    guint own = ns_travel_find_first(painter->travel, here.seconds, NULL),
          theirs = ns_travel_find_first(painter->travel, there.seconds, NULL);
    if (own == theirs || MAX(own, theirs) == NS_MAX_TEAMS)
        return FALSE;
    note_meeting(painter, &here);
    note_meeting(painter, &there);
    return TRUE;
}

/* The front may lie on an edge between two polygons, as at a door, and then neither has it. */
static void follow_edge(const Painter *painter, const NsPolygon *polygon, uint32_t edge, guint beyond)
{
    double length =
        ns_plan_distance(ns_polygon_get_corner(polygon, edge), ns_polygon_get_corner(polygon, edge + 1));
    guint steps = (guint)ceil(EDGE_SAMPLES * length / painter->travel->spacing);
    for (guint i = 0; i < steps; i++) {
        if (!parts_teams(painter, beyond, ns_polygon_get_edge_point(polygon, edge, (i + 0.5) / steps)))
            continue;
        const NavVec3 ends[] = {ns_polygon_get_edge_point(polygon, edge, (double)i / steps),
                                ns_polygon_get_edge_point(polygon, edge, (i + 1.0) / steps)};
        g_array_append_vals(painter->shading->front, ends, 2);
    }
}

static void follow_edges(const Painter *painter, const NsParts *parts)
{
    const NsPolygon *polygon = &parts->polygons[painter->polygon];
    for (uint32_t edge = 0; edge < polygon->corner_count; edge++) {
        guint beyond = ns_parts_get_beyond(parts, painter->polygon, edge);
        if (beyond < painter->polygon &&
            __builtin_popcount(painter->teams[beyond] | painter->teams[painter->polygon]) > 1)
            follow_edge(painter, polygon, edge, beyond);
    }
}

/* The least round number of seconds whose bands hold every corner that can be reached. */
static double choose_band(Painter painter)
{
    static const double ROUND[] = {1, 1.5, 2, 3, 4, 5, 10};
    const NsParts *parts = painter.travel->teams[0].parts;
    double longest = 1;
    for (painter.polygon = 0; painter.polygon < parts->polygon_count; painter.polygon++) {
        const NsPolygon *polygon = &parts->polygons[painter.polygon];
        for (uint32_t k = 0; k < polygon->corner_count; k++) {
            Sample sample;
            take_sample(&painter, ns_polygon_get_corner(polygon, k), &sample);
            guint team = ns_travel_find_first(painter.travel, sample.seconds, NULL);
            longest = team < NS_MAX_TEAMS ? MAX(longest, sample.seconds[team]) : longest;
        }
    }
    double least = longest / NS_SHADE_STEPS, decade = pow(10, floor(log10(least)));
    guint index = 0;
    while (index + 1 < G_N_ELEMENTS(ROUND) && ROUND[index] * decade < least)
        index++;
    return ROUND[index] * decade;
}

/* Teams that meet at a link may have no front on the ground. */
static void note_meetings_at_links(Painter painter, const GArray *crossings)
{
    for (guint i = 0; i < crossings->len; i++) {
        Sample sample;
        painter.polygon = g_array_index(crossings, NsCrossing, i).to;
        take_sample(&painter, g_array_index(crossings, NsCrossing, i).end, &sample);
        note_meeting(&painter, &sample);
    }
}

NsShading *ns_shade_by_time(const NsTravel *travel, GCancellable *cancellable)
{
    const NsParts *parts = travel->teams[0].parts;
    g_autofree guint32 *teams = g_new0(guint32, parts->polygon_count);
    Painter painter = {.shading = ns_shading_new(), .travel = travel, .teams = teams};
    painter.shading->band_seconds = choose_band(painter);
    painter.shading->team_count = travel->team_count;
    for (guint i = 0; i < travel->team_count; i++) {
        painter.shading->team_colors[i] = travel->teams[i].color;
        if (travel->team_count > 1)
            note_meetings_at_links(painter, travel->teams[i].parts->crossings);
    }
    for (; painter.polygon < parts->polygon_count && !g_cancellable_is_cancelled(cancellable);
         painter.polygon++) {
        paint_polygon(&painter, &parts->polygons[painter.polygon]);
        follow_edges(&painter, parts);
    }
    return painter.shading;
}
