#include "live/path-preview.h"

#include <navcore/timing.h>

#include "base/class.h"
#include "base/job-runner.h"
#include "base/nav-autoptr.h"
#include "model/wireframe.h"

#define SPEED 3.5
#define TURN_SPEED 540.0
#define SWING_SECONDS 0.15

struct _NsPathPreview {
    GObject parent_instance;
    NsPreviewedPath shown;
    NavMesh *mesh; /* or NULL */
    NavFilter filter;
    NsUnseenGround *unseen; /* or NULL */
    NsJobRunner *runner;
    NavQuery *query;     /* kept for what it has learnt of the mesh; NULL while a job has it */
    gboolean ends_moved; /* since the last job began */
    NavVec3 ground;      /* under the start */
    GArray *teleports;   /* the points of the line that are reached by one */

    size_t next_point; /* that the figure heads for; past the last once it has arrived */
};

typedef struct Job {
    NavMesh *mesh;
    NavFilter filter;
    NavQuery *query;
    gboolean ends_moved;
    NsPreviewedPath path;
    NavVec3 ground;
    GArray *teleports;
    NsUnseenGround *unseen;
} Job;

static guint changed_signal;

G_DEFINE_FINAL_TYPE(NsPathPreview, ns_path_preview, G_TYPE_OBJECT)

static void ns_path_preview_finalize(GObject *object)
{
    NsPathPreview *self = NS_PATH_PREVIEW(object);
    ns_job_runner_free(self->runner);
    nav_query_destroy(self->query);
    nav_mesh_unref(self->mesh);
    g_clear_pointer(&self->unseen, ns_unseen_ground_unref);
    g_array_unref(self->shown.line);
    g_array_unref(self->teleports);
    G_OBJECT_CLASS(ns_path_preview_parent_class)->finalize(object);
}

static void ns_path_preview_class_init(NsPathPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_path_preview_finalize;
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
}

