/* Exports as the window and the command line do. */
#ifndef TESTS_EDITOR_EXPORTING_H
#define TESTS_EDITOR_EXPORTING_H

#include "document/document.h"
#include "export/delivery.h"

static inline gboolean export_document(NsDocument *document, const char *path, GError **error)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){0});
    g_autoptr(GArray) outcomes = ns_deliver(exporter, &(NsTarget){.path = path}, 1, NS_DELIVERY_WRITE, error);
    return outcomes != NULL;
}

static inline GBytes *encode_document(NsDocument *document, const NsExportFormat *format)
{
    g_autoptr(NsExporter) exporter = ns_exporter_new(ns_document_get_level(document), &(NsBakeOptions){0});
    return ns_exporter_encode(exporter, format, 0, NULL, NULL, NULL);
}

#endif
