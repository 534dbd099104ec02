/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-dissolve
 * @title: dissolve
 * @see_also: dissolvetransition, gldissolve
 *
 * Burns a video away, or in. This bin wraps #gldissolve, and has its
 * properties, actions and messages. It takes raw video in any format and
 * memory, keeps both if downstream allows, and turns a phone's video upright.
 * It needs no display.
 *
 * The holes are opaque black, unless the video has alpha that downstream keeps,
 * or #GstDissolve:background-color is set.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 videotestsrc num-buffers=150 ! \
 *     dissolve look=paper dissolve-out=2 ! autovideosink
 * ]| The video burns away in its last two seconds.
 */

#include "gstdissolve.h"

#include "bin/video/downstream.h"
#include "bin/video/import.h"

struct _GstDissolve
{
  GstDissolveBin parent;
};

G_DEFINE_TYPE (GstDissolve, gst_dissolve, GST_TYPE_DISSOLVE_BIN);
GST_ELEMENT_REGISTER_DEFINE (
    dissolve, "dissolve", GST_RANK_NONE, GST_TYPE_DISSOLVE);

static void
gst_dissolve_class_init (GstDissolveClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) input = gst_dissolve_import_get_caps ();
  g_autoptr (GstCaps) output = gst_dissolve_caps_new_output ();

  object_class->set_property = gst_dissolve_control_set_property;
  object_class->get_property = gst_dissolve_control_get_property;
  gst_dissolve_control_class_init (object_class, 1, TRUE);
  gst_dissolve_bin_class_set_defaults (object_class);

  gst_element_class_set_static_metadata (element_class, "Dissolve and burn bin",
      "Filter/Effect/Video/Bin", "Burns or dissolves any raw video away, or in",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("sink", GST_PAD_SINK, GST_PAD_ALWAYS, input));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, output));
}

static void
gst_dissolve_init (GstDissolve *self)
{
  GstDissolveBin *bin = GST_DISSOLVE_BIN (self);
  GstElement *element = GST_ELEMENT (self);

  gst_dissolve_bin_set_effect (bin, TRUE);

  GstElement *import = gst_dissolve_import_new (gst_dissolve_upload_new (
      bin->effect, bin->download, GST_DISSOLVE_UPLOAD_FILTER));
  gst_bin_add (GST_BIN (self), import);
  gst_element_link_pads_full (
      import, "src", bin->effect, "sink", GST_PAD_LINK_CHECK_NOTHING);
  gst_element_add_pad (element,
      gst_ghost_pad_new_from_template ("sink", import->sinkpads->data,
          gst_element_get_pad_template (element, "sink")));
  gst_dissolve_bin_add_video_pad (bin, "src", GST_ELEMENT (bin->download));
}
