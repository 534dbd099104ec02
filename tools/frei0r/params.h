/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The frei0r parameters: a few fixed ones, and then one for each setting in the
 * core's table. Only the fixed ones keep their numbers. */

#pragma once

#include <frei0r.h>

#include "dissolve.h"

enum
{
  PARAM_AMOUNT,
  PARAM_LOOK,
  PARAM_SETTINGS,
  PARAM_LOOK_LOCATION,
  PARAM_SWAP,
  N_FIXED_PARAMS,
};

#define DEFAULT_LOOK "paper"

/* Kdenlive sets every parameter, and cannot show a look's own values. So these
 * values, and an empty string, leave a setting as the look has it. */
#define UNSET_NUMBER (-1)
#define UNSET_COLOR 0xfffefd
#define UNSET_CHOICE "look"

typedef struct
{
  gdouble number; /* for a color, its RGB value */
  gchar *text;
} Param;

typedef struct
{
  Param values[N_FIXED_PARAMS + DISSOLVE_MAX_SETTINGS];
  gboolean is_stale, look_is_stale;
  DissolveLook base; /* the named look */
  gchar *base_path; /* its file, or NULL */
  gint64 base_mtime;
  DissolveLook look; /* the same, with the other parameters on top */
} Params;

guint params_count (void);
/* NULL for a fixed parameter. */
const DissolveSetting *params_get_setting (guint index);
f0r_param_info_t params_get_info (guint index);

void params_init (Params *params);
void params_clear (Params *params);

/* These take frei0r's type for the parameter. */
void params_set (Params *params, guint index, f0r_param_t value);
void params_get (const Params *params, guint index, f0r_param_t value);

/* A value that is wrong is reported, and left out. */
const DissolveLook *params_get_look (Params *params);
