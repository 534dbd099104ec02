/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the programs of some seeded requests into the current folder, without
 * their #version lines, for a validator to compile. */

#include "render/source.h"
#include "requests.h"

#define N_SEEDS 14

/* Takes the text. */
static void
write_source (gchar *source, const gchar *stage)
{
  g_autofree gchar *name =
      g_strdup_printf ("%08x.%s", g_str_hash (source), stage);

  g_assert_true (g_file_set_contents (name, source, -1, NULL));
  g_free (source);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  for (guint32 seed = 0; seed < N_SEEDS; seed++) {
    g_autoptr (RandomRequest) random =
        random_request_new (seed, GST_DISSOLVE_NEEDS_16_BITS);
    const GstDissolveTraits traits = { .has_compute = TRUE,
      .culling =
          seed % 3 ? GST_DISSOLVE_CULLING_ALL : GST_DISSOLVE_CULLING_COSTLY };

    random->params.view =
        seed % 5 < 3 ? GST_DISSOLVE_VIEW_RESULT : seed % 5 - 2;
    for (gint compute = FALSE; compute <= TRUE; compute++) {
      GstDissolveMethod method =
          gst_dissolve_method_for (&random->request, &traits);

      method.compute = method.shades_fills = compute;
      g_autoptr (GArray) variants =
          gst_dissolve_variants_for (&random->request, &method);
      for (guint i = 0; i < variants->len; i++) {
        const GstDissolveVariant *variant =
            &g_array_index (variants, GstDissolveVariant, i);

        write_source (gst_dissolve_variant_to_source (variant),
            compute ? "comp" : "frag");
        if (!compute)
          write_source (
              gst_dissolve_variant_to_vertex_source (variant), "vert");
      }
    }
  }
  return 0;
}
