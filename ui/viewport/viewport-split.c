/* The plan beside the viewport: a second viewport that always looks straight down. The keys, the clock and
 * the hint stay with the main one, so a gesture can pass from one to the other. */
#include "viewport/viewport-private.h"

void ns_viewport_split_changed(NsViewport *self)
{
    if (!self->plan || self->is_split == gtk_widget_get_visible(GTK_WIDGET(self->plan)))
        return;
    ns_toolbox_cancel(self->toolbox);
    self->plan->pointer_inside = FALSE;
    if (self->is_split) {
        NsCamera angled = ns_camera_default();
        if (self->camera.orthographic && self->camera.pitch == 90)
            ns_viewport_look(self, angled.yaw, angled.pitch, FALSE);
        ns_viewport_frame(self->plan);
        g_object_set(self->toolbox, "height-cut", TRUE, NULL);
    }
    gtk_widget_set_visible(GTK_WIDGET(self->plan), self->is_split);
    ns_viewport_note_view(self);
}

NsViewport *ns_viewport_new_plan(NsViewport *main)
{
    NsViewport *plan = g_object_new(NS_TYPE_VIEWPORT, "visible", FALSE, "focusable", FALSE, NULL);
    plan->main = main;
    main->plan = plan;
    guint count = 0;
    g_autofree GParamSpec **specs = g_object_class_list_properties(G_OBJECT_GET_CLASS(main), &count);
    for (guint i = 0; i < count; i++)
        if (g_str_has_prefix(specs[i]->name, "show-"))
            g_object_bind_property(main, specs[i]->name, plan, specs[i]->name, G_BINDING_SYNC_CREATE);
    return plan;
}

NsViewport *ns_viewport_get_pointed(NsViewport *self)
{
    return self->is_split && !self->tool_pressed && (self->plan->pointer_inside || self->plan->tool_pressed)
               ? self->plan
               : self;
}
