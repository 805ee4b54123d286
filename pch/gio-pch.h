/* Precompiled, because parsing these takes longer than compiling most files that include them. */
#include <gio/gio.h>
#include <math.h>
