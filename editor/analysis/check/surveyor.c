#include "analysis/check/surveyor.h"

#include "base/error.h"
#include "nav/level-baker.h"
#include "nav/tint.h"

typedef struct Block {
    uint64_t key, stamp;
    gboolean is_painted;
    GPtrArray *tints; /* or NULL */
} Block;

static void clear_block(gpointer block)
{
    g_clear_pointer(&((Block *)block)->tints, g_ptr_array_unref);
}

static GArray *new_blocks(void)
{
    GArray *blocks = g_array_new(FALSE, FALSE, sizeof(Block));
    g_array_set_clear_func(blocks, clear_block);
    return blocks;
}

NsSurveyor *ns_surveyor_new(void)
{
    NsSurveyor *self = g_new0(NsSurveyor, 1);
    self->baker = ns_level_baker_new();
    self->blocks = new_blocks();
    return self;
}

void ns_surveyor_free(NsSurveyor *self)
{
    nav_survey_destroy(self->survey);
    nav_mesh_unref(self->mesh);
    ns_level_baker_free(self->baker);
    g_array_unref(self->blocks);
    g_free(self);
}

static void carry_blocks_over(NsSurveyor *self, gboolean is_same_grid)
{
    g_autoptr(GArray) old = self->blocks;
    self->blocks = new_blocks();
    guint match = 0;
    for (size_t i = 0; self->survey && i < nav_survey_block_count(self->survey); i++) {
        Block block = {nav_survey_block_key(self->survey, i), nav_survey_block_stamp(self->survey, i), FALSE,
                       NULL};
        while (match < old->len && g_array_index(old, Block, match).key < block.key)
            match++;
        Block *before = match < old->len ? &g_array_index(old, Block, match) : NULL;
        if (is_same_grid && before && before->key == block.key) {
            block.is_painted = before->is_painted && before->stamp == block.stamp;
            block.tints = g_steal_pointer(&before->tints);
        }
        g_array_append_val(self->blocks, block);
    }
}

gboolean ns_surveyor_set(NsSurveyor *self, const NsLevel *level, NavMesh *mesh, GError **error)
{
    g_autoptr(NavSurvey) old_survey = g_steal_pointer(&self->survey);
    double old_cell_size = self->settings.cell_size;
    nav_mesh_ref(mesh);
    nav_mesh_unref(self->mesh);
    self->mesh = mesh;
    self->settings = ns_mesh_get_settings(mesh);
    /* The agent type matters only to links, which a survey does not look at. */
    NavBaker *baker = ns_level_baker_load(self->baker, level, 0, error);
    self->level = ns_level_baker_get_level(self->baker);
    NavError cause;
    if (baker && nav_survey_create(baker, mesh, &self->survey, &cause) != NAV_OK)
        ns_error_from_nav(error, &cause);
    carry_blocks_over(self, self->settings.cell_size == old_cell_size);
    return self->survey != NULL;
}

static bool add_piece(void *tints, uint32_t kind, const NavVec3 *corners, size_t count)
{
    ns_tints_add(tints, kind, corners, count);
    return true;
}

gboolean ns_surveyor_paint(NsSurveyor *self, double seconds)
{
    gint64 start = g_get_monotonic_time();
    gboolean is_late = FALSE;
    for (guint i = 0; i < self->blocks->len; i++, self->next_block++) {
        self->next_block %= self->blocks->len;
        Block *block = &g_array_index(self->blocks, Block, self->next_block);
        if (block->is_painted)
            continue;
        if (is_late)
            return FALSE;
        clear_block(block);
        block->tints = ns_tints_new();
        /* Only memory can fail it, and what was painted until then is still true. */
        nav_survey_paint_block(self->survey, self->next_block, (NavPainter){add_piece, block->tints}, NULL);
        block->is_painted = TRUE;
        is_late = (double)(g_get_monotonic_time() - start) >= seconds * G_USEC_PER_SEC;
    }
    return TRUE;
}

GPtrArray *ns_surveyor_list_tints(NsSurveyor *self)
{
    GPtrArray *all = ns_tints_new();
    for (guint i = 0; i < self->blocks->len; i++) {
        const GPtrArray *tints = g_array_index(self->blocks, Block, i).tints;
        for (guint k = 0; tints && k < tints->len; k++)
            g_ptr_array_add(all, ns_tint_ref(tints->pdata[k]));
    }
    return all;
}
