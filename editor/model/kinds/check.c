/* A check says that one place must, or must not, be reachable or visible from another.
 * analysis/check/failed-checks.c runs it. */
#include "model/kinds/check.h"

#include "model/kinds/kind.h"

#define VALUE(type, field) NS_PAYLOAD(type, NsCheckValues, field)

static const char *const expectations[] = {"reachable", "unreachable", "hidden", "visible", NULL};
static const char *const expectation_labels[] = {N_("Must Reach"), N_("Must Not Reach"), N_("Must Be Hidden"),
                                                 N_("Must Be Visible"), NULL};

static gboolean is_of_path(const NsObject *object)
{
    return !ns_check_is_of_sight(ns_as_check(object));
}

static const NsProperty properties[] = {
    {"from", N_("From"), "m", VALUE(VECTOR, from), NS_LINE_END},
    {"to", N_("To"), "m", VALUE(VECTOR, to), NS_LINE_END},
    {"agent_type", N_("Agent Type"), NULL, VALUE(AGENT_TYPE, agent.type)},
    {"expect", N_("Expect"), NULL, VALUE(CHOICE, expect), .choices = expectations,
     .choice_labels = expectation_labels, .always_saved = TRUE},
    {"max_length", N_("Max Length"), "m", VALUE(NUMBER, max_length), .initial = NS_UNSET, .max = NS_LARGEST,
     .unset_label = N_("No limit"), .matters = is_of_path,
     .description = N_("The goal counts as reached only if the path is no longer than this")},
    {"max_seconds", N_("Max Time"), "s", VALUE(NUMBER, max_seconds), .initial = NS_UNSET, .max = NS_LARGEST,
     .unset_label = N_("No limit"), .matters = is_of_path,
     .description = N_("The goal counts as reached only if the path takes no longer than this")},
    {0},
};

static void init(NsObject *object)
{
    ns_as_editable_check(object)->agent = nav_agent_defaults();
}

static void place(NsObject *object, const NsPlacement *placement)
{
    ns_as_editable_check(object)->agent.type = placement->agent_type;
}

const NsKind ns_kind_check = {
    .key = "check",
    .section = "checks",
    .label = N_("Check"),
    .noun = N_("check"),
    .icon = "ns-check-symbolic",
    .shapes = NS_SHAPE_BIT(LINE),
    .payload_size = sizeof(NsCheckValues),
    .properties = properties,
    .init = init,
    .is_editor_only = TRUE,
    .asset_kind = NAV_ITEM_CHECK,
    .has_own_overlay = TRUE,
    .selected_hint = N_("Drag an end over the ground · Choose what to expect in the Inspector"),
    .tool = {N_("Add a Check"), "<Shift>p",
             N_("Click where the agent starts. The check is run after every bake"),
             N_("Click the place that it must reach · Esc: cancel"), N_("Add Check")},
    .place = place,
};
