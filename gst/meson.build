subdir('transition')
subdir('bin')

dissolve_sources = transition_sources + bin_sources + files(
  'control/amount.c',
  'control/control.c',
  'control/files.c',
  'control/look.c',
  'control/pad-preset.c',
  'control/preset.c',
  'control/properties.c',
  'debug.c',
  'editor.c',
  'extent.c',
  'gstdissolve.c',
  'gstdissolvetransition.c',
  'gstgldissolve.c',
  'gstgldissolvetransition.c',
  'messages.c',
  'plugin.c',
  'draw/buffer.c',
  'draw/channel-check.c',
  'draw/context.c',
  'draw/converter.c',
  'draw/frame.c',
  'draw/gl-context.c',
  'draw/mapping.c',
  'draw/renderer.c',
  'draw/rotate.c',
  'draw/upload-meta.c',
  'caps/convert.c',
  'caps/query.c',
  'caps/formats.c',
  'caps/frame.c',
  'caps/nearest.c',
  'caps/preferred.c',
  'caps/stream-info.c',
)

plugin_dir = get_option('libdir') / 'gstreamer-1.0'
plugin_build_dir = meson.current_build_dir()

dissolve_plugin = library(
  'gstdissolve',
  dissolve_sources,
  include_directories: config_include,
  dependencies: [core_dep, gst_dep, gst_base_dep, gst_audio_dep, gst_video_dep, gst_gl_deps, image_deps, math_dep],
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
