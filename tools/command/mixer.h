/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/audio/audio.h>

#include "plan.h"

/* Adds a source of the reel's sound to the pipeline. It leaves out the first
 * `priming` samples, in whose place an encoder puts its own. */
GstElement *mixer_add (GstElement *pipeline, const Plan *plan,
    const GstAudioInfo *format, gint priming);
