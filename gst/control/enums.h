/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

GType gst_dissolve_view_get_type (void);
GType gst_dissolve_fit_get_type (void);
GType gst_dissolve_pattern_get_type (void);
GType gst_dissolve_sweep_shape_get_type (void);
GType gst_dissolve_sweep_fit_get_type (void);
GType gst_dissolve_channel_get_type (void);
GType gst_dissolve_matte_mode_get_type (void);
GType gst_dissolve_style_get_type (void);
GType gst_dissolve_easing_get_type (void);
GType gst_dissolve_origin_get_type (void);
GType gst_dissolve_blend_space_get_type (void);
GType gst_dissolve_framing_get_type (void);
GType gst_dissolve_backend_get_type (void);

G_END_DECLS
