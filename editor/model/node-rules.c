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

static void free_rule(gpointer data)
{
    g_autofree NsNodeRule *rule = data;
    g_free(rule->match);
    json_decref(rule->source);
}

NsNodeRule *ns_object_add_rule(NsObject *object, NsRuleKind kind, const char *match)
{
    NsNodeRule *rule = g_new(NsNodeRule, 1);
    *rule = (NsNodeRule){.kind = kind, .match = g_strdup(match)};
    if (!object->rules)
        object->rules = g_ptr_array_new_with_free_func(free_rule);
    g_ptr_array_add(object->rules, rule);
    return rule;
}

void ns_object_unshare_rules(NsObject *object)
{
    g_autoptr(GPtrArray) shared = g_steal_pointer(&object->rules);
    for (guint i = 0; shared && i < shared->len; i++) {
        const NsNodeRule *rule = shared->pdata[i];
        NsNodeRule *copy = ns_object_add_rule(object, rule->kind, rule->match);
        copy->overrides = rule->overrides;
        copy->source = json_incref(rule->source);
    }
}

static gboolean rules_equal(const NsNodeRule *a, const NsNodeRule *b)
{
    for (guint i = 0; i < NS_NODE_PROPERTY_COUNT; i++)
        if (a->overrides.given >> i & 1 && a->overrides.values[i] != b->overrides.values[i])
            return FALSE;
    return a->kind == b->kind && a->overrides.given == b->overrides.given && g_str_equal(a->match, b->match);
}

gboolean ns_node_rules_equal(const GPtrArray *a, const GPtrArray *b)
{
    if (!a || !b || a == b)
        return a == b;
    gboolean equal = a->len == b->len;
    for (guint i = 0; equal && i < a->len; i++)
        equal = rules_equal(a->pdata[i], b->pdata[i]);
    return equal;
}

const char *ns_rule_kind_get_key(NsRuleKind kind)
{
    static const char *const keys[NS_RULE_KIND_COUNT] = {"pattern", "material", "node"};
    return keys[kind];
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
    ns_object_unshare_rules(object);
    guint index = 0;
    NsNodeRule *rule;
    while ((rule = ns_object_get_rule(object, index)) && !is_rule_for(object, rule, kind, match))
        index++;
    if (!rule)
        rule = ns_object_add_rule(object, kind, match);
    ns_overrides_set(&rule->overrides, property, value);
    if (!rule->overrides.given)
        ns_object_remove_rule(object, index);
}

void ns_object_remove_rule(NsObject *object, guint index)
{
    ns_object_unshare_rules(object);
    g_return_if_fail(ns_object_get_rule(object, index));
    g_ptr_array_remove_index(object->rules, index);
    if (object->rules->len == 0)
        g_clear_pointer(&object->rules, g_ptr_array_unref);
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
    const NsNodeRule *rule = ns_object_get_rule(object, index);
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    if (rule->kind == NS_RULE_NODE)
        return ns_mesh_file_find_node(object->mesh, rule->match) == NS_MODEL_NONE;
    g_autoptr(GPatternSpec) spec = compile(rule);
    for (uint32_t i = 0; rule->kind == NS_RULE_PATTERN && i < model->node_count; i++)
        if (matches(spec, ns_model_get_node(model, i)->name))
            return FALSE;
    for (uint32_t i = 0; rule->kind == NS_RULE_MATERIAL && i < model->mesh_count; i++)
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
    for (guint i = 0; ns_object_get_rule(object, i); i++)
        if (ns_object_is_rule_orphaned(object, i))
            g_string_append_printf(list, "%s“%s”", list->len ? ", " : "",
                                   ns_object_get_rule(object, i)->match);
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
        (NsNodeValues){object, g_hash_table_new(NULL, NULL), ns_list_new(sizeof(Pattern), clear_pattern)};
    for (guint i = 0; ns_object_get_rule(object, i); i++) {
        NsNodeRule *rule = ns_object_get_rule(object, i);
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

static const NsNodeRule *find_rule(const NsNodeValues *values, uint32_t node, const char *material,
                                   const NsProperty *property)
{
    if (!values->object->rules)
        return NULL;
    const NsModel *model = ns_mesh_file_get_model(values->object->mesh);
    const NsNodeRule *rule = g_hash_table_lookup(values->own_rules, GUINT_TO_POINTER(node));
    if (!rule || !ns_overrides_has(&rule->overrides, property))
        rule = find_matching(values, NS_RULE_MATERIAL, material, property);
    return rule ? rule
                : find_matching(values, NS_RULE_PATTERN, ns_model_get_node(model, node)->name, property);
}

gboolean ns_node_values_has_rule(const NsNodeValues *values, uint32_t node, const char *material,
                                 const NsProperty *property)
{
    return find_rule(values, node, material, property) != NULL;
}

double ns_node_values_get(const NsNodeValues *values, uint32_t node, const char *material,
                          const NsProperty *property)
{
    const NsObject *object = values->object;
    const NsModel *model = ns_mesh_file_get_model(object->mesh);
    if (property == &ns_property_static && ns_node_values_is_hidden(values, node))
        return 0;
    /* A rule for an ancestor undoes an omission only if that came from there. */
    NsOmission omission = node != NS_MODEL_NONE && property == &ns_property_static
                              ? ns_model_get_node(model, node)->omission
                              : NS_OMISSION_NONE;
    gboolean may_differ = object->rules || (property == &ns_property_area && model->area_count > 0) ||
                          (property == &ns_property_hidden && model->format == NS_FORMAT_BRUSHES);
    for (; may_differ && node != NS_MODEL_NONE;
         node = ns_model_get_node(model, node)->parent, material = NULL) {
        const NsModelNode *source = ns_model_get_node(model, node);
        if (omission && source->omission != omission)
            break;
        const NsNodeRule *rule = find_rule(values, node, material, property);
        if (rule)
            return ns_overrides_get(&rule->overrides, property);
        if (property == &ns_property_area && source->area != NS_MODEL_NONE)
            return object->file_areas[source->area];
        if (property == &ns_property_hidden && source->is_concealed)
            return TRUE;
    }
    return omission ? 0 : ns_object_get_property(object, property, 0);
}
