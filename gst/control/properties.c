/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "properties.h"

#include <string.h>

#include <gst/gst.h>

#include "enums.h"

typedef enum
{
  KIND_NUMBER,
  KIND_COLOR,
  KIND_INTEGER,
  KIND_SWITCH,
  KIND_CHOICE,
  KIND_POINTS,
  KIND_PATH,
} Kind;

typedef struct
{
  const gchar *name;
  const gchar *nick;
  const gchar *blurb;
  GstDissolveRole role;
  Kind kind;
  gsize offset;
  gdouble initial;
  gdouble maximum; /* every range starts at 0, for Pitivi's sliders */
  GType (*get_enum_type) (void);
  gboolean is_for_filter_only, is_for_transition_only;
  gboolean is_late; /* the first saved presets lack it */
} Property;

#define LOOK GST_DISSOLVE_ROLE_LOOK
#define MATERIAL GST_DISSOLVE_ROLE_MATERIAL
#define OPERATION GST_DISSOLVE_ROLE_OPERATION

#define FIELD(field) G_STRUCT_OFFSET (GstDissolveParams, field)
#define NUMBER(field, initial, most) \
  KIND_NUMBER, FIELD (field), initial, .maximum = (most)
#define COLOR(field, initial) \
  KIND_COLOR, FIELD (field), initial, .maximum = G_MAXUINT32
#define INTEGER(field, most) KIND_INTEGER, FIELD (field), .maximum = (most)
#define SWITCH(field) KIND_SWITCH, FIELD (field), .maximum = TRUE
#define CHOICE(field, type, initial) \
  KIND_CHOICE, FIELD (field), initial, \
      .get_enum_type = gst_dissolve_##type##_get_type
#define POINTS(field) KIND_POINTS, .offset = FIELD (field)
#define PATH .kind = KIND_PATH
#define SECONDS(field) NUMBER (field, 0, GST_DISSOLVE_LONGEST_SPAN)
#define FILTER_ONLY .is_for_filter_only = TRUE
#define TRANSITION_ONLY .is_for_transition_only = TRUE
#define LATE .is_late = TRUE

