/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Names that Kdenlive's projects store. */

#pragma once

#define FILTER_SERVICE "frei0r.gstdissolve"
#define TRANSITION_SERVICE "frei0r.gstdissolve_transition"

/* Added to a service's name, this is the id of its long panel. */
#define ALL_SETTINGS_SUFFIX "_all"
