/* Geometry and groups: what the level is built of. Its values are NsObject's `is_static` and `surface`, which
 * the nodes of a mesh can override. */
#include "model/kinds/object.h"

#include "model/walls.h"

#define AREA_SHAPES                                                                                          \
    (~(NS_SHAPE_BIT(GROUP) | NS_SHAPE_BIT(CUT) | NS_SHAPE_BIT(OPENING) | NS_SHAPE_BIT(LADDER)))
#define DRAWN_SHAPES (~(NS_SHAPE_BIT(GROUP) | NS_SHAPE_BIT(CUT) | NS_SHAPE_BIT(OPENING)))
#define WALKED .shapes = (AREA_SHAPES & ~(NS_SHAPE_BIT(LINE) | NS_SHAPE_BIT(POINT)))
#define LINK_LIMIT                                                                                           \
    WALKED, .initial = NS_UNSET, .max = NAV_MAX_LINK_LIMIT, .unset_label = N_("Agent’s"),                    \
            .matters = may_generate_links,                                                                   \
            .description =                                                                                   \
                N_("The limit for links that start on this object. Leave it empty to use the agent type’s")

static gboolean may_be_baked(const NsObject *object)
{
    return object->is_static || object->rules;
}

static gboolean may_generate_links(const NsObject *object)
{
    return (object->is_static && object->surface.generates_links) || object->rules;
}

const NsProperty ns_property_color = NS_PROPERTY(
    "color", N_("Colour"), NULL, NS_FIELD(COLOR, color), .shapes = DRAWN_SHAPES, .reaches_children = TRUE,
    .description = N_("A colour such as #c8a070. It does not affect the bake"));
const NsProperty ns_property_static =
    NS_PROPERTY("static", N_("Navigation Static"), NULL, NS_FIELD(FLAG, is_static), WALKED, .initial = TRUE,
                .reaches_children = TRUE, .description = N_("Only static objects are baked"));
const NsProperty ns_property_solid =
    NS_PROPERTY("solid", N_("Solid"), NULL, NS_FIELD(FLAG, surface.is_solid), .shapes = NS_SHAPE_BIT(MESH),
                .initial = TRUE, .matters = may_be_baked,
                .description = N_("Nothing is walkable inside its closed parts. Untick it for a sky box"));
const NsProperty ns_property_area = NS_PROPERTY("area", N_("Area"), NULL, NS_FIELD(AREA, surface.area),
                                                .shapes = AREA_SHAPES, .matters = may_be_baked);
const NsProperty ns_property_generate_links =
    NS_PROPERTY("generate_links", N_("Generate Links"), NULL, NS_FIELD(FLAG, surface.generates_links), WALKED,
                .initial = TRUE, .reaches_children = TRUE, .matters = may_be_baked,
                .description = N_("Whether generated drops, jumps and vaults may start on this object"));
const NsProperty ns_property_drop_height =
    NS_PROPERTY("drop_height", N_("Drop Height"), "m", NS_FIELD(NUMBER, surface.drop_height), LINK_LIMIT);
const NsProperty ns_property_jump_distance = NS_PROPERTY("jump_distance", N_("Jump Distance"), "m",
                                                         NS_FIELD(NUMBER, surface.jump_distance), LINK_LIMIT);
const NsProperty ns_property_jump_height =
    NS_PROPERTY("jump_height", N_("Jump Height"), "m", NS_FIELD(NUMBER, surface.jump_height), LINK_LIMIT);

const NsProperty ns_node_properties[NS_NODE_PROPERTY_COUNT + 1] = {
    {.shared = &ns_property_hidden},         {.shared = &ns_property_static},
    {.shared = &ns_property_solid},          {.shared = &ns_property_area},
    {.shared = &ns_property_generate_links}, {.shared = &ns_property_drop_height},
    {.shared = &ns_property_jump_distance},  {.shared = &ns_property_jump_height},
};

guint ns_node_property_get_index(const NsProperty *property)
{
    guint index = 0;
    while (index < NS_NODE_PROPERTY_COUNT && ns_node_properties[index].shared != property)
        index++;
    return index;
}

static const NsProperty properties[] = {
    {.shared = &ns_property_color},
    {.shared_list = ns_node_properties + 1}, /* every kind has the first already */
    {0},
};

const NsKind ns_kind_object = {
    .key = "object",
    .section = "objects",
    .label = N_("Object"),
    .noun = N_("object"),
    .shapes = NS_SHAPE_BIT(GROUP) - 1,
    .is_geometry = TRUE,
    .properties = properties,
    .edited = ns_walls_edited,
    .is_same_for_all_agents = TRUE,
    .is_editor_only = TRUE,
    .look = NS_LOOK_GEOMETRY,
};
