/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/base.h"

/* options.c */

#define DEFAULT_QUALITY 70
#define MAX_QUALITY 100

/* The command line, with its defaults filled in. It lasts to the end. */
typedef struct
{
  gchar **inputs;
  guint n_inputs;
  gchar *output; /* NULL to play in a window */
  gboolean is_sheet; /* the output is a contact sheet */
  gboolean overwrites;
  gboolean keeps_alpha;
  gdouble quality;
  gchar **encoders;

  gchar *looks;
  gchar *map;
  gchar *matte;
  gchar *matte_mode; /* NULL to go by what the matte shows */
  gchar **settings;
  gchar *saved_look; /* the path of --save-look */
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

/* looks.c: the looks that the burns take in turn, each varied by --map and
 * --set. */

typedef struct
{
  DissolveLook *at;
  const gchar **names; /* as -l gives them */
  DissolveImage **maps; /* each look's map file, or NULL */
  DissolveShaderFile **shaders; /* the same */
  guint length;
  GPtrArray *assigned; /* the settings that --set names */
} Looks;

void looks_list (void);

/* Fails if a look, a setting or a file is bad. A sheet of all the looks leaves
 * a bad one out, with a warning. */
Looks looks_load (const Options *options);

/* For --save-look. */
void looks_save (const Looks *looks, const Options *options);

gboolean looks_is_assigned (const Looks *looks, const gchar *setting);

/* Resets whatever would compete with a map for the order of the burn, except
 * for the settings of --set. */
void looks_let_map_lead (Looks *looks);
/* Warns of each setting of --set that no look uses. */
void looks_warn_of_unused_settings (const Looks *looks, const gchar *matte);

/* The look of the burn with that number, and in `job` its files. */
DissolveLook looks_get (const Looks *looks, guint turn, DissolveJob *job);
