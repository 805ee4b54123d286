#include "model/teams.h"

#include "model/kinds/agent.h"

/* The first four differ in lightness too, for colour-blind eyes. */
static const struct {
    const char *word;
    guint32 rgb;
} colors[NS_TEAM_COLORS] = {
    {"red", 0xe8553c},    {"blue", 0x2f62e0}, {"yellow", 0xf5d428}, {"green", 0x0f7a5a},
    {"purple", 0x8e44b8}, {"cyan", 0x52d4e4}, {"pink", 0xf79ac8},   {"orange", 0xf59a23},
};

guint32 ns_team_color_get_rgb(guint color)
{
    return colors[color].rgb;
}

static gboolean has_word(const char *text, const char *word)
{
    gsize length = strlen(word);
    for (const char *at = text; *at; at++)
        if ((at == text || !g_ascii_isalpha(at[-1])) && g_ascii_strncasecmp(at, word, length) == 0 &&
            !g_ascii_isalpha(at[length]))
            return TRUE;
    return FALSE;
}

static guint find_named_color(GQuark name, const guint uses[NS_TEAM_COLORS])
{
    guint color = 0;
    while (color < NS_TEAM_COLORS && (uses[color] || !has_word(g_quark_to_string(name), colors[color].word)))
        color++;
    return color;
}

static guint find_least_used(const guint uses[NS_TEAM_COLORS])
{
    guint best = 0;
    for (guint color = 1; color < NS_TEAM_COLORS; color++)
        best = uses[color] < uses[best] ? color : best;
    return best;
}

static void choose_colors(NsTeams *teams)
{
    guint uses[NS_TEAM_COLORS + 1] = {0};
    for (guint i = 0; i < teams->count; i++) {
        teams->colors[i] = find_named_color(teams->names[i], uses);
        uses[teams->colors[i]]++;
    }
    for (guint i = 0; i < teams->count; i++) {
        if (teams->colors[i] < NS_TEAM_COLORS)
            continue;
        teams->colors[i] = find_least_used(uses);
        uses[teams->colors[i]]++;
    }
}

guint ns_teams_find(const NsTeams *teams, const NsObject *item)
{
    for (guint i = 0; i < teams->count; i++)
        if (teams->names[i] == ns_object_get_team(item))
            return i;
    return NS_MAX_TEAMS;
}

NsTeams ns_level_list_teams(const NsLevel *level)
{
    NsTeams teams = {0};
    ns_foreach_markup (item, level, NS_ANY_KIND)
        if (ns_object_get_team(item) && teams.count < NS_MAX_TEAMS &&
            ns_teams_find(&teams, item) == NS_MAX_TEAMS)
            teams.names[teams.count++] = ns_object_get_team(item);
    choose_colors(&teams);
    return teams;
}
