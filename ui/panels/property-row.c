#include "panels/inspector-parts.h"

#include <glib/gi18n.h>

#include "document/edit/meshes.h"
#include "model/kinds/agent.h"
#include "model/kinds/door.h"
#include "model/kinds/note.h"
#include "model/shape.h"
#include "model/tooltips.h"
#include "panels/area-mask-button.h"
#include "widgets/color-button.h"
#include "widgets/common.h"
#include "widgets/key-chooser.h"
#include "widgets/number-entry.h"

enum {
    CHOICE_WIDTH = 140
};

struct _NsPropertyRow {
    GtkBox parent_instance;
    NsWorkspace *workspace;
    const NsProperty *property;
    GtkWidget *fields[3];
    GtkCheckButton *uniform; /* of a scale, or NULL */
    GArray *choices;         /* the value of each entry of a list */
    NsSelection *spelt_for;  /* whose colour or text the entry shows, or NULL */
    NsId invited;            /* the newest item that it has shown without text */
    gboolean updating;
};

G_DEFINE_FINAL_TYPE(NsPropertyRow, ns_property_row, GTK_TYPE_BOX)

static void ns_property_row_finalize(GObject *object)
{
    g_array_unref(NS_PROPERTY_ROW(object)->choices);
    g_clear_pointer(&NS_PROPERTY_ROW(object)->spelt_for, ns_selection_unref);
    G_OBJECT_CLASS(ns_property_row_parent_class)->finalize(object);
}

static void ns_property_row_class_init(NsPropertyRowClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = ns_property_row_finalize;
}

static void ns_property_row_init(NsPropertyRow *self)
{
    self->choices = g_array_new(FALSE, FALSE, sizeof(guint));
}

static void apply(NsPropertyRow *self, double value, GtkWidget *field)
{
    if (self->updating)
        return;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    uint32_t node = ns_workspace_get_node(self->workspace);
    guint component = field == self->fields[2] ? 2 : field == self->fields[1];
    GError *error = NULL;
    value = isnan(value) ? NS_UNSET : value;
    if (self->uniform && gtk_check_button_get_active(self->uniform))
        ns_edit_uniformly(document, self->property, component, value, &error);
    else if (node == NS_MODEL_NONE)
        ns_edit_property(document, ns_document_get_selection(document), self->property, component, value,
                         &error);
    else if (ns_property_check(self->property, value, &error))
        ns_edit_node(document, ns_edit_get_single(document)->id, node, self->property, value);
    ns_workspace_report(self->workspace, error);
    g_auto(NsInspected) inspected = ns_inspected_list(document);
    ns_property_row_update(self, &inspected);
}

static void flag_toggled(NsPropertyRow *self, GtkCheckButton *button)
{
    apply(self, gtk_check_button_get_active(button), GTK_WIDGET(button));
}

static void choice_made(NsPropertyRow *self, GParamSpec *spec, GtkDropDown *choices)
{
    guint index = gtk_drop_down_get_selected(choices);
    if (index < self->choices->len)
        apply(self, g_array_index(self->choices, guint, index), GTK_WIDGET(choices));
}

static GtkWidget *new_number(NsPropertyRow *self, const NsProperty *property)
{
    double step = property->type == NS_VALUE_WHOLE ? 1 : 0.1;
    GtkWidget *entry =
        g_object_new(NS_TYPE_NUMBER_ENTRY, "step", g_strcmp0(property->unit, "°") == 0 ? 15 : step, "unit",
                     property->type == NS_VALUE_VECTOR ? NULL : property->unit, "zero-text",
                     property->zero_label ? _(property->zero_label) : NULL, "may-be-empty",
                     property->unset_label != NULL, "placeholder-text", "—", NULL);
    ns_connect(entry, "entered", apply, self);
    return entry;
}

/* It goes at the end of the label's line. */
static void add_uniform_lock(NsPropertyRow *self)
{
    g_autoptr(GtkWidget) label = g_object_ref(gtk_widget_get_first_child(GTK_WIDGET(self)));
    self->uniform =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("Uniform"), "active", TRUE, "focus-on-click", FALSE,
                     "tooltip-text", _("A change to one axis changes the others in proportion"), NULL);
    gtk_box_remove(GTK_BOX(self), label);
    gtk_box_append(GTK_BOX(self), ns_box_new(GTK_ORIENTATION_HORIZONTAL, 0, label, self->uniform, NULL));
}

static void add_vector(NsPropertyRow *self, const NsProperty *property)
{
    GtkWidget *fields = g_object_new(GTK_TYPE_BOX, "spacing", 4, "homogeneous", TRUE, NULL);
    for (int i = 0; i < 3; i++) {
        g_autofree char *name = g_strdup_printf("%s %c", _(property->label), 'X' + i);
        self->fields[i] = new_number(self, property);
        gtk_widget_add_css_class(self->fields[i], (const char *[]){"x", "y", "z"}[i]);
        gtk_widget_set_tooltip_text(self->fields[i], name);
        ns_widget_set_accessible_name(self->fields[i], name);
        gtk_box_append(GTK_BOX(fields), self->fields[i]);
    }
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    gtk_box_append(GTK_BOX(self), fields);
}

