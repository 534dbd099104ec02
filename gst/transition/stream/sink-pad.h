/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

/* Installs the handlers of a sink pad's buffers, events and queries. */
void gst_dissolve_sink_pad_init (GstPad *pad);

G_END_DECLS
