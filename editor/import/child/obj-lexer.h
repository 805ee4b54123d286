/* Splits OBJ text into statements and their words. */
#ifndef NS_IMPORT_CHILD_OBJ_LEXER_H
#define NS_IMPORT_CHILD_OBJ_LEXER_H

#include <glib.h>

typedef struct NsObjLexer {
    const char *next; /* in NUL-terminated text whose lines end in LF */
    guint line;
} NsObjLexer;

typedef struct NsObjWord {
    const char *start;
    int length;
} NsObjWord;

/* FALSE at the end of the statement, or at its comment. */
gboolean ns_obj_lexer_read_word(NsObjLexer *lexer, NsObjWord *word);
/* The rest of the line, with its inner spaces and any "#". */
char *ns_obj_lexer_read_name(NsObjLexer *lexer);
/* Skips what is left of this statement. FALSE if it was the last. */
gboolean ns_obj_lexer_next_statement(NsObjLexer *lexer);

/* In any letter case. */
gboolean ns_obj_word_is(NsObjWord word, const char *keyword);
gboolean ns_obj_word_to_number(NsObjWord word, double *number);
/* The vertex of "7", "7/1" or "-7//2". */
gboolean ns_obj_word_to_index(NsObjWord word, gint64 *index);

#endif
