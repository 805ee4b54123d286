#include "nav/first-person.h"

#include "base/vec.h"
#include "nav/ride.h"

#define EYE_SHARE 0.85      /* of the agent's height */
#define SETTLE_SECONDS 0.08 /* in which the eye makes up most of a step */
#define LONGEST_MOVE 0.1    /* metres at a time, so that a slow frame passes no link by */
#define MOST_SLIDES 3
#define BORDER_GAP 0.002 /* is kept from a border, so that the next ray does not start on it */
#define WALKED_INTO 0.5  /* metres from a link's end, within which walking takes it */
#define LEADS_AHEAD 0.7  /* the cosine of the widest angle between the walk and such a link */
#define UPRIGHT 0.05     /* metres in plan, under which a link has no direction */
#define ON_GROUND 0.15   /* metres from a link's end to the ground that it is on */
#define CLIMB_SPEED 2.5
#define CROSSING_SPEED 5.0

typedef struct Crossing {
    NavLink link;
    NavVec3 from, to;
} Crossing;

struct NsFirstPerson {
    NavMesh *mesh; /* the query holds it */
    NavQuery *query;
    NavPoint ground;
    NsKeyring keys;
    NavVec3 lag; /* of the eye, behind a sudden move */
    gboolean is_crossing;
    Crossing crossing;
    double progress;    /* across it, from 0 to 1 */
    gboolean is_riding; /* the crossing is `ride` instead */
    NsRide ride;        /* the last, whose platform stays where that ended */
    double ridden;      /* seconds */
};

static gboolean is_crouching(const NsFirstPerson *self)
{
    NavPolygonRef ref = self->ground.polygon;
    return self->is_crossing
               ? (self->crossing.link.flags & NAV_LINK_CROUCHED) != 0
               : ref && nav_tile_polygon_is_crouched(nav_mesh_tile(self->mesh, nav_polygon_ref_tile(ref)),
                                                     nav_polygon_ref_index(ref));
}

static double get_height(const NsFirstPerson *self)
{
    NavSettings settings = ns_mesh_get_settings(self->mesh);
    return is_crouching(self) ? nav_settings_least_height(&settings) : settings.height;
}

static gboolean stand_near(NsFirstPerson *self, NavVec3 place)
{
    double farthest = ns_bounds_distance(nav_mesh_bounds(self->mesh), (NavBounds){place, place}) +
                      ns_vec3_length(ns_bounds_size(nav_mesh_bounds(self->mesh))) + 1;
    return nav_query_snap(self->query, place, NS_SNAP_DISTANCE, &self->ground) ||
           nav_query_nearest(self->query, place, farthest, &self->ground);
}

NsFirstPerson *ns_first_person_new(NavMesh *mesh, NavVec3 place)
{
    if (!mesh)
        return NULL;
    g_autoptr(NsFirstPerson) self = g_new0(NsFirstPerson, 1);
    self->mesh = mesh;
    self->query = ns_query_new(mesh, NULL);
    return stand_near(self, place) ? g_steal_pointer(&self) : NULL;
}

void ns_first_person_free(NsFirstPerson *self)
{
    nav_query_destroy(self->query);
    g_free(self);
}

gboolean ns_first_person_set_mesh(NsFirstPerson *self, NavMesh *mesh)
{
    if (mesh == self->mesh)
        return TRUE;
    if (!mesh || nav_mesh_polygon_count(mesh) == 0)
        return FALSE;
    self->mesh = mesh;
    nav_query_set_mesh(self->query, mesh);
    return stand_near(self, self->ground.position);
}

void ns_first_person_set_keys(NsFirstPerson *self, NsKeyring keys)
{
    self->keys = keys;
    ns_query_hold_keyring(self->query, keys);
}

const NsObject *ns_first_person_pick_up(NsFirstPerson *self, const NsLevel *level)
{
    ns_foreach_markup (key, level, &ns_kind_key) {
        if (self->is_crossing ||
            !nav_query_reaches_key(self->query, self->ground.position, self->ground.position,
                                   key->position) ||
            ns_keyring_has(self->keys, key->name))
            continue;
        ns_first_person_set_keys(self, ns_keyring_with(self->keys, key->name, TRUE));
        return key;
    }
    return NULL;
}

void ns_first_person_follow_doors(NsFirstPerson *self, const NavSim *sim)
{
    gboolean is_shut_out = FALSE;
    for (size_t i = 0; i < nav_mesh_door_count(self->mesh); i++) {
        uint64_t id = nav_mesh_door(self->mesh, i)->id;
        const NavDoorStatus *status = sim ? nav_sim_door(sim, id) : NULL;
        gboolean passed = nav_query_passes_door(self->query, id);
        if (status)
            nav_query_switch_door(self->query, id, status->state, NULL);
        else
            nav_query_reset_door(self->query, id);
        is_shut_out |= passed && !nav_query_passes_door(self->query, id);
    }
    if (is_shut_out)
        stand_near(self, self->ground.position);
}

