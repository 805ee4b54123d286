#include "analysis/markup-preview.h"

#include <glib/gi18n.h>

#include "base/class.h"
#include "base/job-runner.h"
#include "base/nav-autoptr.h"
#include "base/number.h"
#include "model/kinds/link.h"
#include "model/kinds/route.h"
#include "nav/segment-links.h"

enum {
    MOST_CARVED_AT_ONCE = 32 /* obstacles that one edit may carve on the main thread */
};

struct _NsMarkupPreview {
    GObject parent_instance;
    NsLevel *level;
    double apex;
    NavMesh *baked, *carved;
    NsLevelCarver *carver;
    GArray *links;
    GArray *faults;        /* of those, a guint32 each; NULL until asked for */
    GArray *segment_links; /* NULL until asked for */
    NsRouteWalks *walks;   /* NULL without routes or a mesh */
    NsJobRunner *walker, *carving;
    gboolean is_live;
};

/* Either walks the routes on `mesh`, or carves it. */
typedef struct Job {
    NsLevel *level;
    NavMesh *mesh;
    NsRouteWalks *walks; /* the last, and then the new */
    NsLevelCarver *carver;
    NavMesh *carved;
} Job;

G_DEFINE_FINAL_TYPE(NsMarkupPreview, ns_markup_preview, G_TYPE_OBJECT)

static guint changed_signal, walked_signal, carved_signal;

/* Takes over `walks`, which may be NULL. */
static void set_walks(NsMarkupPreview *self, NsRouteWalks *walks)
{
    g_clear_pointer(&self->walks, ns_route_walks_unref);
    self->walks = walks;
}

static gpointer prepare_walk(gpointer owner)
{
    NsMarkupPreview *self = owner;
    Job job = {ns_level_ref(self->level), nav_mesh_ref(self->carved),
               .walks = ns_route_walks_ref(self->walks)};
    return g_memdup2(&job, sizeof job);
}

static void run_walk(gpointer data, GCancellable *cancellable)
{
    Job *job = data;
    g_autoptr(NsRouteWalks) before = job->walks;
    job->walks = ns_route_walks_new(job->level, job->mesh, before, cancellable);
}

static void finish_walk(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    set_walks(owner, g_steal_pointer(&((Job *)data)->walks));
    g_signal_emit(owner, walked_signal, 0);
}

static void free_job(gpointer data)
{
    g_autofree Job *job = data;
    ns_level_unref(job->level);
    nav_mesh_unref(job->mesh);
    g_clear_pointer(&job->walks, ns_route_walks_unref);
    g_clear_pointer(&job->carver, ns_level_carver_unref);
    nav_mesh_unref(job->carved);
}

static const NsJobFuncs walk_funcs = {prepare_walk, run_walk, finish_walk, free_job};

/* A running job is left to finish, or a drag would show nothing until it ended. */
static void walk_routes(NsMarkupPreview *self)
{
    g_autoptr(GPtrArray) routes = ns_level_list_markup(self->level, &ns_kind_route);
    if (routes->len == 0 || !self->carved) {
        ns_job_runner_abandon(self->walker);
        set_walks(self, NULL);
    } else if (self->is_live) {
        ns_job_runner_request(self->walker);
    } else {
        set_walks(self, ns_route_walks_new(self->level, self->carved, self->walks, NULL));
    }
}

/* Takes over `carved`, which may be NULL. */
static void set_carved(NsMarkupPreview *self, NavMesh *carved)
{
    g_autoptr(NavMesh) old = self->carved;
    self->carved = carved;
    if (carved != old)
        g_clear_pointer(&self->segment_links, g_array_unref);
    g_clear_pointer(&self->faults, g_array_unref);
    walk_routes(self);
    g_signal_emit(self, changed_signal, 0);
}

static gpointer prepare_carving(gpointer owner)
{
    NsMarkupPreview *self = owner;
    Job job = {ns_level_ref(self->level), nav_mesh_ref(self->baked),
               .carver = ns_level_carver_ref(self->carver)};
    return g_memdup2(&job, sizeof job);
}

static void run_carving(gpointer data, G_GNUC_UNUSED GCancellable *cancellable)
{
    Job *job = data;
    job->carved = ns_level_carver_carve(job->carver, job->level, job->mesh);
}

static void finish_carving(gpointer owner, gpointer data, G_GNUC_UNUSED gboolean is_cancelled)
{
    set_carved(owner, g_steal_pointer(&((Job *)data)->carved));
    g_signal_emit(owner, carved_signal, 0);
}

static const NsJobFuncs carving_funcs = {prepare_carving, run_carving, finish_carving, free_job};

static gboolean count_obstacle(const NsObject *before, const NsObject *after, gpointer count)
{
    *(guint *)count += (after ? after : before)->kind->to_obstacle != NULL;
    return *(guint *)count <= MOST_CARVED_AT_ONCE;
}

void ns_markup_preview_update(NsMarkupPreview *self, const NsLevel *level, guint agent_type, NavMesh *baked)
{
    double apex = ns_level_get_settings(level, agent_type).jump_apex;
    if (baked == self->baked && apex == self->apex && ns_level_shares_markup(self->level, level))
        return;
    g_autoptr(NsLevel) before = self->level;
    g_autoptr(NavMesh) old_baked = self->baked;
    g_array_unref(self->links);
    self->level = ns_level_ref(level);
    self->apex = apex;
    self->links = ns_level_list_links(level, agent_type);
    self->baked = nav_mesh_ref(baked);
    /* A new mesh has been carved by the job that baked it. */
    if (self->is_live && baked && baked == old_baked &&
        (ns_job_runner_is_busy(self->carving) ||
         !ns_object_tree_match(before->markup, level->markup, count_obstacle, &(guint){0}))) {
        ns_job_runner_request(self->carving);
        set_carved(self, nav_mesh_ref(self->carved));
        return;
    }
    ns_job_runner_abandon(self->carving);
    set_carved(self, baked ? ns_level_carver_carve(self->carver, level, baked) : NULL);
}

