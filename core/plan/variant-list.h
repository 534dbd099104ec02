/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "variant.h"

G_BEGIN_DECLS

/* Every variant that the job may need, at any amount. */
GArray *dissolve_variants_for (
    const DissolveJob *job, const DissolvePlan *plan);

G_END_DECLS
