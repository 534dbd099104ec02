/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "burn.h"

#include "context.h"
#include "settings.h"

/* A clock or a ticker changes its size all the time. In seconds. */
#define SETTLING_TIME 2

static void
warn_of_bad_map (const GError *error, gpointer source)
{
  log_problem (source, error, "the built-in pattern is used");
}

void
burn_update (Burn *burn, obs_data_t *settings)
{
  g_autofree gchar *old_map =
      dissolve_map_loader_dup_location (burn->map_loader);
  g_autoptr (DissolveImage) map = dissolve_map_loader_get (burn->map_loader);
  g_autoptr (GError) error = NULL;
  DissolveShaderFile *shader_file = NULL;
  DissolveLook look;

  settings_read_look (settings, burn->source, &look);
  if (!map || g_strcmp0 (old_map, look.noise_location) != 0)
    dissolve_map_loader_set_location (burn->map_loader, look.noise_location);
  if (!dissolve_shader_file_load_if_named (
          look.shader_location, look.shader_uniforms, &shader_file, &error))
    log_problem (burn->source, error, "a crossfade is drawn");

  obs_enter_graphics ();
  if (!dissolve_look_equal (&look, &burn->look, DISSOLVE_SCOPE_BURN))
    burn->warm_format = (Format){ 0 };
  burn->look = look;
  dissolve_shader_file_unref (burn->shader_file);
  burn->shader_file = shader_file;
  burn->wants_new_seed = obs_data_get_bool (settings, KEY_NEW_SEED);
  burn->has_failed = FALSE;
  obs_leave_graphics ();
}

static void
pick_new_seed (Burn *burn)
{
  const gint n_seeds = (gint) dissolve_setting_find ("noise-seed")->maximum + 1;

  burn->seed = (burn->seed + g_random_int_range (1, n_seeds)) % n_seeds;
}

gboolean
burn_init (Burn *burn, obs_source_t *source, obs_data_t *settings)
{
  g_autoptr (GError) error = NULL;

  obs_enter_graphics ();
  burn->renderer = dissolve_renderer_new (&obs_context, &error);
  obs_leave_graphics ();
  if (error) {
    log_problem (source, error, "it cannot be used");
    return FALSE;
  }

  burn->source = source;
  burn->map_loader = dissolve_map_loader_new (warn_of_bad_map, source);
  dissolve_map_loader_start_lenient (burn->map_loader);
  pick_new_seed (burn);
  burn_update (burn, settings);
  return TRUE;
}

void
burn_clear (Burn *burn)
{
  dissolve_map_loader_free (burn->map_loader);
  dissolve_renderer_free (burn->renderer);
  dissolve_shader_file_unref (burn->shader_file);
  obs_enter_graphics ();
  textures_clear (&burn->textures);
  obs_leave_graphics ();
}

/* `look` is where the job keeps its look. */
static DissolveJob
make_job (const Burn *burn, Format format, gboolean has_b, DissolveImage *map,
    DissolveLook *look)
{
  *look = burn->look;
  if (burn->wants_new_seed)
    look->noise_seed = burn->seed;
  return (DissolveJob){
    .look = look,
    .time = burn->time,
    .map_file = map,
    .shader_file = burn->shader_file,
    .fallback = DISSOLVE_FALLBACK_CROSSFADE,
    .is_transition = has_b,
    .a = to_frame (format, burn->textures.a),
    .b = has_b ? to_frame (format, burn->textures.b) : (DissolveFrame){ 0 },
    .out = to_frame (format, burn->textures.out),
    .is_live = TRUE,
  };
}

static void
log_warning (Burn *burn)
{
  g_autoptr (GError) warning = dissolve_renderer_take_warning (burn->renderer);

  if (warning)
    log_problem (burn->source, warning, "a crossfade is drawn");
}

static gboolean
format_equal (Format a, Format b)
{
  return a.width == b.width && a.height == b.height && a.space == b.space;
}

/* The first draw allocates textures, and a driver finishes its programs for
 * each context only then. */
static void
warm_up (Burn *burn, Format format, gboolean has_b)
{
  Textures *textures = &burn->textures;

  if (format_equal (format, burn->warm_format))
    return;
  burn->warm_format = format;
  textures_decode (textures, format, NULL);
  texture_encode (
      &textures->a, format, gs_texrender_get_texture (textures->result));
  if (has_b)
    texture_encode (&textures->b, format, NULL);
  burn_draw (burn, format, has_b, 0.5);
  burn->is_burning = burn->is_drawn = FALSE;
}

void
burn_tick (Burn *burn, gdouble seconds, Format format, gboolean has_b)
{
  g_autoptr (DissolveImage) map = dissolve_map_loader_get (burn->map_loader);
  DissolveLook look;

  obs_enter_graphics ();
  if (burn->was_burning && !burn->is_burning)
    pick_new_seed (burn);
  burn->was_burning = burn->is_burning;
  burn->is_burning = burn->is_drawn = FALSE;
  burn->time = burn->was_burning ? burn->time + seconds : 0;

  burn->until_settled -= seconds;
  if (burn->format.width > 0 && !format_equal (format, burn->format))
    burn->until_settled = SETTLING_TIME;
  burn->format = format;

  if (!burn->was_burning && burn->until_settled <= 0) {
    const DissolveJob job = make_job (burn, format, has_b, map, &look);

    if (dissolve_renderer_prepare (burn->renderer, &job))
      warm_up (burn, format, has_b);
  }
  log_warning (burn);
  obs_leave_graphics ();
}

void
burn_draw (Burn *burn, Format format, gboolean has_b, gdouble amount)
{
  g_autoptr (DissolveImage) map = dissolve_map_loader_get (burn->map_loader);
  g_autoptr (GError) error = NULL;
  Textures *textures = &burn->textures;
  DissolveLook look;

  texture_encode (&textures->out, format, NULL);

  const DissolveJob job = make_job (burn, format, has_b, map, &look);

  look.amount = amount;
  if (dissolve_renderer_draw (burn->renderer, &job, &error)) {
    textures_decode (textures, format, textures->out);
  } else {
    gs_texrender_t *next = has_b ? textures->b : NULL;

    if (!burn->has_failed)
      log_problem (burn->source, error, "it cuts instead");
    burn->has_failed = TRUE;
    textures_decode (textures, format, amount < 0.5 ? textures->a : next);
  }
  burn->is_drawn = TRUE;
  burn->is_burning = !dissolve_look_is_idle (&look);
}
