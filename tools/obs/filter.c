/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The filter, which burns one source away or in. */

#include "burn.h"
#include "hotkeys.h"
#include "panel.h"
#include "settings.h"

#define KEY_AMOUNT "amount"
#define KEY_DURATION "animate-duration"
#define KEY_ON_SHOW "burn-in-on-show"
#define KEY_PADDING "padding"

#define MAX_DURATION 60
#define MAX_PADDING 2000

typedef struct
{
  Burn burn;
  Hotkeys hotkeys;
  const obs_source_t *parent; /* at the last tick */
  DissolveAnimation animation; /* its value is the amount */
  gdouble stored_amount, duration;
  gboolean burns_in_on_show;
  guint padding;
} Filter;

static const char *
get_name (void *unused)
{
  return "Burn";
}

static void
get_defaults (obs_data_t *settings)
{
  settings_set_defaults (settings);
  obs_data_set_default_double (settings, KEY_DURATION, 1);
}

static gdouble
get_number (obs_data_t *settings, const gchar *key, gdouble maximum)
{
  const gdouble number = obs_data_get_double (settings, key);

  return CLAMP (number, 0, maximum);
}

/* target-amount is a command, so it is taken out of the settings. They keep
 * where the amount is heading, and it starts there after a restart. */
static void
read_settings (Filter *self, obs_data_t *settings)
{
  const gdouble amount = get_number (settings, KEY_AMOUNT, 1);

  self->duration = get_number (settings, KEY_DURATION, DISSOLVE_MAX_SECONDS);
  self->burns_in_on_show = obs_data_get_bool (settings, KEY_ON_SHOW);
  self->padding = (guint) get_number (settings, KEY_PADDING, MAX_PADDING);
  if (amount != self->stored_amount)
    dissolve_animation_init (&self->animation, amount, amount, 0);
  self->stored_amount = amount;
  if (!obs_data_has_user_value (settings, KEY_TARGET_AMOUNT))
    return;

  self->stored_amount = get_number (settings, KEY_TARGET_AMOUNT, 1);
  if (self->stored_amount != self->animation.to)
    dissolve_animation_init (&self->animation, self->animation.value,
        self->stored_amount, self->duration);
  obs_data_unset_user_value (settings, KEY_TARGET_AMOUNT);
  obs_data_set_double (settings, KEY_AMOUNT, self->stored_amount);
  obs_source_update_properties (self->burn.source);
}

static void *
create (obs_data_t *settings, obs_source_t *source)
{
  g_autofree Filter *self = g_new0 (Filter, 1);

  if (!burn_init (&self->burn, source, settings))
    return NULL;
  hotkeys_init (&self->hotkeys, source);
  read_settings (self, settings);
  dissolve_animation_init (
      &self->animation, self->animation.to, self->animation.to, 0);
  return g_steal_pointer (&self);
}

static void
destroy (void *data)
{
  Filter *self = data;

  hotkeys_clear (&self->hotkeys);
  burn_clear (&self->burn);
  g_free (self);
}

static void
update (void *data, obs_data_t *settings)
{
  Filter *self = data;

  burn_update (&self->burn, settings);
  read_settings (self, settings);
}

/* A save before the first tick would lose the key bindings. */
static void
load (void *data, obs_data_t *unused)
{
  Filter *self = data;

  hotkeys_update (&self->hotkeys);
}

/* OBS calls this when the source appears anywhere, and when it goes on air. */
static void
show (void *data)
{
  Filter *self = data;

  if (!self->burns_in_on_show)
    return;
  dissolve_animation_init (&self->animation, 1, 0, self->duration);
  burn_to (self->burn.source, 0);
}

static bool
click (obs_properties_t *panel, obs_property_t *button, void *data)
{
  const Filter *self = data;

  burn_to (self->burn.source, g_str_equal (obs_property_name (button), "out"));
  return false;
}