gboolean ns_first_person_passes_door(const NsFirstPerson *self, uint64_t door)
{
    return nav_query_passes_door(self->query, door);
}

static gboolean is_link_barred(const NsFirstPerson *self, size_t link)
{
    uint64_t door;
    for (uint32_t i = 0; (door = nav_mesh_link_door(self->mesh, link, i)); i++)
        if (!nav_query_passes_door(self->query, door))
            return TRUE;
    return FALSE;
}

static gboolean is_ground_barred(const NsFirstPerson *self, NavVec3 place)
{
    NavPoint point;
    return nav_mesh_door_count(self->mesh) > 0 && !nav_query_nearest(self->query, place, ON_GROUND, &point);
}

/* The share of the way along a line at which it is nearest to a point. */
static double find_share(const NavVec3 line[2], NavVec3 point)
{
    double length = ns_vec3_distance(line[0], line[1]);
    return length > 0 ? ns_vec3_distance(line[0], ns_segment_nearest(line[0], line[1], point)) / length : 0;
}

typedef struct LinkSearch {
    const NsFirstPerson *person;
    NavVec3 feet, heading;
    double reach;
    double best; /* the cosine to beat */
    gboolean is_found;
    Crossing found;
} LinkSearch;

static void offer_crossing(LinkSearch *search, const NavLink *link, const NavVec3 near[2],
                           const NavVec3 far[2])
{
    double share = find_share(near, search->feet);
    NavVec3 from = ns_vec3_lerp(near[0], near[1], share), to = ns_vec3_lerp(far[0], far[1], share);
    if (ns_vec3_distance(from, search->feet) > search->reach)
        return;
    NavVec3 way = ns_vec3_normalize(ns_vec3_with_axis(ns_vec3_sub(to, from), 1, 0));
    double cosine = ns_plan_distance(from, to) < UPRIGHT ? 0 : ns_vec3_dot(way, search->heading);
    if (cosine <= search->best || is_ground_barred(search->person, from) ||
        is_ground_barred(search->person, to))
        return;
    search->best = cosine;
    search->is_found = TRUE;
    search->found = (Crossing){*link, from, to};
}

static LinkSearch find_link(const NsFirstPerson *self, NavVec3 heading, double reach, double least_cosine)
{
    LinkSearch search = {self, self->ground.position, ns_vec3_normalize(ns_vec3_with_axis(heading, 1, 0)),
                         reach, .best = least_cosine};
    NavBounds within = ns_bounds_grow((NavBounds){search.feet, search.feet}, reach + NAV_LINK_REACH);
    for (size_t i = 0; i < nav_mesh_link_count(self->mesh); i++) {
        const NavLink *link = nav_mesh_link(self->mesh, i);
        NavBounds start = ns_bounds_add((NavBounds){link->start[0], link->start[0]}, link->start[1]);
        if (link->flags & NAV_LINK_OFF || link->kind == NAV_LINK_LIFT || is_link_barred(self, i) ||
            !ns_bounds_overlap(within, ns_bounds_add(ns_bounds_add(start, link->end[0]), link->end[1])))
            continue;
        size_t count = 0;
        const NavLinkSpan *spans = nav_mesh_link_spans(self->mesh, i, &count);
        for (size_t k = 0; k < count; k++) {
            offer_crossing(&search, link, spans[k].start, spans[k].end);
            if (!(link->flags & NAV_LINK_ONE_WAY))
                offer_crossing(&search, link, spans[k].end, spans[k].start);
        }
    }
    return search;
}

static gboolean begin_crossing(NsFirstPerson *self, LinkSearch search)
{
    if (!search.is_found)
        return FALSE;
    self->lag = ns_vec3_add(self->lag, ns_vec3_sub(self->ground.position, search.found.from));
    self->crossing = search.found;
    self->progress = 0;
    self->is_crossing = TRUE;
    return TRUE;
}

static gboolean begin_ride(NsFirstPerson *self, NavVec3 gaze, gboolean is_walking)
{
    if (!ns_ride_find(self->mesh, self->ground.position, gaze, is_walking, &self->ride))
        return FALSE;
    self->lag = ns_vec3_add(self->lag, ns_vec3_sub(self->ground.position, self->ride.from));
    self->ridden = 0;
    self->is_crossing = self->is_riding = TRUE;
    return TRUE;
}

gboolean ns_first_person_take_link(NsFirstPerson *self, NavVec3 heading)
{
    return !self->is_crossing && (begin_ride(self, heading, FALSE) ||
                                  begin_crossing(self, find_link(self, heading, NAV_LINK_REACH, -INFINITY)));
}

gboolean ns_first_person_is_near_link(const NsFirstPerson *self)
{
    return !self->is_crossing && find_link(self, ns_vec3(0, 0, 0), NAV_LINK_REACH, -INFINITY).is_found;
}

