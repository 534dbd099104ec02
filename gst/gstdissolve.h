/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The dissolve bin: gldissolve, with all that it needs around it. */

#pragma once

#include "bin/base/bin.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE (gst_dissolve_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolve, gst_dissolve, GST, DISSOLVE, GstDissolveBin)

GST_ELEMENT_REGISTER_DECLARE (dissolve);

G_END_DECLS