/* clang-format off */
static const Property properties[] = {
  { "amount", "Amount",
    "How much of the picture is gone, from 0 (none) to 1 (all)",
    OPERATION, NUMBER (amount, 0, 1) },
  { "softness", "Softness",
    "Width of the fade at the edge; 0 is a hard cut",
    LOOK, NUMBER (softness, 0, 1) },
  { "antialias", "Smooth edge",
    "Smooth a hard edge over about one pixel",
    LOOK, SWITCH (antialias) },
  { "invert", "Invert",
    "Take the bright parts of the map first, and run the sweep backwards",
    LOOK, SWITCH (invert) },
  { "tint", "Tint",
    "Color that multiplies the burning picture, alpha included (ARGB)",
    LOOK, COLOR (tint, 0xffffffff) },
  { "background-color", "Background color",
    "Color behind the holes, or of a transition's letterbox bars (ARGB)",
    MATERIAL, COLOR (background_color, 0x00000000) },
  { "blend-space", "Blend in",
    "What soft edges mix; linear light does not dip between two colors",
    MATERIAL, CHOICE (blend_space, blend_space, GST_DISSOLVE_BLEND_STORED) },
  { "auto-orient", "Follow rotation",
    "Follow the image-orientation tag, so that a phone's video burns upright",
    OPERATION, SWITCH (auto_orient) },
  { "view", "View",
    "Show the result, or a gray picture of how it is made",
    OPERATION, CHOICE (view, view, GST_DISSOLVE_VIEW_RESULT) },

  { "noise-location", "Map file",
    "Image whose dark parts go first; leave empty for the built-in pattern",
    MATERIAL, PATH },
  { "noise-fit", "Map fit",
    "How the map file is fitted to the frame",
    MATERIAL, CHOICE (noise_fit, fit, GST_DISSOLVE_FIT_STRETCH) },
  { "noise-equalize", "Even pace",
    "Spread the map file's levels so that the picture goes at a steady rate",
    MATERIAL, SWITCH (noise_equalize) },
  { "noise-channel", "Map channel",
    "Which part of a map file or a matte is read",
    MATERIAL, CHOICE (noise_channel, channel, GST_DISSOLVE_CHANNEL_RED), LATE },
  { "matte-mode", "Matte mode",
    "Whether the matte pad's video is a map, or the incoming video's share",
    OPERATION, CHOICE (matte_mode, matte_mode, GST_DISSOLVE_MATTE_MAP),
    TRANSITION_ONLY },
  { "noise-tile-x", "Repeats across",
    "How many times the map repeats from left to right",
    LOOK, NUMBER (noise_tile_x, 1, 100) },
  { "noise-tile-y", "Repeats down",
    "How many times the map repeats from top to bottom",
    LOOK, NUMBER (noise_tile_y, 1, 100) },
  { "noise-offset-x", "Scroll left",
    "Moves the map left by this share of its width, wrapping round",
    LOOK, NUMBER (noise_offset_x, 0, 1) },
  { "noise-offset-y", "Scroll up",
    "Moves the map up by this share of its height, wrapping round",
    LOOK, NUMBER (noise_offset_y, 0, 1) },
  { "noise-pattern", "Pattern",
    "Built-in map, used when there is no map file",
    LOOK, CHOICE (noise_pattern, pattern, GST_DISSOLVE_PATTERN_CLOUDS) },
  { "noise-scale", "Pattern size",
    "Size of the built-in pattern's features",
    LOOK, NUMBER (noise_scale, 1, 20) },
  { "noise-seed", "Variation",
    "Each number gives another version of the pattern and of the fire",
    LOOK, INTEGER (noise_seed, 5000) },
  { "picture-weight", "Follow the picture",
    "How much the picture's own brightness sets the order; shadows go first",
    LOOK, NUMBER (picture_weight, 0, 1), LATE },

  { "sweep", "Sweep",
    "How much a traveling front outweighs the map",
    LOOK, NUMBER (sweep, 0, 1) },
  { "sweep-shape", "Sweep shape",
    "Shape of the traveling front",
    LOOK, CHOICE (sweep_shape, sweep_shape, GST_DISSOLVE_SWEEP_LINEAR) },
  { "sweep-angle", "Sweep direction",
    "Where a straight front travels, in degrees: 0 right, 90 down, 270 up",
    LOOK, NUMBER (sweep_angle, 90, 360) },
  { "sweep-center-x", "Sweep center across",
    "Where a growing circle starts, from 0 (left) to 1 (right)",
    LOOK, NUMBER (sweep_center_x, 0.5, 1) },
  { "sweep-center-y", "Sweep center down",
    "Where a growing circle starts, from 0 (top) to 1 (bottom)",
    LOOK, NUMBER (sweep_center_y, 0.5, 1) },
  { "sweep-points", "Sweep points",
    "Where several circles start: up to 16 of x,y or x,y,delay (each 0 to 1), joined by semicolons",
    LOOK, POINTS (sweep_points), LATE },
  { "sweep-fit", "Sweep spans",
    "Whether the sweep crosses the frame, or only the box round what is visible",
    MATERIAL, CHOICE (sweep_fit, sweep_fit, GST_DISSOLVE_SWEEP_FIT_FRAME), LATE },

  { "burn-style", "Burn style",
    "What happens to the picture just ahead of the edge",
    LOOK, CHOICE (burn_style, style, GST_DISSOLVE_STYLE_GLOW) },
  { "burn-size", "Burn size",
    "Width of the burning band",
    LOOK, NUMBER (burn_size, 0.1, 1) },
  { "burn-color", "Burn color",
    "Color of the burning band (ARGB; the alpha is not used)",
    LOOK, COLOR (burn_color, 0xffff6619) },
  { "burn-brightness", "Burn brightness",
    "Brightness of the burning band",
    LOOK, NUMBER (burn_brightness, 1, 10) },
  { "burn-lead-in", "Burn lead-in",
    "Span of the amount over which the burn slides in; 0 lights it at once",
    LOOK, NUMBER (burn_lead_in, 0.1, 1) },

  { "fire-scorch", "Scorch",
    "Browning, charring and heat shimmer ahead of the fire; 0 turns them off",
    LOOK, NUMBER (fire_scorch, 1, 2) },
  { "fire-flames", "Flames",
    "Height of the flames; 0 turns them off",
    LOOK, NUMBER (fire_flames, 1, 2) },
  { "fire-embers", "Embers",
    "How many sparks drift up from the fire; 0 turns them off",
    LOOK, NUMBER (fire_embers, 1, 2) },
  { "fire-smoke", "Smoke",
    "Thickness of the smoke; 0 turns it off",
    LOOK, NUMBER (fire_smoke, 1, 2) },
  { "fire-ash", "Ash",
    "How many charred flakes leave the burning edge; 0 turns them off",
    LOOK, NUMBER (fire_ash, 0, 2), LATE },
  { "fire-speed", "Fire speed",
    "How fast the fire flickers and rises; 0 freezes it",
    LOOK, NUMBER (fire_speed, 1, 10) },

  { "wind-angle", "Wind direction",
    "Where flakes, ash, flames and smoke go, in degrees: 0 right, 90 down, 270 up",
    LOOK, NUMBER (wind_angle, 270, 360), LATE },
  { "wind-strength", "Wind strength",
    "How hard the wind blows",
    LOOK, NUMBER (wind_strength, 1, 4), LATE },
  { "particle-size", "Flake size",
    "Size of flakes and ash, relative to the frame's height",
    LOOK, NUMBER (particle_size, 1, 4), LATE },

  { "dissolve-start", "Start",
    "When the dissolve begins, in seconds from the start of the stream",
    OPERATION, NUMBER (dissolve_start, 0, 4e9) },
  { "dissolve-duration", "Duration",
    "How long the dissolve takes, in seconds; 0 leaves it to the amount",
    OPERATION, NUMBER (dissolve_duration, 0, 5000) },
  { "dissolve-easing", "Easing",
    "How the dissolve speeds up and slows down",
    OPERATION, CHOICE (dissolve_easing, easing, GST_DISSOLVE_EASING_LINEAR) },
  { "dissolve-reverse", "Burn in",
    "Run the timed dissolve backwards, so that the picture appears",
    OPERATION, SWITCH (dissolve_reverse) },
  { "dissolve-in", "Burn-in time",
    "Seconds that the picture takes to appear, from the start; 0 shows it at once",
    OPERATION, SECONDS (dissolve_in), FILTER_ONLY },
  { "dissolve-hold", "Hold time",
    "Seconds that the picture then stays whole; 0 keeps it to the end",
    OPERATION, SECONDS (dissolve_hold), FILTER_ONLY },
  { "dissolve-out", "Burn-out time",
    "Seconds that a picture takes to burn away at its end; on a transition, the inputs then play one after another",
    OPERATION, SECONDS (dissolve_out) },
  { "dissolve-origin", "Count from",
    "Where the times count from",
    OPERATION, CHOICE (dissolve_origin, origin, GST_DISSOLVE_ORIGIN_STREAM) },

  { "backend", "GPU method",
    "Kind of shader to draw with; it changes the speed, not the picture",
    OPERATION, CHOICE (backend, backend, GST_DISSOLVE_BACKEND_AUTO) },
};
/* clang-format on */

