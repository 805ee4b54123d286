/* The properties that an item has whatever its kind: those of its shape, and Hidden and Locked. */
#include "model/property.h"

#include <glib/gi18n.h>

#define PLACED (~NS_SHAPE_BIT(LINE))
#define TURNED (PLACED & ~NS_SHAPE_BIT(POINT))
#define SCALED (NS_SHAPE_BIT(MESH) | NS_SHAPE_BIT(PREFAB))
#define PRIMITIVE (TURNED & ~(SCALED | NS_SHAPE_BIT(GROUP)))
#define WALLS (NS_SHAPE_BIT(WALL) | NS_SHAPE_BIT(ROOM))
#define WINDING (NS_SHAPE_BIT(TURNING_STAIRS) | NS_SHAPE_BIT(SPIRAL_STAIRS))
#define STEPPED (NS_SHAPE_BIT(STAIRS) | WINDING)
#define THICKNESS .initial = 0.2, .min = 0.01, .max = 100

G_STATIC_ASSERT(sizeof(NsUpAxis) == sizeof(guint) && sizeof(gboolean) == sizeof(guint));

static const char *const up_axes[] = {"auto", "y", "z", NULL};
static const char *const up_axis_labels[] = {N_("From File"), N_("Y"), N_("Z"), NULL};
static const char *const opening_styles[] = {"door", "window", "stairwell", NULL};
static const char *const opening_style_labels[] = {N_("Doorway"), N_("Window"), N_("Stairwell"), NULL};
static const char *const turns[] = {"l", "u", NULL};
static const char *const turn_labels[] = {N_("L: Quarter Turn"), N_("U: Half Turn"), NULL};

static gboolean has_slab(const NsObject *room)
{
    return room->has_floor || room->has_ceiling;
}

static gboolean has_doubtful_axes(const NsObject *object)
{
    return !object->mesh || ns_mesh_file_get_model(object->mesh)->format == NS_FORMAT_MESHES;
}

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
const NsProperty ns_property_railings = NS_PROPERTY(
    "railings", N_("Railings"), NULL, NS_FIELD(FLAG, has_railings), .shapes = STEPPED | NS_SHAPE_BIT(RAMP));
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
    {"scale", N_("Scale"), NULL, NS_FIELD(VECTOR, scale), .shapes = SCALED, .initial = 1, .min = -NS_LARGEST,
     .max = NS_LARGEST, .nonzero = TRUE},
    {"steps", N_("Steps"), NULL, NS_FIELD(WHOLE, steps), .shapes = STEPPED, .max = NS_MAX_STEPS,
     .zero_label = N_("Auto"), .description = N_("0 chooses risers of at most 0.2 m")},
    {"turn", N_("Turn"), NULL, NS_FIELD(CHOICE, turn), .shapes = NS_SHAPE_BIT(TURNING_STAIRS),
     .choices = turns, .choice_labels = turn_labels},
    {"sweep", N_("Sweep"), "°", NS_FIELD(NUMBER, sweep), .shapes = NS_SHAPE_BIT(SPIRAL_STAIRS),
     .initial = 270, .min = 45, .max = 3600,
     .description = N_("How far the steps go round. The landing takes a quarter turn more")},
    {"stair_width", N_("Stair Width"), "m", NS_FIELD(NUMBER, stair_width), .shapes = WINDING, .initial = 1.5,
     .min = 0.1, .max = 100,
     .description = N_("The width of each flight. It is reduced if the footprint is too small")},
    {"clockwise", N_("Clockwise"), NULL, NS_FIELD(FLAG, is_clockwise), .shapes = WINDING,
     .description = N_("The stairs turn right on the way up")},
    {.shared = &ns_property_railings},
    {"thickness", N_("Wall Thickness"), "m", NS_FIELD(NUMBER, thickness), .shapes = WALLS, THICKNESS},
    {"floor", N_("Floor"), NULL, NS_FIELD(FLAG, has_floor), .shapes = NS_SHAPE_BIT(ROOM), .initial = TRUE},
    {"ceiling", N_("Ceiling"), NULL, NS_FIELD(FLAG, has_ceiling), .shapes = NS_SHAPE_BIT(ROOM)},
    {"slab_thickness", N_("Slab Thickness"), "m", NS_FIELD(NUMBER, slab_thickness),
     .shapes = NS_SHAPE_BIT(ROOM), THICKNESS, .matters = has_slab,
     .description = N_("The thickness of the floor and the ceiling")},
    {"loop", N_("Loop"), NULL, NS_FIELD(FLAG, is_loop), .shapes = NS_SHAPE_BIT(WALL) | NS_SHAPE_BIT(RAILING),
     .description = N_("The last corner joins the first")},
    {"style", N_("Style"), NULL, NS_FIELD(CHOICE, opening_style), .shapes = NS_SHAPE_BIT(OPENING),
     .choices = opening_styles, .choice_labels = opening_style_labels,
     .description = N_("A doorway stays on the floor, and a window can be at any height. A stairwell does "
                       "not cut its own stairs")},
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
     .description = N_("Each seed gives different terrain")},
    {"up", N_("Up Axis"), NULL, NS_FIELD(CHOICE, up), .shapes = NS_SHAPE_BIT(MESH), .choices = up_axes,
     .choice_labels = up_axis_labels, .matters = has_doubtful_axes},
    {0},
};
