/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The engine's public API, and the only header that a host includes. It needs
 * GLib and nothing else. docs/architecture.md is the guide. */

#pragma once

#include "base/error.h"
#include "base/file.h"
#include "base/log.h"
#include "base/text.h"

/* Settings, and looks as values. */
#include "look/folders.h"
#include "look/look-file.h"
#include "look/presets.h"
#include "look/shipped.h"
#include "look/values.h"

/* Shader files. */
#include "shader/file.h"

/* Map files. */
#include "image/file.h"
#include "image/truncation.h"
#include "map/flatness.h"
#include "map/loader.h"

/* The amount at a given time, and a reel's schedule. */
#include "timing/schedule.h"
#include "timing/timing.h"

/* Color spaces, and where an input lies in the output. */
#include "video/color-space.h"
#include "video/placement.h"

/* Drawing: with textures on the host's GL context, or in memory. */
#include "offscreen/egl.h"
#include "offscreen/offscreen.h"
#include "render/renderer.h"
