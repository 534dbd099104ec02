/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gpu.h"
#include "program.h"

G_BEGIN_DECLS

/* One request on its way through the GL thread: what every pass needs. */
typedef struct
{
  const GstDissolveRequest *request;
  GstDissolveMethod method;
  GstDissolveBindings bindings;

  GstDissolveGpu *gpu;
  GPtrArray *programs; /* those that are missing are compiled and added */
  GstDissolveState state;
  gboolean
      gives_way; /* to another context's frames, between strips of a pass */
  GError **error;
} GstDissolveCanvas;

/* Makes a program current, for drawing into that target. */
gboolean gst_dissolve_canvas_use (GstDissolveCanvas *canvas,
    GstDissolveVariant variant, const GstDissolveTexture *target);

/* Runs a program over some rectangles of the target. The result, like that of a
 * fill, has yet to be settled. */
gboolean gst_dissolve_canvas_run (GstDissolveCanvas *canvas,
    GstDissolveVariant variant, const GstDissolveTexture *target,
    const GArray *rectangles);

/* These run one of the field's passes or the style's, and settle it. */
gboolean gst_dissolve_canvas_run_pass (GstDissolveCanvas *canvas, guint pass,
    const GstDissolveTexture *target, const GArray *rectangles);
gboolean gst_dissolve_canvas_run_whole_pass (
    GstDissolveCanvas *canvas, guint pass, const GstDissolveTexture *target);

gboolean gst_dissolve_canvas_fill (GstDissolveCanvas *canvas,
    const gfloat color[4], const GstDissolveTexture *target,
    const GArray *rectangles);

/* Gives a texture the size of the style's pass, and lets later passes read it.
 */
void gst_dissolve_canvas_provide_for_pass (
    GstDissolveCanvas *canvas, guint index, GstDissolveTexture *texture);
/* The same for the field, and for the picture before it is split into planes.
 */
void gst_dissolve_canvas_provide_field (
    GstDissolveCanvas *canvas, GstDissolveTexture *texture);
void gst_dissolve_canvas_provide_composed (
    GstDissolveCanvas *canvas, GstDissolveTexture *texture);

G_END_DECLS
