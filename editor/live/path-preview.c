#include "live/path-preview.h"

#include "base/class.h"
#include "base/nav-autoptr.h"
#include "model/wireframe.h"

#define SPEED 3.5
#define TURN_SPEED 540.0
#define STRIDE_LENGTH 2.2 /* of two steps */
#define SWING_SECONDS 0.15

typedef struct End {
    NavVec3 position;
    gboolean is_set;
} End;

struct _NsPathPreview {
    GObject parent_instance;
    End start, goal;
    NavQuery *query; /* NULL without a mesh */
    NavPath *path;
    GArray *line, *teleports;
    gboolean found; /* `path` holds the search between the ends */

    NavAgentState figure;
    size_t next_point; /* that the figure heads for; past the last once it has arrived */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(NsPathPreview, ns_path_preview, G_TYPE_OBJECT)

static void ns_path_preview_finalize(GObject *object)
{
    NsPathPreview *self = NS_PATH_PREVIEW(object);
    nav_query_destroy(self->query);
    nav_path_destroy(self->path);
    g_array_unref(self->line);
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

    self->line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    self->teleports = g_array_new(FALSE, FALSE, sizeof(guint));
}

NsPathPreview *ns_path_preview_new(void)
{
    return g_object_new(NS_TYPE_PATH_PREVIEW, NULL);
}

NavPathStatus ns_path_preview_get_status(NsPathPreview *self)
{
    return self->found ? nav_path_status(self->path) : NAV_PATH_INVALID;
}

gboolean ns_path_preview_falls_short(NsPathPreview *self)
{
    return self->found && nav_path_status(self->path) != NAV_PATH_COMPLETE;
}

double ns_path_preview_get_length(NsPathPreview *self)
{
    return self->found ? nav_path_length(self->path) : 0;
}

const NavVec3 *ns_path_preview_get_points(NsPathPreview *self, size_t *count)
{
    *count = self->line->len;
    return (const NavVec3 *)self->line->data;
}

static void search(NsPathPreview *self)
{
    self->found = self->query && self->start.is_set && self->goal.is_set &&
                  nav_query_path(self->query, self->start.position, self->goal.position, NS_SNAP_DISTANCE,
                                 self->path, NULL) == NAV_OK;
    g_array_set_size(self->line, 0);
    g_array_set_size(self->teleports, 0);
    if (self->found)
        ns_path_get_line(self->path, self->line, self->teleports);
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
    size_t count;
    const NavVec3 *points = ns_path_preview_get_points(self, &count);
    NavPoint ground = {.position = self->start.position};
    if (self->query && !nav_query_snap(self->query, self->start.position, NS_SNAP_DISTANCE, &ground))
        ground.position = self->start.position;
    self->figure = (NavAgentState){
        .position = ground.position, .yaw = self->figure.yaw, .weights[NAV_LOCOMOTION_IDLE] = 1};
    self->next_point = 1;
    if (count > 1)
        face(&self->figure, points[1], 180);
}

static void rejoin_path(NsPathPreview *self, const NavVec3 *points, size_t count)
{
    NavVec3 from = self->figure.position;
    double best = INFINITY;
    for (size_t i = 1; i < count; i++) {
        NavVec3 nearest = ns_segment_nearest(points[i - 1], points[i], from);
        if (ns_vec3_distance(nearest, from) < best) {
            best = ns_vec3_distance(nearest, from);
            self->figure.position = nearest;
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

    size_t count;
    const NavVec3 *points = ns_path_preview_get_points(self, &count);
    if (count > 1)
        rejoin_path(self, points, count);
    else
        ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

static void set_ends(NsPathPreview *self, End start, End goal)
{
    self->start = start;
    self->goal = goal;
    search(self);
    ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

void ns_path_preview_set_start(NsPathPreview *self, NavVec3 start)
{
    set_ends(self, (End){start, TRUE}, self->goal);
}

void ns_path_preview_set_goal(NsPathPreview *self, NavVec3 goal)
{
    set_ends(self, self->start, (End){goal, TRUE});
}

void ns_path_preview_clear(NsPathPreview *self)
{
    set_ends(self, (End){0}, (End){0});
}

static gboolean get_end(End end, NavVec3 *position)
{
    if (end.is_set && position)
        *position = end.position;
    return end.is_set;
}

gboolean ns_path_preview_get_start(NsPathPreview *self, NavVec3 *start)
{
    return get_end(self->start, start);
}

gboolean ns_path_preview_get_goal(NsPathPreview *self, NavVec3 *goal)
{
    return get_end(self->goal, goal);
}

const NavAgentState *ns_path_preview_get_figure(NsPathPreview *self)
{
    return &self->figure;
}

gboolean ns_path_preview_is_walking(NsPathPreview *self)
{
    return self->next_point < self->line->len || self->figure.weights[NAV_LOCOMOTION_RUN] > 0;
}

void ns_path_preview_advance(NsPathPreview *self, double seconds)
{
    size_t count;
    const NavVec3 *points = ns_path_preview_get_points(self, &count);
    NavAgentState *figure = &self->figure;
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
