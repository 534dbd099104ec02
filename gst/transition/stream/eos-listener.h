/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Tells the transition at once when the application sends an EOS. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

/* Call these without the lock. Call the first whenever an input starts. */
void gst_dissolve_eos_listener_attach (GstDissolveStream *stream);
void gst_dissolve_eos_listener_detach (GstDissolveStream *stream);

G_END_DECLS
