/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pad.h"

G_BEGIN_DECLS

/* Picks the output's caps from those allowed: as much like `lead` as they let
 * it be, at the higher of the two frame rates. */
GstCaps *gst_dissolve_output_choose_caps (
    GstCaps *allowed, const GstVideoInfo *lead, const GstVideoInfo *other);

/* Whether drawing the frame into the output would only copy it. */
gboolean gst_dissolve_output_matches (
    const GstDissolveShownFrame *frame, const GstVideoInfo *output);

/* Gives a buffer with the timestamps and metas of `blank` and the memory of
 * `frame`. Takes `blank`. */
GstBuffer *gst_dissolve_output_borrow (GstBuffer *blank, GstBuffer *frame);

/* Copies the metas that still hold for the output. */
void gst_dissolve_output_copy_metas (GstBuffer *buffer,
    const GstVideoInfo *output, const GstDissolveShownFrame *frame);

G_END_DECLS
