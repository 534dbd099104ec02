/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "target.h"

/* A muxer of WebM with alpha, which webmmux cannot write. Link the colour's VP9
 * to it, then the alpha's, and then any Opus. */
GstElement *alpha_webm_new (const Target *target);
