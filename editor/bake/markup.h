/* Moved. The engine exports still use this path. */
#include "nav/markup.h"
