/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "suite.h"

void
add_tests (TCase *tests)
{
}
