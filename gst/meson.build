configure_file(
  output: 'config.h',
  configuration: {
    'PACKAGE': '"@0@"'.format(meson.project_name()),
    'PACKAGE_ORIGIN': '"@0@"'.format(get_option('package-origin')),
    'VERSION': '"@0@"'.format(meson.project_version()),
  },
)

# fs.read() makes the build rerun this when one of the files changes.
embedded_texts += {'presets_text': fs.read('presets.ini')}
foreach name, text : embedded_texts
  escaped = text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n"\n"')
  configure_file(
    input: 'embedded.h.in',
    output: name + '.h',
    configuration: {'NAME': name, 'TEXT': escaped},
  )
endforeach

dissolve_include = [include_directories('.'), shader_include]

subdir('noise')
subdir('transition')

# From a request to a frame. It knows no element, so tests can drive it alone.
renderer_sources = reader_sources + files(
  'control/enums.c',
  'control/points.c',
  'control/properties.c',
  'debug.c',
  'noise/crystals.c',
  'noise/map.c',
  'noise/pattern.c',
  'render/alpha.c',
  'render/canvas.c',
  'render/coding.c',
  'render/content.c',
  'render/field.c',
  'render/flakes.c',
  'render/flight.c',
  'render/frames.c',
  'render/gpu.c',
  'render/light.c',
  'render/mask.c',
  'render/matrix.c',
  'render/method.c',
  'render/picture.c',
  'render/pixel-format.c',
  'render/placement.c',
  'render/preparer.c',
  'render/program.c',
  'render/renderer.c',
  'render/request.c',
  'render/resampling.c',
  'render/source.c',
  'render/spares.c',
  'render/stand-in.c',
  'render/state.c',
  'render/style-disintegrate.c',
  'render/style-fire.c',
  'render/style-ice.c',
  'render/style-ink.c',
  'render/styles.c',
  'render/sweep.c',
  'render/texture.c',
  'render/tiles.c',
  'render/traits.c',
  'render/uniforms.c',
  'render/variant.c',
)

dissolve_sources = renderer_sources + transition_sources + files(
  'channel-check.c',
  'control/amount.c',
  'control/control.c',
  'control/look.c',
  'control/map-file.c',
  'control/preset.c',
  'control/shipped.c',
  'control/timing.c',
  'editor.c',
  'extent.c',
  'formats.c',
  'frame-maker.c',
  'gstgldissolve.c',
  'gstgldissolvetransition.c',
  'noise/loader.c',
  'offer.c',
  'plugin.c',
)

plugin_dir = get_option('libdir') / 'gstreamer-1.0'
plugin_build_dir = meson.current_build_dir()

dissolve_plugin = library(
  'gstdissolve',
  dissolve_sources,
  include_directories: dissolve_include,
  dependencies: [gst_dep, gst_base_dep, gst_video_dep, gst_gl_deps, reader_deps, math_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: plugin_dir,
)

# For programs that link the plugin in and call GST_PLUGIN_STATIC_REGISTER().
gstdissolve_dep = declare_dependency(link_with: dissolve_plugin, dependencies: gst_dep)
meson.override_dependency('gstdissolve', gstdissolve_dep)
if get_option('default_library') != 'shared'
  import('pkgconfig').generate(dissolve_plugin, install_dir: plugin_dir / 'pkgconfig')
endif

meson.add_devenv(environment({'GST_PLUGIN_PATH': plugin_build_dir}, method: 'prepend'))
