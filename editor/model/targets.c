#include "model/level.h"

#include <jansson.h>

#include "base/files.h"

static void clear_target(gpointer data)
{
    NsTarget *target = data;
    g_free((char *)target->path);
    json_decref(target->options);
    json_decref(target->source);
}

guint ns_level_get_target_count(const NsLevel *level)
{
    return level->targets->len;
}

const NsTarget *ns_level_get_target(const NsLevel *level, guint index)
{
    g_assert(index < ns_level_get_target_count(level));
    return &g_array_index(level->targets, NsTarget, index);
}

guint ns_level_find_target(const NsLevel *level, const char *path)
{
    guint index = 0;
    while (index < ns_level_get_target_count(level) &&
           !g_str_equal(ns_level_get_target(level, index)->path, path))
        index++;
    return index;
}

gboolean ns_level_exports_to(const NsLevel *level, const char *path)
{
    for (guint i = 0; i < ns_level_get_target_count(level); i++)
        if (ns_path_is_same_file(path, ns_level_get_target(level, i)->path))
            return TRUE;
    return FALSE;
}

static gboolean targets_equal(const NsTarget *a, const NsTarget *b)
{
    return g_str_equal(a->path, b->path) && a->agent_type == b->agent_type && a->source == b->source &&
           (a->options == b->options || json_equal(a->options, b->options));
}

gboolean ns_level_targets_equal(const NsLevel *a, const NsLevel *b)
{
    gboolean equal = ns_level_get_target_count(a) == ns_level_get_target_count(b);
    for (guint i = 0; equal && a->targets != b->targets && i < ns_level_get_target_count(a); i++)
        equal = targets_equal(ns_level_get_target(a, i), ns_level_get_target(b, i));
    return equal;
}

static void append_copy(GArray *targets, const NsTarget *target)
{
    NsTarget copy = {g_strdup(target->path), target->agent_type,
                     json_object_size(target->options) > 0 ? json_incref(target->options) : NULL,
                     json_incref(target->source), FALSE};
    g_array_append_val(targets, copy);
}

void ns_level_put_target(NsLevel *draft, guint index, const NsTarget *target)
{
    GArray *targets = ns_list_new(sizeof(NsTarget), clear_target);
    for (guint i = 0; i <= ns_level_get_target_count(draft); i++) {
        if (i == index && target)
            append_copy(targets, target);
        else if (i != index && i < ns_level_get_target_count(draft))
            append_copy(targets, ns_level_get_target(draft, i));
    }
    g_array_unref(draft->targets);
    draft->targets = targets;
}
