/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The API of the private library. frei0r has one plugin to a file, so the
 * filter and the transition both link this in order to share a GL context. */

#pragma once

#include <frei0r.h>
#include <glib.h>

#pragma GCC visibility push(default)

typedef struct _DissolveFrei0r DissolveFrei0r;

guint dissolve_frei0r_count_params (void);
f0r_param_info_t dissolve_frei0r_get_param_info (guint index);

/* `caller` is an address in the host's code. This gives NULL if that host
 * cannot pass such frames. */
DissolveFrei0r *dissolve_frei0r_new (gint width, gint height, gpointer caller);
void dissolve_frei0r_free (DissolveFrei0r *self);

void dissolve_frei0r_set (DissolveFrei0r *self, guint index, f0r_param_t value);
void dissolve_frei0r_get (DissolveFrei0r *self, guint index, f0r_param_t value);

/* `b` is NULL for the filter. */
void dissolve_frei0r_draw (DissolveFrei0r *self, gdouble time, gconstpointer a,
    gconstpointer b, gpointer out);

#pragma GCC visibility pop
