embedded_template = files('embedded.h.in')
foreach name, text : shader_texts + {'looks_text': fs.read('look/looks.ini')}
  escaped = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
  configure_file(
    input: embedded_template,
    output: name + '.h',
    configuration: {'NAME': name, 'TEXT': escaped},
  )
endforeach

# A folder is a layer. It uses only the folders listed before it.
core_sources = files(
  'base/error.c',
  'base/file.c',
  'base/log.c',
  'base/matrix.c',
  'base/text.c',
  'shader/declarations.c',
  'shader/file.c',
  'shader/log.c',
  'shader/uniform.c',
  'look/folders.c',
  'look/look-file-read.c',
  'look/look-file-write.c',
  'look/partial.c',
  'look/points.c',
  'look/preset-file.c',
  'look/presets.c',
  'look/settings.c',
  'look/shipped.c',
  'look/values.c',
  'timing/schedule.c',
  'timing/timing.c',
  'image/file.c',
  'image/gray-image.c',
  'image/icon.c',
  'image/image.c',
  'image/read-pgm.c',
  'image/read-pixbuf.c',
  'image/read-png.c',
  'image/read-tiff.c',
  'image/tiff-samples.c',
  'image/tiff-stream.c',
  'image/truncation.c',
  'map/crystals.c',
  'map/flatness.c',
  'map/fractal.c',
  'map/loader.c',
  'map/map.c',
  'map/pattern.c',
  'video/color-repr.c',
  'video/color-space.c',
  'video/frame.c',
  'video/packing.c',
  'video/pixel-format.c',
  'video/placement.c',
  'video/resampling.c',
  'cpu/parallel.c',
  'cpu/ranges.c',
  'cpu/resample.c',
  'cpu/sprites.c',
  'job/simplify.c',
  'styles/flakes.c',
  'styles/style.c',
  'plan/alpha.c',
  'plan/flat-uniforms.c',
  'plan/frame-uniforms.c',
  'plan/mask.c',
  'plan/plan.c',
  'plan/source.c',
  'plan/sweep.c',
  'plan/tiles.c',
  'plan/variant.c',
  'gl/api.c',
  'gl/gpu.c',
  'gl/shader.c',
  'gl/state.c',
  'gl/texture.c',
  'render/compositor.c',
  'render/content.c',
  'render/field-cache.c',
  'render/field.c',
  'render/flake-layer.c',
  'render/frames.c',
  'render/held-look.c',
  'render/intermediate.c',
  'render/noise-textures.c',
  'render/output.c',
  'render/pass.c',
  'render/preparer.c',
  'render/probe.c',
  'render/program.c',
  'render/ranges.c',
  'render/renderer.c',
  'render/shader-file.c',
  'offscreen/egl.c',
  'offscreen/offscreen.c',
  'offscreen/transfer.c',
)
foreach name : style_shaders.keys()
  core_sources += files('styles' / name + '.c')
endforeach
if rsvg_dep.found()
  core_sources += files('image/read-svg.c')
endif

glib_dep = dependency('glib-2.0', version: '>= 2.68')
core_library = static_library(
  'dissolve-core',
  core_sources,
  include_directories: shader_include,
  dependencies: [glib_dep, dependency('gmodule-no-export-2.0'), reader_deps],
  # GCC's -O2 leaves the loops of cpu/ and map/fractal.c scalar.
  c_args: '-ftree-vectorize',
  gnu_symbol_visibility: 'hidden',
  pic: true,
)

core_dep = declare_dependency(link_with: core_library, include_directories: '.', dependencies: glib_dep)
