/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "container.h"

#include "report.h"

#define SHALLOW_420 "{I420,NV12}"
#define DEEP_420 "{I420_10LE,P010_10LE}"

/* Few players take 10-bit H.264, and Apple's take H.265 only as hvc1. */
static const Codec h264 = { "H.264", "video/x-h264", "h264parse", SHALLOW_420,
  .deep_formats = NULL };
static const Codec h265 = { "H.265", "video/x-h265,stream-format=hvc1",
  "h265parse", SHALLOW_420, .deep_formats = DEEP_420 };
static const Codec vp9 = { "VP9", "video/x-vp9", .formats = SHALLOW_420,
  .deep_formats = DEEP_420 };
const Codec vp9_with_alpha = { "VP9", "video/x-vp9", .formats = SHALLOW_420 };
const Codec prores_4444 = { "ProRes 4444",
  "video/x-prores,variant=(string)4444", .formats = "A444_10LE",
  .deep_formats = "A444_10LE" };
static const Codec aac = { "AAC", "audio/mpeg,mpegversion=4", "aacparse",
  .priming = 1024 };
static const Codec opus = { "Opus", .caps = "audio/x-opus" };

static const Container containers[] = {
  { ".mp4", "mp4mux", &h264, &h265, NULL, &aac },
  { ".m4v", "mp4mux", &h264, &h265, NULL, &aac },
  { ".mov", "qtmux", &h264, &h265, &prores_4444, &aac },
  { ".mkv", "matroskamux", &h264, &h265, NULL, &aac },
  { ".webm", "webmmux", &vp9, &vp9, &vp9_with_alpha, &opus },
};

const Container *
container_of (const gchar *path)
{
  g_autofree gchar *name = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (containers); i++)
    if (g_str_has_suffix (name, containers[i].extension))
      return &containers[i];
  fail_usage (path, "an output must end in .mp4, .m4v, .mov, .mkv or .webm");
}
