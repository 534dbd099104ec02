/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What every suite includes. */

#pragma once

#include <math.h>

#include <gst/check/gstcheck.h>

#include "clip.h"
#include "files.h"
#include "gl.h"
#include "rig.h"

/* Each suite defines this. */
void add_tests (TCase *tests);

/* Whether the GL named in DISSOLVE_TEST_GL supports planar and 16-bit formats.
 * These create no context, because a context would not survive check's fork. */
gboolean flavor_has_planes (void);
gboolean flavor_has_16_bits (void);

/* Runs a test once for each element. SUBJECT tells the test which one. */
#define add_test_of_both(tests, test) \
  tcase_add_loop_test (tests, test, 0, N_ELEMENTS)
#define SUBJECT ((Subject) __i__)

#define assert_near(actual, expected, tolerance) \
  G_STMT_START \
  { \
    const gdouble actual_ = (actual), expected_ = (expected); \
    if (!(fabs (actual_ - expected_) <= (tolerance))) \
      ck_abort_msg ("%s is %g, not %g", #actual, actual_, expected_); \
  } \
  G_STMT_END

#define assert_same_frame(a, b) assert_near (frame_max_difference (a, b), 0, 0)

#define assert_pixel(frame, x, y, argb) \
  G_STMT_START \
  { \
    if (frame_argb (frame, x, y) != (argb)) \
      ck_abort_msg ("pixel (%d, %d) is %08x, not %08x", x, y, \
          frame_argb (frame, x, y), argb); \
  } \
  G_STMT_END

#define FRAME(frames, index) ((Frame *) g_ptr_array_index (frames, index))

/* With these settings, the fraction of the frame that has dissolved equals the
 * amount, to within one row. */
#define PLAIN_WIPE "burn-style=none noise-pattern=gradient"
