/* Settings for parts of an imported mesh. They go by name, so they outlast a new export of the file. */
#ifndef NS_MODEL_NODE_RULES_H
#define NS_MODEL_NODE_RULES_H

#include "model/kinds/object.h"

G_BEGIN_DECLS

/* From the weakest. What a node inherits is weaker than any, and of two of a kind the later wins. */
typedef enum NsRuleKind {
    NS_RULE_PATTERN,  /* node names, with * and ?, in any letter case */
    NS_RULE_MATERIAL, /* material names, likewise */
    NS_RULE_NODE,     /* one node, by its path */
    NS_RULE_KIND_COUNT,
} NsRuleKind;

/* Values for some of ns_node_properties, by their index there. */
typedef struct NsOverrides {
    guint given; /* a bit for each */
    double values[NS_NODE_PROPERTY_COUNT];
} NsOverrides;

typedef struct NsNodeRule {
    NsRuleKind kind;
    char *match;
    NsOverrides overrides;
    struct json_t *source; /* the keys that this version ignores, or NULL */
} NsNodeRule;

/* NULL past the last. */
static inline NsNodeRule *ns_object_get_rule(const NsObject *object, guint index)
{
    return object->rules && index < object->rules->len ? object->rules->pdata[index] : NULL;
}

/* Either may be NULL. */
gboolean ns_node_rules_equal(const GPtrArray *a, const GPtrArray *b);
const char *ns_rule_kind_get_key(NsRuleKind kind);

/* These edit an object that is not yet in a level. The first gives it copies of its rules, which may then be
 * changed or added to. */
void ns_object_unshare_rules(NsObject *object);
NsNodeRule *ns_object_add_rule(NsObject *object, NsRuleKind kind, const char *match);
/* A value of NAN takes the override away, and a rule left with none goes. */
void ns_object_set_rule(NsObject *object, NsRuleKind kind, const char *match, const NsProperty *property,
                        double value);
void ns_object_remove_rule(NsObject *object, guint index);

/* The rest need the object's mesh to have been read. */
/* Whether the rule matches nothing in the file. */
gboolean ns_object_is_rule_orphaned(const NsObject *object, guint index);
/* The matches of those rules, and a chosen scene that the file lacks, as `“A”, “B”`, or NULL if there are
 * none. */
char *ns_object_list_orphans(const NsObject *object);

/* What the rules come to for each node. */
typedef struct NsNodeValues NsNodeValues;
NsNodeValues *ns_node_values_new(const NsObject *object);
void ns_node_values_free(NsNodeValues *values);
/* Whether the file hides the node, and neither it nor a hidden ancestor has been made static by its path.
 * Such a node is neither drawn nor static. */
gboolean ns_node_values_is_hidden(const NsNodeValues *values, uint32_t node);
/* Whether a rule for the node itself, its name or the material gives the property. */
gboolean ns_node_values_has_rule(const NsNodeValues *values, uint32_t node, const char *material,
                                 const NsProperty *property);
/* What the file says of a node is weaker than a rule for it, and stronger than what it inherits.
 * `material` may be NULL, for the node as a whole. */
double ns_node_values_get(const NsNodeValues *values, uint32_t node, const char *material,
                          const NsProperty *property);

static inline gboolean ns_overrides_has(const NsOverrides *overrides, const NsProperty *property)
{
    return (overrides->given >> ns_node_property_get_index(property) & 1) != 0;
}

static inline double ns_overrides_get(const NsOverrides *overrides, const NsProperty *property)
{
    return overrides->values[ns_node_property_get_index(property)];
}

/* NAN takes the override away. */
static inline void ns_overrides_set(NsOverrides *overrides, const NsProperty *property, double value)
{
    guint index = ns_node_property_get_index(property);
    g_return_if_fail(index < NS_NODE_PROPERTY_COUNT);
    overrides->given = isnan(value) ? overrides->given & ~(1U << index) : overrides->given | 1U << index;
    overrides->values[index] = value;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(NsNodeValues, ns_node_values_free)

G_END_DECLS

#endif
