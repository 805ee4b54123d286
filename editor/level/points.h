/* Moved. The engine exports still use this path. */
#include "model/points.h"