static GQuark
row_quark (void)
{
  return g_quark_from_static_string ("gst-dissolve-property");
}

static GParamSpec *
create_pspec (const Property *p)
{
  GParamFlags flags =
      G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;

  /* A keyframed start or duration would be timing that times itself. */
  if ((p->kind == KIND_NUMBER || p->kind == KIND_COLOR) &&
      !g_str_has_prefix (p->name, "dissolve-"))
    flags |= GST_PARAM_CONTROLLABLE;

  switch (p->kind) {
    case KIND_NUMBER:
      return g_param_spec_double (
          p->name, p->nick, p->blurb, 0, p->maximum, p->initial, flags);
    case KIND_SWITCH:
      return g_param_spec_boolean (
          p->name, p->nick, p->blurb, (gboolean) p->initial, flags);
    case KIND_CHOICE:
      gst_type_mark_as_plugin_api (p->get_enum_type (), 0);
      return g_param_spec_enum (p->name, p->nick, p->blurb, p->get_enum_type (),
          (gint) p->initial, flags);
    case KIND_POINTS:
    case KIND_PATH:
      return g_param_spec_string (p->name, p->nick, p->blurb, NULL, flags);
    default:
      return g_param_spec_uint (p->name, p->nick, p->blurb, 0,
          (guint) p->maximum, (guint) p->initial, flags);
  }
}

static GParamSpec *
create_row_pspec (const Property *p)
{
  GParamSpec *pspec = create_pspec (p);

  g_param_spec_set_qdata (pspec, row_quark (), (gpointer) p);
  return pspec;
}

void
gst_dissolve_properties_install (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (is_filter ? !properties[i].is_for_transition_only
                  : !properties[i].is_for_filter_only)
      g_object_class_install_property (
          klass, first_id + i, create_row_pspec (&properties[i]));
}

GstDissolveRole
gst_dissolve_property_role (GParamSpec *pspec)
{
  const Property *p = g_param_spec_get_qdata (pspec, row_quark ());

  return p ? p->role : OPERATION;
}

G_STATIC_ASSERT (
    G_N_ELEMENTS (properties) <= 8 * sizeof (GstDissolvePropertySet));

static GstDissolvePropertySet
set_of (const Property *p)
{
  return p ? (GstDissolvePropertySet) 1 << (p - properties) : 0;
}

GstDissolvePropertySet
gst_dissolve_property_set_of (GParamSpec *pspec)
{
  return set_of (g_param_spec_get_qdata (pspec, row_quark ()));
}

