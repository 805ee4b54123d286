/* What a texture's name says of a brush, by the customs of each game and its compilers. */
#include "import/child/map.h"

#include <string.h>

enum {
    FLAG_LAVA = 0x8,
    FLAG_SLIME = 0x10,
    FLAG_WATER = 0x20,
    FLAG_MIST = 0x40,
    FLAG_CLIP = 0x10000,
    FLAG_MONSTER_CLIP = 0x20000,
    FLAG_ORIGIN = 0x1000000,
    FLAG_LADDER = 0x20000000, /* in Quake 3 it means translucent */
    SKIN_SLIME = -4,          /* of Half-Life's func_water */
    SKIN_LAVA = -5,
};

static NsContents classify_liquid(const char *name)
{
    if (strstr(name, "tele"))
        return NS_CONTENTS_EMPTY;
    if (strstr(name, "lava"))
        return NS_CONTENTS_LAVA;
    return strstr(name, "slime") || strstr(name, "sewer") ? NS_CONTENTS_SLIME : NS_CONTENTS_WATER;
}

static NsContents classify_flags(guint32 flags)
{
    if (flags & FLAG_CLIP)
        return NS_CONTENTS_CLIP;
    if (flags & FLAG_MONSTER_CLIP)
        return NS_CONTENTS_MONSTER_CLIP;
    if (flags & (FLAG_LAVA | FLAG_SLIME))
        return flags & FLAG_LAVA ? NS_CONTENTS_LAVA : NS_CONTENTS_SLIME;
    if (flags & FLAG_WATER)
        return NS_CONTENTS_WATER;
    return flags & (FLAG_MIST | FLAG_ORIGIN) ? NS_CONTENTS_EMPTY : NS_CONTENTS_SOLID;
}

/* Quake 2 keeps a texture's contents in its image, which is not to hand. These are its liquids' names, which
 * end in a number at most: a floor such as "water_tile" is none. */
static gboolean is_quake_2_liquid(const char *name)
{
    g_autofree char *stem = g_strndup(name, strcspn(name, "0123456789"));
    return g_str_has_suffix(stem, "water") || g_str_has_suffix(stem, "wter") ||
           g_str_has_suffix(stem, "lava") || g_str_equal(stem, "slime") || g_str_equal(stem, "sewer");
}

static gboolean is_liquid(const char *path, const char *name, NsGame game)
{
    static const char *const caulks[] = {"watercaulk", "slimecaulk", "lavacaulk", NULL};
    return *name == '*' || *name == '!' || strstr(path, "liquids/") || g_strv_contains(caulks, name) ||
           (game == NS_GAME_QUAKE_2 && is_quake_2_liquid(name)) ||
           (game == NS_GAME_HALF_LIFE && g_str_has_prefix(name, "water"));
}

typedef struct Texture {
    NsContents contents;
    gboolean is_ladder;
    gboolean is_filler; /* it says nothing of a brush, unless the brush has no other */
} Texture;

static Texture classify_texture(const char *texture, NsGame game)
{
    static const char *const clips[] = {"clip", "playerclip", "full_clip", "fullclip", NULL};
    static const char *const monster_clips[] = {"monsterclip", "clip_mon", "botclip", NULL};
    static const char *const empty[] = {
        "trigger",       "hint",      "hintskip",   "origin", "areaportal",     "weapclip", "donotenter",
        "clusterportal", "lightgrid", "antiportal", "nodrop", "nodrawnonsolid", NULL};
    g_autofree char *path = g_strdelimit(g_ascii_strdown(texture, -1), "\\", '/');
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    gboolean is_quake_3 = game == NS_GAME_QUAKE_3;
    if (is_liquid(path, name, game))
        return (Texture){.contents = classify_liquid(name)};
    if (is_quake_3 && g_str_equal(name, "ladder"))
        return (Texture){.contents = NS_CONTENTS_CLIP, .is_ladder = TRUE};
    if (g_strv_contains(clips, name))
        return (Texture){.contents = NS_CONTENTS_CLIP};
    if (g_strv_contains(monster_clips, name))
        return (Texture){.contents = NS_CONTENTS_MONSTER_CLIP};
    if (g_strv_contains(empty, name) || (is_quake_3 && strstr(path, "sfx/") && strstr(name, "fog")))
        return (Texture){.contents = NS_CONTENTS_EMPTY};
    if ((!is_quake_3 && g_str_has_prefix(name, "sky")) || strstr(path, "skies/"))
        return (Texture){.contents = NS_CONTENTS_SKY};
    return (Texture){.is_filler = is_quake_3 && (g_str_equal(name, "nodraw") || g_str_equal(name, "skip"))};
}

/* `known` has a Texture for each name that has been seen. */
static const Texture *get_texture(GHashTable *known, GQuark name, NsGame game)
{
    Texture *texture = g_hash_table_lookup(known, GUINT_TO_POINTER(name));
    if (!texture) {
        texture = g_new(Texture, 1);
        *texture = classify_texture(g_quark_to_string(name), game);
        g_hash_table_insert(known, GUINT_TO_POINTER(name), texture);
    }
    return texture;
}

/* The hidden sides of a liquid often have a tool's texture, so a liquid's wins. Otherwise the first does. */
static void classify_shape(NsMapShape *shape, GHashTable *known, NsGame game)
{
    gboolean is_filler = TRUE;
    for (guint i = 0; i < (shape->patch ? 1 : shape->brush.planes->len); i++) {
        GQuark name =
            shape->patch ? shape->texture : g_array_index(shape->brush.planes, NsBrushPlane, i).texture;
        const Texture *texture = get_texture(known, name, game);
        is_filler &= texture->is_filler;
        shape->is_ladder |= texture->is_ladder;
        if (shape->contents == NS_CONTENTS_SOLID
                ? texture->contents != NS_CONTENTS_SOLID
                : ns_contents_are_liquid(texture->contents) && !ns_contents_are_liquid(shape->contents)) {
            shape->contents = texture->contents;
            shape->texture = name;
        }
    }
    shape->is_ladder |= game != NS_GAME_QUAKE_3 && shape->flags & FLAG_LADDER;
    if (classify_flags(shape->flags) != NS_CONTENTS_SOLID)
        shape->contents = classify_flags(shape->flags);
    else if (is_filler || (shape->patch && !ns_contents_block(shape->contents)))
        shape->contents = NS_CONTENTS_EMPTY;
}

static NsContents classify_func_water(const NsMapEntity *entity)
{
    double skin = ns_map_get_number(entity, "skin", 0);
    if (skin == SKIN_LAVA)
        return NS_CONTENTS_LAVA;
    return skin == SKIN_SLIME ? NS_CONTENTS_SLIME : NS_CONTENTS_WATER;
}

void ns_map_classify_shapes(NsMap *map)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    ns_foreach_entity (entity, map) {
        gboolean is_water = ns_map_is_class(entity, "func_water");
        gboolean is_monster_clip = ns_map_is_class(entity, "func_monsterclip");
        ns_foreach_shape (shape, entity) {
            classify_shape(shape, known, map->game);
            if (is_water && !shape->patch &&
                (map->game == NS_GAME_HALF_LIFE || shape->contents == NS_CONTENTS_SOLID))
                shape->contents = classify_func_water(entity);
            else if (is_monster_clip)
                shape->contents = NS_CONTENTS_MONSTER_CLIP;
        }
    }
}
