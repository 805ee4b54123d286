#include "import/child/output.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "import/reply.h"
#include "platform/platform.h"

enum {
    MAX_MESSAGE_BYTES = 500
};

static FILE *output;

void ns_output_open(void)
{
    output = ns_os_take_output();
    if (!output)
        _Exit(EXIT_FAILURE);
}

void ns_output_section(const void *data, gsize size)
{
    static const char zeros[NS_REPLY_ALIGNMENT];
    gsize padding = -size % NS_REPLY_ALIGNMENT;
    if (size > 0 && (fwrite(data, 1, size, output) != size || fwrite(zeros, 1, padding, output) != padding))
        _Exit(EXIT_FAILURE);
}

void ns_output_finish(void)
{
    _Exit(fflush(output) == 0 ? EXIT_SUCCESS : EXIT_FAILURE);
}

/* Messages quote the file, so they are cut short and cleared of what a terminal would act on. */
void ns_refuse_line(NsImportError error, guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *message = g_utf8_make_valid(text, (gssize)MIN(strlen(text), MAX_MESSAGE_BYTES));
    for (char *c = message; *c; c++) {
        if (g_ascii_iscntrl(*c))
            *c = ' ';
    }
    NsReplyHeader header = {
        .kind = NS_REPLY_REFUSAL, .error = error, .line = line, .text_size = strlen(message) + 1};
    ns_output_section(&header, sizeof header);
    ns_output_section(message, header.text_size);
    ns_output_finish();
}

void ns_refuse_no_memory(void)
{
    _Exit(NS_REPLY_EXIT_NO_MEMORY);
}
