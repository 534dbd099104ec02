/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The flags, metas and memory of the transition's output buffers. */

#pragma once

#include "frame.h"

G_BEGIN_DECLS

/* Flags the buffer with the fields that its frame is to have, and gives them.
 * `lead` is the input that decides. */
DissolveFieldOrder gst_dissolve_buffer_choose_field_order (GstBuffer *buffer,
    const GstVideoInfo *output, const DissolveFrame *lead,
    const DissolveFrame *other);

/* Whether drawing the input into the output would only copy it. */
gboolean gst_dissolve_buffer_matches (
    const GstDissolveFrame *input, const GstDissolveFrame *output);

/* Gives a buffer with the timestamps, field flags and metas of `blank` and the
 * memory of `frame`. Takes `blank`. */
GstBuffer *gst_dissolve_buffer_borrow (GstBuffer *blank, GstBuffer *frame);

/* Copies the metas that still hold for the output. */
void gst_dissolve_buffer_copy_metas (
    GstBuffer *buffer, GstBuffer *frame, gboolean is_repeat, gboolean is_moved);

/* Copies the flags, the times, and the metas as above. */
void gst_dissolve_buffer_copy_metadata (
    GstBuffer *buffer, GstBuffer *frame, gboolean is_moved);
/* Takes `pixels`, and returns its memory with the metadata of `frame`. */
GstBuffer *gst_dissolve_buffer_with_metadata (
    GstBuffer *pixels, GstBuffer *frame);

G_END_DECLS
