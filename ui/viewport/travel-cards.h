/* The cards that float over the viewport while Travel Time or the chokepoints are shown. */
#ifndef NS_VIEWPORT_TRAVEL_CARDS_H
#define NS_VIEWPORT_TRAVEL_CARDS_H

#include <gtk/gtk.h>

#include "viewport/viewport.h"

G_BEGIN_DECLS

/* times-card.c: the speed, and each team's time to each objective. */
#define NS_TYPE_TIMES_CARD (ns_times_card_get_type())
G_DECLARE_FINAL_TYPE(NsTimesCard, ns_times_card, NS, TIMES_CARD, GtkBox)

GtkWidget *ns_times_card_new(NsWorkspace *workspace);

/* chokepoint-card.c: their list, in which a click frames one. The viewport must last as long. */
#define NS_TYPE_CHOKEPOINT_CARD (ns_chokepoint_card_get_type())
G_DECLARE_FINAL_TYPE(NsChokepointCard, ns_chokepoint_card, NS, CHOKEPOINT_CARD, GtkBox)

GtkWidget *ns_chokepoint_card_new(NsWorkspace *workspace, NsViewport *viewport);

G_END_DECLS

#endif
