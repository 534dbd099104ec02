/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "control/params.h"
#include "matrix.h"
#include "noise/map.h"
#include "pixel-format.h"

G_BEGIN_DECLS

/* The TURN_ bits of constants.h that bring a picture upright. */
typedef guint8 GstDissolveTurn;

typedef enum
{
  GST_DISSOLVE_SCAN_PROGRESSIVE,
  GST_DISSOLVE_SCAN_TOP_FIRST,
  GST_DISSOLVE_SCAN_BOTTOM_FIRST,
} GstDissolveScan;

typedef struct
{
  GstBuffer *buffer; /* GL memory; a rehearsal needs none */
  const GstVideoInfo *info; /* NULL for an input that is missing */
  GstDissolveFraming framing;

  /* An input's pixels are turned. The output's will be by its viewer, so the
   * effect is drawn to be upright then. */
  GstDissolveTurn turn;
  GstDissolveScan scan;
  gboolean is_held; /* it is shown after its time */
  gboolean is_padded; /* its textures are larger than it is */
  gboolean is_warped;
  GstDissolveMatrix unwarp; /* from where it is shown, in shares of its size */
  guint32
      serial; /* if not 0, pictures with the same one have the same pixels */
} GstDissolvePicture;

/* All that a frame depends on. It owns none of it. */
typedef struct
{
  const GstDissolveParams *params;
  gdouble time; /* stream time, in seconds */
  GstDissolveMapSpec map;
  gboolean is_transition; /* B replaces A, rather than a background behind it */
  GstDissolvePicture a, b, out;
  GstDissolvePicture matte; /* takes the map's place, unless it is missing */
} GstDissolveRequest;

/* With all that a buffer's flags, metas and textures say. It may be NULL. */
GstDissolvePicture gst_dissolve_picture_of (
    GstBuffer *buffer, const GstVideoInfo *info);

/* Leaves `turn` as it is if the tag event says nothing of it. */
void gst_dissolve_turn_follow_tags (GstDissolveTurn *turn, GstEvent *event);
/* What must be done before `last`, for the two to make `whole`. */
GstDissolveTurn gst_dissolve_turn_less (
    GstDissolveTurn whole, GstDissolveTurn last);
/* The value of its image-orientation tag. */
const gchar *gst_dissolve_turn_to_tag (GstDissolveTurn turn);

/* Before and after a burn. */
static inline gboolean
gst_dissolve_request_is_idle (const GstDissolveRequest *request)
{
  const GstDissolveParams *params = request->params;

  return params->view == GST_DISSOLVE_VIEW_RESULT &&
      (params->amount == 0 || params->amount == 1);
}

/* Whether the background would show wherever A is translucent. */
static inline gboolean
gst_dissolve_background_shows (const GstDissolveRequest *request)
{
  return !request->is_transition &&
      GST_VIDEO_INFO_HAS_ALPHA (request->a.info) &&
      gst_dissolve_params_background_alpha (request->params) > 0;
}

static inline gboolean
gst_dissolve_request_tracks_matte (const GstDissolveRequest *request)
{
  return request->matte.info &&
      request->params->matte_mode == GST_DISSOLVE_MATTE_TRACK;
}

/* Whether it has no edge: it tracks a matte or, with nothing to set an order,
 * all of the picture fades at once. */
gboolean gst_dissolve_request_is_plain_mix (const GstDissolveRequest *request);

/* Switches off what cannot show in this request, so that it costs nothing. The
 * request then points at `params`. It must have its map. */
void gst_dissolve_request_simplify (
    GstDissolveRequest *request, GstDissolveParams *params);

/* Width over height, as displayed after that turn. */
gdouble gst_dissolve_display_aspect (
    const GstVideoInfo *info, GstDissolveTurn turn);

G_END_DECLS
