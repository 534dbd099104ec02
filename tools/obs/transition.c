/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition, for scene changes and for a source's show and hide. */

#include "burn.h"
#include "panel.h"
#include "settings.h"

/* In seconds. */
#define SEARCH_INTERVAL 0.5

typedef struct
{
  Burn burn;
  obs_weak_source_t *item_source; /* that this shows or hides, or NULL */
  gboolean is_in_copy;
  gdouble until_search;
} Transition;

static const char *
get_name (void *unused)
{
  return "Burn";
}

static void *
create (obs_data_t *settings, obs_source_t *source)
{
  g_autofree Transition *self = g_new0 (Transition, 1);

  return burn_init (&self->burn, source, settings) ? g_steal_pointer (&self)
                                                   : NULL;
}

static void
destroy (void *data)
{
  Transition *self = data;

  burn_clear (&self->burn);
  obs_weak_source_release (self->item_source);
  g_free (self);
}

static void
update (void *data, obs_data_t *settings)
{
  Transition *self = data;

  burn_update (&self->burn, settings);
}

static obs_properties_t *
get_properties (void *unused)
{
  obs_properties_t *panel = panel_new ();

  panel_add_settings (panel, TRUE);
  return panel;
}

static bool
search_item (obs_scene_t *scene, obs_sceneitem_t *item, void *data)
{
  Transition *self = data;

  if (obs_sceneitem_get_transition (item, true) == self->burn.source ||
      obs_sceneitem_get_transition (item, false) == self->burn.source) {
    self->item_source =
        obs_source_get_weak_source (obs_sceneitem_get_source (item));
    self->is_in_copy = is_scene_copy (obs_scene_get_source (scene));
  }
  return !self->item_source;
}

static bool
search_scene (void *data, obs_source_t *source)
{
  const Transition *self = data;
  obs_source_t *alive = obs_source_get_ref (source);

  if (alive)
    obs_scene_enum_items (
        obs_group_or_scene_from_source (alive), search_item, data);
  obs_source_release (alive);
  return !self->item_source;
}

/* OBS gives a transition its sources only as it starts. To have the look ready
 * by then, this finds out what it is for. */
static void
tick (void *data, float seconds)
{
  Transition *self = data;

  self->until_search -= seconds;
  if (!self->item_source && self->until_search <= 0) {
    self->until_search = SEARCH_INTERVAL;
    obs_enum_all_sources (search_scene, self);
  }

  obs_source_t *subject = self->item_source
      ? obs_weak_source_get_source (self->item_source)
      : obs_get_output_source (0);
  Format format = { 0 };

  if (subject && !self->is_in_copy)
    format = (Format){ obs_source_get_width (subject),
      obs_source_get_height (subject), preferred_color_space (subject) };
  obs_source_release (subject);
  burn_tick (&self->burn, seconds, format, !self->item_source);
}

static enum gs_color_space
get_color_space (void *data, size_t count, const enum gs_color_space *preferred)
{
  const Transition *self = data;

  return obs_transition_video_get_color_space (self->burn.source);
}

/* A source that is shown has no A, and one that is hidden has no B. Either way
 * it is that source which burns. */
static void
draw (void *data, gs_texture_t *a, gs_texture_t *b, float t, uint32_t width,
    uint32_t height)
{
  Burn *burn = &((Transition *) data)->burn;
  const Format format = { width, height, get_color_space (data, 0, NULL) };
  const gdouble progress =
      dissolve_timing_ease (CLAMP (t, 0, 1), burn->look.dissolve_easing);

  if (!burn->is_drawn) {
    texture_encode (&burn->textures.a, format, a ? a : b);
    if (a && b)
      texture_encode (&burn->textures.b, format, b);
    burn_draw (burn, format, a && b, a ? progress : 1 - progress);
  }
  textures_present (&burn->textures);
}

static void
render (void *data, gs_effect_t *unused)
{
  const Transition *self = data;
  const bool was_linear = gs_set_linear_srgb (true);

  obs_transition_video_render2 (self->burn.source, draw, NULL);
  gs_set_linear_srgb (was_linear);
}

/* The gains add up to 1, so a microphone that is in both scenes stays level. */
static float
gain_of_a (void *unused, float t)
{
  return 1 - t;
}

static float
gain_of_b (void *unused, float t)
{
  return t;
}

static bool
render_audio (void *data, uint64_t *timestamp,
    struct obs_source_audio_mix *audio, uint32_t mixers, size_t channels,
    size_t rate)
{
  const Transition *self = data;

  return obs_transition_audio_render (self->burn.source, timestamp, audio,
      mixers, channels, rate, gain_of_a, gain_of_b);
}

const struct obs_source_info transition_info = {
  .id = "gst_dissolve_transition",
  .type = OBS_SOURCE_TYPE_TRANSITION,
  .get_name = get_name,
  .create = create,
  .destroy = destroy,
  .update = update,
  .get_defaults = settings_set_defaults,
  .get_properties = get_properties,
  .video_tick = tick,
  .video_render = render,
  .audio_render = render_audio,
  .video_get_color_space = get_color_space,
};
