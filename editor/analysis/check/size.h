/* Whether an imported mesh looks as if its units or its up axis are wrong. */
#ifndef NS_ANALYSIS_CHECK_SIZE_H
#define NS_ANALYSIS_CHECK_SIZE_H

#include "model/object.h"

G_BEGIN_DECLS

enum {
    NS_MAX_UNIT_GUESSES = 2
};

typedef struct NsUnitGuess {
    const char *label; /* untranslated */
    double scale;
} NsUnitGuess;

typedef struct NsSizeCheck {
    NsUnitGuess units[NS_MAX_UNIT_GUESSES]; /* the likeliest first */
    guint unit_count;
    gboolean lies_on_side;
} NsSizeCheck;

/* Judges a mesh object as it stands in a level. */
NsSizeCheck ns_check_size(const NsObject *object);

G_END_DECLS

#endif
