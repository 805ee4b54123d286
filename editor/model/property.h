/* A plain value of an item, declared once for the level file, its schema, the inspector, comparisons, plugins
 * and exports. Each kind declares its own, in kinds/. */
#ifndef NS_MODEL_PROPERTY_H
#define NS_MODEL_PROPERTY_H

#include <navcore/agent.h>

#include "model/object.h"

G_BEGIN_DECLS

/* Every type is read and set as doubles. Those from CHOICE on are chosen from a list. */
typedef enum NsValueType {
    NS_VALUE_VECTOR,     /* a NavVec3: components 0 to 2 */
    NS_VALUE_NUMBER,     /* a double */
    NS_VALUE_WHOLE,      /* a guint */
    NS_VALUE_FLAG,       /* a gboolean */
    NS_VALUE_AREA_SET,   /* a guint with a bit for each area, which the file lists by name */
    NS_VALUE_COLOR,      /* a guint32: 0xRRGGBBff, or 0 for none */
    NS_VALUE_TEXT,       /* a GQuark, which is copied and compared as a number is; 0 for no text */
    NS_VALUE_NAMES,      /* a list of names, likewise as one GQuark */
    NS_VALUE_CHOICE,     /* an enum: an index into `choices` */
    NS_VALUE_SHAPE,      /* an NsShape */
    NS_VALUE_AREA,       /* an area's id, which the file gives by name */
    NS_VALUE_AGENT_TYPE, /* an index; likewise */
    NS_VALUE_ITEM,       /* the NsId of markup of the kind `target`, or 0; likewise */
} NsValueType;

/* References to areas, agent types and items stay valid through deleting, copying and renaming by their type
 * alone: see references.c. */
typedef struct NsProperty NsProperty;
struct NsProperty {
    const char *key;   /* in the level file */
    const char *label; /* untranslated, as are the other texts */
    const char *unit;  /* "m", "°" or NULL */
    NsValueType type;  /* NS_PAYLOAD() or NS_FIELD() gives this and the offset */
    size_t offset;     /* from the start of the NsObject */
    double initial;    /* of each component, unless the kind's `init` sets it */
    double min, max;   /* of a vector, a number or a whole number; other types have their own range */
    const NavField *(*find_field)(
        const char *key); /* navcore's, which gives the range if there is no `max` */
    gboolean nonzero;
    const char *zero_label;                            /* what 0 means, or NULL */
    const char *unset_label;                           /* if not NULL it may be NS_UNSET, which means this */
    const char *const *choices, *const *choice_labels; /* for the file and the inspector; NULL-terminated */
    const NsKind *target;
    const char *description; /* or NULL */
    const char *section;     /* the title of the inspector's expander that it goes in, or NULL */

    guint32 shapes; /* NS_SHAPE_BIT() of each that has it; 0 for all */
    /* Whether it has any effect as things stand; NULL for always. If not, the inspector and exports omit it.
     */
    gboolean (*matters)(const NsObject *object);
    gboolean is_point;          /* a place in the world, with a handle to drag while it matters */
    gboolean names_keys;        /* text or names that follow the keys of the level: see keys.h */
    gboolean reaches_children;  /* an edit of it does */
    gboolean is_required;       /* in the file */
    gboolean always_saved;      /* else the file leaves out the default */
    gboolean is_unsaved;        /* the file says it in another way */
    const NsProperty *saved_if; /* a flag that says whether the file has this key */

    /* For a switch that can close a way: the search for a missing path's fixes tries this value, and offers
     * it under this label, whose %s is the item's name. */
    const char *unblock_label;
    double unblocking_value;

    /* In a kind's list, an entry with only one of these stands for properties that are declared elsewhere.
     * One row of the inspector then edits them on all the kinds that share them. */
    const NsProperty *shared, *shared_list;
};

/* For a property that is declared outside a list. It only keeps clang-format from giving each value a line.
 */
#define NS_PROPERTY(...)                                                                                     \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define NS_FIELD(value_type, field) .type = NS_VALUE_##value_type, .offset = offsetof(NsObject, field)
#define NS_PAYLOAD(value_type, Payload, field)                                                               \
    .type = NS_VALUE_##value_type, .offset = (offsetof(NsObject, payload) + offsetof(Payload, field))
/* Far beyond what can be baked, yet small enough that no product of two overflows. */
#define NS_LARGEST 1e9
/* The rest of a vector that is one end of a line. */
#define NS_LINE_END                                                                                          \
    .min = -NS_LARGEST, .max = NS_LARGEST, .is_point = TRUE, .always_saved = TRUE, .is_required = TRUE

/* common-properties.c */
extern const NsProperty ns_property_shape, ns_property_position, ns_property_rotation, ns_property_size,
    ns_property_sides, ns_property_railings, ns_property_hidden, ns_property_locked, ns_shape_properties[];

static inline guint ns_property_get_component_count(const NsProperty *property)
{
    return property->type == NS_VALUE_VECTOR ? 3 : 1;
}

typedef struct NsRange {
    double min, max;
} NsRange;

NsRange ns_property_get_range(const NsProperty *property);
/* Whether the item's kind and shape have it. */
gboolean ns_property_applies(const NsProperty *property, const NsObject *object);
/* It applies, and as things stand it has some effect. */
gboolean ns_property_matters(const NsProperty *property, const NsObject *object);
/* Whether it can be changed on a locked item: a lock only keeps things in place. */
gboolean ns_property_passes_lock(const NsProperty *property);
/* The message says what the value must be, without naming the property. */
gboolean ns_property_check(const NsProperty *property, double value, GError **error);

enum {
    NS_MAX_TEXT_LENGTH = 2000 /* in characters */
};

/* Whether the file and the inspector give its value as text: see the next two. */
static inline gboolean ns_property_is_spelt(const NsProperty *property)
{
    return property->type == NS_VALUE_COLOR || property->type == NS_VALUE_TEXT ||
           property->type == NS_VALUE_NAMES;
}

/* Empty text is the value 0. The message is as that of ns_property_check(). */
gboolean ns_property_parse(const NsProperty *property, const char *text, double *value, GError **error);
char *ns_property_spell(const NsProperty *property, double value);
/* For text, which is one name or none, and for names. The lists are NULL-terminated. Joining drops repeats
 * and empty ones. */
GStrv ns_property_list_names(const NsProperty *property, double value);
double ns_property_join_names(const NsProperty *property, const char *const *names);

/* The item's kind must have the property. */
double ns_object_get_property(const NsObject *object, const NsProperty *property, guint component);
/* Takes any value that fits the type; see ns_property_check(). */
void ns_object_set_property(NsObject *object, const NsProperty *property, guint component, double value);
/* Of all components. */
gboolean ns_object_has_same(const NsObject *a, const NsObject *b, const NsProperty *property);
void ns_object_take_from(NsObject *object, const NsObject *source, const NsProperty *property);
/* Whether each of its properties and points is in range, so that a file that holds it will load. */
gboolean ns_object_check(const NsObject *object, GError **error);

G_END_DECLS

#endif
