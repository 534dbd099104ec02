frei0r_dep = dependency('frei0r', required: get_option('frei0r'))
if not frei0r_dep.found()
  subdir_done()
endif

private_dir = get_option('libdir') / meson.project_name()
frei0r_params = files('params.c', 'report.c')
frei0r_library = shared_library(
  'gstdissolve-frei0r',
  'crossfade.c',
  'instance.c',
  'shared-context.c',
  frei0r_params,
  c_args: '-D_GNU_SOURCE',
  # Hosts unload their plugins, and the image libraries cannot be loaded twice.
  link_args: '-Wl,-z,nodelete',
  dependencies: [core_dep, frei0r_dep, math_dep, dependency('dl')],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: private_dir,
)

foreach name, is_transition : {'dissolve': 0, 'dissolve_transition': 1}
  frei0r_plugins += shared_module(
    name,
    'plugin.c',
    c_args: '-DIS_TRANSITION=@0@'.format(is_transition),
    # The GStreamer plugin's target is called gstdissolve.
    name_prefix: 'gst',
    link_with: frei0r_library,
    dependencies: [frei0r_dep, glib_dep],
    install: true,
    # Hosts look here, whatever the system's library folder is.
    install_dir: 'lib/frei0r-1',
    install_rpath: get_option('prefix') / private_dir,
  )
endforeach
meson.add_devenv(environment({'FREI0R_PATH': [meson.current_build_dir(), '/usr/lib/frei0r-1']}, method: 'prepend'))

subdir('kdenlive')
