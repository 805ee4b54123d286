/* Precompiled, because parsing these takes longer than compiling most files that include them. */
#include <adwaita.h>
#include <math.h>

/* clang-tidy reads the whole of a precompiled header for each file, whether the file needs it or not. */
#ifndef __clang_analyzer__
#include <cglm/cglm.h>
#include <epoxy/gl.h>
#endif
