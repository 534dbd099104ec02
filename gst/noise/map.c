/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "map.h"

void
gst_dissolve_map_spec_set (
    GstDissolveMapSpec *spec, const GstDissolveMapSpec *from)
{
  const GstDissolveMapSpec copy = *from;

  if (copy.file)
    gst_dissolve_image_ref (copy.file);
  gst_dissolve_map_spec_clear (spec);
  *spec = copy;
}

void
gst_dissolve_map_spec_clear (GstDissolveMapSpec *spec)
{
  g_clear_pointer (&spec->file, gst_dissolve_image_unref);
  *spec = (GstDissolveMapSpec){ 0 };
}

gboolean
gst_dissolve_map_spec_equals (
    const GstDissolveMapSpec *a, const GstDissolveMapSpec *b)
{
  if (a->file || b->file)
    return a->file == b->file && a->equalize == b->equalize;
  return a->recipe.pattern == b->recipe.pattern &&
      a->recipe.seed == b->recipe.seed && a->recipe.scale == b->recipe.scale &&
      a->recipe.aspect == b->recipe.aspect;
}

static GstDissolveImage *
make_whole (const GstDissolveMapSpec *spec, GError **error)
{
  if (!spec->file)
    return gst_dissolve_pattern_new (&spec->recipe, error);
  return spec->equalize ? gst_dissolve_image_equalize (spec->file, error)
                        : gst_dissolve_image_ref (spec->file);
}

GstDissolveImage *
gst_dissolve_map_make (
    const GstDissolveMapSpec *spec, guint max_side, GError **error)
{
  g_autoptr (GstDissolveImage) map = make_whole (spec, error);

  if (map && MAX (map->width, map->height) > max_side)
    return gst_dissolve_image_shrink (map, max_side, error);
  return g_steal_pointer (&map);
}
