ges_api_files = files('gstdissolve-ges.c', 'gstdissolve-ges.h', 'looks.c', 'panel.c')
ges_library_name = 'gstdissolve-ges-1.0'

ges_library += library(
  ges_library_name,
  ges_api_files,
  'branch.c',
  'burn.c',
  'burner.c',
  'chroma.c',
  'keyframes.c',
  'settings.c',
  'split.c',
  c_args: '-DG_LOG_DOMAIN="GstDissolve"',
  dependencies: [
    core_dep,
    ges_dep,
    gst_video_dep,
    dependency('gstreamer-controller-1.0'),
    dependency('gobject-2.0', version: '>= 2.72'),
  ],
  gnu_symbol_visibility: 'hidden',
  soversion: 0,
  install: true,
)
install_headers('gstdissolve-ges.h', subdir: ges_library_name)
# Given the target, meson would make every user install the core's image libraries.
is_shared = get_option('default_library') == 'shared'
import('pkgconfig').generate(
  name: ges_library_name,
  libraries: is_shared ? ['-L${libdir}', '-l' + ges_library_name] : ges_library,
  description: 'Burn transitions for GStreamer Editing Services',
  subdirs: ges_library_name,
  requires: 'gst-editing-services-1.0',
)

ges_library_dep = declare_dependency(link_with: ges_library, include_directories: '.', dependencies: ges_dep)
meson.override_dependency(ges_library_name, ges_library_dep)
ges_build_dir = meson.current_build_dir()

introspection = get_option('introspection').require(
  get_option('default_library') != 'static',
  error_message: 'a typelib needs a shared library',
)
if dependency('gobject-introspection-1.0', required: introspection).found()
  ges_typelib += import('gnome').generate_gir(
    ges_library,
    sources: ges_api_files,
    namespace: 'GstDissolve',
    nsversion: '1.0',
    symbol_prefix: 'gst_dissolve',
    header: 'gstdissolve-ges.h',
    export_packages: ges_library_name,
    includes: 'GES-1.0',
    fatal_warnings: get_option('werror'),
    install: true,
  )[1]
endif