NsPathPreview *ns_path_preview_new(void)
{
    return g_object_new(NS_TYPE_PATH_PREVIEW, NULL);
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
    self->shown.figure = (NavAgentState){
        .position = self->ground, .yaw = self->shown.figure.yaw, .weights[NAV_LOCOMOTION_IDLE] = 1};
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

static gpointer prepare_job(gpointer owner)
{
    NsPathPreview *self = owner;
    Job job = {nav_mesh_ref(self->mesh),
               self->filter,
               g_steal_pointer(&self->query),
               self->ends_moved,
               {.start = self->shown.start,
                .goal = self->shown.goal,
                .keys = self->shown.keys,
                .line = g_array_new(FALSE, FALSE, sizeof(NavVec3))},
               self->shown.start.position,
               g_array_new(FALSE, FALSE, sizeof(guint)),
               self->unseen ? ns_unseen_ground_ref(self->unseen) : NULL};
    self->ends_moved = FALSE;
    return g_memdup2(&job, sizeof job);
}

static void run_job(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    NsPreviewedPath *result = &job->path;
    if (!job->query)
        job->query = ns_query_new(job->mesh, &job->filter);
    nav_query_set_mesh(job->query, job->mesh);
    nav_query_set_filter(job->query, &job->filter, NULL);
    ns_query_hold_keyring(job->query, result->keys);
    NavPoint ground;
    if (nav_query_snap(job->query, result->start.position, NS_SNAP_DISTANCE, &ground))
        job->ground = ground.position;
    g_autoptr(NavPath) path = ns_path_new();
    if (!result->goal.is_set || nav_query_path(job->query, result->start.position, result->goal.position,
                                               NS_SNAP_DISTANCE, path, NULL) != NAV_OK)
        return;
    result->falls_short = nav_path_status(path) != NAV_PATH_COMPLETE;
    result->is_unseen = job->unseen && !result->falls_short;
    if (result->is_unseen &&
        ns_unseen_ground_find_path(job->unseen, job->query, result->start.position, result->goal.position,
                                   path, &result->watched, NULL) != NAV_OK)
        return;
    result->status = nav_path_status(path);
    result->length = nav_path_length(path);
    result->seconds = nav_path_seconds(path, job->query, NULL);
    ns_path_get_line(path, result->line, job->teleports);
}

static void swap_arrays(GArray **one, GArray **other)
{
    GArray *kept = *one;
    *one = *other;
    *other = kept;
}

static void finish_job(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    NsPathPreview *self = owner;
    Job *job = data;
    self->query = g_steal_pointer(&job->query);
    self->ground = job->ground;
    self->shown.status = job->path.status;
    self->shown.length = job->path.length;
    self->shown.seconds = job->path.seconds;
    self->shown.falls_short = job->path.falls_short;
    self->shown.is_unseen = job->path.is_unseen;
    self->shown.watched = job->path.watched;
    self->shown.is_pending = ns_job_runner_is_busy(self->runner);
    swap_arrays(&self->shown.line, &job->path.line);
    swap_arrays(&self->teleports, &job->teleports);
    if (self->shown.line->len > 1 && !job->ends_moved)
        rejoin_path(self, (const NavVec3 *)self->shown.line->data, self->shown.line->len);
    else
        ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    nav_query_destroy(job->query);
    nav_mesh_unref(job->mesh);
    g_clear_pointer(&job->unseen, ns_unseen_ground_unref);
    g_array_unref(job->path.line);
    g_array_unref(job->teleports);
}

static const NsJobFuncs job_funcs = {prepare_job, run_job, finish_job, free_job};

static void ns_path_preview_init(NsPathPreview *self)
{
    self->runner = ns_job_runner_new(&job_funcs, self);
    self->shown.status = NAV_PATH_INVALID;
    self->shown.line = g_array_new(FALSE, FALSE, sizeof(NavVec3));
    self->teleports = g_array_new(FALSE, FALSE, sizeof(guint));
}

/* A running search is left to finish, or a drag would show nothing until it ended. */
static void search(NsPathPreview *self)
{
    self->shown.is_pending = self->mesh && self->shown.start.is_set;
    if (self->shown.is_pending) {
        ns_job_runner_request(self->runner);
    } else {
        ns_job_runner_abandon(self->runner);
        ns_free_in_background(g_steal_pointer(&self->query), (GDestroyNotify)nav_query_destroy);
        g_array_set_size(self->shown.line, 0);
        self->shown.status = NAV_PATH_INVALID;
        self->shown.length = self->shown.seconds = 0;
        self->shown.falls_short = self->shown.is_unseen = FALSE;
    }
    if (self->shown.line->len == 0)
        ns_path_preview_restart(self);
    g_signal_emit(self, changed_signal, 0);
}

void ns_path_preview_set_mesh(NsPathPreview *self, NavMesh *mesh, const NavFilter *filter)
{
    g_autoptr(NavMesh) old = self->mesh;
    self->mesh = nav_mesh_ref(mesh);
    self->filter = *filter;
    search(self);
}

void ns_path_preview_set_keys(NsPathPreview *self, NsKeyring keys)
{
    if (keys == self->shown.keys)
        return;
    self->shown.keys = keys;
    self->ends_moved = TRUE;
    search(self);
}

void ns_path_preview_set_unseen(NsPathPreview *self, NsUnseenGround *ground)
{
    g_clear_pointer(&self->unseen, ns_unseen_ground_unref);
    self->unseen = ground ? ns_unseen_ground_ref(ground) : NULL;
    search(self);
}

static void set_ends(NsPathPreview *self, NsPathEnd start, NsPathEnd goal)
{
    if (self->shown.line->len == 0 && !ns_vec3_equal(start.position, self->shown.start.position))
        self->ground = start.position;
    self->shown.start = start;
    self->shown.goal = goal;
    self->ends_moved = TRUE;
    search(self);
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

const NsPreviewedPath *ns_path_preview_get(NsPathPreview *self)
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
    double left = SPEED * seconds,
           cycle_length = nav_agent_defaults().run_stride_speed * NAV_RUN_CYCLE_SECONDS;
    while (left > 0 && self->next_point < count) {
        NavVec3 target = points[self->next_point];
        for (guint i = 0; i < self->teleports->len; i++)
            if (g_array_index(self->teleports, guint, i) == self->next_point)
                figure->position = target;
        double distance = ns_vec3_distance(figure->position, target), step = MIN(left, distance);
        face(figure, target, TURN_SPEED * step / SPEED);
        NavVec3 from = figure->position;
        figure->position = step < distance ? ns_vec3_lerp(from, target, step / distance) : target;
        figure->stride = fmod(figure->stride + ns_plan_distance(from, figure->position) / cycle_length, 1);
        if (distance > 0)
            figure->velocity = ns_vec3_scale(ns_vec3_sub(target, from), SPEED / distance);
        self->next_point += step >= distance;
        left -= step;
    }
    double swing =
        figure->weights[NAV_LOCOMOTION_RUN] + (self->next_point < count ? seconds : -seconds) / SWING_SECONDS;
    figure->weights[NAV_LOCOMOTION_RUN] = CLAMP(swing, 0, 1);
    figure->weights[NAV_LOCOMOTION_IDLE] = 1 - CLAMP(swing, 0, 1);
}
