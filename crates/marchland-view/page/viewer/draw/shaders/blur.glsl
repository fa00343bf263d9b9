#version 300 es
// Half of a Gaussian blur.
precision highp float;

uniform sampler2D source;
uniform vec2 size;
// Half the deviation, in texels, along one axis.
uniform vec2 stride;
uniform vec4 gain;

out vec4 blurred;

void main() {
  vec4 sum = vec4(0.0);
  for (float tap = -5.0; tap <= 5.0; tap++) {
    vec2 at = clamp(gl_FragCoord.xy + tap * stride, vec2(0.5), size - 0.5);
    sum += 0.2 * exp(-tap * tap / 8.0) * textureLod(source, at / vec2(textureSize(source, 0)), 0.0);
  }
  blurred = sum * gain;
}
