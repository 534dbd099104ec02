/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "private-element.h"

GstElement *
gst_dissolve_private_element_new (GType type)
{
  static GMutex lock;
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  const gchar *name = g_type_name (type);
  g_autoptr (GstElementFactory) factory = gst_element_factory_find (name);

  if (!factory)
    gst_element_register (NULL, name, GST_RANK_NONE, type);
  return gst_element_factory_make (name, NULL);
}
