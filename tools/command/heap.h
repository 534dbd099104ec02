/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Each clip's decoders have new threads. glibc would give those new arenas that
 * all keep their frames, and a long reel would take a third more memory. */

#pragma once

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#define heap_use_one_arena() mallopt (M_ARENA_MAX, 1)
#define heap_give_back() malloc_trim (0)
#else
#define heap_use_one_arena()
#define heap_give_back()
#endif
