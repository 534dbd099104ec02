mlt_dep = dependency('mlt-framework-7', required: get_option('kdenlive'), include_type: 'system')
if not mlt_dep.found()
  subdir_done()
endif

params_dep = declare_dependency(
  include_directories: '..',
  sources: frei0r_params,
  dependencies: [core_dep, frei0r_dep, math_dep],
)

mlt_module += shared_module(
  'mltgstdissolve',
  'mlt-module.c',
  dependencies: [params_dep, mlt_dep],
  gnu_symbol_visibility: 'hidden',
  install: true,
  install_dir: get_option('libdir') / 'mlt-7',
)

write_xml = executable('write-xml', 'write-xml.c', dependencies: params_dep)
foreach kind, name : {'effect': 'gstdissolve', 'transition': 'gstdissolve_transition'}
  mlt_module += custom_target(
    output: name + '.xml',
    command: [write_xml, kind],
    capture: true,
    install: true,
    install_dir: get_option('datadir') / 'kdenlive' / kind + 's',
  )
endforeach
