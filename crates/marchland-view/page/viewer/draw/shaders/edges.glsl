#version 300 es
// For each block of 4 × 4 texels of the window: whether a realm ends in it, and how much of it is land.
precision highp float;
precision highp int;

const int LAKE = 1;
const int LAND = 3;

uniform highp isampler2D window;
// The first and the last texel of the window that are on the map.
uniform vec4 limits;

out vec4 edges;

int realmAt(int x, int y) {
  return texelFetch(window, clamp(4 * ivec2(gl_FragCoord.xy) + ivec2(x, y), ivec2(limits.xy), ivec2(limits.zw)), 0).y;
}

void main() {
  ivec4 corners = ivec4(realmAt(0, 0), realmAt(4, 0), realmAt(4, 4), realmAt(0, 4));
  vec4 isDry = vec4(notEqual(corners, ivec4(LAKE)));
  float ends = dot(vec4(notEqual(corners, corners.yzwx)), isDry * isDry.yzwx);
  edges = vec4(min(ends, 1.0), dot(vec4(greaterThanEqual(corners, ivec4(LAND))), vec4(0.25)), 0.0, 1.0);
}
