/* Places a ladder with one click on a wall or by a platform's edge. It finds the wall's foot and top by
 * itself. */
#include <glib/gi18n.h>

#include "document/edit/markup.h"
#include "tools/aim.h"

#define STEEPEST_NORMAL 0.35 /* the Y of a wall's */
#define PROBE_STEP 0.1
#define PROBE_OUT 0.25 /* from the wall */
#define STAND_OFF 0.1  /* beyond the agent's radius */
#define TALLEST 200.0
#define LEAST_RISE 0.3
#define TALLEST_RAILING 1.4
#define RAILING_PROBE_STEP 0.02
#define GAP_WIDTH 3.0 /* in the agent's radii */
#define EDGE_REACH 0.75
#define EDGE_DEPTH 0.01 /* under the surface, where its side is looked for */
#define EDGE_DIRECTIONS 8
#define INVITATION N_("Click a wall, or the edge of a platform, to put a ladder up it")

typedef struct Ladder {
    NsLadderSite site;
    const char *problem; /* NULL if there is a site */
} Ladder;

static gboolean cast(NsToolbox *box, NavVec3 from, NavVec3 direction, double reach, NsHit *hit)
{
    return ns_level_pick(ns_toolbox_level(box), (NsRay){from, direction}, reach,
                         NS_PICK_STATIC | NS_PICK_FRONT_FACES, hit);
}

/* The first place on the way up where there is no more wall, however many objects it is made of. */
static NavVec3 climb_wall(NsToolbox *box, NavVec3 face, NavVec3 outward)
{
    NsHit ahead;
    for (int i = 0; i < TALLEST / PROBE_STEP && cast(box, ns_vec3_add_scaled(face, outward, PROBE_OUT),
                                                     ns_vec3_scale(outward, -1), 2 * PROBE_OUT, &ahead);
         i++)
        face = ns_vec3_with_axis(ahead.position, 1, face.y + PROBE_STEP);
    return face;
}

/* A climb goes straight over the edge, so it needs a gap in a railing or a parapet there. The rays come from
 * above, as level ones would pass between posts. */
static void find_railing(NsToolbox *box, NsLadderSite *site, const NavSettings *agent)
{
    NavVec3 edge = ns_vec3_with_axis(site->foot, 1, site->end.y);
    double reach = agent->radius + STAND_OFF + PROBE_OUT, nearest = INFINITY, farthest = 0, height = 0;
    site->railing = 0;
    for (int i = 0; i * RAILING_PROBE_STEP <= reach + PROBE_OUT; i++) {
        double inward = i * RAILING_PROBE_STEP - PROBE_OUT;
        NavVec3 over =
            ns_vec3_add(ns_vec3_add_scaled(edge, site->outward, -inward), ns_vec3(0, TALLEST_RAILING, 0));
        NsHit hit;
        if (!cast(box, over, ns_vec3(0, -1, 0), TALLEST_RAILING - agent->step_height, &hit)) {
            if (!site->railing)
                continue;
            site->gap_foot = ns_vec3_add_scaled(edge, site->outward, -(nearest + farthest) / 2);
            site->gap_size = ns_vec3(GAP_WIDTH * agent->radius, height + PROBE_STEP,
                                     farthest - nearest + 2 * RAILING_PROBE_STEP);
            return;
        }
        site->railing = hit.object->id;
        nearest = MIN(nearest, inward);
        farthest = inward;
        height = MAX(height, hit.position.y - edge.y);
    }
    /* What goes on so far in is no railing. */
    site->railing = 0;
}

static gboolean is_wall(const NsHit *hit)
{
    return fabs(hit->normal.y) <= STEEPEST_NORMAL;
}

/* The nearest side of the platform that a point is on. A slab's own is a few pixels high, and none from
 * above. */
static gboolean find_edge(NsToolbox *box, NavVec3 point, NsHit *edge)
{
    double nearest = INFINITY;
    point.y -= EDGE_DEPTH;
    for (int i = 0; i < EDGE_DIRECTIONS; i++) {
        double angle = 2 * G_PI * i / EDGE_DIRECTIONS;
        NavVec3 out = ns_vec3(cos(angle), 0, sin(angle));
        NsHit side, beyond;
        if (!cast(box, ns_vec3_add_scaled(point, out, EDGE_REACH), ns_vec3_scale(out, -1), EDGE_REACH,
                  &side) ||
            !is_wall(&side))
            continue;
        double distance = ns_vec3_distance(side.position, point);
        NavVec3 over = ns_vec3_add_scaled(side.position, side.normal, PROBE_OUT);
        over.y += LEAST_RISE;
        /* A seam between two floors is no edge. */
        if (distance < nearest && !cast(box, over, ns_vec3(0, -1, 0), 2 * LEAST_RISE, &beyond)) {
            nearest = distance;
            *edge = side;
        }
    }
    return isfinite(nearest);
}

