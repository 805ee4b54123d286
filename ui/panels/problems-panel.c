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
};

typedef struct Row {
    GtkWidget *row, *icon, *text, *fix;
} Row;

struct _NsProblemsPanel {
    GtkBox parent_instance;
    GtkWidget *scroller;
    GtkListBox *list;
    GtkLabel *note;
    NsWorkspace *workspace;
    NsViewport *viewport;
    Row rows[MOST_ROWS]; /* they are reused, so the list keeps its place and its focus */
    guint row_count;
    guint tick; /* while more rows are to be shown */
};

G_DEFINE_FINAL_TYPE(NsProblemsPanel, ns_problems_panel, GTK_TYPE_BOX)

static const NsProblem *problem_of(NsProblemsPanel *self, GtkWidget *row)
{
    const NsReport *report = ns_live_report_get(ns_workspace_get_report(self->workspace));
    guint index = (guint)gtk_list_box_row_get_index(GTK_LIST_BOX_ROW(row));
    return report && index < report->problems->len ? report->problems->pdata[index] : NULL;
}

static void row_activated(NsProblemsPanel *self, GtkWidget *row)
{
    const NsProblem *problem = problem_of(self, row);
    if (!problem)
        return;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    gboolean has_item =
        problem->item && ns_level_find_object(ns_document_get_level(document), problem->item->id);
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
    ns_document_select(document, has_item ? ns_selection_new(&problem->item->id, 1) : NULL);
    ns_live_report_choose(ns_workspace_get_report(self->workspace), problem);
    NsCamera camera = *ns_viewport_get_camera(self->viewport);
    NavVec3 margin = {SURROUNDINGS, SURROUNDINGS, SURROUNDINGS};
    ns_camera_frame(&camera, (NavBounds){ns_vec3_sub(problem->bounds.min, margin),
                                         ns_vec3_add(problem->bounds.max, margin)});
    ns_viewport_set_camera(self->viewport, &camera);
}

/* Hands the missing path to the path tool, which searches for its fixes. */
static void find_fixes(NsProblemsPanel *self, GtkWidget *row)
{
    NsWorkspace *workspace = self->workspace;
    const NsProblem problem = *problem_of(self, row); /* the report does not outlast these changes */
    if (problem.agent_type >= ns_level_get_agent_type_count(ns_workspace_get_level(workspace)))
        return;
    row_activated(self, row);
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
    const NsProblem *problem = problem_of(self, row);
    if (problem && problem->lacks_path) {
        find_fixes(self, row);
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

static void add_row(NsProblemsPanel *self)
{
    Row row = {
        .icon = gtk_image_new(),
        .text = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, "lines", 2, "ellipsize", PANGO_ELLIPSIZE_END, NULL),
        .fix = g_object_new(GTK_TYPE_BUTTON, "valign", GTK_ALIGN_CENTER, "focus-on-click", FALSE, NULL),
    };
    GtkWidget *box = ns_box_new(GTK_ORIENTATION_HORIZONTAL, 8, row.icon, row.text, row.fix, NULL);
    row.row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, NULL);
    ns_connect(row.fix, "clicked", fix_clicked, self);
    gtk_list_box_append(self->list, row.row);
    self->rows[self->row_count++] = row;
}

static void show_problem(const Row *row, const NsProblem *problem)
{
    g_autofree char *message = ns_escape_line(problem->message);
    if (!g_str_equal(message, gtk_label_get_text(GTK_LABEL(row->text)))) {
        gtk_label_set_text(GTK_LABEL(row->text), message);
        ns_widget_set_tooltip(row->text, message);
        ns_show_severity(row->icon, ns_problem_is_error(problem), TRUE);
    }
    gtk_widget_set_visible(row->fix, problem->fixed || problem->lacks_path);
    gtk_button_set_label(GTK_BUTTON(row->fix), problem->fixed ? problem->fix_label : _("Find Fixes"));
}

static char *describe_state(NsLiveReport *live)
{
    const NsReport *report = ns_live_report_get(live);
    NsReportState state = ns_live_report_get_state(live);
    guint count = report ? report->problems->len : 0, checks = report ? report->passed_checks->len : 0;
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
            _("No problems. Pin a check ({win.tool::check}) that a place can be reached"));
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
    if (!ns_live_report_get_shown(live))
        return;
    const NsReport *report = ns_live_report_get(live);
    guint count = report ? MIN(report->problems->len, MOST_ROWS) : 0;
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
        show_problem(&self->rows[i], report->problems->pdata[i]);
        if (report->problems->pdata[i] == ns_live_report_get_chosen(live))
            chosen = self->rows[i].row;
    }
    gtk_list_box_select_row(self->list, GTK_LIST_BOX_ROW(chosen));
    g_autofree char *note = describe_state(live);
    gtk_label_set_text(self->note, note ? note : "");
    gtk_widget_set_visible(GTK_WIDGET(self->note), note != NULL);
    gtk_widget_set_vexpand(GTK_WIDGET(self->note), count == 0);
    gtk_widget_set_visible(self->scroller, count > 0);
}

static void ns_problems_panel_class_init(NsProblemsPanelClass *klass)
{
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
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_problems_panel_bind(NsProblemsPanel *self, NsWorkspace *workspace, NsViewport *viewport)
{
    self->workspace = workspace;
    self->viewport = viewport;
    ns_connect(ns_workspace_get_report(workspace), "changed", update, self);
    update(self);
}
