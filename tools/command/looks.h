/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The looks that the burns take in turn, each varied by --map and --set. */

#pragma once

#include <gst/gst.h>

#include "dissolve.h"
#include "options.h"

typedef struct
{
  DissolveLook *at; /* for g_free() */
  guint length;
  gboolean has_background; /* the user has set or saved one */
  guint background;
  gboolean has_channel; /* --set gives noise-channel */
} Looks;

void looks_list (void);

Looks looks_load (const Options *options);
/* Each file once. */
GStrv looks_list_maps (const Looks *looks);
/* Fails if a map cannot be read. */
void looks_check_maps (GStrv maps);

/* Gives either element the look whose turn that is, but not its background. */
void looks_apply (const Looks *looks, guint turn, GstElement *element);