void ns_property_row_commit(NsPropertyRow *self)
{
    g_autofree char *typed = self->spelt_for ? ns_entry_take_typing(self->fields[0]) : NULL;
    if (!typed)
        return;
    g_autoptr(NsSelection) targets = ns_selection_ref(self->spelt_for);
    gboolean lacks_hash = self->property->type == NS_VALUE_COLOR && g_ascii_isxdigit(*g_strstrip(typed));
    g_autofree char *text = g_strconcat(lacks_hash ? "#" : "", typed, NULL);
    GError *error = NULL;
    double value = 0;
    if (ns_property_parse(self->property, text, &value, &error))
        ns_edit_property(ns_workspace_get_document(self->workspace), targets, self->property, 0, value,
                         &error);
    else
        g_prefix_error(&error, "%s ", _(self->property->label));
    ns_workspace_report(self->workspace, error);
}

static void text_entered(NsPropertyRow *self)
{
    ns_property_row_commit(self);
    ns_widget_return_keys(self);
}

static void value_chosen(NsPropertyRow *self, guint value)
{
    apply(self, value, self->fields[0]);
}

static gboolean is_text_of_note(const NsProperty *property)
{
    return property == ns_kind_find_property(&ns_kind_note, "text");
}

static void add_spelt(NsPropertyRow *self, const NsProperty *property)
{
    GtkWidget *entry = self->fields[0] = gtk_entry_new();
    ns_widget_set_accessible_name(entry, _(property->label));
    ns_entry_watch(entry, G_CALLBACK(ns_property_row_commit), self);
    ns_connect(entry, "activate", text_entered, self);
    gtk_box_append(GTK_BOX(self), entry);
    if (property->names_keys) {
        g_object_set(entry, "width-chars", 12, "max-width-chars", 12, "max-length", NS_MAX_TEXT_LENGTH, NULL);
        self->fields[1] =
            ns_key_chooser_new(property->type == NS_VALUE_TEXT, _("Choose from the level’s keys"));
        ns_connect(self->fields[1], "chosen", value_chosen, self);
        gtk_box_append(GTK_BOX(self), self->fields[1]);
        return;
    }
    if (property->type == NS_VALUE_TEXT) {
        gtk_entry_set_max_length(GTK_ENTRY(entry), NS_MAX_TEXT_LENGTH);
        if (is_text_of_note(property))
            gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
        else
            g_object_set(entry, "width-chars", 12, "max-width-chars", 12, NULL);
        return;
    }
    g_object_set(entry, "width-chars", 8, "max-width-chars", 8, NULL);
    self->fields[1] = ns_color_button_new();
    ns_connect(self->fields[1], "chosen", value_chosen, self);
    gtk_box_append(GTK_BOX(self), self->fields[1]);
}

static void show_spelt(NsPropertyRow *self, const NsSelection *selection, double value)
{
    g_autofree char *text = ns_property_spell(self->property, isnan(value) ? 0 : value);
    g_autoptr(NsSelection) before = self->spelt_for;
    self->spelt_for = ns_selection_ref(selection);
    ns_entry_show(self->fields[0], text, before != selection);
    gtk_entry_set_placeholder_text(GTK_ENTRY(self->fields[0]), isnan(value) ? "—" : _("None"));
    if (self->property->names_keys)
        ns_key_chooser_show(NS_KEY_CHOOSER(self->fields[1]), ns_workspace_get_level(self->workspace),
                            isnan(value) ? 0 : (NsKeyring)value);
    else if (self->fields[1])
        ns_color_button_show(NS_COLOR_BUTTON(self->fields[1]), isnan(value) ? 0 : (NsColor)value);
}

static gboolean take_keys(gpointer entry)
{
    if (gtk_widget_get_mapped(entry))
        gtk_widget_grab_focus(entry);
    return G_SOURCE_REMOVE;
}

/* A note that its tool has just placed is waiting for its text. */
static void invite_text(NsPropertyRow *self, const NsObject *object)
{
    g_autofree char *tool = NULL;
    g_object_get(ns_workspace_get_toolbox(self->workspace), "tool", &tool, NULL);
    if (object->id > self->invited && ns_object_is_of_kind(object, ns_tool_find(tool)->kind))
        g_idle_add_full(G_PRIORITY_HIGH, take_keys, g_object_ref(self->fields[0]), g_object_unref);
    self->invited = MAX(self->invited, object->id);
}

