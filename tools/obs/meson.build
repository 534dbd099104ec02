obs_dep = dependency('libobs', version: '>= 29', required: get_option('obs'), include_type: 'system')
if not obs_dep.found()
  subdir_done()
endif

configure_file(
  input: embedded_template,
  output: 'convert_effect.h',
  configuration: {'NAME': 'convert_effect', 'TEXT': fs.read('convert.effect').replace('"', '\\"').replace('\n', '\\n"\n"')},
)

obs_module += shared_module(
  'obs-dissolve',
  'burn.c',
  'context.c',
  'filter.c',
  'hotkeys.c',
  'module.c',
  'panel.c',
  'settings.c',
  'textures.c',
  'transition.c',
  name_prefix: '',
  # OBS unloads its modules, and the image libraries cannot be unloaded.
  link_args: '-Wl,-z,nodelete',
  dependencies: [core_dep, obs_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: get_option('libdir') / 'obs-plugins',
)
