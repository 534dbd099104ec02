/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An MLT module that makes up for what frei0r cannot see. It changes only our
 * services, and only where Kdenlive has made them.
 *
 * - Kdenlive puts a track's clips on two playlists in turn, so every second mix
 *   gets its clips the wrong way round. Kdenlive corrects that only for its own
 *   transitions, by name.
 * - frei0r has no progress. A keyframe on the last frame would not follow a
 *   resize, as MLT turns "-1" into a fixed position.
 * - A composition takes the place of the blending of its two tracks.
 * - MLT would read a path that has a "=" as keyframes, and save it so. */

#include <framework/mlt.h>
#include <string.h>

#include "params.h"
#include "pixel.h"
#include "services.h"

/* MLT does not save a property whose name starts like this. */
#define KEYFRAMED_LENGTH "_gstdissolve.length"

/* The frei0r module's functions, which are the same for every instance. */
static mlt_frame (*process_transition) (mlt_transition, mlt_frame, mlt_frame);
static mlt_frame (*process_filter) (mlt_filter, mlt_frame);

/* The playlist or tractor that the producer is, or NULL. */
static gpointer
cast (mlt_producer producer, mlt_service_type type)
{
  return producer &&
          mlt_service_identify (MLT_PRODUCER_SERVICE (producer)) == type
      ? producer->child
      : NULL;
}

static gboolean
find_in_playlist (
    mlt_producer track, mlt_position position, mlt_playlist_clip_info *clip)
{
  mlt_playlist playlist = cast (track, mlt_service_playlist_type);

  return playlist && !mlt_playlist_is_blank_at (playlist, position) &&
      mlt_playlist_get_clip_info (playlist, clip,
          mlt_playlist_get_clip_index_at (playlist, position)) == 0;
}

/* A mix's tracks are playlists. A composition's are tractors with two each. */
static gboolean
find_clip (mlt_transition transition, gint index, mlt_position position,
    mlt_playlist_clip_info *clip)
{
  mlt_service service = MLT_TRANSITION_SERVICE (transition);

  while (
      service && mlt_service_identify (service) != mlt_service_multitrack_type)
    service = mlt_service_producer (service);

  mlt_producer track = service
      ? mlt_multitrack_track (((mlt_producer) service->child)->child, index)
      : NULL;
  mlt_tractor tractor = cast (track, mlt_service_tractor_type);

  if (!tractor)
    return find_in_playlist (track, position, clip);
  return find_in_playlist (
             mlt_tractor_get_track (tractor, 0), position, clip) ||
      find_in_playlist (mlt_tractor_get_track (tractor, 1), position, clip);
}

/* Positive if the transition is nearer to the end of the track's clip than to
 * its start, and negative if it is nearer to the start. */
static gint
nearness_to_end (mlt_transition transition, gint track, mlt_position position)
{
  mlt_playlist_clip_info clip;

  if (!find_clip (transition, track, position, &clip))
    return 0;

  const gint before = mlt_transition_get_in (transition) - clip.start;
  const gint after =
      clip.start + clip.frame_count - 1 - mlt_transition_get_out (transition);

  return MAX (before, 0) - MAX (after, 0);
}

static gboolean
is_b_outgoing (
    mlt_transition transition, gboolean is_mix, mlt_position position)
{
  const gint of_b = nearness_to_end (
      transition, mlt_transition_get_b_track (transition), position);

  /* A mix may cover the whole of one clip. */
  if (of_b == 0 && is_mix)
    return nearness_to_end (transition, mlt_transition_get_a_track (transition),
               position) < 0;
  return of_b > 0;
}

static int
get_image_over_lower (mlt_frame frame, uint8_t **image,
    mlt_image_format *format, int *width, int *height, int writable)
{
  mlt_frame lower = mlt_frame_pop_frame (frame);
  const int error =
      mlt_frame_get_image (frame, image, format, width, height, TRUE);
  mlt_image_format lower_format = mlt_image_rgba;
  int lower_width = *width, lower_height = *height;
  Pixel *top = (Pixel *) *image, *bottom = NULL;

  if (!error && *format == mlt_image_rgba &&
      mlt_frame_get_image (lower, (uint8_t **) &bottom, &lower_format,
          &lower_width, &lower_height, FALSE) == 0 &&
      lower_format == *format && lower_width == *width &&
      lower_height == *height) {
    for (gint i = 0; i < *width * *height; i++)
      top[i] = pixel_over (top[i], bottom[i]);
  }
  return error;
}

