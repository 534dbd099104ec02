/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "bin.h"

#include <gst/gl/gl.h>

#include "control/preset.h"
#include "display.h"

#define gst_dissolve_bin_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (GstDissolveBin, gst_dissolve_bin,
    GST_TYPE_BIN,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_dissolve_preset_init));

void
gst_dissolve_bin_class_set_defaults (GObjectClass *klass)
{
  G_PARAM_SPEC_BOOLEAN (g_object_class_find_property (klass, "auto-orient"))
      ->default_value = TRUE;
  G_PARAM_SPEC_UINT (g_object_class_find_property (klass, "background-color"))
      ->default_value = GST_DISSOLVE_OPAQUE_BLACK;
}

void
gst_dissolve_bin_set_effect (GstDissolveBin *self, gboolean is_filter)
{
  GstElement *effect = gst_element_factory_make (
      is_filter ? "gldissolve" : "gldissolvetransition", NULL);

  self->effect = gst_object_ref (effect);
  self->download = gst_dissolve_download_new (effect, is_filter);
  gst_dissolve_control_hand_over (
      gst_dissolve_control_of (effect), GST_ELEMENT (self));
  gst_bin_add_many (GST_BIN (self), effect, GST_ELEMENT (self->download), NULL);
  gst_element_link_pads_full (effect, "src", GST_ELEMENT (self->download),
      "sink", GST_PAD_LINK_CHECK_NOTHING);
}

/* A GL element downstream starts before the bin does. It would otherwise open a
 * display that does not work, and hand that on. */
static gboolean
src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  const gchar *type = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_CONTEXT &&
      gst_query_parse_context_type (query, &type) &&
      g_str_equal (type, GST_GL_DISPLAY_CONTEXT_TYPE))
    gst_dissolve_ensure_display (GST_ELEMENT (parent), FALSE);
  return gst_pad_query_default (pad, parent, query);
}

GstPad *
gst_dissolve_bin_add_video_pad (
    GstDissolveBin *self, const gchar *name, GstElement *last)
{
  GstElement *element = GST_ELEMENT (self);
  GstPad *pad = gst_ghost_pad_new_from_template (
      name, last->srcpads->data, gst_element_get_pad_template (element, name));

  gst_pad_set_query_function (pad, src_query);
  gst_element_add_pad (element, pad);
  return pad;
}

static void
gst_dissolve_bin_handle_message (GstBin *bin, GstMessage *message)
{
  const GstMessageType type = GST_MESSAGE_TYPE (message);

  if (type == GST_MESSAGE_ERROR || type == GST_MESSAGE_WARNING ||
      gst_message_has_name (message, "dissolve-done"))
    gst_message_take (&message,
        gst_message_new_custom (type, GST_OBJECT (bin),
            gst_structure_copy (gst_message_get_structure (message))));
  GST_BIN_CLASS (parent_class)->handle_message (bin, message);
}

static GstStateChangeReturn
gst_dissolve_bin_change_state (GstElement *element, GstStateChange transition)
{
  if (transition == GST_STATE_CHANGE_NULL_TO_READY)
    gst_dissolve_ensure_display (element, TRUE);
  return GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
}

/* The application may still hold the GL element. */
static void
gst_dissolve_bin_finalize (GObject *object)
{
  GstElement *effect = GST_DISSOLVE_BIN (object)->effect;

  gst_dissolve_control_take_back (gst_dissolve_control_of (effect));
  gst_object_unref (effect);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_dissolve_bin_class_init (GstDissolveBinClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_bin_finalize;
  GST_ELEMENT_CLASS (klass)->change_state = gst_dissolve_bin_change_state;
  GST_BIN_CLASS (klass)->handle_message = gst_dissolve_bin_handle_message;
  gst_type_mark_as_plugin_api (GST_TYPE_DISSOLVE_BIN, 0);
}

static void
gst_dissolve_bin_init (GstDissolveBin *self)
{
}
