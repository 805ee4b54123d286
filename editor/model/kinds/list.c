/* Alone in its file, so that a test can link a longer list in its place. */
#include "model/kinds/kind.h"

const NsKind *const ns_kinds[] = {
#define NS_KIND(name) &ns_kind_##name,
#include "model/kinds/list.h"
    NULL,
};
