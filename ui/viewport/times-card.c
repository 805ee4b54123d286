#include <glib/gi18n.h>

#include "base/number.h"
#include "viewport/travel-cards.h"
#include "widgets/common.h"
#include "widgets/keymap.h"
#include "widgets/number-entry.h"

/* In seconds: teams this near to the first are level with it, as the table's figures are. */
#define LEVEL_WITH 0.05

enum {
    MOST_ROWS = 50
};

struct _NsTimesCard {
    GtkBox parent_instance;
    GtkWidget *speed, *clear, *scroller, *table, *advice;
    NsReachPreview *reach;
    guint rows, columns; /* that the table has had */
};

G_DEFINE_FINAL_TYPE(NsTimesCard, ns_times_card, GTK_TYPE_BOX)

/* Cells are kept, since a drag updates the table many times a second. NULL hides one. */
static void set_cell(NsTimesCard *self, guint column, guint row, const char *markup)
{
    GtkWidget *cell = gtk_grid_get_child_at(GTK_GRID(self->table), (int)column, (int)row);
    if (!cell && markup) {
        cell = g_object_new(GTK_TYPE_LABEL, "xalign", column > 0 ? 1.0F : 0.0F, "hexpand", column == 0,
                            "ellipsize", column > 0 && row > 0 ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END,
                            "max-width-chars", column > 0 ? 12 : 20, NULL);
        gtk_grid_attach(GTK_GRID(self->table), cell, (int)column, (int)row, 1, 1);
    }
    if (markup && !g_str_equal(gtk_label_get_label(GTK_LABEL(cell)), markup))
        gtk_label_set_markup(GTK_LABEL(cell), markup);
    if (cell)
        gtk_widget_set_visible(cell, markup != NULL);
}

static char *describe_time(const NsTravel *travel, const NsObjectiveTimes *row, guint team)
{
    if (isinf(row->seconds[team]))
        return g_markup_escape_text(_("no path"), -1);
    gboolean is_first =
        row->seconds[team] < row->seconds[ns_travel_find_first(travel, row->seconds, NULL)] + LEVEL_WITH;
    g_autofree char *text = g_strdup_printf(_("%.1f s"), row->seconds[team]);
    return g_markup_printf_escaped(is_first && travel->team_count > 1 ? "<b>%s</b>" : "%s", text);
}

static char *describe_cell(const NsTravel *travel, guint column, guint row)
{
    if (row == 0 && column == 0)
        return NULL;
    if (row == 0) {
        const NsTravelTeam *team = &travel->teams[column - 1];
        return travel->team_count > 1
                   ? g_markup_printf_escaped("<span color='#%06x'>●</span> %s", team->color, team->name)
                   : NULL;
    }
    const NsObjectiveTimes *times = &g_array_index(travel->objectives, NsObjectiveTimes, row - 1);
    return column == 0 ? g_markup_escape_text(times->objective->name, -1)
                       : describe_time(travel, times, column - 1);
}

static void update_table(NsTimesCard *self, const NsTravel *travel)
{
    guint rows = 1 + MIN(travel->objectives->len, MOST_ROWS), columns = 1 + travel->team_count;
    self->rows = MAX(self->rows, rows);
    self->columns = MAX(self->columns, columns);
    for (guint row = 0; row < self->rows; row++) {
        for (guint column = 0; column < self->columns; column++) {
            g_autofree char *markup =
                row < rows && column < columns ? describe_cell(travel, column, row) : NULL;
            set_cell(self, column, row, markup);
        }
    }
    gtk_widget_set_visible(self->scroller, rows > 1);
}

static char *advise(const NsTravel *travel)
{
    if (travel->objectives->len == 0)
        return ns_text_with_keys(_("Mark objectives ({win.tool::objective}) to list the times to them"));
    guint more = travel->objectives->len - MIN(travel->objectives->len, MOST_ROWS);
    return more > 0 ? g_strdup_printf(ngettext("%u more objective", "%u more objectives", more), more) : NULL;
}

static void show_speed(NsTimesCard *self)
{
    double speed = 0;
    g_object_get(self->reach, "travel-speed", &speed, NULL);
    ns_number_entry_set_value(NS_NUMBER_ENTRY(self->speed), speed > 0 ? speed : NAN);
}

static void update(NsTimesCard *self)
{
    const NsTravel *travel = ns_reach_preview_get_travel(self->reach);
    gtk_widget_set_visible(GTK_WIDGET(self), travel != NULL);
    if (!travel)
        return;
    guint starts = 0;
    ns_reach_preview_get_starts(self->reach, &starts);
    gtk_widget_set_visible(self->clear, starts > 0);
    update_table(self, travel);
    g_autofree char *advice = advise(travel);
    gtk_label_set_text(GTK_LABEL(self->advice), advice ? advice : "");
    gtk_widget_set_visible(self->advice, advice != NULL);
}

static void speed_entered(NsTimesCard *self, double speed)
{
    g_object_set(self->reach, "travel-speed",
                 speed > 0 ? CLAMP(speed, NS_LEAST_TRAVEL_SPEED, NS_MOST_TRAVEL_SPEED) : 0.0, NULL);
    show_speed(self);
}

static void clear_starts(NsTimesCard *self)
{
    ns_reach_preview_remove_starts(self->reach, 0, NS_MAX_TEAMS);
}

static void ns_times_card_finalize(GObject *object)
{
    g_clear_object(&NS_TIMES_CARD(object)->reach);
    G_OBJECT_CLASS(ns_times_card_parent_class)->finalize(object);
}

static void ns_times_card_class_init(NsTimesCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = ns_times_card_finalize;
    g_type_ensure(NS_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_css_name(widget_class, "travelcard");
    gtk_widget_class_set_template_from_resource(widget_class, NS_RESOURCE_PATH "/viewport/times-card.ui");
    gtk_widget_class_bind_template_child(widget_class, NsTimesCard, speed);
    gtk_widget_class_bind_template_child(widget_class, NsTimesCard, clear);
    gtk_widget_class_bind_template_child(widget_class, NsTimesCard, scroller);
    gtk_widget_class_bind_template_child(widget_class, NsTimesCard, table);
    gtk_widget_class_bind_template_child(widget_class, NsTimesCard, advice);
    gtk_widget_class_bind_template_callback(widget_class, speed_entered);
    gtk_widget_class_bind_template_callback(widget_class, clear_starts);
}

static void ns_times_card_init(NsTimesCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *ns_times_card_new(NsWorkspace *workspace)
{
    NsTimesCard *self = g_object_new(NS_TYPE_TIMES_CARD, NULL);
    self->reach = g_object_ref(ns_workspace_get_reach(workspace));
    ns_connect(self->reach, "changed", update, self);
    ns_connect(self->reach, "notify::travel-speed", show_speed, self);
    show_speed(self);
    update(self);
    return GTK_WIDGET(self);
}
