/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "cases.h"

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#define GLOW "gldissolve name=e amount=0.5 "
#define PAPER "gldissolve name=e @preset=paper "
#define LOOK "gldissolve name=e look="
#define SNAP LOOK "snap "
#define TRANSITION "gldissolvetransition name=e "
#define BLACK "background-color=0xff000000 "
#define TO_NV12 "! gldownload ! video/x-raw,format=NV12"

/* The usual way without this plugin: fractal noise computed for every pixel. */
#define GLSHADER \
  "glshader fragment=\"#version 100\nprecision highp float; varying vec2 v_texcoord; uniform sampler2D tex;" \
  "float hash (vec2 p) { return fract (sin (dot (p, vec2 (41.3, 289.1))) * 9758.5); }" \
  "float noise (vec2 p) { vec2 i = floor (p), f = fract (p); f = f * f * (3.0 - 2.0 * f);" \
  "  return mix (mix (hash (i), hash (i + vec2 (1, 0)), f.x), mix (hash (i + vec2 (0, 1)), hash (i + 1.0), f.x), f.y); }" \
  "void main () { float v = -0.5, weight = 0.516; vec2 p = 8.0 * v_texcoord;" \
  "  for (int i = 0; i < 5; i++) { v += weight * noise (p); p *= 2.0; weight *= 0.5; }" \
  "  vec4 c = texture2D (tex, v_texcoord); c.rgb += vec3 (1, 0.4, 0.1) * (1.0 - smoothstep (0.0, 0.05, v));" \
  "  gl_FragColor = c * step (0.0, v); }\""

#define HALF_GONE .expectation = SHOWS_HALF_GONE
#define NV12 .yuv = GST_VIDEO_FORMAT_NV12
#define NV12_IN_MEMORY NV12, .is_in_system_memory = TRUE
#define P010 .yuv = GST_VIDEO_FORMAT_P010_10LE
#define HLG P010, .colorimetry = "bt2100-hlg"
#define DISSOLVING HALF_GONE, .dissolves = TRUE
#define CHANGING SHOWS_PART_GONE, .dissolves = TRUE

/* clang-format off */
const Case cases[] = {
  { "empty", "emptyfilter", .expectation = SHOWS_ANYTHING },
  { "blit", "blitfilter", .expectation = SHOWS_INPUT },
  { "identity", "gleffects_identity", .expectation = SHOWS_INPUT },
  { "glshader", GLSHADER, HALF_GONE },
  { "glvideomixer", "glvideomixerelement name=e background=black "
    "sink_1::alpha=0.5", SHOWS_CROSSFADE, .has_b = TRUE },

  { "glow", GLOW, DISSOLVING },
  { "glow-fragment", GLOW "backend=fragment", DISSOLVING },
  { "glow-compute", GLOW "backend=compute", DISSOLVING },
  { "paper", PAPER, DISSOLVING },
  { "paper-fragment", PAPER "backend=fragment", DISSOLVING },
  { "paper-compute", PAPER "backend=compute", DISSOLVING },
  { "snap", SNAP, DISSOLVING },
  { "snap-fragment", SNAP "backend=fragment", DISSOLVING },
  { "snap-compute", SNAP "backend=compute", DISSOLVING },
  { "sand", LOOK "sand", CHANGING },
  { "ash", LOOK "ash", CHANGING },
  { "wildfire", LOOK "wildfire", CHANGING },
  { "ink", LOOK "ink", CHANGING },
  { "ice", LOOK "ice", CHANGING },
  { "matte", "tee name=t ! queue ! e.sink_0 t. ! queue ! e.matte " TRANSITION,
    CHANGING },
  { "transition", TRANSITION, DISSOLVING, .has_b = TRUE },
  { "shader", GLOW "shader-location=\"" SOURCE_ROOT "/examples/classic.glsl\"", DISSOLVING },
  { "nv12-direct", "glupload ! " GLOW BLACK TO_NV12,
    DISSOLVING, NV12_IN_MEMORY },
  { "nv12-via-rgba", "glupload ! glcolorconvert ! "
    "video/x-raw(memory:GLMemory),format=RGBA ! " GLOW BLACK
    "! glcolorconvert " TO_NV12, DISSOLVING, NV12_IN_MEMORY },
  { "nv12", GLOW BLACK, DISSOLVING, NV12 },
  { "p010", GLOW BLACK, DISSOLVING, P010 },
  { "p010-hlg", GLOW BLACK, DISSOLVING, HLG },
  { "p010-hlg-paper", PAPER BLACK, DISSOLVING, HLG },
  { "lower-third", PAPER, SHOWS_LOWER_THIRD, .dissolves = TRUE },
  { "content", PAPER "sweep-fit=content", SHOWS_LOWER_THIRD,
    .dissolves = TRUE },

  { "crossfade", TRANSITION "look=crossfade amount=0.5", SHOWS_CROSSFADE,
    .has_b = TRUE },
  { "fire", GLOW "burn-style=fire", HALF_GONE },
  { "fire-fragment", GLOW "burn-style=fire backend=fragment", HALF_GONE },
  { "scrolling", GLOW, HALF_GONE, .animated = "noise-offset-x" },
  { "scrolling-paper", PAPER "amount=0.5", HALF_GONE,
    .animated = "noise-offset-x" },
  { "scaling", GLOW, HALF_GONE, .animated = "noise-scale" },
  { "zooming", GLOW, HALF_GONE, .zooms = TRUE },

  { "whole", PAPER, .expectation = SHOWS_INPUT },
  { "whole-on-black", PAPER BLACK, .expectation = SHOWS_INPUT },
  { "gone", PAPER "amount=1", .expectation = SHOWS_BLACK },
  { "fitted", TRANSITION "@preset=paper amount=1", SHOWS_B_FITTED,
    .has_b = TRUE, .b_scale = 0.5 },
  { "shrunk", TRANSITION BLACK "@preset=paper amount=1", SHOWS_B_FITTED,
    .has_b = TRUE, .b_scale = 2, NV12 },
  { .name = NULL },
};
/* clang-format on */

