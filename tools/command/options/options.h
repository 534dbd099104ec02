/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/ffmpeg.h"
#include "dissolve.h"

#define DEFAULT_QUALITY 70
#define MAX_QUALITY 100

/* The command line, with its defaults filled in. It lasts to the end. */
typedef struct
{
  gchar **inputs;
  guint n_inputs;
  gchar *output; /* NULL to play in a window */
  gboolean overwrites;
  gboolean keeps_alpha;
  gdouble quality;
  gchar **encoders;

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
  AVRational fps;
  gboolean takes_highest_fps;
  DissolveFrameFit fit;
} Options;

/* Ends the program after --help or --version, and at a mistake. */
Options options_parse (gint argc, gchar **argv);
/* Fills in the burns that were not given. `usual` is 0 for the default. */
void options_fill_burns (Options *options, gdouble usual);
