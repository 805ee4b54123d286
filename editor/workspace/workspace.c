/* The order in which a change spreads. Each step may read what the steps before it made.
 *
 *   1. The document emits "changed".
 *   2. The bake reacts, and emits "level-changed". When it has a new mesh it emits "mesh-changed".
 *   3. The playback and the report react to those two. They do not depend on each other.
 *   4. The workspace reacts, in the order of update_previews(). Its handlers use G_CONNECT_AFTER, so they
 *      follow step 3 whoever connected first.
 *   5. The workspace emits its own signal, and the widgets react.
 *
 * The test path and the routes are searched on workers, and emit signals of their own when they follow.
 * The autosave and the file watch read only the document, so their place does not matter. */
#include "workspace/workspace.h"

#include <glib/gi18n.h>

#include "analysis/progression/stages.h"
#include "base/trimmer.h"
#include "document/edit/objects.h"
#include "live/autosave.h"
#include "live/file-watch.h"

#define AUTOSAVE_MS 2000
#define CHANGES_LINGER_MS 2500
#define TRIM_AFTER_MS 500 /* without a new mesh */

struct _NsWorkspace {
    GObject parent_instance;
    NsDocument *document;
    NsLiveBake *bake;
    NsLiveReport *report;
    NsPathPreview *path;
    NsFixSearch *fix_search;
    NsReachPreview *reach;
    NsChokepointPreview *chokepoints;
    NsMarkupPreview *markup;
    NsSightPreview *sight;
    NsLiveSurvey *survey;
    NsChangePreview *changes;
    NsLiveOverlays *overlays;
    NsPlayback *playback;
    guint32 avoided;
    NsToolbox *toolbox;
    NsAutosave *autosave;
    NsFileWatch *watch;
    NsJobRunner *trimmer;
    char *node_path; /* by path, since a reload renumbers the nodes */
    gboolean live, changed_on_disk;
};

G_DEFINE_FINAL_TYPE(NsWorkspace, ns_workspace, G_TYPE_OBJECT)

enum {
    PROP_LIVE = 1,
    PROP_CHANGED_ON_DISK,
};

enum {
    OPENED,
    LEVEL_CHANGED,
    SELECTION_CHANGED,
    MESH_CHANGED,
    INTERIM_CHANGED,
    STATE_CHANGED,
    MESSAGE,
    FAILED,
    SIGNAL_COUNT,
};

static guint signals[SIGNAL_COUNT];

static NavFilter get_filter(NsWorkspace *self)
{
    NavFilter filter = ns_level_get_filter(ns_workspace_get_level(self));
    filter.avoided = self->avoided;
    return filter;
}

static void choose_main_check(NsWorkspace *self)
{
    const NsObject *check =
        ns_level_choose_main_check(ns_workspace_get_level(self), ns_document_get_selection(self->document));
    ns_reach_preview_set_check(self->reach, check ? check->id : 0);
}

static void update_path_previews(NsWorkspace *self)
{
    const NsPreviewedPath *path = ns_path_preview_get(self->path);
    NsPathQuestion question = {.level = (NsLevel *)ns_workspace_get_level(self),
                               .agent_type = ns_workspace_get_agent_type(self),
                               .filter = get_filter(self),
                               .from = path->start.position,
                               .to = path->goal.position,
                               .mesh = ns_markup_preview_get_mesh(self->markup),
                               .keys = path->keys};
    gboolean is_asked = path->falls_short && !ns_document_is_read_only(self->document) &&
                        ns_live_bake_get_current_mesh(self->bake);
    ns_fix_search_ask(self->fix_search, is_asked ? &question : NULL);
    ns_chokepoint_preview_update(self->chokepoints, question.level, question.mesh, &question.filter);
    ns_reach_preview_update(self->reach, question.level, question.mesh, &question.filter,
                            path->start.is_set ? &question.from : NULL);
    choose_main_check(self);
}

static void update_path(NsWorkspace *self)
{
    NavFilter filter = get_filter(self);
    ns_path_preview_set_mesh(self->path, ns_markup_preview_get_mesh(self->markup), &filter);
}

static void update_unseen_path(NsWorkspace *self)
{
    ns_path_preview_set_unseen(self->path, ns_sight_preview_get_unseen(self->sight));
}

