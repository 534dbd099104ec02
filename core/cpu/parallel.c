/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "parallel.h"

/* More would take longer to start than they save. */
#define MAX_THREADS 16

typedef struct
{
  void (*func) (guint index, gpointer data);
  gpointer data;
  guint n;
  gint next; /* atomic */
} Loop;

static gpointer
work (gpointer data)
{
  Loop *loop = data;

  for (guint i; (i = (guint) g_atomic_int_add (&loop->next, 1)) < loop->n;)
    loop->func (i, loop->data);
  return NULL;
}

/* There is no pool, because its threads would outlive a plugin that its host
 * unloads. */
void
dissolve_parallel_for (
    guint n, void (*func) (guint index, gpointer data), gpointer data)
{
  const guint n_cores = g_get_num_processors ();
  const guint n_threads = MIN (n, MIN (n_cores, MAX_THREADS));
  Loop loop = { func, data, n, 0 };
  GThread *threads[MAX_THREADS] = { NULL };

  for (guint i = 1; i < n_threads; i++)
    threads[i] = g_thread_try_new ("dissolve-cpu", work, &loop, NULL);
  work (&loop);
  for (guint i = 1; i < n_threads; i++)
    if (threads[i])
      g_thread_join (threads[i]);
}
