// Widens the centre lines of rivers into smooth ribbons. Each is drawn once the view is close enough to give it width.
shader_type canvas_item;

uniform vec3 water : source_color = vec3(0.25, 0.45, 0.58);
uniform float zoom = 1.0;

varying float from_middle;
varying float half_width;

// UV points to this vertex's bank, red tells which bank that is, and green is the river's width in pixels of the map.
void vertex() {
	half_width = min(COLOR.g * zoom, 1.0 + 3.0 * COLOR.g) * 0.75;
	from_middle = (COLOR.r * 2.0 - 1.0) * (half_width + 1.0);
	VERTEX += UV * (half_width + 1.0) / zoom;
}

void fragment() {
	float cover = clamp(max(half_width, 0.5) + 0.5 - abs(from_middle), 0.0, 1.0);
	COLOR = vec4(water, 0.85 * cover * smoothstep(0.1, 0.6, half_width));
}
