/* An agent's values, with which the payload of every kind that `has_agent` starts. */
#ifndef NS_MODEL_KINDS_AGENT_H
#define NS_MODEL_KINDS_AGENT_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsAgentValues {
    NsId route; /* first, for ns_property_route */
    NsId target;
    GQuark team;       /* its name, or 0 */
    NavAgent settings; /* its position, route, target and keys are not used */
    GQuark keys;
} NsAgentValues;

/* NULL unless it is an agent or a spawn point. */
static inline const NavAgent *ns_as_agent(const NsObject *object)
{
    return object->kind->has_agent ? &((const NsAgentValues *)object->payload)->settings : NULL;
}

static inline NavAgent *ns_as_editable_agent(NsObject *object)
{
    return (NavAgent *)ns_as_agent(object);
}

NsId ns_object_get_target(const NsObject *object); /* 0 for other kinds */
GQuark ns_object_get_team(const NsObject *object); /* likewise */
/* With its position, route, target and keys. */
NavAgent ns_object_to_agent(const NsObject *object);

/* For the kinds that have an agent. */
extern const NsProperty ns_property_yaw, ns_property_target, ns_agent_properties[];
void ns_agent_place(NsObject *object, const NsPlacement *placement);
void ns_agent_init(NsObject *object);
void ns_agent_edited(NsObject *object, const NsObject *before);

G_END_DECLS

#endif
