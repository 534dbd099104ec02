# A program is `before_style`, one style and `after_style`.
# Each file uses only those above it.
flakes = ['styles/flakes/reach.h', 'styles/flakes/flight.glsl']
glsl = {
  'before_style': [
    'constants.h',
    'common.glsl',
    'coding.glsl',
    'light.glsl',
    'noise.glsl',
    'edge.glsl',
    'input.glsl',
    'map.glsl',
    'style.glsl',
  ],
  'none': ['styles/none.glsl'],
  'glow': ['styles/glow.glsl'],
  'highlight': ['styles/highlight.glsl'],
  'fire': flakes + [
    'styles/fire/reach.h',
    'styles/fire/ground.glsl',
    'styles/fire/wind.glsl',
    'styles/fire/plume.glsl',
    'styles/fire/air.glsl',
    'styles/fire/heat.glsl',
    'styles/fire/ash.glsl',
    'styles/fire.glsl',
  ],
  'disintegrate': flakes + ['styles/disintegrate.glsl'],
  'ice': ['styles/ice.glsl'],
  'ink': ['styles/ink.glsl'],
  'after_style': [
    'field.glsl',
    'planes.glsl',
    'resample.glsl',
    'sprites.glsl',
    'gather.glsl',
    'picture.glsl',
    'main.glsl',
  ],
  'vertex': ['quad.vert'],
}

foreach name, paths : glsl
  text = ''
  foreach path : paths
    text += fs.read(path)
  endforeach
  embedded_texts += {name + '_glsl': text}
endforeach

shader_include = include_directories('.')
