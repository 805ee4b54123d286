#include "live/path-preview.h"

#include "base/class.h"
#include "base/nav-autoptr.h"
#include "model/wireframe.h"

#define SPEED 3.5
#define TURN_SPEED 540.0
#define STRIDE_LENGTH 2.2 /* of two steps */
#define SWING_SECONDS 0.15

struct _NsPathPreview {
    GObject parent_instance;
    NsTrialPath shown;
    NavQuery *query; /* NULL without a mesh */
    NavPath *path;
    GArray *teleports; /* the points of the line that are reached by one */

    size_t next_point; /* that the figure heads for; past the last once it has arrived */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(NsPathPreview, ns_path_preview, G_TYPE_OBJECT)

static void ns_path_preview_finalize(GObject *object)
{
    NsPathPreview *self = NS_PATH_PREVIEW(object);
    nav_query_destroy(self->query);
    nav_path_destroy(self->path);
    g_array_unref(self->shown.line);
    g_array_unref(self->teleports);
    G_OBJECT_CLASS(ns_path_preview_parent_class)->finalize(object);
}

static void ns_path_preview_class_init(NsPathPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_path_preview_finalize;
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

static void ns_path_preview_init(NsPathPreview *self)
{
    self->path = ns_path_new();
    self->shown.status = NAV_PATH_INVALID;

    self->shown.line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    self->teleports = g_array_new(FALSE, FALSE, sizeof(guint));
}

NsPathPreview *ns_path_preview_new(void)
{
    return g_object_new(NS_TYPE_PATH_PREVIEW, NULL);
}

static void search(NsPathPreview *self)
{
    gboolean found = self->query && self->shown.start.is_set && self->shown.goal.is_set &&
                     nav_query_path(self->query, self->shown.start.position, self->shown.goal.position,
                                    NS_SNAP_DISTANCE, self->path, NULL) == NAV_OK;
    g_array_set_size(self->shown.line, 0);
    g_array_set_size(self->teleports, 0);
    self->shown.status = found ? nav_path_status(self->path) : NAV_PATH_INVALID;
    self->shown.length = found ? nav_path_length(self->path) : 0;
    self->shown.falls_short = found && self->shown.status != NAV_PATH_COMPLETE;
    if (found)
        ns_path_get_line(self->path, self->shown.line, self->teleports);
}

/* Turns the figure toward `target` by at most that many degrees. */
static void face(NavAgentState *figure, NavVec3 target, double most)
{
    NavVec3 ahead = ns_vec3_sub(target, figure->position);
    if (hypot(ahead.x, ahead.z) < 1e-6)
        return;
    double turn = remainder(ns_degrees(atan2(ahead.x, ahead.z)) - figure->yaw, 360);
    figure->yaw = remainder(figure->yaw + CLAMP(turn, -most, most), 360);
}

void ns_path_preview_restart(NsPathPreview *self)
{
    size_t count = self->shown.line->len;
    const NavVec3 *points = (const NavVec3 *)self->shown.line->data;
    NavPoint ground = {.position = self->shown.start.position};
    if (self->query && !nav_query_snap(self->query, self->shown.start.position, NS_SNAP_DISTANCE, &ground))
        ground.position = self->shown.start.position;
    self->shown.figure = (NavAgentState){
        .position = ground.position, .yaw = self->shown.figure.yaw, .weights[NAV_LOCOMOTION_IDLE] = 1};
    self->next_point = 1;
    if (count > 1)
        face(&self->shown.figure, points[1], 180);
}

static void rejoin_path(NsPathPreview *self, const NavVec3 *points, size_t count)
{
    NavVec3 from = self->shown.figure.position;
    double best = INFINITY;
    for (size_t i = 1; i < count; i++) {
        NavVec3 nearest = ns_segment_nearest(points[i - 1], points[i], from);
        if (ns_vec3_distance(nearest, from) < best) {
            best = ns_vec3_distance(nearest, from);
            self->shown.figure.position = nearest;
            self->next_point = i;
        }
    }
}

void ns_path_preview_set_mesh(NsPathPreview *self, NavMesh *mesh, const NavFilter *filter)
{
    if (!mesh) {
        g_clear_pointer(&self->query, nav_query_destroy);
    } else if (self->query) {
        nav_query_set_mesh(self->query, mesh);
        nav_query_set_filter(self->query, filter, NULL);
    } else {
        self->query = ns_query_new(mesh, filter);
    }
    search(self);

    size_t count = self->shown.line->len;
    const NavVec3 *points = (const NavVec3 *)self->shown.line->data;
    if (count > 1)
        rejoin_path(self, points, count);
    else
        ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

static void set_ends(NsPathPreview *self, NsPathEnd start, NsPathEnd goal)
{
    self->shown.start = start;
    self->shown.goal = goal;
    search(self);
    ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

void ns_path_preview_set_start(NsPathPreview *self, NavVec3 start)
{
    set_ends(self, (NsPathEnd){start, TRUE}, self->shown.goal);
}

void ns_path_preview_set_goal(NsPathPreview *self, NavVec3 goal)
{
    set_ends(self, self->shown.start, (NsPathEnd){goal, TRUE});
}

void ns_path_preview_clear(NsPathPreview *self)
{
    set_ends(self, (NsPathEnd){0}, (NsPathEnd){0});
}

const NsTrialPath *ns_path_preview_get(NsPathPreview *self)
{
    return &self->shown;
}

gboolean ns_path_preview_is_walking(NsPathPreview *self)
{
    return self->next_point < self->shown.line->len || self->shown.figure.weights[NAV_LOCOMOTION_RUN] > 0;
}

void ns_path_preview_advance(NsPathPreview *self, double seconds)
{
    size_t count = self->shown.line->len;
    const NavVec3 *points = (const NavVec3 *)self->shown.line->data;
    NavAgentState *figure = &self->shown.figure;
    double left = SPEED * seconds;
    while (left > 0 && self->next_point < count) {
        NavVec3 target = points[self->next_point];
        for (guint i = 0; i < self->teleports->len; i++)
            if (g_array_index(self->teleports, guint, i) == self->next_point)
                figure->position = target;
        double distance = ns_vec3_distance(figure->position, target), step = MIN(left, distance);
        face(figure, target, TURN_SPEED * step / SPEED);
        figure->position = step < distance ? ns_vec3_lerp(figure->position, target, step / distance) : target;
        figure->stride = fmod(figure->stride + step / STRIDE_LENGTH, 1);
        self->next_point += step >= distance;
        left -= step;
    }
    double swing =
        figure->weights[NAV_LOCOMOTION_RUN] + (self->next_point < count ? seconds : -seconds) / SWING_SECONDS;
    figure->weights[NAV_LOCOMOTION_RUN] = CLAMP(swing, 0, 1);
    figure->weights[NAV_LOCOMOTION_IDLE] = 1 - CLAMP(swing, 0, 1);
}
