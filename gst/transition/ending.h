/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* These need the lock. */

/* Call when the inputs have caught up. Returns NEEDS_DATA while no frame is to
 * be made, and sets is_told_to_end if the application has sent an EOS. */
GstDissolveInputState gst_dissolve_ending_look_out (
    GstDissolveShow *show, const DissolveFrameInterval *slot);

/* Whether the output ends before this frame. */
gboolean gst_dissolve_ending_has_come (
    GstDissolveShow *show, const DissolveFrameInterval *slot);

G_END_DECLS