gboolean ns_first_person_is_near_lift(const NsFirstPerson *self)
{
    return !self->is_crossing &&
           ns_ride_find(self->mesh, self->ground.position, ns_vec3(0, 1, 0), FALSE, &(NsRide){0});
}

void ns_first_person_get_platform(const NsFirstPerson *self, uint64_t lift, NavVec3 *middle)
{
    if (self->ride.between.lift == lift)
        ns_ride_get_places(&self->ride, self->ridden, &(NavVec3){0}, middle);
}

static void ride_on(NsFirstPerson *self, double seconds)
{
    self->ridden += seconds;
    if (ns_ride_get_places(&self->ride, self->ridden, &(NavVec3){0}, &(NavVec3){0}))
        return;
    self->is_crossing = self->is_riding = FALSE;
    stand_near(self, self->ride.to);
}

static void cross(NsFirstPerson *self, double seconds)
{
    const Crossing *crossing = &self->crossing;
    double speed = crossing->link.motion == NAV_MOTION_CLIMB ? CLIMB_SPEED : CROSSING_SPEED;
    double length = crossing->link.motion == NAV_MOTION_VAULT
                        ? nav_vault_length(&crossing->link, crossing->from, crossing->to)
                        : ns_vec3_distance(crossing->from, crossing->to);
    double duration = nav_link_duration(&crossing->link);
    gboolean is_instant = (crossing->link.motion == NAV_MOTION_TELEPORT && duration == 0) || length == 0;
    if (duration > 0)
        speed = length / duration;
    self->progress = is_instant ? 1 : self->progress + speed * seconds / length;
    if (self->progress < 1)
        return;
    self->is_crossing = FALSE;
    stand_near(self, crossing->to);
}

static void slide(NsFirstPerson *self, NavVec3 move)
{
    NavVec3 heading = move;
    for (int i = 0; i < MOST_SLIDES; i++) {
        NavVec3 target = ns_vec3_add(self->ground.position, move), normal = {0, 0, 0};
        if (!nav_query_raycast(self->query, self->ground, target, &self->ground, &normal))
            return;
        if (i == 0 && (begin_crossing(self, find_link(self, heading, WALKED_INTO, LEADS_AHEAD)) ||
                       begin_ride(self, heading, TRUE)))
            return;
        move = ns_vec3_with_axis(ns_vec3_sub(target, self->ground.position), 1, 0);
        move = ns_vec3_add_scaled(move, normal, -ns_vec3_dot(move, normal));
        nav_query_raycast(self->query, self->ground,
                          ns_vec3_add_scaled(self->ground.position, normal, BORDER_GAP), &self->ground, NULL);
        if (ns_vec3_dot(move, heading) <= 0)
            return;
    }
}

void ns_first_person_advance(NsFirstPerson *self, NavVec3 velocity, double seconds)
{
    int moves = MAX((int)ceil(ns_vec3_length(velocity) * seconds / LONGEST_MOVE), 1);
    for (int i = 0; i < moves; i++) {
        double height = self->ground.position.y, body = get_height(self);
        if (self->is_crossing) {
            (self->is_riding ? ride_on : cross)(self, seconds / moves);
        } else if (ns_vec3_length(velocity) > 0) {
            double most = is_crouching(self) ? ns_mesh_get_settings(self->mesh).crouch_speed : INFINITY;
            slide(self, ns_vec3_scale(velocity, MIN(most / ns_vec3_length(velocity), 1) * seconds / moves));
            self->lag.y += height - self->ground.position.y;
        }
        self->lag.y += EYE_SHARE * (body - get_height(self));
        self->lag = ns_vec3_scale(self->lag, exp(-seconds / moves / SETTLE_SECONDS));
    }
    if (ns_vec3_length(self->lag) < 1e-3)
        self->lag = ns_vec3(0, 0, 0);
}

gboolean ns_first_person_is_moving(const NsFirstPerson *self)
{
    return self->is_crossing || ns_vec3_length(self->lag) > 0;
}

NavVec3 ns_first_person_get_feet(const NsFirstPerson *self)
{
    const Crossing *crossing = &self->crossing;
    NavVec3 feet = self->ground.position;
    if (self->is_riding)
        ns_ride_get_places(&self->ride, self->ridden, &feet, &(NavVec3){0});
    else if (self->is_crossing && crossing->link.motion != NAV_MOTION_TELEPORT)
        feet = nav_link_point(&crossing->link, crossing->from, crossing->to, self->progress);
    return feet;
}

NavVec3 ns_first_person_get_eye(const NsFirstPerson *self)
{
    NavVec3 eye = ns_vec3_add(ns_first_person_get_feet(self), self->lag);
    eye.y += EYE_SHARE * get_height(self);
    return eye;
}
