/* An object's plain values as one table, which the level file, the inspector and comparisons share. */
#ifndef NS_LEVEL_PROPERTY_H
#define NS_LEVEL_PROPERTY_H

#include "level/object.h"

G_BEGIN_DECLS

/* In the order of the level file. */
typedef enum NsProperty {
    NS_PROPERTY_POSITION,
    NS_PROPERTY_ROTATION,
    NS_PROPERTY_SIZE,
    NS_PROPERTY_SCALE,
    NS_PROPERTY_STEPS,
    NS_PROPERTY_SIDES,
    NS_PROPERTY_DOOR_WIDTH,
    NS_PROPERTY_DOOR_HEIGHT,
    NS_PROPERTY_DOOR_OFFSET,
    NS_PROPERTY_ROUGHNESS,
    NS_PROPERTY_SEED,
    NS_PROPERTY_UP,
    NS_PROPERTY_STATIC,
    NS_PROPERTY_HIDDEN,
    NS_PROPERTY_LOCKED,
    NS_PROPERTY_COUNT,
} NsProperty;

/* Every kind is read and set as doubles. */
typedef enum NsPropertyKind {
    NS_PROPERTY_KIND_VECTOR, /* a NavVec3: components 0 to 2 */
    NS_PROPERTY_KIND_NUMBER, /* a double */
    NS_PROPERTY_KIND_WHOLE,  /* a guint */
    NS_PROPERTY_KIND_FLAG,   /* a gboolean */
    NS_PROPERTY_KIND_CHOICE, /* an enum: an index into `choices` */
} NsPropertyKind;

typedef struct NsPropertyInfo {
    const char *key;   /* in the level file */
    const char *label; /* untranslated */
    const char *unit;  /* "m", "°" or NULL */
    NsPropertyKind kind;
    size_t offset;  /* in NsObject */
    guint32 shapes; /* a bit for each NsShape that has it */
    double initial; /* of each component */
    double min, max;
    gboolean nonzero;
    gboolean per_node;                /* the nodes of a mesh can have their own */
    gboolean always_saved;            /* else the file leaves out the initial value */
    const char *const *choices;       /* as the file spells them; NULL-terminated */
    const char *const *choice_labels; /* untranslated */
    const char *description;          /* untranslated; may be NULL */
} NsPropertyInfo;

const NsPropertyInfo *ns_property_get_info(NsProperty property);
guint ns_property_get_component_count(NsProperty property);
gboolean ns_property_applies(NsProperty property, NsShape shape);
/* The message says what the value must be, without naming the property. */
gboolean ns_property_check(NsProperty property, double value, GError **error);

double ns_object_get_property(const NsObject *object, NsProperty property, guint component);
/* Takes any value that fits the kind; see ns_property_check(). */
void ns_object_set_property(NsObject *object, NsProperty property, guint component, double value);
/* Whether each of its properties is in range, so that a file that holds it will load. */
gboolean ns_object_check(const NsObject *object, GError **error);

G_END_DECLS

#endif
