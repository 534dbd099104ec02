/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "format.h"
#include "matte.h"
#include "timeline.h"

/* All that is settled before the first frame. It lasts to the end, and any
 * thread may read it. */
typedef struct
{
  Options options;
  Container container; /* all zeros for a window */
  Looks looks;
  Matte matte; /* all zeros if there is none */
  Clip *clips;
  OutputFormat format;
  Timeline timeline;
} Plan;
