/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "upstream-lock.h"

static void
unlock_state (gpointer element)
{
  GST_STATE_UNLOCK (element);
  gst_object_unref (element);
}

/* The pad that feeds `srcpad` inside its element, or NULL for a source. */
static GstPad *
get_input_of (GstPad *srcpad)
{
  g_autoptr (GstIterator) links = gst_pad_iterate_internal_links (srcpad);
  g_auto (GValue) first = G_VALUE_INIT;

  return links && gst_iterator_next (links, &first) == GST_ITERATOR_OK
      ? g_value_dup_object (&first)
      : NULL;
}

GPtrArray *
gst_dissolve_lock_upstream (GstPad *sinkpad, gboolean *is_running)
{
  GPtrArray *locked = g_ptr_array_new_with_free_func (unlock_state);
  GstPad *next = gst_object_ref (sinkpad);

  while (next) {
    g_autoptr (GstPad) pad = next;
    g_autoptr (GstPad) peer = gst_pad_get_peer (pad);
    GstElement *element = peer ? gst_pad_get_parent_element (peer) : NULL;

    if (element) {
      GST_STATE_LOCK (element);
      g_ptr_array_add (locked, element);
    }
    *is_running = peer && gst_pad_is_active (peer);
    next = *is_running ? get_input_of (peer) : NULL;
  }
  return locked;
}
