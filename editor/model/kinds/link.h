/* A manual link's values. */
#ifndef NS_MODEL_KINDS_LINK_H
#define NS_MODEL_KINDS_LINK_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef enum NsLinkMotion {
    NS_LINK_AUTOMATIC,
    NS_LINK_CLIMB,
    NS_LINK_JUMP,
    NS_LINK_WALK,
    NS_LINK_TELEPORT,
    NS_LINK_VAULT,
} NsLinkMotion;

typedef struct NsLinkValues {
    NavVec3 start, end;
    double width, apex;
    double cost, duration; /* optional */
    NsLinkMotion motion;
    gboolean is_two_way, is_active, replaces_generated;
    uint64_t baked_id; /* one more than its id in the asset that it came from, or 0 */
} NsLinkValues;

NS_DEFINE_PAYLOAD(link, NsLinkValues)

/* With an id of 0. */
NavLink ns_object_to_link(const NsObject *object, double agent_apex);

/* An inactive link that replaces generated ones is there only to keep them from being generated. */
static inline gboolean ns_link_only_suppresses(const NsObject *link)
{
    return ns_as_link(link)->replaces_generated && !ns_as_link(link)->is_active;
}

G_END_DECLS

#endif
