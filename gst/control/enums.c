/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Editors show a value's first string as its label; launch lines use the
 * second. */

#include "enums.h"

#include "params.h"

#define DEFINE_ENUM(function, type_name, ...) \
  GType function (void) \
  { \
    static const GEnumValue values[] = { __VA_ARGS__, { 0, NULL, NULL } }; \
    static GType type = 0; \
    if (g_once_init_enter (&type)) \
      g_once_init_leave (&type, g_enum_register_static (type_name, values)); \
    return type; \
  }

/* clang-format off */
DEFINE_ENUM (gst_dissolve_view_get_type, "GstGLDissolveView",
    { GST_DISSOLVE_VIEW_RESULT, "Result", "result" },
    { GST_DISSOLVE_VIEW_FIELD, "Distance to the edge", "field" },
    { GST_DISSOLVE_VIEW_BURN, "Burn strength", "burn" })

DEFINE_ENUM (gst_dissolve_fit_get_type, "GstGLDissolveNoiseFit",
    { GST_DISSOLVE_FIT_STRETCH, "Stretch to the frame", "stretch" },
    { GST_DISSOLVE_FIT_COVER, "Keep proportions and crop", "cover" })

DEFINE_ENUM (gst_dissolve_pattern_get_type, "GstGLDissolveNoisePattern",
    { GST_DISSOLVE_PATTERN_CLOUDS, "Clouds", "clouds" },
    { GST_DISSOLVE_PATTERN_GRADIENT, "Gradient", "gradient" },
    { GST_DISSOLVE_PATTERN_CELLS, "Cells", "cells" },
    { GST_DISSOLVE_PATTERN_GRAIN, "Grain", "grain" },
    { GST_DISSOLVE_PATTERN_BLOCKS, "Blocks", "blocks" },
    { GST_DISSOLVE_PATTERN_NONE, "None", "none" },
    { GST_DISSOLVE_PATTERN_CRYSTALS, "Crystals", "crystals" })

DEFINE_ENUM (gst_dissolve_channel_get_type, "GstGLDissolveNoiseChannel",
    { GST_DISSOLVE_CHANNEL_RED, "Red", "red" },
    { GST_DISSOLVE_CHANNEL_LUMA, "Brightness", "luma" },
    { GST_DISSOLVE_CHANNEL_ALPHA, "Alpha", "alpha" })

DEFINE_ENUM (gst_dissolve_matte_mode_get_type, "GstGLDissolveMatteMode",
    { GST_DISSOLVE_MATTE_MAP, "A moving map", "map" },
    { GST_DISSOLVE_MATTE_TRACK, "The incoming video's share", "track" })

DEFINE_ENUM (gst_dissolve_sweep_shape_get_type, "GstGLDissolveSweepShape",
    { GST_DISSOLVE_SWEEP_LINEAR, "Straight front", "linear" },
    { GST_DISSOLVE_SWEEP_RADIAL, "Growing circle", "radial" },
    { GST_DISSOLVE_SWEEP_POINTS, "Several circles", "points" })

DEFINE_ENUM (gst_dissolve_sweep_fit_get_type, "GstGLDissolveSweepFit",
    { GST_DISSOLVE_SWEEP_FIT_FRAME, "The whole frame", "frame" },
    { GST_DISSOLVE_SWEEP_FIT_CONTENT, "What is visible", "content" })

DEFINE_ENUM (gst_dissolve_style_get_type, "GstGLDissolveBurnStyle",
    { GST_DISSOLVE_STYLE_NONE, "None", "none" },
    { GST_DISSOLVE_STYLE_GLOW, "Glow", "glow" },
    { GST_DISSOLVE_STYLE_HIGHLIGHT, "Highlight", "highlight" },
    { GST_DISSOLVE_STYLE_FIRE, "Fire", "fire" },
    { GST_DISSOLVE_STYLE_DISINTEGRATE, "Disintegrate", "disintegrate" },
    { GST_DISSOLVE_STYLE_ICE, "Ice", "ice" },
    { GST_DISSOLVE_STYLE_INK, "Ink", "ink" })

DEFINE_ENUM (gst_dissolve_easing_get_type, "GstGLDissolveEasing",
    { GST_DISSOLVE_EASING_LINEAR, "Constant speed", "linear" },
    { GST_DISSOLVE_EASING_IN, "Start slowly", "ease-in" },
    { GST_DISSOLVE_EASING_OUT, "End slowly", "ease-out" },
    { GST_DISSOLVE_EASING_IN_OUT, "Start and end slowly", "ease-in-out" })

DEFINE_ENUM (gst_dissolve_origin_get_type, "GstGLDissolveOrigin",
    { GST_DISSOLVE_ORIGIN_STREAM, "Time 0 of the stream", "stream" },
    { GST_DISSOLVE_ORIGIN_FIRST_FRAME, "The first frame", "first-frame" })

DEFINE_ENUM (gst_dissolve_blend_space_get_type, "GstGLDissolveBlendSpace",
    { GST_DISSOLVE_BLEND_STORED, "Stored values", "stored" },
    { GST_DISSOLVE_BLEND_LINEAR, "Linear light", "linear" })

DEFINE_ENUM (gst_dissolve_framing_get_type, "GstGLDissolvePadFit",
    { GST_DISSOLVE_FRAMING_CONTAIN, "Keep proportions, with bars", "contain" },
    { GST_DISSOLVE_FRAMING_COVER, "Keep proportions and crop", "cover" },
    { GST_DISSOLVE_FRAMING_STRETCH, "Stretch to the frame", "stretch" })

DEFINE_ENUM (gst_dissolve_backend_get_type, "GstGLDissolveBackend",
    { GST_DISSOLVE_BACKEND_AUTO, "Automatic", "auto" },
    { GST_DISSOLVE_BACKEND_FRAGMENT, "Fragment shader", "fragment" },
    { GST_DISSOLVE_BACKEND_COMPUTE, "Compute shader", "compute" })
/* clang-format on */
