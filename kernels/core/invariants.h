/* States an invariant. It is tested in a build without NDEBUG, such as the sanitizers', and costs
 * nothing in any other. What a caller gives is checked with a status instead. */
#ifndef WB_CORE_INVARIANTS_H
#define WB_CORE_INVARIANTS_H

#ifdef NDEBUG
/* The condition is not evaluated, but what it names still counts as used. */
#define WB_ASSERT(...) ((void)sizeof((__VA_ARGS__) ? 1 : 0))
#else
#include <assert.h>
#define WB_ASSERT(...) assert((__VA_ARGS__))
#endif

#endif
