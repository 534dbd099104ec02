prefix = get_option('prefix')
library_folder = prefix / get_option('libdir')

# Pitivi looks in its own folder and in the user's, which is under ~/.local.
pitivi_dir = get_option('pitivi-plugin-dir')
if pitivi_dir == ''
  pitivi_dir = prefix == '/usr' ? library_folder / 'pitivi/python/plugins' : get_option('datadir') / 'pitivi/plugins'
endif
summary('Pitivi plugin', prefix / pitivi_dir)

install_subdir('gst_dissolve', install_dir: pitivi_dir / 'gst-dissolve', exclude_directories: '__pycache__')
configure_file(
  input: 'gst-dissolve.plugin.in',
  output: 'gst-dissolve.plugin',
  configuration: {
    'VERSION': meson.project_version(),
    'ELEMENT_FILE': prefix / plugin_dir / fs.name(dissolve_plugin.full_path()),
    'LIBRARY_FOLDER': library_folder,
    'TYPELIB_FOLDER': library_folder / 'girepository-1.0',
  },
  install_dir: pitivi_dir / 'gst-dissolve',
)

pitivi_plugin += configure_file(
  input: 'gst-dissolve.plugin.in',
  output: 'uninstalled.plugin',
  configuration: {
    'VERSION': meson.project_version(),
    'ELEMENT_FILE': dissolve_plugin.full_path(),
    'LIBRARY_FOLDER': ges_build_dir,
    'TYPELIB_FOLDER': ges_build_dir,
  },
)
