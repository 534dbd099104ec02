check_dep = dependency('gstreamer-check-1.0', version: gst_version, required: get_option('tests'))
if not check_dep.found()
  subdir_done()
endif

common_dep = declare_dependency(
  include_directories: 'common',
  dependencies: math_dep,
  link_with: static_library('common', 'common/files.c', 'common/leaks.c', dependencies: glib_dep),
)

# Most frames are so small that compiling their shaders takes longer than drawing
# them. These make llvmpipe compile faster.
llvmpipe_env = {'GALLIVM_PERF': 'nopt', 'LP_NATIVE_VECTOR_WIDTH': '128'}

# These start first, so that no core waits idle for them at the end.
slow_suites = ['command-differential', 'command-picture', 'culling', 'fire', 'formats', 'obs-transition', 'promises']

test_args = [
  '-D_GNU_SOURCE',
  '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root()),
  '-DBUILD_FOLDER="@0@"'.format(meson.current_build_dir()),
]

subdir('core')

support_deps = [
  common_dep,
  core_dep,
  gst_dep,
  gst_base_dep,
  gst_audio_dep,
  gst_video_dep,
  gst_gl_deps,
  math_dep,
  dependency('gstreamer-app-1.0'),
  dependency('gstreamer-controller-1.0'),
]
support_dep = declare_dependency(
  include_directories: 'support',
  dependencies: support_deps,
  link_with: static_library(
    'support',
    'support/clip.c',
    'support/frame.c',
    'support/gl.c',
    'support/looks.c',
    'support/numbered.c',
    'support/recording.c',
    'support/resident.c',
    'support/player.c',
    'support/rig.c',
    dependencies: support_deps,
  ),
)
suite_dep = declare_dependency(
  dependencies: [support_dep, check_dep],
  link_whole: static_library(
    'suite',
    'support/suite.c',
    dependencies: [support_dep, check_dep],
  ),
)

# Meson's MALLOC_PERTURB_ would fill every frame that is allocated. The
# sanitizers cover these suites.
pipeline_env = llvmpipe_env + {'MALLOC_PERTURB_': '0'}

test_env = pipeline_env + {
  'GST_PLUGIN_PATH': plugin_build_dir,
  'GST_REGISTRY': meson.current_build_dir() / 'registry.bin',
  'G_DEBUG': 'fatal-criticals',
}

if ges_typelib.length() > 0
  test_env += {'GI_TYPELIB_PATH': ges_build_dir, 'LD_LIBRARY_PATH': ges_build_dir}
endif

comma_locale = custom_target(
  output: 'de_DE.UTF-8',
  command: ['localedef', '--inputfile=de_DE', '--charmap=UTF-8', '@OUTPUT@'],
)

# The pixel suites run again on every GL flavor and backend. Those of
# `looks` test only the shaders' work.
suites = {
  'classics': {'suite': 'pixels'},
  'fire': {'suite': ['pixels', 'looks']},
  'flakes': {'suite': ['pixels', 'looks']},
  'formats': {'suite': 'pixels'},
  'gl': {'suite': 'pixels'},
  'hdr': {'suite': 'pixels'},
  'interlace': {'suite': 'pixels'},
  'model': {'suite': 'pixels'},
  'negotiation': {'suite': 'pixels'},
  'orientation': {'suite': 'pixels'},
  'promises': {'suite': ['pixels', 'looks']},
  'resampling': {'suite': 'pixels'},
  'transition': {'suite': 'pixels'},
  'api': {},
  'bin-audio': {},
  'bin-control': {},
  'bin-files': {'suite': ['behavior', 'decodebin']},
  'bin-images': {'dependencies': image_deps},
  'bin-live': {},
  'bin-removal': {'suite': ['behavior', 'decodebin']},
  'bin-video': {'suite': 'pixels'},
  'buffers': {},
  'ending': {},
  'envelope': {},
  'gaps': {},
  'idle': {},
  'inherited': {},
  'live': {},
  'live-control': {},
  'live-model': {},
  'ice': {'suite': ['behavior', 'looks']},
  'ink': {'suite': ['behavior', 'looks']},
  'map-channels': {'dependencies': image_deps},
  'maps': {},
  'matte': {'suite': 'pixels'},
  'own-looks': {},
  'patterns': {},
  'preparing': {},
  'presets': {},
  'reel': {},
  'reel-model': {},
  'released-looks': {'suite': ['behavior', 'looks']},
  'seeks': {},
  'stress': {'depends': comma_locale},
  'sweep': {'suite': 'pixels'},
  'switcher': {},
  'timeline': {},
  'waiting': {},
  'wind': {'suite': ['behavior', 'looks']},
  'timing': {},
}
if rsvg_dep.found()
  suites += {'svg': {'dependencies': dependency('gio-2.0')}}
endif
if ges_dep.found()
  editing = {'suite': 'editors', 'sources': files('support/editing.c'), 'dependencies': ges_dep}
  suites += {'ges': editing}
  test_args += '-DHAVE_GES'
endif
if ges_typelib.length() > 0
  test_args += '-DHAVE_TYPELIB'
