/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "look.h"

G_BEGIN_DECLS

/* In seconds. Pitivi draws a slider for a range that ends below 5000. */
#define DISSOLVE_MAX_SECONDS 4999

/* Each type says what its member of DissolveLook is. */
typedef enum
{
  DISSOLVE_TYPE_NUMBER, /* gdouble */
  DISSOLVE_TYPE_INTEGER, /* guint */
  DISSOLVE_TYPE_BOOLEAN, /* gboolean */
  DISSOLVE_TYPE_COLOR, /* guint, as ARGB */
  DISSOLVE_TYPE_CHOICE, /* an enum */
  DISSOLVE_TYPE_POINTS, /* DissolvePoints */
  DISSOLVE_TYPE_PATH, /* gchar[DISSOLVE_MAX_TEXT] */
  DISSOLVE_TYPE_TEXT, /* the same */
} DissolveType;

/* What sets a setting, besides the user. Each scope includes those above it. */
typedef enum
{
  /* Every shipped look. */
  DISSOLVE_SCOPE_LOOK,
  /* A look file that has a map. These settings say which map file to use, and
   * how. */
  DISSOLVE_SCOPE_MAP,
  /* Only a preset that a user saved, as it depends on the user's footage. */
  DISSOLVE_SCOPE_PRESET,
  /* No preset. It belongs to one burn, like its easing. A look file may name
   * any setting up to here. */
  DISSOLVE_SCOPE_BURN,
  /* A host that places burns on a timeline sets it, and so hides it. */
  DISSOLVE_SCOPE_HOST,
} DissolveScope;

typedef enum
{
  DISSOLVE_SETTING_FILTER_ONLY = 1 << 0,
  DISSOLVE_SETTING_TRANSITION_ONLY = 1 << 1,
  DISSOLVE_SETTING_SECONDS = 1 << 2, /* so it takes no keyframes */
  DISSOLVE_SETTING_DEGREES = 1 << 3,
  DISSOLVE_SETTING_NO_ALPHA = 1 << 4, /* a color whose alpha is not used */
  DISSOLVE_SETTING_HIDDEN = 1 << 5, /* from panels */
  DISSOLVE_SETTING_HIDDEN_IN_TRANSITION = 1 << 6, /* from its panel only */
  DISSOLVE_SETTING_ON_IN_TRANSITION = 1 << 7, /* true by default there */
  DISSOLVE_SETTING_NOT_IN_SHADER = 1 << 8, /* a shader file ignores it */
  DISSOLVE_SETTING_IN_SHADER = 1
      << 9, /* one reads it, whatever `styles` says */
  DISSOLVE_SETTING_BASIC = 1 << 10, /* even a short panel shows it */
} DissolveSettingFlags;

typedef struct
{
  const gchar *name, *label;
} DissolveChoice;

/* A heading in a panel. */
typedef struct
{
  const gchar *label;
  gboolean is_expanded;
} DissolveGroup;

/* One row of the table from which every host makes its properties, options and
 * panels. */
typedef struct
{
  const gchar *name, *label, *description;
  const DissolveGroup *group;
  DissolveScope scope;
  DissolveType type;
  gsize offset; /* in DissolveLook */
  gdouble default_value;
  gdouble maximum; /* every range starts at 0, for Pitivi's sliders */
  const DissolveChoice *choices; /* by value, up to a NULL name */
  DissolveSettingFlags flags;
  guint styles; /* a bit for each style that uses it; 0 for all */
  const gchar *short_label; /* for use under the group's heading, or NULL */
  gboolean (*condition) (const DissolveLook *look); /* or NULL */
} DissolveSetting;

/* A group's settings follow one another, in the order of a panel. */
extern const DissolveSetting dissolve_settings[];
extern const guint dissolve_n_settings;
#define DISSOLVE_MAX_SETTINGS 128

#define DISSOLVE_FOR_EACH_SETTING(setting) \
  for (const DissolveSetting *(setting) = dissolve_settings; \
       (setting) < dissolve_settings + dissolve_n_settings; (setting)++)

static inline gboolean
dissolve_setting_is_string (const DissolveSetting *setting)
{
  return setting->type >= DISSOLVE_TYPE_POINTS;
}

/* Letter case is ignored, and "_" or a space counts as "-". Gives NULL if there
 * is no such setting. */
const DissolveSetting *dissolve_setting_find (const gchar *name);

/* Whether a panel for a filter, or for a transition, shows the setting. */
gboolean dissolve_setting_is_in_panel (
    const DissolveSetting *setting, gboolean is_transition);

/* Whether the look uses the setting, given its style and its other values. */
gboolean dissolve_setting_applies (
    const DissolveSetting *setting, const DissolveLook *look);

G_END_DECLS
