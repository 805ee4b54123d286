/* NAV_ASSERT states an invariant that only a bug in navcore can break. Bad input gets a NavError instead.
 *
 * It is checked only with -Dassertions=true, which the tests' builds use. Elsewhere the condition is compiled
 * but never evaluated, so it must have no side effects. */
#ifndef NAVCORE_BASE_ASSERT_H
#define NAVCORE_BASE_ASSERT_H

#ifdef NAV_ASSERTIONS
#undef NDEBUG
#include <assert.h>
#define NAV_ASSERT(condition) assert(condition)
#else
#define NAV_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