static void update_mesh_previews(NsWorkspace *self)
{
    NavMesh *mesh = ns_markup_preview_get_mesh(self->markup);
    gboolean is_current = ns_live_bake_get_current_mesh(self->bake) != NULL;
    const NsLevel *level =
        is_current ? ns_workspace_get_level(self) : ns_live_bake_get_result(self->bake)->level;
    guint agent_type =
        is_current ? ns_workspace_get_agent_type(self) : ns_live_bake_get_result(self->bake)->agent_type;
    if (ns_document_is_read_only(self->document))
        ns_live_survey_update(self->survey, NULL, NULL, FALSE);
    else
        ns_live_survey_update(self->survey, level, mesh, is_current);
    ns_sight_preview_update(self->sight, ns_workspace_get_level(self), agent_type,
                            ns_live_bake_get_mesh(self->bake), mesh);
    ns_live_overlays_update(self->overlays, level, agent_type, ns_live_bake_get_mesh(self->bake));
    ns_change_preview_update(self->changes, mesh, ns_document_in_gesture(self->document),
                             ns_live_bake_get_busy(self->bake));
}

static void update_previews(NsWorkspace *self)
{
    /* This carves the baked mesh, which the rest read. If it changes anything, update_path() runs within it.
     */
    ns_markup_preview_update(self->markup, ns_workspace_get_level(self), ns_workspace_get_agent_type(self),
                             ns_live_bake_get_mesh(self->bake));
    update_mesh_previews(self);
    update_path_previews(self);
}

static void level_changed(NsWorkspace *self, NsLevel *before, NsLevel *after)
{
    /* The id of a deleted area may come back as another's. */
    for (guint id = NS_BUILT_IN_AREAS; id < NAV_MAX_AREAS && self->avoided; id++)
        self->avoided &= ~((guint32)!ns_level_find_area(after, id) << id);
    update_previews(self);
    g_signal_emit(self, signals[LEVEL_CHANGED], 0, before, after);
}

static void mesh_changed(NsWorkspace *self)
{
    update_previews(self);
    ns_job_runner_request_after(self->trimmer, TRIM_AFTER_MS);
    g_signal_emit(self, signals[MESH_CHANGED], 0);
}

static void interim_changed(NsWorkspace *self)
{
    g_signal_emit(self, signals[INTERIM_CHANGED], 0);
}

static void check_disk(NsWorkspace *self)
{
    /* A save under way may be what changed it, and checks for itself. */
    if (!ns_document_is_saving(self->document))
        g_object_set(self, "changed-on-disk", ns_document_differs_on_disk(self->document), NULL);
}

static void saved(NsWorkspace *self)
{
    g_object_set(self, "changed-on-disk", FALSE, NULL);
}

static void state_changed(NsWorkspace *self)
{
    ns_toolbox_set_agent_type(self->toolbox, ns_live_bake_get_agent_type(self->bake));
    update_mesh_previews(self);
    g_signal_emit(self, signals[STATE_CHANGED], 0);
}

static void bake_notified(NsWorkspace *self, GParamSpec *spec)
{
    state_changed(self);
    if (g_str_equal(spec->name, "agent-type"))
        update_path_previews(self);
}

static void selection_changed(NsWorkspace *self)
{
    g_clear_pointer(&self->node_path, g_free);
    choose_main_check(self);
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

static void part_clicked(NsWorkspace *self, NsId id, guint node)
{
    ns_workspace_select_node(self, id, node == ns_workspace_get_node(self) ? NS_MODEL_NONE : node);
}

static void file_reloaded(NsWorkspace *self, const char *path, const char *orphans)
{
    g_autofree char *name = g_filename_display_basename(path);
    if (orphans)
        ns_workspace_tell(self, _("Reloaded “%s”. Nothing in it now matches %s"), name, orphans);
    else
        ns_workspace_tell(self, _("Reloaded “%s”"), name);
}

static void file_failed(NsWorkspace *self, const char *message)
{
    ns_workspace_tell(self, _("Kept the last version of %s"), message);
}

static void autosave_failed(NsWorkspace *self, const char *message)
{
    g_signal_emit(self, signals[FAILED], 0, _("Could Not Keep a Recovery Copy"), message);
}

static void play_failed(NsWorkspace *self, const char *message)
{
    ns_workspace_tell(self, _("Could not play: %s"), message);
}

static void show_message(NsWorkspace *self, const char *message)
{
    ns_workspace_tell(self, "%s", message);
}

static void asset_written(NsWorkspace *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);
    ns_workspace_tell(self, _("Baked to “%s”"), name);
}

static void asset_failed(NsWorkspace *self, const char *message)
{
    g_signal_emit(self, signals[FAILED], 0, _("Could Not Write the Navmesh"), message);
}

/* Sight and the shading both paint the ground, in some of the same colours. So the one that was chosen last
 * puts the other away. */
