/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes the programs of some seeded jobs into the current folder, without
 * their #version lines, for a validator to compile. */

#include "plan/source.h"
#include "plan/variant-list.h"
#include "jobs.h"

#define N_SEEDS 14
#define N_SEEDS_WITH_SHADER 4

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
main (void)
{
  g_autoptr (DissolveShaderFile) file =
      dissolve_shader_file_load (SOURCE_ROOT "/examples/melt.glsl", "", NULL);

  g_assert_nonnull (file);
  for (guint32 seed = 0; seed < N_SEEDS + N_SEEDS_WITH_SHADER; seed++) {
    g_autoptr (RandomJob) random =
        random_job_new (seed, DISSOLVE_NEEDS_16_BITS);
    const DissolveGlCaps caps = { .has_compute = TRUE,
      .runs_on_cpu = seed % 3 == 1,
      .culling = seed % 3 ? DISSOLVE_CULLING_ALL : DISSOLVE_CULLING_COSTLY };

    random->look.view = seed % 5 < 3 ? DISSOLVE_VIEW_RESULT : seed % 5 - 2;
    if (seed >= N_SEEDS) {
      random->look.view = DISSOLVE_VIEW_RESULT;
      random->job.shader_file = file;
    }
    DissolveLook look;
    const DissolveJob job = dissolve_job_simplify (&random->job, &look);

    for (gint compute = FALSE; compute <= TRUE; compute++) {
      DissolvePlan plan = dissolve_plan_for (&job, &caps);

      plan.compute = plan.fills_with_shader = compute;
      plan.blends_flakes_in_c &= !compute;
      g_autoptr (GArray) variants = dissolve_variants_for (&job, &plan);
      for (guint i = 0; i < variants->len; i++) {
        const DissolveVariant *variant =
            &g_array_index (variants, DissolveVariant, i);

        if (variant->pass == DISSOLVE_PASS_SHADER_FILE) {
          g_autofree gchar *prelude =
              dissolve_variant_to_prelude (variant, file);

          write_source (g_strconcat (prelude, file->declarations.es_code, NULL),
              "file.frag");
          continue;
        }
        write_source (dissolve_variant_to_source (variant),
            variant->compute ? "comp" : "frag");
        if (!variant->compute)
          write_source (dissolve_variant_to_vertex_source (variant), "vert");
      }
    }
  }
  return 0;
}
