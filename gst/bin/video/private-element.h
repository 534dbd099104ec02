/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Makes an element that the plugin does not list. It still gets a factory, for
 * this process only, because GES crashes on an effect's child that has none. */
GstElement *gst_dissolve_private_element_new (GType type);

G_END_DECLS
