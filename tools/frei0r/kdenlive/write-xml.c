/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Prints the XML from which Kdenlive makes the panel of the effect, or of the
 * mix and the composition.
 *
 *     write-xml effect|transition
 */

#include <stdio.h>

#include "params.h"
#include "services.h"

/* Up to this maximum, a slider counts in percent, so that it has a step for -1
 * and fine steps for the rest. */
#define MAX_FOR_PERCENT 20

G_GNUC_PRINTF (1, 2)
static void
print_xml (const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree gchar *xml = g_markup_vprintf_escaped (format, args);
  va_end (args);
  (void) fputs (xml, stdout);
}

static void
begin_param (const gchar *type, const gchar *name)
{
  print_xml ("  <parameter type=\"%s\" name=\"%s\"", type, name);
}

/* `labels` is for a list. */
static void
end_param (const gchar *label, const gchar *comment, const gchar *labels)
{
  print_xml (
      ">\n    <name>%s</name>\n    <comment>%s</comment>\n", label, comment);
  if (labels)
    print_xml ("    <paramlistdisplay>%s</paramlistdisplay>\n", labels);
  print_xml ("  </parameter>\n");
}

static void
print_list (const DissolveSetting *setting)
{
  static const DissolveChoice booleans[] = { { "false", "Off" },
    { "true", "On" }, { 0 } };
  g_autoptr (GString) names = g_string_new (UNSET_CHOICE);
  g_autoptr (GString) labels = g_string_new ("As in the look");

  for (const DissolveChoice *choice = setting->choices ? setting->choices
                                                       : booleans;
       choice->name; choice++) {
    g_autofree gchar *label = g_strdelimit (g_strdup (choice->label), ",", ';');

    g_string_append_printf (names, ";%s", choice->name);
    g_string_append_printf (labels, ",%s", label);
  }
  begin_param ("list", setting->name);
  print_xml (" default=\"%s\" paramlist=\"%s\"", UNSET_CHOICE, names->str);
  end_param (setting->label, setting->description, labels->str);
}

static void
print_slider (const DissolveSetting *setting)
{
  const gint factor = setting->maximum <= MAX_FOR_PERCENT ? 100 : 1;
  const gboolean has_decimals = factor == 1 &&
      setting->type == DISSOLVE_TYPE_NUMBER &&
      !(setting->flags & DISSOLVE_SETTING_DEGREES);
  g_autofree gchar *comment =
      g_strconcat (setting->description, ". -1 is as in the look.", NULL);

  begin_param ("constant", setting->name);
  print_xml (" default=\"%d\" min=\"%d\" max=\"%.0f\" factor=\"%d\""
             " decimals=\"%d\" suffix=\"%s\"",
      UNSET_NUMBER, UNSET_NUMBER, setting->maximum * factor, factor,
      2 * has_decimals, factor == 1 ? "" : "%");
  end_param (setting->label, comment, NULL);
}

/* Kdenlive has no field for plain text. A look file can hold those settings. */
static void
print_setting (const DissolveSetting *setting)
{
  if (setting->type <= DISSOLVE_TYPE_INTEGER) {
    print_slider (setting);
  } else if (setting->type == DISSOLVE_TYPE_COLOR) {
    g_autofree gchar *comment = g_strconcat (setting->description,
        ". It is as in the look until you pick a color.", NULL);

    begin_param ("color", setting->name);
    print_xml (" default=\"0x%06xff\"", UNSET_COLOR);
    end_param (setting->label, comment, NULL);
  } else if (setting->type == DISSOLVE_TYPE_PATH) {
    begin_param ("url", setting->name);
    end_param (setting->label, setting->description, NULL);
  } else if (!dissolve_setting_is_string (setting)) {
    print_list (setting);
  }
}

static void
print_fixed_params (gboolean is_transition)
{
  const f0r_param_info_t amount = params_get_info (PARAM_AMOUNT),
                         file = params_get_info (PARAM_LOOK_LOCATION),
                         swap = params_get_info (PARAM_SWAP);
  g_autofree gchar *looks = g_strjoinv (";", (GStrv) dissolve_shipped_names ());
  g_autofree gchar *labels = g_strdelimit (g_strdup (looks), ";", ',');

  begin_param ("list", params_get_info (PARAM_LOOK).name);
  print_xml (" default=\"%s\" paramlist=\"%s\"", DEFAULT_LOOK, looks);
  end_param ("Look", "The settings below change it", labels);
  begin_param ("url", file.name);
  print_xml (" filter=\"Looks and shaders (*.look *.glsl)\"");
  end_param ("Look file", file.explanation, NULL);

  /* The MLT module sets a transition's amount. */
  if (is_transition) {
    begin_param ("bool", swap.name);
    print_xml (" default=\"0\"");
    end_param ("Swap the clips", swap.explanation, NULL);
  } else {
    begin_param ("animated", amount.name);
    print_xml (
        " default=\"0\" min=\"0\" max=\"100\" factor=\"100\" suffix=\"%%\"");
    end_param ("Amount", amount.explanation, NULL);
  }
}

static void
print_panel (const gchar *kind, gboolean has_all)
{
  const gboolean is_transition = g_str_equal (kind, "transition");
  const gchar *service = is_transition ? TRANSITION_SERVICE : FILTER_SERVICE;

  print_xml (
      "<%s tag=\"%s\" id=\"%s%s\" type=\"%s\">\n"
      "  <name>Burn away%s</name>\n"
      "  <description>Dissolves a clip with fire, dust, frost or ink.</description>\n"
      "  <author>gst-dissolve</author>\n",
      kind, service, service, has_all ? ALL_SETTINGS_SUFFIX : "",
      is_transition ? "short" : "video", has_all ? " (all settings)" : "");
  print_fixed_params (is_transition);
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= DISSOLVE_SCOPE_BURN &&
        dissolve_setting_is_in_panel (setting, is_transition) &&
        (has_all || setting->flags & DISSOLVE_SETTING_BASIC))
      print_setting (setting);
  print_xml ("</%s>\n", kind);
}

/* Kdenlive cannot hide a setting, and puts the keyframes and a mix's duration
 * last. So there is a short panel too. */
int
main (int argc, char **argv)
{
  print_xml ("<?xml version=\"1.0\"?>\n<group>\n");
  print_panel (argv[argc - 1], FALSE);
  print_panel (argv[argc - 1], TRUE);
  print_xml ("</group>\n");
  return fflush (stdout) != 0 || ferror (stdout);
}
