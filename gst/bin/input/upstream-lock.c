/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "upstream-lock.h"

static void
unlock_state (gpointer element)
{
  GST_STATE_UNLOCK (element);
  gst_object_unref (element);
}

static gboolean
lock_from (GstPad *sinkpad, GPtrArray *locked)
{
  g_autoptr (GstPad) peer = gst_pad_get_peer (sinkpad);
  g_auto (GValue) next = G_VALUE_INIT;

  if (!peer)
    return FALSE;

  GstElement *element = gst_pad_get_parent_element (peer);
  if (element) {
    GST_STATE_LOCK (element);
    g_ptr_array_add (locked, element);
  }

  g_autoptr (GstIterator) links = gst_pad_iterate_internal_links (peer);
  const gboolean is_source =
      !links || gst_iterator_next (links, &next) != GST_ITERATOR_OK;

  return gst_pad_is_active (peer) &&
      (is_source || lock_from (g_value_get_object (&next), locked));
}

GPtrArray *
gst_dissolve_lock_upstream (GstPad *sinkpad, gboolean *is_running)
{
  GPtrArray *locked = g_ptr_array_new_with_free_func (unlock_state);

  *is_running = lock_from (sinkpad, locked);
  return locked;
}
