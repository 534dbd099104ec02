/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The properties and actions that the transition and its bin both have. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_DEFAULT_DELAY_B TRUE

/* Each instance of the class must have a stream and a control. */
void gst_dissolve_transition_install_properties (GObjectClass *klass);

G_END_DECLS