static void areas_toggled(NsPropertyRow *self, guint avoided, GtkWidget *field)
{
    apply(self, avoided, field);
}

static void cost_entered(NsPropertyRow *self, guint area, double cost)
{
    GError *error = NULL;
    ns_edit_agent_cost(ns_workspace_get_document(self->workspace), area, cost, &error);
    ns_workspace_report(self->workspace, error);
}

static GtkWidget *new_field(NsPropertyRow *self, const NsProperty *property)
{
    if (property->type >= NS_VALUE_CHOICE) {
        GtkWidget *choices = ns_name_drop_down_new(_(property->label));
        gtk_widget_set_size_request(choices, CHOICE_WIDTH, -1);
        ns_connect(choices, "notify::selected", choice_made, self);
        return choices;
    }
    if (property->type != NS_VALUE_AREA_SET)
        return new_number(self, property);
    GtkWidget *areas = ns_area_mask_button_new(TRUE);
    ns_connect(areas, "toggled", areas_toggled, self);
    ns_connect(areas, "cost-entered", cost_entered, self);
    return areas;
}

static void add_choice(NsPropertyRow *self, GPtrArray *names, guint value, const char *name)
{
    g_array_append_val(self->choices, value);
    g_ptr_array_add(names, (char *)name);
}

static void list_choices(NsPropertyRow *self, const NsObject *object)
{
    const NsProperty *property = self->property;
    const NsLevel *level = ns_workspace_get_level(self->workspace);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_array_set_size(self->choices, 0);
    for (guint i = 0; property->choice_labels && property->choice_labels[i]; i++)
        add_choice(self, names, i, _(property->choice_labels[i]));
    for (NsShape shape = 0; property->type == NS_VALUE_SHAPE && shape < NS_SHAPE_COUNT; shape++)
        if (ns_kind_allows(object->kind, shape))
            add_choice(self, names, shape, _(ns_shape_get_info(shape)->label));
    for (guint i = 0; property->type == NS_VALUE_AREA && i < ns_level_get_area_count(level); i++)
        add_choice(self, names, ns_level_get_area_at(level, i)->id, ns_level_get_area_at(level, i)->name);
    for (guint i = 0; property->type == NS_VALUE_AGENT_TYPE && i < ns_level_get_agent_type_count(level); i++)
        add_choice(self, names, i, ns_level_get_agent_type_name(level, i));
    if (property->type == NS_VALUE_ITEM) {
        add_choice(self, names, 0, _("None"));
        /* An agent is not offered itself as a target, unless its file already says so. */
        ns_foreach_markup (item, level, property->target)
            if (item != object || ns_object_get_property(object, property, 0) == object->id)
                add_choice(self, names, item->id, item->name);
    }
    ns_name_drop_down_set_names(self->fields[0], names);
}

NsPropertyRow *ns_property_row_new(NsWorkspace *workspace, const NsProperty *property)
{
    g_autofree char *tooltip = ns_property_get_tooltip(property);
    NsPropertyRow *self = g_object_new(NS_TYPE_PROPERTY_ROW, "spacing", 3, "tooltip-text", tooltip, NULL);
    self->workspace = workspace;
    self->property = property;
    if (property->type == NS_VALUE_FLAG) {
        self->fields[0] = gtk_check_button_new_with_label(_(property->label));
        ns_connect(self->fields[0], "toggled", flag_toggled, self);
        gtk_box_append(GTK_BOX(self), self->fields[0]);
        return self;
    }
    gboolean is_vector = property->type == NS_VALUE_VECTOR;
    g_autofree char *label = is_vector && property->unit
                                 ? g_strdup_printf("%s (%s)", _(property->label), property->unit)
                                 : g_strdup(_(property->label));
    gtk_box_append(GTK_BOX(self), ns_label_new(label));
    if (is_vector && g_str_equal(property->key, "scale"))
        add_uniform_lock(self);
    if (is_vector) {
        add_vector(self, property);
        return self;
    }
    if (ns_property_is_spelt(property)) {
        add_spelt(self, property);
        return self;
    }
    self->fields[0] = new_field(self, property);
    ns_widget_set_accessible_name(self->fields[0], _(property->label));
    gtk_box_append(GTK_BOX(self), self->fields[0]);
    return self;
}

static void show_value(NsPropertyRow *self, GtkWidget *field, double value)
{
    const char *unset_label = self->property->unset_label;
    if (GTK_IS_CHECK_BUTTON(field)) {
        g_object_set(field, "inconsistent", isnan(value) != 0, "active", value == 1, NULL);
    } else if (GTK_IS_DROP_DOWN(field)) {
        guint index = 0;
        while (index < self->choices->len && g_array_index(self->choices, guint, index) != value)
            index++;
        gtk_drop_down_set_selected(GTK_DROP_DOWN(field),
                                   index < self->choices->len ? index : GTK_INVALID_LIST_POSITION);
    } else {
        if (unset_label)
            gtk_entry_set_placeholder_text(GTK_ENTRY(field), isnan(value) ? "—" : _(unset_label));
        ns_number_entry_set_value(NS_NUMBER_ENTRY(field), unset_label && value == NS_UNSET ? NAN : value);
    }
}

