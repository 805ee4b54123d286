#include "model/node-rules.h"

#include <jansson.h>

/* A rule for names or materials, ready to be tried on many. */
typedef struct Pattern {
    const NsNodeRule *rule;
    GPatternSpec *spec;
} Pattern;

struct NsNodeValues {
    const NsObject *object;
    GHashTable *own_rules; /* by node */
    GArray *patterns;
};

static guint count_of(const NsNodeRules *rules)
{
    return rules ? rules->count : 0;
}

NsNodeRules *ns_node_rules_new(const NsNodeRule *items, guint count)
{
    if (count == 0)
        return NULL;
    NsNodeRules *rules = g_atomic_rc_box_alloc(sizeof(NsNodeRules) + count * sizeof(NsNodeRule));
    rules->count = count;
    for (guint i = 0; i < count; i++)
        rules->items[i] = (NsNodeRule){items[i].kind, g_strdup(items[i].match), items[i].overrides,
                                       json_incref(items[i].source)};
    return rules;
}

NsNodeRules *ns_node_rules_ref(NsNodeRules *rules)
{
    return rules ? g_atomic_rc_box_acquire(rules) : NULL;
}

static void clear_rules(gpointer data)
{
    NsNodeRules *rules = data;
    for (guint i = 0; i < rules->count; i++) {
        g_free(rules->items[i].match);
        json_decref(rules->items[i].source);
    }
}

void ns_node_rules_unref(NsNodeRules *rules)
{
    if (rules)
        g_atomic_rc_box_release_full(rules, clear_rules);
}

static gboolean rules_equal(const NsNodeRule *a, const NsNodeRule *b)
{
    for (guint i = 0; i < NS_NODE_PROPERTY_COUNT; i++)
        if (a->overrides.given >> i & 1 && a->overrides.values[i] != b->overrides.values[i])
            return FALSE;
    return a->kind == b->kind && a->overrides.given == b->overrides.given && g_str_equal(a->match, b->match);
}

gboolean ns_node_rules_equal(const NsNodeRules *a, const NsNodeRules *b)
{
    if (!a || !b || a == b)
        return a == b;
    gboolean equal = a->count == b->count;
    for (guint i = 0; equal && i < a->count; i++)
        equal = rules_equal(&a->items[i], &b->items[i]);
    return equal;
}

const char *ns_rule_kind_get_key(NsRuleKind kind)
{
    static const char *const keys[NS_RULE_KIND_COUNT] = {"pattern", "material", "node"};
    return keys[kind];
}

static GArray *borrow_rules(const NsObject *object)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(NsNodeRule));
    return object->rules ? g_array_append_vals(items, object->rules->items, object->rules->count) : items;
}

static void adopt_rules(NsObject *object, const GArray *items)
{
    NsNodeRules *old = object->rules;
    object->rules = ns_node_rules_new((const NsNodeRule *)items->data, items->len);
    ns_node_rules_unref(old);
}

static gboolean is_rule_for(const NsObject *object, const NsNodeRule *rule, NsRuleKind kind,
                            const char *match)
{
    if (rule->kind != kind || g_str_equal(rule->match, match))
        return rule->kind == kind;
    uint32_t node =
        kind == NS_RULE_NODE && object->mesh ? ns_mesh_file_find_node(object->mesh, match) : NS_MODEL_NONE;
    return node != NS_MODEL_NONE && node == ns_mesh_file_find_node(object->mesh, rule->match);
}

void ns_object_set_rule(NsObject *object, NsRuleKind kind, const char *match, const NsProperty *property,
                        double value)
{
    g_autoptr(GArray) items = borrow_rules(object);
    guint index = 0;
    while (index < items->len && !is_rule_for(object, &g_array_index(items, NsNodeRule, index), kind, match))
        index++;
    if (index == items->len)
        g_array_append_vals(items, &(NsNodeRule){.kind = kind, .match = (char *)match}, 1);
    NsOverrides *overrides = &g_array_index(items, NsNodeRule, index).overrides;
    ns_overrides_set(overrides, property, value);
    if (!overrides->given)
        g_array_remove_index(items, index);
    adopt_rules(object, items);
}

void ns_object_remove_rule(NsObject *object, guint index)
{
    g_autoptr(GArray) items = borrow_rules(object);
    adopt_rules(object, g_array_remove_index(items, index));
}

static GPatternSpec *compile(const NsNodeRule *rule)
{
    g_autofree char *folded = g_utf8_casefold(rule->match, -1);
    return g_pattern_spec_new(folded);
}

static gboolean matches(GPatternSpec *spec, const char *name)
{
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_pattern_spec_match_string(spec, folded);
}

