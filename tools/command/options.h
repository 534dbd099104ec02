/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* The largest texture that GPUs commonly take. */
#define LONGEST_SIDE 16384
/* In seconds: what a pad of the transition takes. */
#define LONGEST_CLIP 86400

/* The command line, with its defaults filled in. It lasts to the end. */
typedef struct
{
  gchar **inputs;
  guint n_inputs;
  gchar *output; /* NULL to play in a window */
  gboolean overwrites;

  gchar *looks;
  gchar *map;
  gchar *matte;
  gchar *matte_mode; /* NULL to go by what the matte shows */
  gchar **settings;
  gboolean lists_looks;

  /* In seconds. A burn is NAN until it is given or filled in. */
  gdouble overlap, burn_in, burn_out, still;
  gboolean keeps_sound;

  /* 0 where the inputs decide. */
  gint width, height;
  gint fps_n, fps_d;
  gboolean takes_highest_fps;
  gchar *fit;
} Options;

/* Ends the program after --help or --version, and at a mistake. */
Options options_parse (gint argc, gchar **argv);
/* Fills in the burns that were not given. `usual` is 0 for the default. */
void options_fill_burns (Options *options, gdouble usual);
