foreach name : ['effect', 'lifecycle', 'looks', 'transition']
  test(
    'pitivi-' + name,
    files('run.sh'),
    args: 'test_' + name,
    suite: 'pitivi',
    env: pipeline_env + {
      'DISSOLVE_TEST_PLUGIN': meson.project_build_root() / 'tools/pitivi/uninstalled.plugin',
      'DISSOLVE_TEST_SCREENS': meson.current_build_dir() / 'screens',
    },
    depends: [dissolve_plugin, ges_typelib],
    priority: 1,
    timeout: 900,
  )
endforeach
