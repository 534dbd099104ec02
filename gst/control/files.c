/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element's map file and shader file: when they are loaded, and what the
 * bus hears of them. */

#include "control-private.h"

#include "editor.h"
#include "messages.h"

void
gst_dissolve_warn_of_bad_map (const GError *error, gpointer element)
{
  gst_dissolve_post_error (element, GST_MESSAGE_WARNING, error,
      gst_dissolve_is_in_editor (element) ? "The built-in pattern is used."
                                          : "The previous map stays in use.");
}

/* A bad file leaves the old one in place, or none if `drops_old`. */
static gboolean
load_shader (GstDissolveControl *control, gboolean drops_old, GError **error)
{
  const DissolveLook look = gst_dissolve_control_get_look (control);
  g_autoptr (DissolveShaderFile) file = NULL;
  const gboolean ok = dissolve_shader_file_load_if_named (
      look.shader_location, look.shader_uniforms, &file, error);

  GST_OBJECT_LOCK (control->element);
  /* Another thread may have set newer values meanwhile, and loads those. */
  if ((ok || drops_old) && control->is_started &&
      g_str_equal (look.shader_location, control->look.shader_location) &&
      g_str_equal (look.shader_uniforms, control->look.shader_uniforms)) {
    DissolveShaderFile *old = control->shader_file;

    control->shader_file = file;
    file = old;
  }
  GST_OBJECT_UNLOCK (control->element);
  return ok;
}

static void
load_shader_or_warn (GstDissolveControl *control, gboolean is_in_editor)
{
  g_autoptr (GError) error = NULL;

  if (!load_shader (control, is_in_editor, &error))
    gst_dissolve_post_error (control->element, GST_MESSAGE_WARNING, error,
        is_in_editor ? "A crossfade is drawn."
                     : "The previous look stays in use.");
}

void
gst_dissolve_control_update_shader (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_stale = control->shader_is_stale && control->is_started;
  control->shader_is_stale = FALSE;
  control->shader_has_changed |= is_stale;
  GST_OBJECT_UNLOCK (control->element);

  if (is_stale)
    load_shader_or_warn (control, gst_dissolve_is_in_editor (control->element));
}

gboolean
gst_dissolve_control_start (GstDissolveControl *control)
{
  const gboolean is_in_editor = gst_dissolve_is_in_editor (control->element);

  gst_dissolve_control_flush (control);
  gst_dissolve_control_post_warning (control);

  GST_OBJECT_LOCK (control->element);
  g_autoptr (GError) error =
      control->look_error ? g_error_copy (control->look_error) : NULL;
  control->is_started = TRUE;
  control->started_in_editor = is_in_editor;
  control->shader_has_changed = FALSE;
  GST_OBJECT_UNLOCK (control->element);

  /* An error would keep the whole project from opening. */
  if (is_in_editor) {
    if (error)
      gst_dissolve_post_error (
          control->element, GST_MESSAGE_WARNING, error, NULL);
    load_shader_or_warn (control, TRUE);
    dissolve_map_loader_start_lenient (control->map_loader);
    return TRUE;
  }
  if (!error && load_shader (control, TRUE, &error) &&
      dissolve_map_loader_start (control->map_loader, &error))
    return TRUE;

  gst_dissolve_control_stop (control);
  gst_dissolve_post_error (control->element, GST_MESSAGE_ERROR, error, NULL);
  return FALSE;
}

void
gst_dissolve_control_stop (GstDissolveControl *control)
{
  dissolve_map_loader_stop (control->map_loader);
  GST_OBJECT_LOCK (control->element);
  g_clear_pointer (&control->shader_file, dissolve_shader_file_unref);
  control->is_started = control->has_begun = FALSE;
  GST_OBJECT_UNLOCK (control->element);
}

DissolveShaderFile *
gst_dissolve_control_get_shader_file (
    GstDissolveControl *control, DissolveFallback *fallback)
{
  GST_OBJECT_LOCK (control->element);
  DissolveShaderFile *file = dissolve_shader_file_ref (control->shader_file);
  if (control->started_in_editor)
    *fallback = DISSOLVE_FALLBACK_CROSSFADE;
  else
    *fallback = control->shader_has_changed ? DISSOLVE_FALLBACK_LAST_LOOK
                                            : DISSOLVE_FALLBACK_ERROR;
  GST_OBJECT_UNLOCK (control->element);
  return file;
}

DissolveImage *
gst_dissolve_control_get_map_file (
    GstDissolveControl *control, gboolean is_live)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_playing = GST_STATE (control->element) == GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (control->element);

  if (!is_live || !is_playing)
    dissolve_map_loader_wait (control->map_loader);
  return dissolve_map_loader_get (control->map_loader);
}
