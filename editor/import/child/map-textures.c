/* What a texture's name says of a brush, by the customs of each game and its compilers. */
#include "import/child/map.h"

#include <string.h>

enum {
    FLAG_LAVA = 0x8,
    FLAG_SLIME = 0x10,
    FLAG_WATER = 0x20,
    FLAG_MIST = 0x40,
    FLAG_CLIP = 0x30000, /* for players, or for monsters */
    FLAG_ORIGIN = 0x1000000,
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

NsContents ns_map_classify_face(const char *texture, guint32 flags, guint game)
{
    static const char *const clips[] = {"clip",    "playerclip", "monsterclip", "clip_mon",
                                        "botclip", "full_clip",  "fullclip",    NULL};
    static const char *const empty[] = {
        "trigger",       "hint",      "hintskip",   "origin", "areaportal",     "weapclip", "donotenter",
        "clusterportal", "lightgrid", "antiportal", "nodrop", "nodrawnonsolid", NULL};
    if (classify_flags(flags) != NS_CONTENTS_SOLID)
        return classify_flags(flags);
    g_autofree char *path = g_strdelimit(g_ascii_strdown(texture, -1), "\\", '/');
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (*name == '*' || strstr(path, "liquids/") || (game == 2 && is_quake_2_liquid(name)))
        return classify_liquid(name);
    if (g_strv_contains(clips, name))
        return NS_CONTENTS_CLIP;
    if (g_strv_contains(empty, name) || (game == 3 && strstr(path, "sfx/") && strstr(name, "fog")))
        return NS_CONTENTS_EMPTY;
    return (game < 3 && g_str_has_prefix(name, "sky")) || strstr(path, "skies/") ? NS_CONTENTS_SKY
                                                                                 : NS_CONTENTS_SOLID;
}
