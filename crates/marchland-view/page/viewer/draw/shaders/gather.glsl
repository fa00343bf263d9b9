#version 300 es
// Copies a tile into the window, with each id's realm beside it.
precision highp float;
precision highp int;

uniform highp isampler2D tile;
uniform highp isampler2D table;
// The tile's texel at the window's corner, and its texels to one of the window's.
uniform vec2 origin;
uniform vec2 stride;

out ivec2 pair;

void main() {
  ivec2 texel = clamp(ivec2(origin + gl_FragCoord.xy * stride), ivec2(0), textureSize(tile, 0) - 1);
  int id = texelFetch(tile, texel, 0).x;
  pair = ivec2(id, texelFetch(table, ivec2(id & 1023, id >> 10), 0).y);
}
