project(
  'gst-dissolve',
  'c',
  version: '1.0.0',
  license: 'LGPL-2.1-or-later',
  meson_version: '>= 0.62',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
cc = meson.get_compiler('c')

add_project_arguments(
  cc.get_supported_arguments(
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wformat=2',
    '-Wvla',
    '-Wwrite-strings',
    # GObject's virtual functions dictate their parameters.
    '-Wno-unused-parameter',
  ),
  language: 'c',
)

gst_version = '>= 1.22'
gst_dep = dependency('gstreamer-1.0', version: gst_version)
gst_base_dep = dependency('gstreamer-base-1.0', version: gst_version)
gst_audio_dep = dependency('gstreamer-audio-1.0', version: gst_version)
gst_video_dep = dependency('gstreamer-video-1.0', version: gst_version)
gst_gl_deps = [
  dependency('gstreamer-gl-1.0', version: gst_version),
  dependency('gstreamer-gl-prototypes-1.0', version: gst_version),
]
math_dep = cc.find_library('m', required: false)
image_deps = [dependency('gdk-pixbuf-2.0'), dependency('libpng', version: '>= 1.6')]
rsvg_dep = dependency('librsvg-2.0', version: '>= 2.52', required: get_option('rsvg'), include_type: 'system')
reader_deps = [image_deps, rsvg_dep, dependency('libtiff-4', version: '>= 4.5'), math_dep]
if rsvg_dep.found()
  add_project_arguments('-DHAVE_RSVG', language: 'c')
endif

ges_dep = dependency('gst-editing-services-1.0', version: gst_version, required: get_option('ges'), include_type: 'system')

configure_file(
  output: 'config.h',
  configuration: {
    'PACKAGE': '"@0@"'.format(meson.project_name()),
    'PACKAGE_ORIGIN': '"@0@"'.format(get_option('package-origin')),
    'VERSION': '"@0@"'.format(meson.project_version()),
  },
)

config_include = include_directories('.')

subdir('shaders')
subdir('core')
subdir('gst')
dissolve_command = []
ges_library = []
ges_typelib = []
pitivi_plugin = []
frei0r_plugins = []
mlt_module = []
obs_module = []
tools_option = get_option('tools').disable_auto_if(meson.is_subproject())
if not tools_option.disabled()
  subdir('tools/command')
  if ges_dep.found()
    subdir('tools/ges')
  endif
  if ges_typelib.length() > 0
    subdir('tools/pitivi')
  endif
  subdir('tools/frei0r')
  subdir('tools/obs')
endif
examples = []
if not get_option('examples').disabled()
  subdir('examples')
endif
if not get_option('tests').disabled()
  subdir('tests')
endif
