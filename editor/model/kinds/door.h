/* A door's values. */
#ifndef NS_MODEL_KINDS_DOOR_H
#define NS_MODEL_KINDS_DOOR_H

#include "model/kinds/kind.h"

G_BEGIN_DECLS

typedef struct NsDoorValues {
    NavDoorState state;
    GQuark key;
    NavDoorMotion motion;
    gboolean is_reversed;
    double open_time;
    uint64_t baked_id; /* in a level made of an asset; else 0 */
} NsDoorValues;

NS_DEFINE_PAYLOAD(door, NsDoorValues)

/* Without its id: see ns_level_list_doors(). */
NavDoor ns_object_to_door(const NsObject *object);
const char *ns_door_get_key(const NsObject *door); /* the name of the one that opens it, or NULL */
/* The words of the level file. */
const NsProperty *ns_door_get_state_property(void);
const char *ns_door_state_get_key(NavDoorState state);

G_END_DECLS

#endif