static obs_properties_t *
get_properties (void *unused)
{
  const DissolveSetting *amount = dissolve_setting_find (KEY_AMOUNT);
  obs_properties_t *panel = panel_new ();
  obs_property_t *property = obs_properties_add_float_slider (
      panel, KEY_AMOUNT, amount->label, 0, 1, 0.01);

  obs_property_set_long_description (property, amount->description);
  obs_properties_add_button (panel, "in", "Burn in", click);
  obs_properties_add_button (panel, "out", "Burn out", click);
  property = obs_properties_add_float (
      panel, KEY_DURATION, "Duration", 0, MAX_DURATION, 0.05);
  obs_property_float_set_suffix (property, " s");
  obs_properties_add_bool (
      panel, KEY_ON_SHOW, "Burn in when the source is shown");
  property =
      obs_properties_add_int (panel, KEY_PADDING, "Padding", 0, MAX_PADDING, 1);
  obs_property_int_set_suffix (property, " px");
  panel_add_settings (panel, FALSE);
  return panel;
}

static uint32_t
pad (const Filter *self, uint32_t (*get_length) (obs_source_t *))
{
  obs_source_t *target = obs_filter_get_target (self->burn.source);
  const uint32_t length = target ? get_length (target) : 0;

  return length ? length + 2 * self->padding : 0;
}

static uint32_t
get_width (void *data)
{
  return pad (data, obs_source_get_base_width);
}

static uint32_t
get_height (void *data)
{
  return pad (data, obs_source_get_base_height);
}

static enum gs_color_space
get_color_space (void *data, size_t count, const enum gs_color_space *preferred)
{
  const Filter *self = data;
  obs_source_t *target = obs_filter_get_target (self->burn.source);

  return target ? preferred_color_space (target) : GS_CS_SRGB;
}

static Format
get_format (Filter *self)
{
  return (Format){ get_width (self), get_height (self),
    get_color_space (self, 0, NULL) };
}

static void
tick (void *data, float seconds)
{
  Filter *self = data;
  obs_source_t *parent = obs_filter_get_parent (self->burn.source);
  const gboolean may_burn = parent && obs_source_enabled (self->burn.source) &&
      !is_scene_copy (parent);

  if (parent != self->parent)
    hotkeys_update_soon (&self->hotkeys);
  self->parent = parent;
  dissolve_animation_advance (
      &self->animation, seconds, self->burn.look.dissolve_easing);
  burn_tick (&self->burn, seconds, may_burn ? get_format (self) : (Format){ 0 },
      FALSE);
}

static void
draw (Filter *self, Format format)
{
  Burn *burn = &self->burn;
  const gfloat padding = (gfloat) self->padding;

  if (!obs_source_process_filter_begin_with_color_space (burn->source,
          gs_get_format_from_space (format.space), format.space,
          OBS_NO_DIRECT_RENDERING))
    return;

  gs_effect_t *effect = texture_begin_encoding (&burn->textures.a, format);

  if (!effect)
    return;
  gs_matrix_translate3f (padding, padding, 0);
  obs_source_process_filter_tech_end (burn->source, effect, 0, 0, "Encode");
  texture_end (burn->textures.a);
  burn_draw (burn, format, FALSE, self->animation.value);
}

static void
render (void *data, gs_effect_t *unused)
{
  Filter *self = data;
  DissolveLook look = self->burn.look;
  const gfloat padding = (gfloat) self->padding;
  const gboolean has_background = dissolve_look_background_alpha (&look) > 0;

  look.amount = self->animation.value;
  if (dissolve_look_is_passthrough (&look) && !has_background) {
    gs_matrix_push ();
    gs_matrix_translate3f (padding, padding, 0);
    obs_source_skip_video_filter (self->burn.source);
    gs_matrix_pop ();
  } else if (look.amount < 1 || has_background ||
      !dissolve_look_is_idle (&look)) {
    if (!self->burn.is_drawn)
      draw (self, get_format (self));
    if (self->burn.is_drawn)
      textures_present (&self->burn.textures);
  }
}

const struct obs_source_info filter_info = {
  .id = "gst_dissolve_filter",
  .type = OBS_SOURCE_TYPE_FILTER,
  .output_flags = OBS_SOURCE_VIDEO | OBS_SOURCE_SRGB,
  .get_name = get_name,
  .create = create,
  .destroy = destroy,
  .update = update,
  .load = load,
  .get_defaults = get_defaults,
  .get_properties = get_properties,
  .show = show,
  .activate = show,
  .get_width = get_width,
  .get_height = get_height,
  .video_tick = tick,
  .video_render = render,
  .video_get_color_space = get_color_space,
};
