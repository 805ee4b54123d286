#include "panels/problems-panel.h"

#include <glib/gi18n.h>

#include "base/escape.h"
#include "widgets/common.h"
#include "widgets/keymap.h"

/* In metres: room round a problem that is framed. */
#define SURROUNDINGS 3.0

enum {
    MOST_ROWS = 100,
    NEW_ROWS_IN_A_FRAME = 8,
    INDENT = 16,
};

typedef struct Row {
    GtkWidget *row, *arrow, *icon, *text, *walk, *fix;
} Row;

/* What a row shows: a problem, or the title of a group, which acts for the group's first. */
typedef struct Entry {
    const NsProblem *problem;
    const NsProblemGroup *group;
    gboolean is_title;
} Entry;

struct _NsProblemsPanel {
    GtkBox parent_instance;
    GtkWidget *scroller;
    GtkListBox *list;
    GtkLabel *note;
    NsWorkspace *workspace;
    NsViewport *viewport;
    Row rows[MOST_ROWS]; /* they are reused, so the list keeps its place and its focus */
    guint row_count;
    Entry entries[MOST_ROWS];
    guint entry_count;    /* of the whole list, which may have more */
    GHashTable *expanded; /* the ids of groups */
    guint tick;           /* while more rows are to be shown */
};

G_DEFINE_FINAL_TYPE(NsProblemsPanel, ns_problems_panel, GTK_TYPE_BOX)

static Entry entry_of(NsProblemsPanel *self, GtkWidget *row)
{
    guint index = (guint)gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    return index < self->entry_count ? self->entries[index] : (Entry){0};
}

static void go_to(NsProblemsPanel *self, const NsProblem *problem)
{
    NsDocument *document = ns_workspace_get_document(self->workspace);
    gboolean has_item =
        problem->item && ns_level_find_object(ns_document_get_level(document), problem->item->id);
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
    ns_document_select(document, has_item ? ns_selection_new(&problem->item->id, 1) : NULL);
    ns_live_report_choose(ns_workspace_get_report(self->workspace), problem);
    NavBounds bounds = problem->bounds;
    for (guint i = 0; problem->walkthrough && i < problem->line->len; i++)
        bounds = ns_bounds_add(bounds, g_array_index(problem->line, NavVec3, i));
    ns_viewport_show_place(self->viewport, ns_bounds_grow(bounds, SURROUNDINGS), problem->place);
}

static void row_activated(NsProblemsPanel *self, GtkWidget *row)
{
    Entry entry = entry_of(self, row);
    if (entry.is_title && !g_hash_table_remove(self->expanded, entry.group->id))
        g_hash_table_add(self->expanded, g_strdup(entry.group->id));
    if (entry.problem)
        go_to(self, entry.problem);
}

/* Hands the missing path to the path tool, which searches for its fixes. */
static void find_fixes(NsProblemsPanel *self, const NsProblem *listed)
{
    NsWorkspace *workspace = self->workspace;
    const NsProblem problem = *listed; /* the report does not outlast these changes */
    if (problem.agent_type >= ns_level_get_agent_type_count(ns_workspace_get_level(workspace)))
        return;
    go_to(self, listed);
    g_object_set(ns_workspace_get_toolbox(workspace), "tool", "path", NULL);
    ns_live_bake_set_agent_type(ns_workspace_get_bake(workspace), problem.agent_type);
    ns_workspace_set_avoided(workspace, problem.avoided);
    ns_path_preview_set_start(ns_workspace_get_path(workspace), problem.from);
    ns_path_preview_set_goal(ns_workspace_get_path(workspace), problem.to);
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void fix_clicked(NsProblemsPanel *self, GtkWidget *button)
{
    GtkWidget *row = gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW);
    const NsProblem *problem = entry_of(self, row).problem;
    if (problem && problem->lacks_path) {
        find_fixes(self, problem);
        return;
    }
    GError *error = NULL;
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
    if (problem && problem->fixed &&
        ns_report_apply_fix(ns_live_report_get(ns_workspace_get_report(self->workspace)), problem,
                            ns_workspace_get_document(self->workspace), &error))
        gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    ns_workspace_report(self->workspace, error);
}

