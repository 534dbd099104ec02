/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a host describes a video frame to the core: its format, color, geometry
 * and pixels. */

#pragma once

#include "base/matrix.h"
#include "pixel-format.h"

G_BEGIN_DECLS

/* The code points of ITU-T H.273 that the core knows. */
enum
{
  DISSOLVE_MATRIX_BT709 = 1,
  DISSOLVE_MATRIX_FCC = 4,
  DISSOLVE_MATRIX_BT470BG = 5,
  DISSOLVE_MATRIX_SMPTE170M = 6,
  DISSOLVE_MATRIX_SMPTE240M = 7,
  DISSOLVE_MATRIX_BT2020 = 9,
  DISSOLVE_MATRIX_BT2020_CL = 10,

  DISSOLVE_TRANSFER_BT709 = 1,
  DISSOLVE_TRANSFER_GAMMA22 = 4,
  DISSOLVE_TRANSFER_LINEAR = 8,
  DISSOLVE_TRANSFER_SRGB = 13,
  DISSOLVE_TRANSFER_PQ = 16,
  DISSOLVE_TRANSFER_HLG = 18,

  DISSOLVE_PRIMARIES_BT709 = 1,
  DISSOLVE_PRIMARIES_BT470M = 4,
  DISSOLVE_PRIMARIES_BT470BG = 5,
  DISSOLVE_PRIMARIES_SMPTE170M = 6,
  DISSOLVE_PRIMARIES_SMPTE240M = 7,
  DISSOLVE_PRIMARIES_FILM = 8,
  DISSOLVE_PRIMARIES_BT2020 = 9,
  DISSOLVE_PRIMARIES_XYZ = 10,
  DISSOLVE_PRIMARIES_DCI_P3 = 11,
  DISSOLVE_PRIMARIES_DISPLAY_P3 = 12,
  DISSOLVE_PRIMARIES_EBU3213 = 22,
  DISSOLVE_PRIMARIES_ADOBE_RGB = 255, /* H.273 has no code point for it */
};

/* H.273's Chroma420SampleLocType. */
typedef enum
{
  DISSOLVE_CHROMA_LEFT,
  DISSOLVE_CHROMA_CENTER,
  DISSOLVE_CHROMA_TOP_LEFT,
  DISSOLVE_CHROMA_TOP,
} DissolveChromaLocation;

/* An unknown code point counts as BT.709, except that unknown primaries count
 * as BT.2020 in HDR. */
typedef struct
{
  guint8 primaries, transfer;

  /* For YUV. */
  guint8 matrix;
  gboolean is_full_range;
  DissolveChromaLocation chroma_location;
} DissolveColor;

/* The steps that bring a frame upright, as bits. The transpose comes first. */
typedef enum
{
  DISSOLVE_ORIENT_FLIP_X = 1 << 0,
  DISSOLVE_ORIENT_FLIP_Y = 1 << 1,
  DISSOLVE_ORIENT_TRANSPOSE = 1 << 2,
} DissolveOrientationFlags;
typedef guint8 DissolveOrientation;

typedef enum
{
  DISSOLVE_FIELD_ORDER_PROGRESSIVE,
  DISSOLVE_FIELD_ORDER_TOP_FIRST,
  DISSOLVE_FIELD_ORDER_BOTTOM_FIRST,
} DissolveFieldOrder;

/* How an input is placed in an output of another shape. */
typedef enum
{
  DISSOLVE_FRAME_FIT_CONTAIN,
  DISSOLVE_FRAME_FIT_COVER,
  DISSOLVE_FRAME_FIT_STRETCH,
} DissolveFrameFit;

/* Row 0 is the top one. */
typedef struct
{
  guint texture; /* a GL_TEXTURE_2D with linear filtering and clamped edges */
  guint width, height; /* the texture's size if it is padded; else may be 0 */

  /* The pixels in memory. DissolveOffscreen needs them. Without a GPU, a
   * renderer uses them to skip transparent tiles. */
  gpointer data;
  gsize stride;
} DissolvePlane;

typedef enum
{
  DISSOLVE_ACCESS_READ_TEXTURES,
  DISSOLVE_ACCESS_WRITE_TEXTURES,
  DISSOLVE_ACCESS_READ_MEMORY, /* not on the GL thread */
} DissolveAccess;

/* Lets a host put off uploading a frame until the renderer needs it. */
typedef struct
{
  /* Fills in the planes. Each success is followed by one unmap(). */
  gboolean (*map) (gpointer user_data, DissolveAccess access,
      DissolvePlane planes[DISSOLVE_MAX_PLANES]);
  void (*unmap) (gpointer user_data, DissolveAccess access);
} DissolveFrameFuncs;

/* A video frame. Only the format, size and pixels are required: 0 is a good
 * default for every other member. */
typedef struct
{
  const DissolvePixelFormat *format; /* NULL for an input that is missing */
  gint width, height;
  gdouble pixel_aspect;
  DissolveColor color;
  gboolean is_premultiplied; /* for RGB formats; otherwise alpha is straight */

  /* The renderer rotates an input to be upright. For the output, this is the
   * rotation that the player will apply, so the effect is drawn to be upright
   * after it. */
  DissolveOrientation orientation;
  DissolveFrameFit fit;
  /* For a warped frame, maps a displayed position to a stored one, in fractions
   * of the frame's size. */
  DissolveMatrix unwarp;
  gboolean is_warped;

  /* An input keeps both of its fields only if it plays at the output's rate. */
  DissolveFieldOrder field_order;
  gdouble frame_rate;
  gboolean is_held; /* it is repeated past its own end time */

  /* If not 0, frames with the same serial have the same pixels. */
  guint32 serial;

  DissolvePlane planes[DISSOLVE_MAX_PLANES];
  const DissolveFrameFuncs *funcs; /* NULL if the planes are filled in */
  gpointer user_data; /* passed to `funcs` */
} DissolveFrame;

/* Width over height, as displayed after that orientation. */
gdouble dissolve_frame_display_aspect (
    const DissolveFrame *frame, DissolveOrientation orientation);

/* Fills in the planes, with their sizes. On success, unmap the frame later. */
gboolean dissolve_frame_map (const DissolveFrame *frame, DissolveAccess access,
    DissolvePlane planes[DISSOLVE_MAX_PLANES]);
void dissolve_frame_unmap (const DissolveFrame *frame, DissolveAccess access);

/* The orientation that, followed by `last`, equals `whole`. */
DissolveOrientation dissolve_orientation_subtract (
    DissolveOrientation whole, DissolveOrientation last);

G_END_DECLS
