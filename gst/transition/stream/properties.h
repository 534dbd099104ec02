/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The properties and actions that the transition and its bin both have. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_DEFAULT_DELAY_B TRUE

/* Each instance of the class must have a stream and a control. */
void gst_dissolve_transition_install_properties (GObjectClass *klass);
/* Its children are its sink pads, for properties such as sink_0::fit. */
void gst_dissolve_transition_child_proxy_init (GstChildProxyInterface *iface);

G_END_DECLS
