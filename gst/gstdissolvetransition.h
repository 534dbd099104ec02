/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The dissolvetransition bin: gldissolvetransition, with decoders and audio. */

#pragma once

#include "bin/base/bin.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_TRANSITION (gst_dissolve_transition_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolveTransition, gst_dissolve_transition, GST,
    DISSOLVE_TRANSITION, GstDissolveBin)

GST_ELEMENT_REGISTER_DECLARE (dissolvetransition);

G_END_DECLS
