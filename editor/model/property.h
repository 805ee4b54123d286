/* An object's plain values as one table, which the level file, the inspector and comparisons share. */
#ifndef NS_MODEL_PROPERTY_H
#define NS_MODEL_PROPERTY_H

#include "model/object.h"

G_BEGIN_DECLS

/* In the order of the level file. */
typedef enum NsProperty {
    NS_PROPERTY_SHAPE,
    NS_PROPERTY_START,
    NS_PROPERTY_END,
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
    NS_PROPERTY_SOLID,
    NS_PROPERTY_AREA,
    NS_PROPERTY_GENERATE_LINKS,
    NS_PROPERTY_DROP_HEIGHT,
    NS_PROPERTY_JUMP_DISTANCE,
    NS_PROPERTY_JUMP_HEIGHT,
    NS_PROPERTY_MOTION,
    NS_PROPERTY_APEX,
    NS_PROPERTY_WIDTH,
    NS_PROPERTY_COST,
    NS_PROPERTY_TWO_WAY,
    NS_PROPERTY_ACTIVE,
    NS_PROPERTY_REPLACES_GENERATED,
    NS_PROPERTY_CARVE,
    NS_PROPERTY_ONLY_STATIONARY,
    NS_PROPERTY_MOVE_THRESHOLD,
    NS_PROPERTY_TIME_TO_STATIONARY,
    NS_PROPERTY_MODE,
    NS_PROPERTY_YAW,
    NS_PROPERTY_INTERVAL,
    NS_PROPERTY_MOST_ALIVE,
    NS_PROPERTY_TOTAL,
    NS_PROPERTY_AGENT_TYPE,
    NS_PROPERTY_GRAPH,
    NS_PROPERTY_AGENT_SPEED,
    NS_PROPERTY_ROUTE,
    NS_PROPERTY_SPEED,
    NS_PROPERTY_VANISHES,
    NS_PROPERTY_HAS_DESTINATION,
    NS_PROPERTY_DESTINATION,
    NS_PROPERTY_BEHAVIOR,
    NS_PROPERTY_TARGET,
    NS_PROPERTY_ACCELERATION,
    NS_PROPERTY_ANGULAR_SPEED,
    NS_PROPERTY_STOPPING_DISTANCE,
    NS_PROPERTY_PRIORITY,
    NS_PROPERTY_AVOID,
    NS_PROPERTY_BRAKES,
    NS_PROPERTY_CLIMB_SPEED,
    NS_PROPERTY_JUMP_SPEED,
    NS_PROPERTY_LINE_UP_TIME,
    NS_PROPERTY_AUTO_TRAVERSE,
    NS_PROPERTY_QUEUES,
    NS_PROPERTY_HEALTH,
    NS_PROPERTY_DAMAGE,
    NS_PROPERTY_SIGHT_RANGE,
    NS_PROPERTY_ATTACK_RANGE,
    NS_PROPERTY_CHASE_SPEED,
    NS_PROPERTY_REPATH_TIME,
    NS_PROPERTY_IDLE_TIME,
    NS_PROPERTY_REACT_TIME,
    NS_PROPERTY_ATTACK_TIME,
    NS_PROPERTY_HIT_TIME,
    NS_PROPERTY_LINE_OF_SIGHT,
    NS_PROPERTY_IDLE_SPEED,
    NS_PROPERTY_RUN_SPEED,
    NS_PROPERTY_WALK_STRIDE_SPEED,
    NS_PROPERTY_RUN_STRIDE_SPEED,
    NS_PROPERTY_BLEND_TIME,
    NS_PROPERTY_FROM,
    NS_PROPERTY_TO,
    NS_PROPERTY_CHECKED_TYPE,
    NS_PROPERTY_EXPECT,
    NS_PROPERTY_MAX_LENGTH,
    NS_PROPERTY_HIDDEN,
    NS_PROPERTY_LOCKED,
    NS_PROPERTY_COUNT,
} NsProperty;

/* Those that are `per_node` come before this. */
#define NS_NODE_PROPERTY_END NS_PROPERTY_MOTION

/* Every kind is read and set as doubles. Those from CHOICE on are chosen from a list. */
typedef enum NsPropertyKind {
    NS_PROPERTY_KIND_VECTOR,     /* a NavVec3: components 0 to 2 */
    NS_PROPERTY_KIND_NUMBER,     /* a double */
    NS_PROPERTY_KIND_WHOLE,      /* a guint */
    NS_PROPERTY_KIND_FLAG,       /* a gboolean */
    NS_PROPERTY_KIND_AREA_SET,   /* a guint with a bit for each area, which the file lists by name */
    NS_PROPERTY_KIND_CHOICE,     /* an enum: an index into `choices` */
    NS_PROPERTY_KIND_SHAPE,      /* an NsShape */
    NS_PROPERTY_KIND_AREA,       /* an area's id, which the file gives by name */
    NS_PROPERTY_KIND_AGENT_TYPE, /* an index; likewise */
    NS_PROPERTY_KIND_ITEM,       /* the NsId of an item of the kind `target`, or 0; likewise */
} NsPropertyKind;

/* Where the inspector shows it. */
typedef enum NsSection {
    NS_SECTION_MAIN,
    NS_SECTION_STEERING,
    NS_SECTION_LINKS,
    NS_SECTION_COMBAT,
    NS_SECTION_ANIMATION,
    NS_SECTION_COUNT,
} NsSection;

typedef struct NsPropertyInfo {
    const char *key;   /* in the level file */
    const char *label; /* untranslated */
    const char *unit;  /* "m", "°" or NULL */
    NsPropertyKind kind;
    size_t offset;         /* in NsObject */
    guint32 kinds, shapes; /* a bit for each NsKind and NsShape that has it; 0 for all */
    NsKind target;
    NsSection section;
    const char *zero_label; /* what 0 means, or NULL; untranslated */
    double initial;         /* of each component */
    double min, max;
    gboolean nonzero;
    const char *unset_label;          /* if not NULL it may be NS_UNSET, which means this; untranslated */
    gboolean reaches_children;        /* an edit of it does */
    gboolean is_required;             /* in the file */
    gboolean per_node;                /* the nodes of a mesh can have their own */
    gboolean always_saved;            /* else the file leaves out the initial value */
    const char *const *choices;       /* as the file spells them; NULL-terminated */
    const char *const *choice_labels; /* untranslated */
    const char *description;          /* untranslated; may be NULL */
} NsPropertyInfo;

const NsPropertyInfo *ns_property_get_info(NsProperty property);
guint ns_property_get_component_count(NsProperty property);
gboolean ns_property_applies(NsProperty property, const NsObject *object);
/* It applies, and as things stand it has some effect. */
gboolean ns_property_matters(NsProperty property, const NsObject *object);
/* Whether a locked object takes it: a lock is for keeping things in place. */
gboolean ns_property_passes_lock(NsProperty property);
/* The message says what the value must be, without naming the property. */
gboolean ns_property_check(NsProperty property, double value, GError **error);

double ns_object_get_property(const NsObject *object, NsProperty property, guint component);
/* Takes any value that fits the kind; see ns_property_check(). */
void ns_object_set_property(NsObject *object, NsProperty property, guint component, double value);
/* Whether each of its properties and points is in range, so that a file that holds it will load. */
gboolean ns_object_check(const NsObject *object, GError **error);

G_END_DECLS

#endif