static void ns_markup_preview_finalize(GObject *object)
{
    NsMarkupPreview *self = NS_MARKUP_PREVIEW(object);
    g_clear_pointer(&self->level, ns_level_unref);
    nav_mesh_unref(self->baked);
    nav_mesh_unref(self->carved);
    ns_level_carver_unref(self->carver);
    g_array_unref(self->links);
    g_clear_pointer(&self->faults, g_array_unref);
    g_clear_pointer(&self->segment_links, g_array_unref);
    ns_job_runner_free(self->walker);
    ns_job_runner_free(self->carving);
    set_walks(self, NULL);
    G_OBJECT_CLASS(ns_markup_preview_parent_class)->finalize(object);
}

static void ns_markup_preview_class_init(NsMarkupPreviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = ns_markup_preview_finalize;
    changed_signal = ns_class_add_signal(class, "changed", 0, G_TYPE_NONE);
    walked_signal = ns_class_add_signal(class, "walked", 0, G_TYPE_NONE);
    carved_signal = ns_class_add_signal(class, "carved", 0, G_TYPE_NONE);
}

static void ns_markup_preview_init(NsMarkupPreview *self)
{
    self->links = g_array_new(FALSE, FALSE, sizeof(NsLevelLink));
    self->carver = ns_level_carver_new();
    self->walker = ns_job_runner_new(&walk_funcs, self);
    self->carving = ns_job_runner_new(&carving_funcs, self);
}

NsMarkupPreview *ns_markup_preview_new(void)
{
    return g_object_new(NS_TYPE_MARKUP_PREVIEW, NULL);
}

NsMarkupPreview *ns_markup_preview_new_live(void)
{
    NsMarkupPreview *self = ns_markup_preview_new();
    self->is_live = TRUE;
    return self;
}

gboolean ns_markup_preview_is_busy(NsMarkupPreview *self)
{
    return ns_job_runner_is_busy(self->walker) || ns_job_runner_is_busy(self->carving);
}

NsLevelCarver *ns_markup_preview_get_carver(NsMarkupPreview *self)
{
    return self->carver;
}

NavMesh *ns_markup_preview_get_mesh(NsMarkupPreview *self)
{
    return self->carved;
}

const GArray *ns_markup_preview_get_links(NsMarkupPreview *self)
{
    return self->links;
}

const GArray *ns_markup_preview_get_segment_links(NsMarkupPreview *self)
{
    if (!self->segment_links)
        self->segment_links = ns_list_segment_links(self->carved);
    return self->segment_links;
}

size_t ns_markup_preview_find_link(NsMarkupPreview *self, const NsLevelLink *link)
{
    size_t index = self->carved ? nav_mesh_find_link(self->carved, link->link.id) : SIZE_MAX;
    for (int k = 0; k < 2 && index != SIZE_MAX; k++) {
        const NavLink *baked = nav_mesh_link(self->carved, index);
        if (!ns_vec3_equal(baked->start[k], link->link.start[k]) ||
            !ns_vec3_equal(baked->end[k], link->link.end[k]))
            index = SIZE_MAX;
    }
    return index;
}

guint32 ns_markup_preview_get_faults(NsMarkupPreview *self, guint link)
{
    if (!self->faults)
        self->faults = g_array_new(FALSE, FALSE, sizeof(guint32));
    while (self->faults->len <= link) {
        const NsLevelLink *entry = &g_array_index(self->links, NsLevelLink, self->faults->len);
        size_t index = ns_markup_preview_find_link(self, entry);
        guint32 faults = index == SIZE_MAX || ns_link_only_suppresses(entry->object)
                             ? 0
                             : nav_mesh_link_faults(self->carved, index);
        g_array_append_val(self->faults, faults);
    }
    return g_array_index(self->faults, guint32, link);
}

const NsRouteWalk *ns_markup_preview_get_walk(NsMarkupPreview *self, NsId route)
{
    const NsObject *object = self->walks ? ns_level_find_object(self->level, route) : NULL;
    return object ? ns_route_walks_find(self->walks, object) : NULL;
}

static char *describe_walk(const NsRouteWalk *walk)
{
    const NsLeg *broken = walk->first_broken;
    if (broken && broken->line->len == 0)
        return g_strdup_printf(_("Waypoint %u is off the navmesh"), broken->at_fault + 1);
    if (broken)
        return g_strdup_printf(_("No path from %u to %u"), broken->from + 1, broken->to + 1);
    return g_strdup_printf(_("%s m in %s s"), ns_number_format_rounded(walk->length, 1).text,
                           ns_number_format_rounded(walk->seconds, 1).text);
}

char *ns_markup_preview_describe(NsMarkupPreview *self, const NsObject *object, gboolean *is_sound)
{
    const NsRouteWalk *walk = ns_markup_preview_get_walk(self, object->id);
    *is_sound = !walk || !walk->first_broken;
    if (walk)
        return describe_walk(walk);
    for (guint i = 0; ns_as_link(object) && i < self->links->len; i++) {
        const char *fault = g_array_index(self->links, NsLevelLink, i).object->id == object->id
                                ? ns_describe_link_faults(object, ns_markup_preview_get_faults(self, i))
                                : NULL;
        *is_sound = !fault;
        if (fault)
            return g_strdup_printf(_("Not usable: %s"), fault);
    }
    return NULL;
}
