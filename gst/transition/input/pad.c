/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pad.h"

#include "control/properties.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

#define DEFAULT_OVERLAP (-1)
/* A day: a clip may be far longer than any burn. */
#define LONGEST_DURATION 86400

enum
{
  PROP_FIT = 1,
  PROP_DURATION,
  PROP_OVERLAP,
  PROP_PRESET,
  PROP_REPEAT_AFTER_EOS,
  PROP_MAX_LAST_BUFFER_REPEAT,
  PROP_EMIT_SIGNALS,
  N_PROPERTIES
};

struct _GstGLDissolvePad
{
  GstPad parent;

  /* Under the object lock. */
  GValue values[N_PROPERTIES];
  GstDissolvePadPreset *preset;
  GError *preset_error;
};

#define gst_gl_dissolve_pad_parent_class parent_class
G_DEFINE_TYPE (GstGLDissolvePad, gst_gl_dissolve_pad, GST_TYPE_PAD);

GstDissolvePadSettings
gst_gl_dissolve_pad_get_settings (GstGLDissolvePad *pad)
{
  GST_OBJECT_LOCK (pad);
  const GstDissolvePadSettings settings = {
    .fit = g_value_get_enum (&pad->values[PROP_FIT]),
    .duration = g_value_get_double (&pad->values[PROP_DURATION]),
    .overlap = g_value_get_double (&pad->values[PROP_OVERLAP]),
    .repeats_after_eos =
        g_value_get_boolean (&pad->values[PROP_REPEAT_AFTER_EOS]),
    .longest_repeat =
        g_value_get_uint64 (&pad->values[PROP_MAX_LAST_BUFFER_REPEAT]),
    .emits_signals = g_value_get_boolean (&pad->values[PROP_EMIT_SIGNALS]),
  };
  GST_OBJECT_UNLOCK (pad);
  return settings;
}

void
gst_gl_dissolve_pad_emit_consumed (GstGLDissolvePad *pad, GstBuffer *buffer)
{
  if (gst_gl_dissolve_pad_get_settings (pad).emits_signals)
    g_signal_emit_by_name (pad, "buffer-consumed", buffer);
}

GstDissolvePadPreset *
gst_gl_dissolve_pad_get_preset (GstGLDissolvePad *pad)
{
  GST_OBJECT_LOCK (pad);
  GstDissolvePadPreset *preset =
      pad->preset ? gst_dissolve_pad_preset_ref (pad->preset) : NULL;
  GST_OBJECT_UNLOCK (pad);
  return preset;
}

GError *
gst_gl_dissolve_pad_get_preset_error (GstGLDissolvePad *pad)
{
  GST_OBJECT_LOCK (pad);
  GError *error = pad->preset_error ? g_error_copy (pad->preset_error) : NULL;
  GST_OBJECT_UNLOCK (pad);
  return error;
}

/* Loads it on the caller's thread, so that no frame waits for a file. */
static void
set_preset (GstGLDissolvePad *pad, const gchar *name)
{
  g_autoptr (GstElement) element = gst_pad_get_parent_element (GST_PAD (pad));
  g_autoptr (GError) error = NULL;
  g_autoptr (GstDissolvePadPreset) old_preset = NULL;
  GstDissolvePadPreset *preset = element && name && *name
      ? gst_dissolve_pad_preset_load (element, name, &error)
      : NULL;

  GST_INFO_OBJECT (pad, "preset %s: %s", GST_STR_NULL (name),
      error ? error->message : "loaded");
  if (error)
    g_prefix_error (
        &error, "The preset of %s cannot be used. ", GST_PAD_NAME (pad));
  /* Before the output begins, the element reports it as an error. */
  if (error && gst_pad_has_current_caps (element->srcpads->data)) {
    gst_element_post_message (element,
        gst_message_new_warning (
            GST_OBJECT (element), error, "The element's own look is used."));
    g_clear_error (&error);
  }

  GST_OBJECT_LOCK (pad);
  old_preset = pad->preset;
  pad->preset = preset;
  g_clear_error (&pad->preset_error);
  pad->preset_error = g_steal_pointer (&error);
  GST_OBJECT_UNLOCK (pad);
}

