#include "import/child/obj-lexer.h"

#include <math.h>
#include <string.h>

enum {
    EXACT_DIGITS = 15
};

static gboolean is_blank(char c)
{
    return c != '\n' && g_ascii_isspace(c);
}

/* The line after a backslash that ends a line, or NULL if `text` is not at one. */
static const char *find_continuation(const char *text)
{
    if (*text++ != '\\')
        return NULL;
    while (is_blank(*text))
        text++;
    return *text == '\n' ? text + 1 : NULL;
}

static void skip_blanks(NsObjLexer *lexer)
{
    for (;;) {
        while (is_blank(*lexer->next))
            lexer->next++;
        const char *continuation = find_continuation(lexer->next);
        if (!continuation)
            return;
        lexer->next = continuation;
        lexer->line++;
    }
}

gboolean ns_obj_lexer_read_word(NsObjLexer *lexer, NsObjWord *word)
{
    skip_blanks(lexer);
    const char *end = lexer->next;
    /* Windows prints numbers that are not finite as "1.#INF", which is no comment. */
    while (*end && !g_ascii_isspace(*end) && !find_continuation(end) &&
           (*end != '#' || (end > lexer->next && end[-1] == '.')))
        end++;
    *word = (NsObjWord){lexer->next, (int)(end - lexer->next)};
    lexer->next = end;
    return word->length > 0;
}

char *ns_obj_lexer_read_name(NsObjLexer *lexer)
{
    const char *start = lexer->next;
    lexer->next += strcspn(start, "\n");
    return g_strstrip(g_strndup(start, lexer->next - start));
}

gboolean ns_obj_lexer_next_statement(NsObjLexer *lexer)
{
    for (;;) {
        const char *end = lexer->next + strcspn(lexer->next, "#\\\n");
        /* A backslash that ends a word is more likely the end of a Windows path than a continuation. */
        const char *continuation = end > lexer->next && is_blank(end[-1]) ? find_continuation(end) : NULL;
        if (continuation) {
            lexer->next = continuation;
            lexer->line++;
        } else if (*end == '\\') {
            lexer->next = end + 1;
        } else {
            end += *end == '#' ? strcspn(end, "\n") : 0;
            lexer->next = *end ? end + 1 : end;
            lexer->line++;
            return *lexer->next != '\0';
        }
    }
}

gboolean ns_obj_word_is(NsObjWord word, const char *keyword)
{
    return g_ascii_strncasecmp(word.start, keyword, word.length) == 0 && keyword[word.length] == '\0';
}

/* Nearly every number is a short decimal. Its digits and their power of ten are then both exact, so one
 * division rounds as strtod does, in a fraction of the time. */
static gboolean parse_short_decimal(NsObjWord word, double *number)
{
    gboolean negative = word.start[0] == '-';
    gboolean after_point = FALSE;
    gint64 digits = 0;
    gint64 divisor = 1;
    int count = 0;
    for (int i = negative; i < word.length; i++) {
        if (word.start[i] == '.' && !after_point) {
            after_point = TRUE;
        } else if (g_ascii_isdigit(word.start[i]) && ++count <= EXACT_DIGITS) {
            digits = 10 * digits + (word.start[i] - '0');
            divisor *= after_point ? 10 : 1;
        } else {
            return FALSE;
        }
    }
    *number = (double)(negative ? -digits : digits) / (double)divisor;
    return count > 0;
}

gboolean ns_obj_word_to_number(NsObjWord word, double *number)
{
    if (parse_short_decimal(word, number))
        return TRUE;
    char *end;
    *number = g_ascii_strtod(word.start, &end);
    if (end > word.start && *end == '#' && end[-1] == '.') {
        *number = NAN;
        return TRUE;
    }
    return end == word.start + word.length;
}

gboolean ns_obj_word_to_index(NsObjWord word, gint64 *index)
{
    gboolean negative = word.start[0] == '-';
    int first = negative || word.start[0] == '+';
    int end = first;
    gint64 value = 0;
    for (; end < word.length && g_ascii_isdigit(word.start[end]) && value <= G_MAXUINT32; end++)
        value = 10 * value + (word.start[end] - '0');
    *index = negative ? -value : value;
    if (end == first || value > G_MAXUINT32)
        return FALSE;
    return end == word.length ||
           (word.start[end] == '/' && end + (int)strspn(word.start + end, "/+-0123456789") == word.length);
}
