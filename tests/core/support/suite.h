/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What every suite of the core includes. These suites link no GStreamer, so
 * they use GLib's test framework. */

#pragma once

#include <math.h>
#include <string.h>

#include "dissolve.h"
#include "files.h"

/* Each suite defines this. */
void add_tests (void);

#define ADD_TEST(test) g_test_add_func ("/" #test, test)
/* Runs a test once for each index below `n`. */
#define ADD_CASES(test, n) add_cases (#test, test, n)
void add_cases (const gchar *name, void (*test) (guint index), guint n);

enum
{
  RED,
  GREEN,
  BLUE,
  ALPHA
};

#define assert_near(actual, expected, tolerance) \
  G_STMT_START \
  { \
    const gdouble actual_ = (actual), expected_ = (expected); \
    if (!(fabs (actual_ - expected_) <= (tolerance))) \
      g_error (G_STRLOC ": %s is %g, not %g", #actual, actual_, expected_); \
  } \
  G_STMT_END

#define assert_equal_ints(a, b) g_assert_cmpint (a, ==, b)

/* The error is the core's, and its message holds the text. */
void assert_error (const GError *error, const gchar *text);
