# The GLSL of each style, in the order of DISSOLVE_STYLES. core/meson.build takes
# the styles' names from here too.
flakes = ['styles/flakes/bounds.h', 'styles/flakes/flight.glsl']
style_shaders = {
  'none': ['styles/none.glsl'],
  'glow': ['styles/glow.glsl'],
  'highlight': ['styles/highlight.glsl'],
  'fire': flakes + [
    'styles/fire/bounds.h',
    'styles/fire/surface.glsl',
    'styles/fire/wind.glsl',
    'styles/fire/plume.glsl',
    'styles/fire/heat.glsl',
    'styles/fire/gusts.glsl',
    'styles/fire/smoke.glsl',
    'styles/fire/flames.glsl',
    'styles/fire/sparks.glsl',
    'styles/fire/ash.glsl',
    'styles/fire.glsl',
  ],
  'disintegrate': flakes + ['styles/disintegrate.glsl'],
  'ice': ['styles/ice.glsl'],
  'ink': ['styles/ink.glsl'],
}

# A program is `before_style`, one style and `after_style`. Each file uses only
# those above it.
common_shaders = {
  'before_style': [
    'constants.h',
    'common.glsl',
    'format.glsl',
    'color.glsl',
    'noise.glsl',
    'edge.glsl',
    'input.glsl',
    'map.glsl',
    'style.glsl',
  ],
  'after_style': [
    'field.glsl',
    'planes.glsl',
    'shared/kernel.glsl',
    'resample.glsl',
    'shared/sprite.glsl',
    'sprites.glsl',
    'gather.glsl',
    'shader-file/passes.glsl',
    'composite.glsl',
    'main.glsl',
  ],
  'vertex': ['quad.vert'],
  'prelude': ['shader-file/prelude.glsl'],
}

# fs.read() makes the build rerun this when one of the files changes.
shader_texts = {}
foreach name, paths : common_shaders + style_shaders
  text = ''
  foreach path : paths
    text += fs.read(path)
  endforeach
  shader_texts += {name + '_glsl': text}
endforeach

shader_include = include_directories('.')
