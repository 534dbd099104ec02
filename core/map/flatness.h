/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/image.h"

G_BEGIN_DECLS

/* If `channel` is flat, another one that is not. Otherwise `channel`. It looks
 * at a sample of the pixels, and takes about a millisecond. */
DissolveChannel dissolve_find_better_channel (
    const DissolveImage *image, DissolveChannel channel);

G_END_DECLS
