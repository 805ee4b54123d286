/* Answers the Probe tool, and paints the rejected ground, from a worker thread. It does nothing until one of
 * them is wanted. Use it from the main thread only.
 *
 * Writable property: "show-rejected".
 *
 * Signal "changed" (): the probe or the tints have, or whether they are current. */
#ifndef NS_LIVE_LIVE_SURVEY_H
#define NS_LIVE_LIVE_SURVEY_H

#include <glib-object.h>

#include "analysis/check/probe.h"
#include "nav/tint.h"

G_BEGIN_DECLS

#define NS_TYPE_LIVE_SURVEY (ns_live_survey_get_type())
G_DECLARE_FINAL_TYPE(NsLiveSurvey, ns_live_survey, NS, LIVE_SURVEY, GObject)

NsLiveSurvey *ns_live_survey_new(void);
/* `mesh`, carved, is from `level`; both are NULL if there is none. `is_current` says that the level is the
 * one being edited. */
void ns_live_survey_update(NsLiveSurvey *self, const NsLevel *level, NavMesh *mesh, gboolean is_current);
gboolean ns_live_survey_is_current(NsLiveSurvey *self);

/* Asks about a face of the level being edited, or about nothing for NULL. */
void ns_live_survey_aim(NsLiveSurvey *self, const NsHit *hit);
/* Whether the probe is for the face last aimed at. Until then it is the one before. */
gboolean ns_live_survey_has_answered(NsLiveSurvey *self);
gboolean ns_live_survey_is_painting(NsLiveSurvey *self);

/* These are good until "changed", and may be NULL. */
const NsProbe *ns_live_survey_get_probe(NsLiveSurvey *self);
GPtrArray *ns_live_survey_get_tints(NsLiveSurvey *self); /* see ns_surveyor_list_tints() */

G_END_DECLS

#endif
