/* A route's values, and the property by which other kinds follow one. */
#ifndef NS_MODEL_KINDS_ROUTE_H
#define NS_MODEL_KINDS_ROUTE_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsRouteValues {
    guint mode; /* a NavRouteMode */
} NsRouteValues;

NS_DEFINE_PAYLOAD(route, NsRouteValues)

/* The payload of a kind that shares it must start with an NsId. */
extern const NsProperty ns_property_route;
/* The route that an item of any kind follows, or 0. */
NsId ns_object_get_route(const NsObject *object);

G_END_DECLS

#endif