gboolean ns_object_is_rule_orphaned(const NsObject *object, guint index)
{
    const NsNodeRule *rule = &object->rules->items[index];
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    if (rule->kind == NS_RULE_NODE)
        return ns_mesh_file_find_node(object->mesh, rule->match) == NS_MODEL_NONE;
    g_autoptr(GPatternSpec) spec = compile(rule);
    for (uint32_t i = 0; rule->kind == NS_RULE_PATTERN && i < ns_model_get_node_count(model); i++)
        if (matches(spec, ns_model_get_node(model, i)->name))
            return FALSE;
    for (uint32_t i = 0; rule->kind == NS_RULE_MATERIAL && i < ns_model_get_mesh_count(model); i++)
        for (uint32_t part = 0; part < ns_model_get_mesh(model, i)->part_count; part++)
            if (matches(spec, ns_model_get_mesh(model, i)->parts[part].material))
                return FALSE;
    return TRUE;
}

char *ns_object_list_orphans(const NsObject *object)
{
    GString *list = g_string_new(NULL);
    if (object->scene &&
        ns_model_find_scene(ns_mesh_file_get_model(object->mesh), object->scene) == NS_MODEL_NONE)
        g_string_append_printf(list, "“%s”", object->scene);
    for (guint i = 0; i < count_of(object->rules); i++)
        if (ns_object_is_rule_orphaned(object, i))
            g_string_append_printf(list, "%s“%s”", list->len ? ", " : "", object->rules->items[i].match);
    return g_string_free(list, list->len == 0);
}

static void clear_pattern(gpointer pattern)
{
    g_pattern_spec_free(((Pattern *)pattern)->spec);
}

NsNodeValues *ns_node_values_new(const NsObject *object)
{
    NsNodeValues *values = g_new(NsNodeValues, 1);
    *values =
        (NsNodeValues){object, g_hash_table_new(NULL, NULL), g_array_new(FALSE, FALSE, sizeof(Pattern))};
    g_array_set_clear_func(values->patterns, clear_pattern);
    for (guint i = 0; i < count_of(object->rules); i++) {
        NsNodeRule *rule = &object->rules->items[i];
        if (rule->kind == NS_RULE_NODE)
            g_hash_table_insert(values->own_rules,
                                GUINT_TO_POINTER(ns_mesh_file_find_node(object->mesh, rule->match)), rule);
        else
            g_array_append_vals(values->patterns, &(Pattern){rule, compile(rule)}, 1);
    }
    return values;
}

void ns_node_values_free(NsNodeValues *values)
{
    g_hash_table_unref(values->own_rules);
    g_array_unref(values->patterns);
    g_free(values);
}

static const NsNodeRule *find_matching(const NsNodeValues *values, NsRuleKind kind, const char *name,
                                       const NsProperty *property)
{
    guint count = name ? values->patterns->len : 0;
    g_autofree char *folded = count > 0 ? g_utf8_casefold(name, -1) : NULL;
    for (guint i = count; i-- > 0;) {
        const Pattern *pattern = &g_array_index(values->patterns, Pattern, i);
        if (pattern->rule->kind == kind && ns_overrides_has(&pattern->rule->overrides, property) &&
            g_pattern_spec_match_string(pattern->spec, folded))
            return pattern->rule;
    }
    return NULL;
}

gboolean ns_node_values_is_hidden(const NsNodeValues *values, uint32_t node)
{
    const NsModel *model = ns_mesh_file_get_model(values->object->mesh);
    uint32_t above = node;
    for (; above != NS_MODEL_NONE && ns_model_get_node(model, above)->is_hidden;
         above = ns_model_get_node(model, above)->parent) {
        const NsNodeRule *rule = g_hash_table_lookup(values->own_rules, GUINT_TO_POINTER(above));
        if (rule && ns_overrides_has(&rule->overrides, &ns_property_static))
            return ns_overrides_get(&rule->overrides, &ns_property_static) == 0;
    }
    return above != node;
}

double ns_node_values_get(const NsNodeValues *values, uint32_t node, const char *material,
                          const NsProperty *property)
{
    const NsObject *object = values->object;
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    if (property == &ns_property_static && ns_node_values_is_hidden(values, node))
        return 0;
    for (; object->rules && node != NS_MODEL_NONE;
         node = ns_model_get_node(model, node)->parent, material = NULL) {
        const NsNodeRule *rule = g_hash_table_lookup(values->own_rules, GUINT_TO_POINTER(node));
        if (!rule || !ns_overrides_has(&rule->overrides, property))
            rule = find_matching(values, NS_RULE_MATERIAL, material, property);
        if (!rule)
            rule = find_matching(values, NS_RULE_PATTERN, ns_model_get_node(model, node)->name, property);
        if (rule)
            return ns_overrides_get(&rule->overrides, property);
    }
    return ns_object_get_property(object, property, 0);
}
