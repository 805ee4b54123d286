/* A level's teams, which are the names that its agents and spawn points give. */
#ifndef NS_MODEL_TEAMS_H
#define NS_MODEL_TEAMS_H

#include "model/level.h"

G_BEGIN_DECLS

enum {
    NS_MAX_TEAMS = 16, /* that are told apart */
    NS_TEAM_COLORS = 8,
};

typedef struct NsTeams {
    guint count;
    GQuark names[NS_MAX_TEAMS]; /* in the level's order */
    /* Each below NS_TEAM_COLORS. A team whose name has a colour's word in it gets that colour. */
    guint colors[NS_MAX_TEAMS];
} NsTeams;

NsTeams ns_level_list_teams(const NsLevel *level);
/* The index of an item's team, or NS_MAX_TEAMS. */
guint ns_teams_find(const NsTeams *teams, const NsObject *item);
guint32 ns_team_color_get_rgb(guint color);

G_END_DECLS

#endif
