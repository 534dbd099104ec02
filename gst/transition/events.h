/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* Installs the handlers of events and queries. */
void gst_dissolve_events_class_init (GstAggregatorClass *klass);

G_END_DECLS
