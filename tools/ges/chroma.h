/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Readies the pad's AYUV frames for 4:2:0, which heeds no alpha: a clip at an
 * odd place would take the chroma of the clear room beside it, a green line. */
void gst_dissolve_ges_spread_chroma (GstPad *pad);

G_END_DECLS
