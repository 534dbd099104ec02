/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "options.h"

#include <math.h>

#include "config.h"

#define LONGEST_BURN DISSOLVE_MAX_SECONDS
#define DEFAULT_BURN 1
#define HIGHEST_FPS 1000
#define NTSC_RATIO 1.001

static gdouble
parse_up_to (gint most, const gchar *option, const gchar *text, gdouble initial)
{
  const gdouble number = text ? dissolve_text_to_number (text) : initial;

  if (text && !(number >= 0 && number <= most))
    fail_usage (option, "\"%s\" is not a number%s from 0 to %d", text,
        g_str_equal (option, "--quality") ? "" : " of seconds", most);
  return number;
}

/* Two whole numbers from 1 up, with one of the separators between them. */
static gboolean
parse_pair (const gchar *text, const gchar *separators, gint most, gint *first,
    gint *second)
{
  g_auto (GStrv) parts = g_strsplit_set (text, separators, -1);
  gint64 a = 0, b = 0;

  if (g_strv_length (parts) != 2 ||
      !g_ascii_string_to_signed (parts[0], 10, 1, most, &a, NULL) ||
      !g_ascii_string_to_signed (parts[1], 10, 1, most, &b, NULL))
    return FALSE;
  *first = (gint) a;
  *second = (gint) b;
  return TRUE;
}

static void
parse_fps (Options *options, const gchar *text)
{
  options->takes_highest_fps = g_str_equal (text, "highest");
  if (options->takes_highest_fps)
    return;

  const gboolean is_fraction =
      parse_pair (text, "/", G_MAXINT, &options->fps.num, &options->fps.den);
  const gdouble fps =
      is_fraction ? av_q2d (options->fps) : dissolve_text_to_number (text);
  if (!(fps >= 1 && fps <= HIGHEST_FPS))
    fail_usage ("--fps",
        "\"%s\" is not \"highest\", or a rate from 1 to %d like 25, 29.97 or 30000/1001",
        text, HIGHEST_FPS);
  if (is_fraction)
    return;

  /* People write 29.97 and 23.98 for 30000/1001 and 24000/1001. */
  const gboolean is_ntsc =
      fps != round (fps) && fabs (fps - ceil (fps) / NTSC_RATIO) < 0.005;
  options->fps = av_d2q (is_ntsc ? ceil (fps) / NTSC_RATIO : fps, 1000000);
}

static DissolveFrameFit
parse_fit (const gchar *text)
{
  static const gchar *const names[] = {
    [DISSOLVE_FRAME_FIT_CONTAIN] = "contain",
    [DISSOLVE_FRAME_FIT_COVER] = "cover",
    [DISSOLVE_FRAME_FIT_STRETCH] = "stretch",
  };

  for (guint fit = 0; fit < G_N_ELEMENTS (names); fit++)
    if (g_str_equal (text, names[fit]))
      return fit;
  fail_usage ("--fit", "\"%s\" is not contain, cover or stretch", text);
}

static void
check_matte (const Options *options)
{
  static const gchar *const modes[] = { "map", "track", NULL };

  if (options->matte && options->map)
    fail_usage ("--matte", "it takes the place of --map; give one of them");
  if (options->matte_mode && !g_strv_contains (modes, options->matte_mode))
    fail_usage (
        "--matte-mode", "\"%s\" is not map or track", options->matte_mode);
  if (options->matte_mode && !options->matte)
    fail_usage ("--matte-mode", "there is no --matte");
  if (options->matte && options->saved_look)
    fail_usage ("--save-look", "a look file cannot hold a --matte");
}

static void
set_sheet (Options *options, gchar *path)
{
  g_autofree gchar *lower = g_ascii_strdown (path, -1);

  if (!g_str_has_suffix (lower, ".png"))
    fail_usage ("--sheet", "\"%s\" does not end in .png", path);
  if (options->output || options->matte)
    fail_usage ("--sheet", "it cannot be used with %s",
        options->output ? "-o" : "--matte");
  if (options->saved_look && !options->looks)
    fail_usage ("--save-look", "the sheet has every look; name one with -l");
  options->output = path;
  options->is_sheet = TRUE;
  /* The first burn's inputs are enough. */
  options->n_inputs = MIN (options->n_inputs, 2);
}

void
options_fill_burns (Options *options, gdouble usual)
{
  if (isnan (options->overlap))
    options->overlap = usual > 0 ? MIN (usual, LONGEST_BURN) : DEFAULT_BURN;

  const gdouble ends = options->n_inputs == 1 ? options->overlap : 0;
  if (isnan (options->burn_in))
    options->burn_in = ends;
  if (isnan (options->burn_out))
    options->burn_out = ends;
}

