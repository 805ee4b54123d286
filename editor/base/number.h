/* Numbers as text, the same in every locale. */
#ifndef NS_BASE_NUMBER_H
#define NS_BASE_NUMBER_H

#include "base/vec.h"

G_BEGIN_DECLS

typedef struct NsNumberText {
    char text[G_ASCII_DTOSTR_BUF_SIZE];
} NsNumberText;

/* Rounds to six decimals, so that arithmetic leaves no long tails in a level file. Never gives -0. */
double ns_number_tidy(double value);
NavVec3 ns_vec3_tidy(NavVec3 value);

/* The shortest text that reads back as the same value. */
NsNumberText ns_number_format(double value);
/* With at most that many decimals, and no trailing zeros. */
NsNumberText ns_number_format_rounded(double value, int decimals);
/* To the centimetre, as the command line takes a point: "1.5,0,-2". */
char *ns_place_format(NavVec3 place);

/* The message says what the value must be, for the caller to put a name in front of. */
gboolean ns_number_check_range(double value, double min, double max, GError **error);

/* Exactly `count` finite numbers, with blanks or a comma between them. */
gboolean ns_numbers_parse(const char *text, double *values, guint count);

G_END_DECLS

#endif