endif
if ges_library.length() > 0
  foreach name : ['ges-burn', 'ges-projects', 'ges-split']
    suites += {name: editing + {'dependencies': ges_library_dep}}
  endforeach
endif
if dissolve_command.length() > 0
  running = {
    'dependencies': [dependency('gio-2.0'), dependency('lcms2'), image_deps],
    'sources': files('support/command.c', 'support/media.c'),
    'depends': [dissolve_command, examples, ges_typelib],
  }
  foreach name : ['edits', 'exports', 'images', 'inputs', 'lists', 'looks', 'overlays', 'picture', 'safety', 'sound']
    suites += {'command-' + name: running + {'suite': 'command'}}
  endforeach
  foreach name : ['differential', 'outputs']
    suites += {'command-' + name: running + {'suite': ['command', 'x265']}}
  endforeach
  if examples.length() > 0
    suites += {'examples': running + {'suite': 'examples'}}
  endif
endif

if obs_module.length() > 0
  foreach name : ['obs-filter', 'obs-settings', 'obs-transition']
    suites += {
      name: {
        'suite': 'obs',
        'sources': files('support/obs-rig.c'),
        'dependencies': [obs_dep, dependency('x11')],
        'depends': obs_module,
        'needs_display': true,
      },
    }
  endforeach
endif
if frei0r_plugins.length() > 0
  suites += {'frei0r': {'dependencies': [frei0r_dep, dependency('gmodule-no-export-2.0')], 'depends': frei0r_plugins}}
endif
if mlt_module.length() > 0
  test_args += '-DMLT_MODULES="@0@"'.format(mlt_dep.get_variable('moduledir'))
  suites += {
    'frei0r-hosts': {
      'suite': 'mlt',
      'sources': files('support/media.c'),
      'dependencies': [dependency('gio-2.0'), image_deps],
      'depends': [frei0r_plugins, mlt_module],
      'needs_display': true,
    },
  }
endif

# DISSOLVE_TEST_GL is what the tests must find, so that no override fails silently.
gl_flavors = {
  'core': {'GST_GL_API': 'opengl3', 'MESA_GL_VERSION_OVERRIDE': '3.2', 'DISSOLVE_TEST_GL': 'opengl3 3.2'},
  'compatibility': {'GST_GL_API': 'opengl', 'MESA_GL_VERSION_OVERRIDE': '4.5COMPAT', 'DISSOLVE_TEST_GL': 'opengl 4.5'},
  'gl21': {'GST_GL_API': 'opengl', 'MESA_GL_VERSION_OVERRIDE': '2.1', 'DISSOLVE_TEST_GL': 'opengl 2.1'},
  'compute': {'DISSOLVE_TEST_BACKEND': 'compute'},
  'glx': {'GST_GL_PLATFORM': 'glx', 'GST_GL_WINDOW': 'x11'},
}
foreach version : ['2.0', '3.0', '3.2']
  gl_flavors += {
    'es' + version.replace('.', ''): {'GST_GL_API': 'gles2', 'MESA_GLES_VERSION_OVERRIDE': version, 'DISSOLVE_TEST_GL': 'gles2 ' + version},
  }
endforeach
gl_flavors += {'es32_compute': gl_flavors['es32'] + gl_flavors['compute']}
foreach name, env : gl_flavors
  add_test_setup(name, env: env)
endforeach

foreach name, extra : suites
  program = executable(
    name,
    'check' / name + '.c',
    extra.get('sources', []),
    c_args: test_args,
    dependencies: [suite_dep, extra.get('dependencies', [])],
  )
  needs_display = extra.get('needs_display', false)
  test(
    name,
    needs_display ? files('with-display.sh') : program,
    args: needs_display ? program : [],
    suite: extra.get('suite', 'behavior'),
    env: test_env,
    depends: [dissolve_plugin, extra.get('depends', [])],
    priority: slow_suites.contains(name) ? 1 : 0,
    # The switcher runs in real time, and its mixer drops what a busy CPU makes late.
    # On a busy CPU, melt 7.12's encoder can stop before it has been told to start.
    is_parallel: name not in ['examples', 'frei0r-hosts'],
    timeout: 900,
  )
endforeach

if pitivi_plugin.length() > 0
  subdir('pitivi')
endif

executable(
  'bench',
  'bench/bench.c',
  'bench/cases.c',
  'bench/reel.c',
  'bench/swap.c',
  'bench/runner.c',
  c_args: test_args,
  dependencies: [support_dep, reader_deps],
)

executable('soak', 'soak.c', dependencies: support_dep)

if get_option('fuzzers')
  executable(
    'fuzz-readers',
    'fuzz/readers.c',
    core_sources,
    c_args: ['-fsanitize=fuzzer', '-DFUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION'],
    link_args: '-fsanitize=fuzzer',
    include_directories: shader_include,
    dependencies: [
      core_dep.partial_dependency(includes: true),
      dependency('gmodule-no-export-2.0'),
      dependency('zlib'),
      reader_deps,
    ],
  )
endif