static const char *find_site_on_wall(NsToolbox *box, NsHit hit, NsLadderSite *site)
{
    const NavVec3 down = {0, -1, 0};
    NavSettings agent = ns_toolbox_agent(box);
    NsHit bottom, top;
    site->outward = ns_vec3_normalize(ns_vec3_with_axis(hit.normal, 1, 0));
    NavVec3 along = ns_vec3_cross(site->outward, down);
    double place = ns_vec3_dot(hit.position, along);
    NavVec3 face = ns_vec3_add_scaled(hit.position, along, ns_aim_snap(box, place, box->grid) - place);
    NavVec3 over = climb_wall(box, face, site->outward);
    over.y += agent.step_height;
    if (!cast(box, ns_vec3_add_scaled(face, site->outward, agent.radius + STAND_OFF), down, TALLEST, &bottom))
        return _("There is no ground at the foot of this wall");
    if (!cast(box, ns_vec3_add_scaled(over, site->outward, -agent.radius - STAND_OFF), down,
              2 * agent.step_height + 2 * PROBE_STEP + TALLEST_RAILING, &top))
        return _("There is no room to stand on top of this wall");
    site->start = bottom.position;
    site->end = top.position;
    site->wall = top.object->id;
    site->foot = ns_vec3_with_axis(face, 1, site->start.y);
    find_railing(box, site, &agent);
    return site->end.y - site->start.y < LEAST_RISE ? _("This wall is too low for a ladder") : NULL;
}

static const char *find_site(NsToolbox *box, NsLadderSite *site)
{
    NsHit hit, edge = {0};
    if (!ns_aim_at_surface(box, NULL, NS_PICK_STATIC, &hit))
        return _(INVITATION);
    if (is_wall(&hit))
        return find_site_on_wall(box, hit, site);
    /* A wall that stands on the edge would take the ladder past the floor that was clicked. */
    gboolean is_found = find_edge(box, hit.position, &edge) && !find_site_on_wall(box, edge, site) &&
                        site->end.y < hit.position.y + LEAST_RISE;
    return is_found ? NULL : _(INVITATION);
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Ladder *ladder = state;
    ladder->problem = find_site(box, &ladder->site);
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    const Ladder *ladder = state;
    if (!ladder->problem)
        ns_edit_add_ladder(box->document, &ladder->site);
}

static void draw(NsToolbox *box, gpointer state, NsCanvas *canvas)
{
    const Ladder *ladder = state;
    if (ladder->problem || !box->is_inside)
        return;
    NsLadderSite site = ladder->site;
    NavVec3 half = ns_vec3_cross(site.outward, ns_vec3(0, NS_LADDER_WIDTH / 2, 0)),
            top = ns_vec3_with_axis(site.foot, 1, site.end.y);
    const NavVec3 corners[] = {ns_vec3_add(site.foot, half), ns_vec3_sub(site.foot, half),
                               ns_vec3_sub(top, half), ns_vec3_add(top, half)};
    ns_canvas_quad(canvas, corners, NS_INK_ACTIVE, 0.4);
    canvas->line(canvas, site.start, site.start, NS_INK_ACTIVE, 9);
    canvas->line(canvas, site.end, site.end, NS_INK_ACTIVE, 9);
    g_autofree char *text = ns_format_metres(site.end.y - site.start.y);
    canvas->label(canvas, top, text, NS_INK_GUIDE);
}

static char *hint(NsToolbox *box, gpointer state)
{
    const Ladder *ladder = state;
    if (!box->is_inside)
        return g_strdup(_(INVITATION));
    if (!ladder->problem && ladder->site.railing)
        return g_strdup(_("Click to place the rungs, a Climb link and a gap in the railing"));
    return g_strdup(ladder->problem
                        ? ladder->problem
                        : _("Click to place the rungs and a Climb link · {Ctrl}: snap off or on"));
}

const NsToolClass ns_ladder_tool = {sizeof(Ladder), press, update, NULL, NULL, NULL, draw, hint};