static GPtrArray *sort_into_batches(const NsLevel *level, const NsSelection *ids)
{
    GPtrArray *batches = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autofree GPtrArray **by_sort = g_new0(GPtrArray *, (gsize)ns_kind_get_count() * NS_SHAPE_COUNT);
    ns_foreach_selected (object, ids, level) {
        GPtrArray **batch = &by_sort[ns_kind_get_index(object->kind) * NS_SHAPE_COUNT + object->shape];
        if (!*batch) {
            *batch = g_ptr_array_new();
            g_ptr_array_add(batches, *batch);
        }
        g_ptr_array_add(*batch, (gpointer)object);
    }
    return batches;
}

NsInspected ns_inspected_list(NsDocument *document)
{
    const NsLevel *level = ns_document_get_level(document);
    g_autoptr(NsSelection) contents = ns_edit_get_contents(document);
    return (NsInspected){sort_into_batches(level, ns_document_get_selection(document)),
                         sort_into_batches(level, contents)};
}

void ns_inspected_clear(NsInspected *inspected)
{
    g_ptr_array_unref(inspected->selection);
    g_ptr_array_unref(inspected->contents);
}

/* NAN where they differ. Gives the newest object that has the property, or NULL. */
static const NsObject *gather(const NsProperty *property, const GPtrArray *batches, double values[3],
                              gboolean *is_editable)
{
    guint components = ns_property_get_component_count(property);
    const NsObject *newest = NULL;
    for (guint b = 0; b < batches->len; b++) {
        const GPtrArray *batch = batches->pdata[b];
        if (!ns_property_applies(property, batch->pdata[0]))
            continue;
        for (guint i = 0; i < batch->len; i++) {
            const NsObject *object = batch->pdata[i];
            if (property->matters && !property->matters(object))
                continue;
            for (guint k = 0; k < components; k++)
                if (!newest)
                    values[k] = ns_object_get_property(object, property, k);
                else if (!isnan(values[k]) && values[k] != ns_object_get_property(object, property, k))
                    values[k] = NAN;
            *is_editable |= !object->locked;
            newest = newest && newest->id > object->id ? newest : object;
        }
    }
    return newest;
}

void ns_property_row_update(NsPropertyRow *self, const NsInspected *inspected)
{
    const NsProperty *property = self->property;
    NsDocument *document = ns_workspace_get_document(self->workspace);
    uint32_t node = ns_workspace_get_node(self->workspace);
    gboolean is_editable = ns_property_passes_lock(self->property);
    double values[3] = {0};
    const NsObject *object = NULL;
    if (node == NS_MODEL_NONE) {
        object = gather(property, property->reaches_children ? inspected->contents : inspected->selection,
                        values, &is_editable);
    } else if (ns_property_is_per_node(property)) {
        object = ns_edit_get_single(document);
        g_autoptr(NsNodeValues) nodes = ns_node_values_new(object);
        values[0] = ns_node_values_get(nodes, node, NULL, self->property);
    }
    if (object && !ns_property_can_be_overridden(property) &&
        ns_level_find_closed_copy(ns_document_get_level(document), object))
        is_editable = FALSE;
    gtk_widget_set_visible(GTK_WIDGET(self), object != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self),
                             is_editable &&
                                 !ns_document_is_read_only(ns_workspace_get_document(self->workspace)));
    if (!object)
        return;
    if (ns_property_is_spelt(property)) {
        show_spelt(self, ns_document_get_selection(document), values[0]);
        if (values[0] == 0 && is_text_of_note(property))
            invite_text(self, object);
        return;
    }
    if (property->type == NS_VALUE_AREA_SET) {
        ns_area_mask_button_show(NS_AREA_MASK_BUTTON(self->fields[0]), ns_document_get_level(document),
                                 (guint32)ns_object_get_property(object, property, 0),
                                 ns_as_agent(object) ? ns_as_agent(object)->costs : NULL);
        return;
    }
    /* Or it would be taken for the door's state. */
    if (property == &ns_property_locked)
        gtk_check_button_set_label(GTK_CHECK_BUTTON(self->fields[0]),
                                   ns_as_door(object) ? _("Locked Against Editing") : _(property->label));
    self->updating = TRUE;
    if (GTK_IS_DROP_DOWN(self->fields[0]))
        list_choices(self, object);
    for (guint k = 0; k < ns_property_get_component_count(self->property); k++)
        show_value(self, self->fields[k], values[k]);
    self->updating = FALSE;
}
