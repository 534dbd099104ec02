/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "request.h"

#include <math.h>

#include <gst/gl/gl.h>

#include "placement.h"

/* A matrix that is this near to doing nothing moves no pixel. */
#define NO_WARP 1e-6

static const gchar *const orientation_tags[] = {
  [0] = "rotate-0",
  [TURN_SIDEWAYS | TURN_FLIP_X] = "rotate-90",
  [TURN_FLIP_X | TURN_FLIP_Y] = "rotate-180",
  [TURN_SIDEWAYS | TURN_FLIP_Y] = "rotate-270",
  [TURN_FLIP_X] = "flip-rotate-0",
  [TURN_SIDEWAYS | TURN_FLIP_X | TURN_FLIP_Y] = "flip-rotate-90",
  [TURN_FLIP_Y] = "flip-rotate-180",
  [TURN_SIDEWAYS] = "flip-rotate-270",
};

void
gst_dissolve_turn_follow_tags (GstDissolveTurn *turn, GstEvent *event)
{
  GstTagList *tags = NULL;
  const gchar *value = NULL;

  gst_event_parse_tag (event, &tags);
  gst_tag_list_peek_string_index (tags, GST_TAG_IMAGE_ORIENTATION, 0, &value);
  for (gsize i = 0; i < G_N_ELEMENTS (orientation_tags); i++)
    if (g_strcmp0 (value, orientation_tags[i]) == 0)
      *turn = i;
}

GstDissolveTurn
gst_dissolve_turn_less (GstDissolveTurn whole, GstDissolveTurn last)
{
  const GstDissolveTurn rest = whole ^ last;
  const gboolean flips_once = !(rest & TURN_FLIP_X) != !(rest & TURN_FLIP_Y);

  /* A flip that comes before a sideways turn ends up on the other axis. */
  return last & TURN_SIDEWAYS && flips_once ? rest ^ (TURN_FLIP_X | TURN_FLIP_Y)
                                            : rest;
}

const gchar *
gst_dissolve_turn_to_tag (GstDissolveTurn turn)
{
  return orientation_tags[turn];
}

/* A tracked matte is black or white within this much of its ends, so that tiles
 * there are plain. It is a quarter of a 10-bit level. */
#define MATTE_MARGIN 2.5e-4

static gboolean
has_map (const GstDissolveRequest *request)
{
  return request->matte.info || request->map.file ||
      request->map.recipe.pattern != GST_DISSOLVE_PATTERN_NONE;
}

gboolean
gst_dissolve_request_is_plain_mix (const GstDissolveRequest *request)
{
  return gst_dissolve_request_tracks_matte (request) ||
      (!has_map (request) && request->params->sweep == 0 &&
          request->params->picture_weight == 0);
}

static gboolean
a_fills_the_frame (const GstDissolveRequest *request)
{
  const GstDissolvePicture *a = &request->a;

  return a->info && !GST_VIDEO_INFO_HAS_ALPHA (a->info) && !a->is_warped &&
      !gst_dissolve_place (a, &request->out).has_bars;
}

void
gst_dissolve_request_simplify (
    GstDissolveRequest *request, GstDissolveParams *params)
{
  *params = *request->params;
  request->params = params;

  if (request->matte.info) {
    request->map = (GstDissolveMapSpec){
      .recipe.pattern = GST_DISSOLVE_PATTERN_NONE,
    };
    request->matte.framing = GST_DISSOLVE_FRAMING_STRETCH;
  }
  if (!has_map (request) && params->sweep > 0)
    params->sweep = 1;
  else if (!has_map (request) && params->picture_weight > 0)
    params->picture_weight = 1;

  if (gst_dissolve_request_is_plain_mix (request)) {
    const gboolean tracks = gst_dissolve_request_tracks_matte (request);

    params->burn_style = GST_DISSOLVE_STYLE_NONE;
    params->antialias = FALSE;
    params->softness = tracks ? FIELD_GAIN - 2 * MATTE_MARGIN : FIELD_GAIN;
    /* White is B, and so goes first. */
    params->invert = tracks && !params->invert;
    params->sweep = params->picture_weight = 0;
    params->noise_tile_x = params->noise_tile_y = 1;
    params->noise_offset_x = params->noise_offset_y = 0;
  }
  if (params->sweep == 0 || a_fills_the_frame (request))
    params->sweep_fit = GST_DISSOLVE_SWEEP_FIT_FRAME;
}

gdouble
gst_dissolve_display_aspect (const GstVideoInfo *info, GstDissolveTurn turn)
{
  const gdouble pixel_aspect =
      info->par_n > 0 ? (gdouble) info->par_n / info->par_d : 1;
  const gdouble aspect = pixel_aspect * info->width / info->height;

  return turn & TURN_SIDEWAYS ? 1 / aspect : aspect;
}

static GstDissolveScan
scan_of (const GstBuffer *buffer, const GstVideoInfo *info)
{
  const guint flags = buffer ? GST_BUFFER_FLAGS (buffer) : 0;
  const GstVideoFieldOrder order = GST_VIDEO_INFO_FIELD_ORDER (info);

  if (!GST_VIDEO_INFO_IS_INTERLACED (info) ||
      (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_MIXED &&
          !(flags & GST_VIDEO_BUFFER_FLAG_INTERLACED)))
    return GST_DISSOLVE_SCAN_PROGRESSIVE;
  return order == GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST ||
          (order == GST_VIDEO_FIELD_ORDER_UNKNOWN &&
              flags & GST_VIDEO_BUFFER_FLAG_TFF)
      ? GST_DISSOLVE_SCAN_TOP_FIRST
      : GST_DISSOLVE_SCAN_BOTTOM_FIRST;
}

static gboolean
is_padded (GstBuffer *buffer, const GstVideoInfo *info)
{
  GstMemory *first = gst_buffer_peek_memory (buffer, 0);
  GstGLMemory *luma = (GstGLMemory *) first;

  return gst_is_gl_memory (first) &&
      ((gint) luma->tex_width > info->width ||
          gst_gl_memory_get_texture_height (luma) > info->height);
}

/* The meta's matrix is in columns, with y up and the picture at a z of 0.5. */
static void
read_warp (GstDissolvePicture *picture, const gfloat m[16])
{
  const GstDissolveMatrix flip = gst_dissolve_matrix_scale (1, -1, 0, 1);
  const GstDissolveMatrix warp = { {
      { m[0], m[4], m[8] / 2 + m[12] },
      { m[1], m[5], m[9] / 2 + m[13] },
      { m[3], m[7], m[11] / 2 + m[15] },
  } };

  picture->unwarp = gst_dissolve_matrix_then (
      gst_dissolve_matrix_then (flip, gst_dissolve_matrix_invert (warp)), flip);
  for (gint i = 0; i < 9; i++)
    if (fabs (picture->unwarp.rows[i / 3][i % 3] - (i % 4 == 0)) > NO_WARP)
      picture->is_warped = TRUE;
}

GstDissolvePicture
gst_dissolve_picture_of (GstBuffer *buffer, const GstVideoInfo *info)
{
  GstDissolvePicture picture = { buffer, info, .scan = scan_of (buffer, info) };

  if (!buffer || gst_buffer_n_memory (buffer) == 0)
    return picture;

  const GstVideoAffineTransformationMeta *meta =
      gst_buffer_get_video_affine_transformation_meta (buffer);
  if (meta)
    read_warp (&picture, meta->matrix);
  picture.is_padded = is_padded (buffer, info);
  return picture;
}
