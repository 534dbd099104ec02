/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The caps on the two sides of a conversion that keeps the size and the
 * rate. */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Narrows the caps to the value, unless it is NULL or they do not allow it. */
void gst_dissolve_caps_prefer (
    GstCaps **caps, const gchar *field, const gchar *value);
/* Narrows them to the format. Failing that, it takes the first in the core's
 * table with as many bits, or else the first. */
void gst_dissolve_caps_prefer_format (GstCaps **caps, const gchar *name);

/* Narrows caps of one format to the color space, chroma siting, interlacing and
 * HDR metadata of the fixed caps `input`, as far as that format can have them.
 */
void gst_dissolve_caps_prefer_color (GstCaps **caps, const GstCaps *input);

/* Returns the part of `formats` that differs from `caps` only in its format and
 * in the fields that describe color. */
GstCaps *gst_dissolve_caps_convert (const GstCaps *caps, GstCaps *formats);

/* Returns the part of `allowed` that keeps the most of the fixed caps `input`:
 * first its bit depth, and then its color space and HDR metadata. */
GstCaps *gst_dissolve_caps_choose_conversion (
    const GstCaps *input, GstCaps *allowed);

G_END_DECLS