GstDissolvePropertySet
gst_dissolve_property_set_of_look (void)
{
  GstDissolvePropertySet set = 0;

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (properties[i].role == LOOK)
      set |= set_of (&properties[i]);
  return set;
}

GstDissolvePropertySet
gst_dissolve_property_set_of_late (void)
{
  GstDissolvePropertySet set = 0;

  for (guint i = 0; i < G_N_ELEMENTS (properties); i++)
    if (properties[i].is_late)
      set |= set_of (&properties[i]);
  return set;
}

void
gst_dissolve_params_init (GstDissolveParams *params)
{
  *params = (GstDissolveParams){ 0 };
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const Property *p = &properties[i];

    if (p->kind == KIND_NUMBER)
      G_STRUCT_MEMBER (gdouble, params, p->offset) = p->initial;
    else if (p->kind != KIND_PATH && p->kind != KIND_POINTS)
      G_STRUCT_MEMBER (guint, params, p->offset) = (guint) p->initial;
  }
}

static gsize
size_of (const Property *p)
{
  if (p->kind == KIND_PATH)
    return 0;
  if (p->kind == KIND_POINTS)
    return sizeof (GstDissolvePoints);
  return p->kind == KIND_NUMBER ? sizeof (gdouble) : sizeof (guint);
}

void
gst_dissolve_params_copy (GstDissolveParams *params,
    const GstDissolveParams *from, GstDissolvePropertySet which)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const Property *p = &properties[i];

    if (which & set_of (p))
      memcpy (G_STRUCT_MEMBER_P (params, p->offset),
          G_STRUCT_MEMBER_P (from, p->offset), size_of (p));
  }
}

gboolean
gst_dissolve_params_look_alike (
    const GstDissolveParams *a, const GstDissolveParams *b)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const Property *p = &properties[i];

    if (p->role == LOOK &&
        memcmp (G_STRUCT_MEMBER_P (a, p->offset),
            G_STRUCT_MEMBER_P (b, p->offset), size_of (p)) != 0)
      return FALSE;
  }
  return TRUE;
}

gboolean
gst_dissolve_params_parse_look (
    GstDissolveParams *params, const gchar *name, const gchar *text)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    if (properties[i].role != LOOK || !g_str_equal (properties[i].name, name))
      continue;

    g_autoptr (GParamSpec) pspec =
        g_param_spec_ref_sink (create_row_pspec (&properties[i]));
    g_auto (GValue) value = G_VALUE_INIT;

    g_value_init (&value, pspec->value_type);
    return gst_value_deserialize (&value, text) &&
        !g_param_value_validate (pspec, &value) &&
        gst_dissolve_params_set (params, pspec, &value, NULL);
  }
  return FALSE;
}

gssize
gst_dissolve_params_find (const gchar *name, gboolean *is_color)
{
  for (guint i = 0; i < G_N_ELEMENTS (properties); i++) {
    const Property *p = &properties[i];

    *is_color = p->kind == KIND_COLOR;
    if ((p->kind == KIND_NUMBER || *is_color) && g_str_equal (p->name, name))
      return (gssize) p->offset;
  }
  return -1;
}

gboolean
gst_dissolve_params_set (GstDissolveParams *params, GParamSpec *pspec,
    const GValue *value, GError **error)
{
  const Property *p = g_param_spec_get_qdata (pspec, row_quark ());
  gpointer field = G_STRUCT_MEMBER_P (params, p->offset);

  if (p->kind == KIND_POINTS)
    return gst_dissolve_points_parse (field, g_value_get_string (value), error);

  if (p->kind == KIND_NUMBER)
    *(gdouble *) field = g_value_get_double (value);
  else if (p->kind == KIND_SWITCH)
    *(gboolean *) field = g_value_get_boolean (value);
  else if (p->kind == KIND_CHOICE)
    *(gint *) field = g_value_get_enum (value);
  else
    *(guint *) field = g_value_get_uint (value);
  return TRUE;
}

void
gst_dissolve_params_get (
    const GstDissolveParams *params, GParamSpec *pspec, GValue *value)
{
  const Property *p = g_param_spec_get_qdata (pspec, row_quark ());
  gconstpointer field = G_STRUCT_MEMBER_P (params, p->offset);

  if (p->kind == KIND_NUMBER)
    g_value_set_double (value, *(const gdouble *) field);
  else if (p->kind == KIND_SWITCH)
    g_value_set_boolean (value, *(const gboolean *) field);
  else if (p->kind == KIND_CHOICE)
    g_value_set_enum (value, *(const gint *) field);
  else if (p->kind == KIND_POINTS)
    g_value_take_string (value, gst_dissolve_points_to_string (field));
  else
    g_value_set_uint (value, *(const guint *) field);
}
