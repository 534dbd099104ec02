/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The picture: the clips on the transition, and a filter that burns the ends.
 */

#pragma once

#include "matte.h"
#include "plan.h"
#include "target.h"

typedef struct _Reel Reel;

/* Adds it to the pipeline, ahead of `sink`. `matte` may be NULL. Free it after
 * the pipeline. */
Reel *reel_add (GstElement *pipeline, GstElement *sink, const Plan *plan,
    const Target *target, const Looks *looks, const Matte *matte,
    const gchar *fit);
void reel_free (Reel *reel);

/* The share of its frames that are drawn. Any thread may ask. */
gdouble reel_get_progress (Reel *reel);
