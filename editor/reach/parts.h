/* Moved. The engine exports still use this path. */
#include "analysis/reach/parts.h"
