/* The properties of geometry, which a rule can set for the nodes of a mesh. */
#ifndef NS_MODEL_KINDS_OBJECT_H
#define NS_MODEL_KINDS_OBJECT_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

extern const NsProperty ns_property_color; /* of a whole object */

/* Volumes and links share the area. */
extern const NsProperty ns_property_static, ns_property_solid, ns_property_area, ns_property_generate_links,
    ns_property_drop_height, ns_property_jump_distance, ns_property_jump_height;

enum {
    NS_NODE_PROPERTY_COUNT = 8
};

/* ns_property_hidden and each of those, as `shared`. */
extern const NsProperty ns_node_properties[NS_NODE_PROPERTY_COUNT + 1];
/* NS_NODE_PROPERTY_COUNT for any other property. */
guint ns_node_property_get_index(const NsProperty *property);

static inline gboolean ns_property_is_per_node(const NsProperty *property)
{
    return ns_node_property_get_index(property) < NS_NODE_PROPERTY_COUNT;
}

G_END_DECLS

#endif
