#include "import/error.h"

GQuark ns_import_error_quark(void)
{
    return g_quark_from_static_string("ns-import-error");
}
