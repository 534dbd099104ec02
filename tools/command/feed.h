/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "clip.h"

/* A bin with a pad "src" that gives the clip's frames in GL memory, for an
 * output like `drawn`. */
GstElement *feed_new (const Clip *clip, const GstVideoInfo *drawn);