static void walk_clicked(NsProblemsPanel *self, GtkWidget *button)
{
    const NsProblem *problem = entry_of(self, gtk_widget_get_ancestor(button, GTK_TYPE_LIST_BOX_ROW)).problem;
    if (!problem || !problem->walkthrough)
        return;
    g_autoptr(GPtrArray) items = ns_walkthrough_make_items(problem->walkthrough, problem->item);
    go_to(self, problem);
    ns_playback_play_with(ns_workspace_get_playback(self->workspace), items);
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
}

static void add_row(NsProblemsPanel *self)
{
    Row row = {
        .arrow = gtk_image_new(),
        .icon = gtk_image_new(),
        .text = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
        .walk = g_object_new(GTK_TYPE_BUTTON, "label", _("Play This Path"), "tooltip-text",
                             _("Watch one agent walk this path"), "valign", GTK_ALIGN_CENTER,
                             "focus-on-click", FALSE, NULL),
        .fix = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL),
    };
    GtkWidget *box =
        ns_box_new(GTK_ORIENTATION_HORIZONTAL, 8, row.arrow, row.icon, row.text, row.walk, row.fix, NULL);
    row.row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    ns_connect(row.walk, "clicked", walk_clicked, self);
    ns_connect(row.fix, "clicked", fix_clicked, self);
    gtk_list_box_append(self->list, row.row);
    self->rows[self->row_count++] = row;
}

static void show_entry(NsProblemsPanel *self, const Row *row, const Entry *entry)
{
    const NsProblem *problem = entry->problem;
    g_autofree char *message = ns_escape_line(entry->is_title ? entry->group->title : problem->message);
    const char *arrow =
        g_hash_table_contains(self->expanded, entry->group->id) ? "pan-down-symbolic" : "pan-end-symbolic";
    gtk_image_set_from_icon_name(GTK_IMAGE(row->arrow), entry->is_title ? arrow : NULL);
    gtk_widget_set_visible(row->arrow, entry->group->title != NULL);
    gtk_widget_set_margin_start(row->arrow, entry->is_title ? 0 : INDENT);
    if (!g_str_equal(message, gtk_label_get_text(GTK_LABEL(row->text)))) {
        gtk_label_set_text(GTK_LABEL(row->text), message);
        ns_widget_set_tooltip(row->text, message);
        ns_show_severity(row->icon, ns_problem_is_error(problem), TRUE);
    }
    gtk_widget_set_visible(row->fix,
                           (problem->fixed || problem->lacks_path) && (!entry->is_title || problem->cause));
    gtk_widget_set_visible(row->walk, problem->walkthrough && !entry->is_title);
    gtk_button_set_label(GTK_BUTTON(row->fix), problem->fixed ? problem->fix_label : _("Find Fixes"));
}

static void add_entry(NsProblemsPanel *self, Entry entry)
{
    if (self->entry_count < MOST_ROWS)
        self->entries[self->entry_count] = entry;
    self->entry_count++;
}

static void list_entries(NsProblemsPanel *self, const NsReport *report)
{
    self->entry_count = 0;
    for (guint i = 0; report && i < report->groups->len; i++) {
        const NsProblemGroup *group = &g_array_index(report->groups, NsProblemGroup, i);
        if (group->title)
            add_entry(self, (Entry){report->problems->pdata[group->first], group, TRUE});
        for (guint k = 0;
             k < group->count && (!group->title || g_hash_table_contains(self->expanded, group->id)); k++)
            add_entry(self, (Entry){report->problems->pdata[group->first + k], group, FALSE});
    }
}