Options
options_parse (gint argc, gchar **argv)
{
  Options options = { .fps = { 0, 1 } };
  g_autofree gchar *overlap = NULL, *burn_in = NULL, *burn_out = NULL,
                   *still = NULL, *size = NULL, *fps = NULL, *fit = NULL,
                   *quality = NULL, *sheet = NULL;
  gboolean shows_version = FALSE;
  /* As a FILENAME, text is taken byte for byte in any locale. */
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &options.output,
      "Write a .mp4, .mov, .mkv or .webm; with none, play in a window", "FILE" },
    { "overwrite", 'y', 0, G_OPTION_ARG_NONE, &options.overwrites,
      "Replace the output or the saved look if it exists", NULL },
    { "look", 'l', 0, G_OPTION_ARG_FILENAME, &options.looks,
      "Looks by name, or .look or .glsl files, which take turns (paper)", "LOOK,..." },
    { "duration", 'd', 0, G_OPTION_ARG_FILENAME, &overlap,
      "How long each input overlaps the one before (1, or a tracked matte's length)", "SECONDS" },
    { "in", 0, 0, G_OPTION_ARG_FILENAME, &burn_in,
      "Burn the start in (0, or as -d for one input)", "SECONDS" },
    { "out", 0, 0, G_OPTION_ARG_FILENAME, &burn_out,
      "Burn the end away (0, or as -d for one input)", "SECONDS" },
    { "keep-sound", 0, 0, G_OPTION_ARG_NONE, &options.keeps_sound,
      "Do not fade the sound with those two", NULL },
    { "still", 0, 0, G_OPTION_ARG_FILENAME, &still,
      "How long a still picture lasts, with its burns (4)", "SECONDS" },
    { "map", 0, 0, G_OPTION_ARG_FILENAME, &options.map,
      "An image whose dark parts burn first", "FILE" },
    { "matte", 0, 0, G_OPTION_ARG_FILENAME, &options.matte,
      "A video that shapes each burn, such as a black-to-white wipe", "FILE" },
    { "matte-mode", 0, 0, G_OPTION_ARG_FILENAME, &options.matte_mode,
      "track or map (track if the matte begins blank)", "HOW" },
    { "set", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.settings,
      "Vary every look; may be given again", "PROPERTY=VALUE" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size,
      "Size of the output (the first input's)", "WxH" },
    { "fps", 0, 0, G_OPTION_ARG_FILENAME, &fps,
      "Frame rate, or \"highest\" (the first video's)", "RATE" },
    { "fit", 0, 0, G_OPTION_ARG_FILENAME, &fit,
      "contain, cover or stretch an input of another shape (contain)", "HOW" },
    { "alpha", 0, 0, G_OPTION_ARG_NONE, &options.keeps_alpha,
      "Keep transparency in a .mov or .webm, whatever the inputs", NULL },
    { "quality", 0, 0, G_OPTION_ARG_FILENAME, &quality,
      "Video quality, from 0 (smallest file) to 100 (70)", "N" },
    { "encoder", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.encoders,
      "One of FFmpeg's video or audio encoders, such as libx265", "NAME" },
    { "save-look", 0, 0, G_OPTION_ARG_FILENAME, &options.saved_look,
      "Save what -l, --set and --map give, with copies of its files", "FILE" },
    { "sheet", 0, 0, G_OPTION_ARG_FILENAME, &sheet,
      "Write a contact sheet of the looks of -l, or of all, as a PNG", "FILE" },
    { "list-looks", 0, 0, G_OPTION_ARG_NONE, &options.lists_looks,
      "List the looks", NULL },
    { "version", 0, 0, G_OPTION_ARG_NONE, &shows_version,
      "Show the version", NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options.inputs,
      NULL, "INPUT..." },
    { 0 },
  };
  /* clang-format on */
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_autoptr (GError) error = NULL;

  g_option_context_set_summary (context,
      "Burns each video or picture into the next, and crossfades the sound.\n"
      "One input burns in and out. Defaults are in brackets.");
  g_option_context_set_description (context,
      "Examples:\n"
      "  gst-dissolve -o reel.mp4 -l paper,film -d 1.5 a.mp4 phone.mov photo.jpg\n"
      "  gst-dissolve -o title.mov --in 1 --out 2 -l embers title.png\n"
      "  gst-dissolve --sheet looks.png a.mp4 photo.jpg\n");
  g_option_context_add_main_entries (context, entries, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    fail_usage (NULL, "%s; try --help", error->message);
  if (shows_version) {
    g_print ("gst-dissolve %s\n", VERSION);
    exit (EXIT_SUCCESS);
  }

  options.n_inputs = options.inputs ? g_strv_length (options.inputs) : 0;
  if (options.n_inputs == 0 && !options.lists_looks &&
      (!options.saved_look || options.output || sheet))
    fail_usage (NULL, "there is no input; try --help");

  options.overlap = parse_up_to (LONGEST_BURN, "--duration", overlap, NAN);
  options.burn_in = parse_up_to (LONGEST_BURN, "--in", burn_in, NAN);
  options.burn_out = parse_up_to (LONGEST_BURN, "--out", burn_out, NAN);
  options.still = parse_up_to (MAX_CLIP_SECONDS, "--still", still, 4);
  if (options.still == 0)
    fail_usage ("--still", "a picture must last longer than 0 seconds");

  if (size &&
      !parse_pair (size, "xX", MAX_SIDE, &options.width, &options.height))
    fail_usage ("--size",
        "\"%s\" is not a size like 1920x1080, with sides up to %d", size,
        MAX_SIDE);
  if (fps)
    parse_fps (&options, fps);
  if (fit)
    options.fit = parse_fit (fit);
  options.quality =
      parse_up_to (MAX_QUALITY, "--quality", quality, DEFAULT_QUALITY);
  if (!options.output && (quality || options.encoders || options.keeps_alpha))
    fail_usage (NULL, "--alpha, --quality and --encoder need a file; add -o");
  check_matte (&options);
  if (sheet)
    set_sheet (&options, g_steal_pointer (&sheet));
  if (options.saved_look && g_strcmp0 (options.saved_look, options.output) == 0)
    fail_usage ("--save-look", "the output has the same name");
  return options;
}
