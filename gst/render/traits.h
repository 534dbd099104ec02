/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>
#include "method.h"

G_BEGIN_DECLS

/* The first call for a GPU's context times both backends, which takes some tens
 * of milliseconds. */
GstDissolveTraits gst_dissolve_traits_of (GstGLContext *context);

G_END_DECLS