static char *describe_state(NsLiveReport *live, guint count)
{
    const NsReport *report = ns_live_report_get(live);
    NsReportState state = ns_live_report_get_state(live);
    guint checks = report ? report->passed_checks->len : 0;
    if (state == NS_REPORT_NEEDS_BAKE)
        return g_strdup(report ? _("Out of date: bake to look again") : _("Bake to look for problems"));
    if (state == NS_REPORT_FAILED)
        return g_strdup_printf(_("Could not look for problems: %s"), ns_live_report_get_error(live));
    if (!report && state == NS_REPORT_BUSY)
        return g_strdup(_("Looking for problems…"));
    if (count > 0)
        return count > MOST_ROWS ? g_strdup_printf(_("These are the first %d of %'u"), MOST_ROWS, count)
                                 : NULL;
    if (checks == 0)
        return ns_text_with_keys(
            _("No problems. Add a check ({win.tool::check}) to test that a place can be reached"));
    return g_strdup_printf(
        ngettext("No problems, and %u check passes", "No problems, and %u checks pass", checks), checks);
}

static void update(NsProblemsPanel *self);

static gboolean show_more_rows(GtkWidget *widget, GdkFrameClock *clock, gpointer user)
{
    NS_PROBLEMS_PANEL(widget)->tick = 0;
    update(NS_PROBLEMS_PANEL(widget));
    return G_SOURCE_REMOVE;
}

static void update(NsProblemsPanel *self)
{
    NsLiveReport *live = ns_workspace_get_report(self->workspace);
    if (!ns_live_report_get_shown(live) && gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    gtk_widget_set_visible(GTK_WIDGET(self), ns_live_report_get_shown(live));
    list_entries(self, ns_live_report_get_shown(live) ? ns_live_report_get(live) : NULL);
    if (!ns_live_report_get_shown(live))
        return;
    guint count = MIN(self->entry_count, MOST_ROWS);
    if (count > self->row_count + NEW_ROWS_IN_A_FRAME) {
        count = self->row_count + NEW_ROWS_IN_A_FRAME;
        if (!self->tick)
            self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), show_more_rows, NULL, NULL);
    }
    GtkWidget *chosen = NULL;
    while (self->row_count < count)
        add_row(self);
    for (guint i = 0; i < self->row_count; i++) {
        gtk_widget_set_visible(self->rows[i].row, i < count);
        if (i >= count)
            continue;
        show_entry(self, &self->rows[i], &self->entries[i]);
        if (self->entries[i].problem == ns_live_report_get_chosen(live))
            chosen = self->rows[i].row;
    }
    gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(chosen));
    g_autofree char *note = describe_state(live, self->entry_count);
    gtk_label_set_text(self->note, note ? note : "");
    gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
    gtk_widget_set_vexpand(GTK_WIDGET(self->note), count == 0);
    gtk_widget_set_visible(self->scroller, count > 0);
}

static void ns_problems_panel_finalize(GObject *object)
{
    g_hash_table_unref(NS_PROBLEMS_PANEL(object)->expanded);
    G_OBJECT_CLASS(ns_problems_panel_parent_class)->finalize(object);
}

static void ns_problems_panel_class_init(NsProblemsPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_problems_panel_finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_css_name(widget_class, "problems");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/panels/problems-panel.ui");
    gtk_widget_class_bind_template_child(widget_class, NsProblemsPanel, scroller);
    gtk_widget_class_bind_template_child(widget_class, NsProblemsPanel, list);
    gtk_widget_class_bind_template_child(widget_class, NsProblemsPanel, note);
    gtk_widget_class_bind_template_callback(widget_class, row_activated);
}

static void ns_problems_panel_init(NsProblemsPanel *self)
{
    self->expanded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_problems_panel_bind(NsProblemsPanel *self, NsWorkspace *workspace, NsViewport *viewport)
{
    self->workspace = workspace;
    self->viewport = viewport;
    ns_connect(ns_workspace_get_report(workspace), "changed", update, self);
    update(self);
}
