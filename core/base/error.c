/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "error.h"

GQuark
dissolve_error_quark (void)
{
  return g_quark_from_string ("dissolve-error-quark");
}
