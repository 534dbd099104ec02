# These suites link the core and GLib, and no GStreamer.

core_test_dep = declare_dependency(
  include_directories: ['support', shader_include],
  dependencies: [core_dep, common_dep, reader_deps, cc.find_library('dl', required: false)],
)
core_support = static_library(
  'core-support',
  'support/frame.c',
  'support/gl.c',
  'support/host.c',
  'support/jobs.c',
  'support/suite.c',
  dependencies: core_test_dep,
)

core_suites = {
  'alpha': 'core',
  'background': ['core', 'pixels'],
  'caching': 'core',
  'cpu': 'core',
  'culling': ['core', 'pixels'],
  'flatness': 'core',
  'look': 'core',
  'look-files': 'core',
  'offscreen': ['core', 'pixels'],
  'readers': 'core',
  'renderer': 'core',
  'schedule': 'core',
  'shader-pixels': ['core', 'pixels'],
  'shader-text': 'core',
  'tiff': 'core',
  'tiles': 'core',
}
foreach name, groups : core_suites
  test(
    name,
    executable(
      name,
      name + '.c',
      c_args: test_args,
      link_args: name == 'renderer' ? '-Wl,--wrap=g_get_monotonic_time' : [],
      link_with: core_support,
      dependencies: core_test_dep,
    ),
    suite: groups,
    env: llvmpipe_env,
    priority: slow_suites.contains(name) ? 1 : 0,
    timeout: 900,
  )
endforeach

executable('write-shaders', 'write-shaders.c', c_args: test_args, link_with: core_support, dependencies: core_test_dep)
