/* The properties that an item has whatever its kind: those of its shape, and Hidden and Locked. */
#include "model/property.h"

#include <glib/gi18n.h>

#define PLACED (~NS_SHAPE_BIT(LINE))
#define TURNED (PLACED & ~NS_SHAPE_BIT(POINT))
#define PRIMITIVE (TURNED & ~(NS_SHAPE_BIT(MESH) | NS_SHAPE_BIT(GROUP)))

G_STATIC_ASSERT(sizeof(NsUpAxis) == sizeof(guint) && sizeof(gboolean) == sizeof(guint));

static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const up_axis_labels[] = {N_("As the File Says"), N_("Y"), N_("Z"), NULL};

const NsProperty ns_property_shape =
    NS_PROPERTY("shape", N_("Shape"), NULL, NS_FIELD(SHAPE, shape), .is_unsaved = TRUE);
const NsProperty ns_property_position =
    NS_PROPERTY("position", N_("Position"), "m", NS_FIELD(VECTOR, position), .shapes = PLACED,
                .min = -NS_LARGEST, .max = NS_LARGEST, .always_saved = TRUE);
const NsProperty ns_property_rotation =
    NS_PROPERTY("rotation", N_("Rotation"), "°", NS_FIELD(VECTOR, rotation), .shapes = TURNED,
                .min = -NS_LARGEST, .max = NS_LARGEST);
const NsProperty ns_property_size =
    NS_PROPERTY("size", N_("Size"), "m", NS_FIELD(VECTOR, size), .shapes = PRIMITIVE, .initial = 1,
                .max = NS_LARGEST, .nonzero = TRUE, .always_saved = TRUE);
const NsProperty ns_property_sides =
    NS_PROPERTY("sides", N_("Sides"), NULL, NS_FIELD(WHOLE, sides), .shapes = NS_SHAPE_BIT(CYLINDER),
                .initial = NS_DEFAULT_SIDES, .min = NS_MIN_SIDES, .max = NS_MAX_SIDES);
const NsProperty ns_property_hidden =
    NS_PROPERTY("hidden", N_("Hidden"), NULL, NS_FIELD(FLAG, hidden), .reaches_children = TRUE,
                .description = N_("Not drawn, but still baked"));
const NsProperty ns_property_locked =
    NS_PROPERTY("locked", N_("Locked"), NULL, NS_FIELD(FLAG, locked), .reaches_children = TRUE,
                .description = N_("Cannot be clicked in the viewport, moved or deleted"));

const NsProperty ns_shape_properties[] = {
    {.shared = &ns_property_position},
    {.shared = &ns_property_rotation},
    {.shared = &ns_property_size},
    {"scale", N_("Scale"), NULL, NS_FIELD(VECTOR, scale), .shapes = NS_SHAPE_BIT(MESH), .initial = 1,
     .min = -NS_LARGEST, .max = NS_LARGEST, .nonzero = TRUE},
    {"steps", N_("Steps"), NULL, NS_FIELD(WHOLE, steps), .shapes = NS_SHAPE_BIT(STAIRS), .max = NS_MAX_STEPS,
     .zero_label = N_("Auto"), .description = N_("0 chooses risers of at most 0.2 m")},
    {.shared = &ns_property_sides},
    {"door_width", N_("Door Width"), "m", NS_FIELD(NUMBER, door_width), .shapes = NS_SHAPE_BIT(DOORWAY),
     .initial = 1.5, .max = NS_LARGEST, .nonzero = TRUE},
    {"door_height", N_("Door Height"), "m", NS_FIELD(NUMBER, door_height), .shapes = NS_SHAPE_BIT(DOORWAY),
     .initial = 2.25, .max = NS_LARGEST, .nonzero = TRUE},
    {"door_offset", N_("Door Offset"), "m", NS_FIELD(NUMBER, door_offset), .shapes = NS_SHAPE_BIT(DOORWAY),
     .min = -NS_LARGEST, .max = NS_LARGEST},
    {"roughness", N_("Roughness"), NULL, NS_FIELD(NUMBER, roughness), .shapes = NS_SHAPE_BIT(HILL), .max = 1,
     .description = N_("From 0, a smooth mound, to 1, rolling ground")},
    {"seed", N_("Seed"), NULL, NS_FIELD(WHOLE, seed), .shapes = NS_SHAPE_BIT(HILL), .max = NS_LARGEST,
     .description = N_("Each number gives other rough ground")},
    {"up", N_("Up Axis"), NULL, NS_FIELD(CHOICE, up), .shapes = NS_SHAPE_BIT(MESH), .choices = up_axes,
     .choice_labels = up_axis_labels},
    {0},
};
