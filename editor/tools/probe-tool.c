/* Says why the surface under the pointer is not walkable, and highlights what is to blame. */
#include <glib/gi18n.h>

#include "tools/aim.h"

enum {
    RING_SIDES = 40
};

typedef struct Probing {
    gboolean wants_selection; /* a click waits for its answer */
} Probing;

static const NsProbe *get_probe(NsToolbox *box)
{
    return box->survey && box->is_inside && box->has_spot ? ns_live_survey_get_probe(box->survey) : NULL;
}

static gboolean update(NsToolbox *box, gpointer state)
{
    Probing *probing = state;
    NsHit hit;
    box->has_spot = box->survey && ns_aim_at_surface(box, NULL, NS_PICK_ANY, &hit);
    if (box->has_spot)
        box->spot = hit.position;
    if (box->survey)
        ns_live_survey_aim(box->survey, box->has_spot ? &hit : NULL);
    const NsProbe *probe = get_probe(box);
    NsId culprit = probe && probe->culprit.object ? probe->culprit.object->id : 0;
    box->hovered = culprit && probe->finding.reason != NAV_REASON_NONE ? culprit : 0;
    box->hovered_node = box->hovered ? probe->culprit.node : NS_MODEL_NONE;
    probing->wants_selection &= box->has_spot && ns_live_survey_is_current(box->survey);
    if (probing->wants_selection && ns_live_survey_has_answered(box->survey)) {
        probing->wants_selection = FALSE;
        ns_document_select(box->document, ns_selection_new(&culprit, culprit != 0));
    }
    return TRUE;
}

static void press(NsToolbox *box, gpointer state)
{
    Probing *probing = state;
    probing->wants_selection = TRUE;
    if (!box->has_spot)
        ns_document_select(box->document, NULL);
    update(box, state);
}

static void draw_radius(NsCanvas *canvas, NavVec3 centre, double radius)
{
    NavVec3 previous = ns_vec3_add(centre, ns_vec3(radius, 0, 0));
    for (int i = 1; i <= RING_SIDES; i++) {
        double angle = 2 * G_PI * i / RING_SIDES;
        NavVec3 next = ns_vec3_add_scaled(centre, ns_vec3(cos(angle), 0, sin(angle)), radius);
        canvas->line(canvas, previous, next, NS_INK_GUIDE, 1.25);
        previous = next;
    }
}

static void draw(NsToolbox *box, G_GNUC_UNUSED gpointer state, NsCanvas *canvas)
{
    const NsProbe *probe = get_probe(box);
    if (box->is_inside && box->has_spot && !ns_live_survey_is_current(box->survey))
        canvas->label(canvas, box->spot, _("Waiting for a bake"), NS_INK_GUIDE);
    if (!probe)
        return;
    const NavFinding *finding = &probe->finding;
    NsInk ink = finding->reason == NAV_REASON_NONE ? NS_INK_GUIDE : NS_INK_WARNING;
    if (finding->reason == NAV_REASON_CLEARANCE)
        draw_radius(canvas, finding->position, probe->settings.radius);
    if (finding->reason != NAV_REASON_NONE)
        canvas->line(canvas, finding->position, finding->place, ink, 2.5);
    canvas->line(canvas, finding->position, finding->position, ink, 7);
    g_autofree char *text = ns_probe_describe(probe);
    g_autofree char *label = g_strdup_printf("%s\n%s", ns_reason_get_label(finding->reason), text);
    /* Clear of the ring and the line, which show what is too near. */
    NavVec3 over = box->spot;
    over.y += finding->reason == NAV_REASON_HEADROOM ? finding->value : 0;
    canvas->label(canvas, ns_vec3_add_scaled(over, ns_camera_get_up(canvas->camera), probe->settings.radius),
                  label, ink);
}

static char *hint(NsToolbox *box, G_GNUC_UNUSED gpointer state)
{
    const NsProbe *probe = get_probe(box);
    if (!probe || !probe->culprit.object)
        return g_strdup(
            _("Point at a surface to see why it is not walkable · {win.show-rejected}: colour them all"));
    return g_strdup_printf(_("Click: select %s · {win.show-rejected}: colour all unwalkable surfaces"),
                           probe->culprit.object->name);
}

const NsToolClass ns_probe_tool = {sizeof(Probing), press, update, NULL, NULL, NULL, draw, hint};