static void
gst_gl_dissolve_pad_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstGLDissolvePad *pad = GST_GL_DISSOLVE_PAD (object);

  if (id == PROP_PRESET)
    set_preset (pad, g_value_get_string (value));
  GST_OBJECT_LOCK (pad);
  g_value_unset (&pad->values[id]);
  g_value_copy (value, g_value_init (&pad->values[id], G_VALUE_TYPE (value)));
  GST_OBJECT_UNLOCK (pad);
}

static void
gst_gl_dissolve_pad_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GST_OBJECT_LOCK (object);
  g_value_copy (&GST_GL_DISSOLVE_PAD (object)->values[id], value);
  GST_OBJECT_UNLOCK (object);
}

static void
gst_gl_dissolve_pad_finalize (GObject *object)
{
  GstGLDissolvePad *pad = GST_GL_DISSOLVE_PAD (object);

  g_value_unset (&pad->values[PROP_PRESET]);
  g_clear_pointer (&pad->preset, gst_dissolve_pad_preset_unref);
  g_clear_error (&pad->preset_error);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static GType
fit_get_type (void)
{
  static const GEnumValue values[] = {
    { DISSOLVE_FRAME_FIT_CONTAIN, "Keep proportions, with bars", "contain" },
    { DISSOLVE_FRAME_FIT_COVER, "Keep proportions and crop", "cover" },
    { DISSOLVE_FRAME_FIT_STRETCH, "Stretch to the frame", "stretch" },
    { 0 },
  };
  static GType type = 0;

  if (g_once_init_enter (&type))
    g_once_init_leave (
        &type, g_enum_register_static ("GstGLDissolvePadFit", values));
  return type;
}

void
gst_gl_dissolve_pad_install_properties (GObjectClass *object_class)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT |
      G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  g_object_class_install_property (object_class, PROP_FIT,
      g_param_spec_enum ("fit", "Fit",
          "How the video is placed in a frame of another shape",
          fit_get_type (), DISSOLVE_FRAME_FIT_CONTAIN, flags));
  g_object_class_install_property (object_class, PROP_DURATION,
      g_param_spec_double ("duration", "Duration",
          "Seconds that the input plays in a reel; 0 asks upstream", 0,
          LONGEST_DURATION, 0, flags));
  g_object_class_install_property (object_class, PROP_OVERLAP,
      g_param_spec_double ("overlap", "Overlap",
          "Seconds that it overlaps the input before it in a reel; 0 is a cut, and -1 means dissolve-out",
          DEFAULT_OVERLAP, DISSOLVE_MAX_SECONDS, DEFAULT_OVERLAP, flags));
  g_object_class_install_property (object_class, PROP_PRESET,
      g_param_spec_string ("preset", "Preset",
          "Look of the burn that brings the input in; leave empty for the element's own",
          NULL, flags));
  g_object_class_install_property (object_class, PROP_REPEAT_AFTER_EOS,
      g_param_spec_boolean ("repeat-after-eos", "Hold at the end",
          "Hold the last frame when the input has ended", TRUE,
          flags | GST_PARAM_CONTROLLABLE));
  g_object_class_install_property (object_class, PROP_MAX_LAST_BUFFER_REPEAT,
      g_param_spec_uint64 ("max-last-buffer-repeat", "Longest hold",
          "Nanoseconds for which a stalled input's last frame is held; -1 is for ever",
          0, G_MAXUINT64, GST_CLOCK_TIME_NONE, flags));
  g_object_class_install_property (object_class, PROP_EMIT_SIGNALS,
      g_param_spec_boolean ("emit-signals", "Emit signals",
          "Emit buffer-consumed for each frame that the pad accepts", FALSE,
          flags));
  g_signal_new ("buffer-consumed", G_TYPE_FROM_CLASS (object_class),
      G_SIGNAL_RUN_FIRST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1, GST_TYPE_BUFFER);
  gst_type_mark_as_plugin_api (fit_get_type (), 0);
}

static void
gst_gl_dissolve_pad_class_init (GstGLDissolvePadClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->set_property = gst_gl_dissolve_pad_set_property;
  object_class->get_property = gst_gl_dissolve_pad_get_property;
  object_class->finalize = gst_gl_dissolve_pad_finalize;
  gst_gl_dissolve_pad_install_properties (object_class);
}

static void
gst_gl_dissolve_pad_init (GstGLDissolvePad *pad)
{
}
