#include "viewport/fix-card.h"

#include <glib/gi18n.h>

#include "widgets/common.h"

#define FRAME_MARGIN 4.0

struct _NsFixCard {
    GtkBox parent_instance;
    GtkWidget *show_break, *loose_end, *run, *scroller, *list, *status, *progress;
    NsWorkspace *workspace;
    NsFixSearch *search;
    const NsFixResults *results;
    NsViewport *viewport; /* a sibling, which lasts as long */
    guint row_count;
};

G_DEFINE_FINAL_TYPE(NsFixCard, ns_fix_card, GTK_TYPE_BOX)

static NsPathFix *fix_of(gpointer row)
{
    return g_object_get_data(row, "fix");
}

static void apply(NsFixCard *self, GtkButton *row)
{
    /* The first change makes the search forget its fixes. */
    g_autoptr(GArray) tweaks = g_array_ref(fix_of(row)->tweaks);
    guint32 avoided = ns_workspace_get_avoided(self->workspace);
    ns_toolbox_cancel(ns_workspace_get_toolbox(self->workspace));
    gtk_widget_grab_focus(GTK_WIDGET(self->viewport));
    ns_edit_apply_tweaks(ns_workspace_get_document(self->workspace),
                         ns_workspace_get_agent_type(self->workspace), tweaks, &avoided);
    ns_workspace_set_avoided(self->workspace, avoided);
    NsPathPreview *path = ns_workspace_get_path(self->workspace);
    ns_path_preview_set_keys(path, ns_tweaks_hold_keys(tweaks, ns_path_preview_get(path)->keys));
}

static void row_state_changed(NsFixCard *self, GtkStateFlags before, GtkWidget *row)
{
    const GtkStateFlags pointed = GTK_STATE_FLAG_PRELIGHT | GTK_STATE_FLAG_FOCUSED;
    if (gtk_widget_get_state_flags(row) & pointed)
        ns_fix_search_point_at(self->search, fix_of(row));
    else if (self->results->pointed == fix_of(row))
        ns_fix_search_point_at(self->search, NULL);
}

static void add_row(NsFixCard *self, NsPathFix *fix)
{
    g_autofree char *text = ns_path_fix_describe(fix, &self->results->question, "\n+ ");
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0F, "wrap", TRUE, "wrap-mode",
                                    PANGO_WRAP_WORD_CHAR, "max-width-chars", 40, NULL);
    GtkWidget *row = g_object_new(GTK_TYPE_BUTTON, "child", label, "focus-on-click", FALSE, NULL);
    g_object_set_data(G_OBJECT(row), "fix", fix);
    ns_widget_set_accessible_name(row, text);
    ns_connect(row, "clicked", apply, self);
    ns_connect(row, "state-flags-changed", row_state_changed, self);
    /* The card grows upward, so this way no row moves from under the pointer. */
    gtk_box_prepend(GTK_BOX(self->list), row);
}

static void update_rows(NsFixCard *self)
{
    const GPtrArray *fixes = self->results->fixes;
    for (; self->row_count > fixes->len; self->row_count--) {
        GtkWidget *row = gtk_widget_get_first_child(self->list);
        g_signal_handlers_disconnect_by_data(row, self);
        gtk_box_remove(GTK_BOX(self->list), row);
    }
    for (; self->row_count < fixes->len; self->row_count++)
        add_row(self, fixes->pdata[self->row_count]);
    gtk_widget_set_visible(self->scroller, fixes->len > 0);
}

static const char *describe_state(NsFixCard *self)
{
    switch (self->results->state) {
    case NS_FIX_SEARCH_IDLE:
        return _("Waiting for a bake");
    case NS_FIX_SEARCH_RUNNING:
        return _("Trying changes…");
    case NS_FIX_SEARCH_STOPPED:
        return _("Not everything was tried");
    default:
        return self->row_count > 0 ? _("Each of these completes the path. Click one to apply it")
                                   : _("No fix was found");
    }
}

static void update_progress(NsFixCard *self)
{
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->progress), ns_fix_search_get_progress(self->search));
}

static void update(NsFixCard *self)
{
    NsFixSearchState state = self->results->state;
    const char *loose_end = self->results->loose_end;
    gtk_label_set_text(GTK_LABEL(self->loose_end), loose_end);
    gtk_widget_set_visible(self->loose_end, loose_end != NULL);
    update_rows(self);
    update_progress(self);
    gtk_label_set_text(GTK_LABEL(self->status), describe_state(self));
    gtk_button_set_label(GTK_BUTTON(self->run), state == NS_FIX_SEARCH_RUNNING ? _("Stop") : _("Restart"));
    gtk_widget_set_visible(self->run, state == NS_FIX_SEARCH_RUNNING || state == NS_FIX_SEARCH_STOPPED);
    gtk_widget_set_visible(self->progress, state == NS_FIX_SEARCH_RUNNING);
    gtk_widget_set_visible(self->show_break, self->results->breaks->len > 0);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           ns_path_preview_get(ns_workspace_get_path(self->workspace))->falls_short);
}

static void stop_or_restart(NsFixCard *self)
{
    if (self->results->state == NS_FIX_SEARCH_RUNNING)
        ns_fix_search_stop(self->search);
    else
        ns_fix_search_restart(self->search);
}

static void frame_break(NsFixCard *self)
{
    const GArray *breaks = self->results->breaks;
    NavBounds bounds = ns_bounds_empty();
    for (guint i = 0; i < breaks->len; i++)
        bounds = ns_bounds_add(ns_bounds_add(bounds, g_array_index(breaks, NsBreak, i).start),
                               g_array_index(breaks, NsBreak, i).end);
    ns_viewport_show_place(self->viewport, ns_bounds_grow(bounds, FRAME_MARGIN), bounds.min);
}

static void ns_fix_card_finalize(GObject *object)
{
    g_clear_object(&NS_FIX_CARD(object)->workspace);
    G_OBJECT_CLASS(ns_fix_card_parent_class)->finalize(object);
}

static void ns_fix_card_class_init(NsFixCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_fix_card_finalize;
    gtk_widget_class_set_css_name(widget_class, "fixcard");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/viewport/fix-card.ui");
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, show_break);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, loose_end);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, run);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, list);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, status);
    gtk_widget_class_bind_template_child(widget_class, NsFixCard, progress);
    gtk_widget_class_bind_template_callback(widget_class, frame_break);
    gtk_widget_class_bind_template_callback(widget_class, stop_or_restart);
}

static void ns_fix_card_init(NsFixCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

void ns_fix_card_bind(NsFixCard *self, NsWorkspace *workspace, NsViewport *viewport)
{
    self->workspace = g_object_ref(workspace);
    self->search = ns_workspace_get_fix_search(workspace);
    self->results = ns_fix_search_get(self->search);
    self->viewport = viewport;
    ns_connect(self->search, "changed", update, self);
    ns_connect(self->search, "progressed", update_progress, self);
    ns_connect(ns_workspace_get_path(workspace), "changed", update, self);
    update(self);
}
