/* Disjoint sets of indices. Each set's root is its lowest member, whatever the order of the joins. */
#ifndef NS_BASE_SETS_H
#define NS_BASE_SETS_H

#include <glib.h>

G_BEGIN_DECLS

/* Each index is alone at first. Free it with g_free(). */
static inline guint *ns_sets_new(guint count)
{
    guint *parents = g_new0(guint, (gsize)count + 1);
    for (guint i = 0; i < count; i++)
        parents[i] = i;
    return parents;
}

static inline guint ns_sets_find(guint *parents, guint member)
{
    while (parents[member] != member) {
        parents[member] = parents[parents[member]];
        member = parents[member];
    }
    return member;
}

/* FALSE if they were in one set already. */
static inline gboolean ns_sets_join(guint *parents, guint a, guint b)
{
    a = ns_sets_find(parents, a);
    b = ns_sets_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
    return a != b;
}

G_END_DECLS

#endif
