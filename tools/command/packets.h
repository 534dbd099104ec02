/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "clip.h"

/* A movie's stated length may be missing, a guess, or that of its longest
 * track. This reads its packets to the end, and fills in the clip's times. */
void packets_measure (Clip *clip);