static void share_ground(NsWorkspace *self, G_GNUC_UNUSED GParamSpec *spec, gpointer chosen)
{
    NsSightMode sight = ns_sight_preview_get_mode(self->sight);
    g_autofree char *shading = NULL;
    g_object_get(self->reach, "colour-by", &shading, NULL);
    if (sight == NS_SIGHT_NONE || sight == NS_SIGHT_LINES || g_strcmp0(shading, "area") == 0)
        return;
    if (chosen == self->sight)
        g_object_set(self->reach, "colour-by", "area", NULL);
    else
        g_object_set(self->sight, "sight", ns_sight_mode_keys[NS_SIGHT_NONE], NULL);
}

static void drop_document(NsWorkspace *self)
{
    if (!self->document)
        return;
    g_signal_handlers_disconnect_by_data(self->bake, self);
    g_signal_handlers_disconnect_by_data(self->document, self);
    g_signal_handlers_disconnect_by_data(self->autosave, self);
    ns_autosave_discard(self->autosave);
    g_clear_object(&self->autosave);
    g_clear_object(&self->watch);
    g_clear_pointer(&self->node_path, g_free);
    g_clear_object(&self->bake);
    g_clear_object(&self->document);
}

static void connect_after(NsWorkspace *self, gpointer source, const char *signal, GCallback handler)
{
    g_signal_connect_data(source, signal, handler, self, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

void ns_workspace_set_document(NsWorkspace *self, NsDocument *document, const NsRecovery *recovery)
{
    g_return_if_fail(NS_IS_WORKSPACE(self) && NS_IS_DOCUMENT(document));
    g_object_ref(document);
    ns_toolbox_cancel(self->toolbox);
    drop_document(self);
    self->document = document;
    self->bake = ns_live_bake_new(document, FALSE);
    ns_live_bake_set_carver(self->bake, ns_markup_preview_get_carver(self->markup));
    ns_playback_set_bake(self->playback, self->bake);
    ns_live_report_set_bake(self->report, self->bake);
    self->watch = ns_file_watch_new(document);
    self->autosave = ns_autosave_new(document, AUTOSAVE_MS);
    if (recovery)
        ns_autosave_adopt(self->autosave, recovery);
    g_signal_connect_swapped(self->autosave, "failed", G_CALLBACK(autosave_failed), self);
    g_signal_connect_swapped(self->watch, "file-reloaded", G_CALLBACK(file_reloaded), self);
    g_signal_connect_swapped(self->watch, "file-failed", G_CALLBACK(file_failed), self);
    g_signal_connect_swapped(self->watch, "level-changed", G_CALLBACK(check_disk), self);
    g_signal_connect_swapped(document, "selection-changed", G_CALLBACK(selection_changed), self);
    g_signal_connect_swapped(document, "saved", G_CALLBACK(saved), self);
    g_signal_connect_swapped(document, "refused", G_CALLBACK(show_message), self);
    g_signal_connect_swapped(document, "state-changed", G_CALLBACK(state_changed), self);
    connect_after(self, self->bake, "level-changed", G_CALLBACK(level_changed));
    connect_after(self, self->bake, "mesh-changed", G_CALLBACK(mesh_changed));
    g_signal_connect_swapped(self->bake, "interim-changed", G_CALLBACK(interim_changed), self);
    connect_after(self, self->bake, "notify", G_CALLBACK(bake_notified));
    g_signal_connect_swapped(self->bake, "asset-written", G_CALLBACK(asset_written), self);
    g_signal_connect_swapped(self->bake, "asset-failed", G_CALLBACK(asset_failed), self);

    self->avoided = 0;
    ns_path_preview_set_keys(self->path, 0);
    ns_sight_preview_set_point(self->sight, NULL);
    update_previews(self);
    ns_toolbox_set_document(self->toolbox, document);
    g_object_set(self, "changed-on-disk", FALSE, NULL);
    g_signal_emit(self, signals[OPENED], 0);
    /* Only now has the viewport told the bake what is in view. */
    ns_live_bake_set_live(self->bake, self->live);
    selection_changed(self);
    ns_path_preview_clear(self->path);
    ns_reach_preview_remove_starts(self->reach, 0, NS_MAX_TEAMS);
    mesh_changed(self);
    state_changed(self);
}

void ns_workspace_close(NsWorkspace *self)
{
    ns_toolbox_cancel(self->toolbox);
    ns_playback_stop(self->playback);
    ns_live_bake_cancel(self->bake);
    ns_live_report_set_bake(self->report, NULL);
    ns_fix_search_stop(self->fix_search);
    ns_autosave_discard(self->autosave);
    g_clear_object(&self->watch);
}

static void ns_workspace_get_property(GObject *object, guint id, GValue *value,
                                      G_GNUC_UNUSED GParamSpec *spec)
{
    NsWorkspace *self = NS_WORKSPACE(object);
    g_value_set_boolean(value, id == PROP_LIVE ? self->live : self->changed_on_disk);
}

static void ns_workspace_set_property(GObject *object, guint id, const GValue *value,
                                      G_GNUC_UNUSED GParamSpec *spec)
{
    NsWorkspace *self = NS_WORKSPACE(object);
    *(id == PROP_LIVE ? &self->live : &self->changed_on_disk) = g_value_get_boolean(value);
    ns_live_bake_set_live(self->bake, self->live);
}

static void ns_workspace_dispose(GObject *object)
{
    NsWorkspace *self = NS_WORKSPACE(object);
    drop_document(self);
    g_clear_object(&self->toolbox);
    g_clear_object(&self->sight);
    g_clear_object(&self->playback);
    g_clear_object(&self->survey);
    g_clear_object(&self->changes);
    g_clear_object(&self->overlays);
    g_clear_object(&self->report);
    g_clear_object(&self->path);
    g_clear_object(&self->fix_search);
    g_clear_object(&self->reach);
    g_clear_object(&self->chokepoints);
    if (self->markup)
        g_signal_handlers_disconnect_by_data(self->markup, self);
    g_clear_object(&self->markup);
    g_clear_pointer(&self->trimmer, ns_job_runner_free);
    G_OBJECT_CLASS(ns_workspace_parent_class)->dispose(object);
}

static guint add_signal(const char *name, guint argument_count, GType argument)
{
    GType arguments[] = {argument, argument};
    return g_signal_newv(name, NS_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, NULL, NULL, NULL, NULL, G_TYPE_NONE,
                         argument_count, arguments);
}

static void ns_workspace_class_init(NsWorkspaceClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->dispose = ns_workspace_dispose;
    object_class->get_property = ns_workspace_get_property;
    object_class->set_property = ns_workspace_set_property;
    g_object_class_install_property(object_class, PROP_LIVE,
                                    g_param_spec_boolean("live", NULL, NULL, TRUE, G_PARAM_READWRITE));

    g_object_class_install_property(
        object_class, PROP_CHANGED_ON_DISK,
        g_param_spec_boolean("changed-on-disk", NULL, NULL, FALSE, G_PARAM_READWRITE));
    signals[SELECTION_CHANGED] = add_signal("selection-changed", 0, G_TYPE_NONE);
    signals[OPENED] = add_signal("opened", 0, G_TYPE_NONE);
    signals[LEVEL_CHANGED] = add_signal("level-changed", 2, G_TYPE_POINTER);
    signals[MESH_CHANGED] = add_signal("mesh-changed", 0, G_TYPE_NONE);
    signals[INTERIM_CHANGED] = add_signal("interim-changed", 0, G_TYPE_NONE);
    signals[STATE_CHANGED] = add_signal("state-changed", 0, G_TYPE_NONE);
    signals[MESSAGE] = add_signal("message", 1, G_TYPE_STRING);
    signals[FAILED] = add_signal("failed", 2, G_TYPE_STRING);
}

static void ns_workspace_init(NsWorkspace *self)
{
    g_autoptr(NsDocument) document = ns_document_new();
    self->live = TRUE;
    self->trimmer = ns_trimmer_new();
    self->path = ns_path_preview_new();
    self->fix_search = ns_fix_search_new();
    self->reach = ns_reach_preview_new();
    self->chokepoints = ns_chokepoint_preview_new();
    self->markup = ns_markup_preview_new_live();
    self->toolbox = ns_toolbox_new(self->path, self->markup);
    g_signal_connect_object(self->toolbox, "part-clicked", G_CALLBACK(part_clicked), self, G_CONNECT_SWAPPED);
    ns_toolbox_set_reach(self->toolbox, self->reach);
    self->survey = ns_live_survey_new();
    self->changes = ns_change_preview_new(CHANGES_LINGER_MS);
    ns_toolbox_set_survey(self->toolbox, self->survey);
    self->overlays = ns_live_overlays_new();
    g_signal_connect_object(self->overlays, "failed", G_CALLBACK(show_message), self, G_CONNECT_SWAPPED);
    self->playback = ns_playback_new();
    self->sight = ns_sight_preview_new(self->playback);
    ns_toolbox_set_sight(self->toolbox, self->sight);
    g_signal_connect_object(self->sight, "unseen-changed", G_CALLBACK(update_unseen_path), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->sight, "failed", G_CALLBACK(play_failed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->sight, "notify::sight", G_CALLBACK(share_ground), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->reach, "notify::colour-by", G_CALLBACK(share_ground), self,
                            G_CONNECT_SWAPPED);
    self->report = ns_live_report_new();
    ns_toolbox_set_playback(self->toolbox, self->playback);
    g_signal_connect_object(self->playback, "failed", G_CALLBACK(play_failed), self, G_CONNECT_SWAPPED);
    g_signal_connect_swapped(self->markup, "changed", G_CALLBACK(update_path), self);
    g_signal_connect_swapped(self->markup, "carved", G_CALLBACK(mesh_changed), self);
    ns_workspace_set_document(self, document, NULL);
    g_signal_connect_object(self->path, "changed", G_CALLBACK(update_path_previews), self, G_CONNECT_SWAPPED);
}

NsWorkspace *ns_workspace_new(void)
{
    return g_object_new(NS_TYPE_WORKSPACE, NULL);
}

NsDocument *ns_workspace_get_document(NsWorkspace *self)
{
    return self->document;
}

NsLiveBake *ns_workspace_get_bake(NsWorkspace *self)
{
    return self->bake;
}

const NsLevel *ns_workspace_get_level(NsWorkspace *self)
{
    return ns_document_get_level(self->document);
}

guint ns_workspace_get_agent_type(NsWorkspace *self)
{
    /* An undo can take the type away before the bake has heard of it. */
    return MIN(ns_live_bake_get_agent_type(self->bake),
               ns_level_get_agent_type_count(ns_workspace_get_level(self)) - 1);
}

NavSettings ns_workspace_get_settings(NsWorkspace *self)
{
    return ns_level_get_settings(ns_workspace_get_level(self), ns_workspace_get_agent_type(self));
}

NsMarkupPreview *ns_workspace_get_markup(NsWorkspace *self)
{
    return self->markup;
}

NsSightPreview *ns_workspace_get_sight(NsWorkspace *self)
{
    return self->sight;
}

NsLiveSurvey *ns_workspace_get_survey(NsWorkspace *self)
{
    return self->survey;
}

NsChangePreview *ns_workspace_get_changes(NsWorkspace *self)
{
    return self->changes;
}

NsLiveReport *ns_workspace_get_report(NsWorkspace *self)
{
    return self->report;
}

NsLiveOverlays *ns_workspace_get_overlays(NsWorkspace *self)
{
    return self->overlays;
}

NsPlayback *ns_workspace_get_playback(NsWorkspace *self)
{
    return self->playback;
}

guint32 ns_workspace_get_avoided(NsWorkspace *self)
{
    return self->avoided;
}

void ns_workspace_set_avoided(NsWorkspace *self, guint32 areas)
{
    self->avoided = areas;
    update_path(self);
}

NsPathPreview *ns_workspace_get_path(NsWorkspace *self)
{
    return self->path;
}

NsFixSearch *ns_workspace_get_fix_search(NsWorkspace *self)
{
    return self->fix_search;
}

NsReachPreview *ns_workspace_get_reach(NsWorkspace *self)
{
    return self->reach;
}

NsChokepointPreview *ns_workspace_get_chokepoints(NsWorkspace *self)
{
    return self->chokepoints;
}

void ns_workspace_tell(NsWorkspace *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_signal_emit(self, signals[MESSAGE], 0, text);
}

NsToolbox *ns_workspace_get_toolbox(NsWorkspace *self)
{
    return self->toolbox;
}

uint32_t ns_workspace_get_node(NsWorkspace *self)
{
    const NsObject *object = self->node_path ? ns_edit_get_single(self->document) : NULL;
    return object && object->mesh ? ns_mesh_file_find_node(object->mesh, self->node_path) : NS_MODEL_NONE;
}

void ns_workspace_select_node(NsWorkspace *self, NsId id, uint32_t node)
{
    ns_document_select(self->document, ns_selection_new(&id, 1));
    g_clear_pointer(&self->node_path, g_free);
    if (node != NS_MODEL_NONE)
        self->node_path =
            g_strdup(ns_mesh_file_get_node_path(ns_edit_get_single(self->document)->mesh, node));
    g_signal_emit(self, signals[SELECTION_CHANGED], 0);
}

void ns_workspace_report(NsWorkspace *self, GError *error)
{
    if (error)
        ns_workspace_tell(self, "%s", error->message);
    g_clear_error(&error);
}