/* MLT looks for a parameter by its number first, and Kdenlive sets it by name.
 * The numbers of most are not stable, so those that were saved are cleared. */
static void
escape_paths (mlt_properties properties)
{
  for (guint i = PARAM_LOOK_LOCATION; i < params_count (); i++) {
    const gchar *text =
        mlt_properties_get (properties, params_get_info (i).name);
    g_autofree gchar *number = g_strdup_printf ("%u", i);
    g_autofree gchar *escaped = text && *text == '/' && strchr (text, '=')
        ? g_uri_escape_string (text, "/", FALSE)
        : NULL;
    g_autofree gchar *uri =
        escaped ? g_strconcat ("file://", escaped, NULL) : NULL;

    if (g_strcmp0 (uri, mlt_properties_get (properties, number)) != 0)
      mlt_properties_set_string (properties, number, uri);
  }
}

static void
follow_length (mlt_transition transition)
{
  mlt_properties properties = MLT_TRANSITION_PROPERTIES (transition);
  const gint length = mlt_transition_get_length (transition);

  if (length == mlt_properties_get_int (properties, KEYFRAMED_LENGTH))
    return;

  g_autofree gchar *keyframes = g_strdup_printf ("0=0;%d=1", length - 1);

  mlt_properties_set_string (
      properties, params_get_info (PARAM_AMOUNT).name, keyframes);
  mlt_properties_set_int (properties, KEYFRAMED_LENGTH, length);
}

static mlt_frame
process_kdenlive_transition (
    mlt_transition transition, mlt_frame a, mlt_frame b)
{
  mlt_properties properties = MLT_TRANSITION_PROPERTIES (transition);
  const gboolean is_mix = mlt_properties_exists (properties, "kdenlive:mixcut");

  if (!mlt_properties_exists (properties, "kdenlive_id"))
    return process_transition (transition, a, b);

  follow_length (transition);
  escape_paths (properties);
  if (!is_mix) {
    mlt_frame_push_frame (b, a);
    mlt_frame_push_get_image (b, get_image_over_lower);
  }
  return is_b_outgoing (transition, is_mix, mlt_frame_get_position (b))
      ? process_transition (transition, b, a)
      : process_transition (transition, a, b);
}

static mlt_frame
process_kdenlive_filter (mlt_filter filter, mlt_frame frame)
{
  if (mlt_properties_exists (MLT_FILTER_PROPERTIES (filter), "kdenlive_id"))
    escape_paths (MLT_FILTER_PROPERTIES (filter));
  return process_filter (filter, frame);
}

static void
on_created (mlt_properties factory, void *unused, mlt_event_data data)
{
  const mlt_factory_event_data *event = mlt_event_data_to_object (data);
  gpointer service = *(gpointer *) event->service;

  if (service && g_str_equal (event->name, TRANSITION_SERVICE)) {
    mlt_transition transition = service;

    process_transition = transition->process;
    transition->process = process_kdenlive_transition;
  } else if (service && g_str_equal (event->name, FILTER_SERVICE)) {
    mlt_filter filter = service;

    process_filter = filter->process;
    filter->process = process_kdenlive_filter;
  }
}

static void *
create_transition (mlt_profile profile, mlt_service_type type, const char *id,
    const void *input)
{
  return mlt_factory_transition (profile, TRANSITION_SERVICE, input);
}

__attribute__ ((visibility ("default"))) void mlt_register (
    mlt_repository repository);

void
mlt_register (mlt_repository repository)
{
  /* Kdenlive takes a panel's id for a service when it moves a mix to another
   * track, and crashes if there is none. */
  mlt_repository_register (repository, mlt_service_transition_type,
      TRANSITION_SERVICE ALL_SETTINGS_SUFFIX, create_transition);
  mlt_events_listen (
      mlt_factory_event_object (), NULL, "transition-create-done", on_created);
  mlt_events_listen (
      mlt_factory_event_object (), NULL, "filter-create-done", on_created);
}
