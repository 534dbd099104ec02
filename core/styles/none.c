/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "style.h"

#include "none_glsl.h"

const DissolveStyleInfo dissolve_style_none = { .glsl = none_glsl };