const Case *
case_named (const gchar *name)
{
  for (const Case *bench_case = cases; bench_case->name; bench_case++)
    if (g_str_equal (bench_case->name, name))
      return bench_case;
  g_error ("There is no case called %s", name);
}

static gboolean
draw_nothing (GstGLFilter *filter, GstGLMemory *input, GstGLMemory *output)
{
  return TRUE;
}

static gboolean
blit (GstGLFilter *filter, GstGLMemory *input, GstGLMemory *output)
{
  const GstGLFuncs *gl = GST_GL_BASE_FILTER (filter)->context->gl_vtable;
  const GLenum targets[] = { GL_READ_FRAMEBUFFER, GL_DRAW_FRAMEBUFFER };
  const gint width = filter->out_info.width, height = filter->out_info.height;
  GLuint framebuffers[2];

  gl->GenFramebuffers (2, framebuffers);
  for (gint i = 0; i < 2; i++) {
    gl->BindFramebuffer (targets[i], framebuffers[i]);
    gl->FramebufferTexture2D (targets[i], GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
        (i ? output : input)->tex_id, 0);
  }
  gl->BlitFramebuffer (0, 0, width, height, 0, 0, width, height,
      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  gl->DeleteFramebuffers (2, framebuffers);
  return TRUE;
}

static void
baseline_class_init (gpointer klass, gpointer filter_texture)
{
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Baseline",
      "Filter", "Does the least that a filter can", "The gst-dissolve authors");
  gst_gl_filter_add_rgba_pad_templates (klass);
  GST_GL_FILTER_CLASS (klass)->filter_texture = filter_texture;
}

static void
register_baseline_filter (const gchar *name, gconstpointer filter_texture)
{
  const GTypeInfo info = { .class_size = sizeof (GstGLFilterClass),
    .class_init = baseline_class_init,
    .class_data = filter_texture,
    .instance_size = sizeof (GstGLFilter) };

  gst_element_register (NULL, name, GST_RANK_NONE,
      g_type_register_static (GST_TYPE_GL_FILTER, name, &info, 0));
}

void
register_baseline_filters (void)
{
  register_baseline_filter ("emptyfilter", draw_nothing);
  register_baseline_filter ("blitfilter", blit);
}
