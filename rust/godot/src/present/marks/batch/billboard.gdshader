// Draws the flat pictures of hazards in 3D. A picture's x is its instance's x.
shader_type spatial;
render_mode unshaded, cull_disabled, skip_vertex_transform;

const int LIES_FLAT = 0;
const int TURNS = 1;
const int STRETCHES = 2;
const int STAYS_UPRIGHT = 3;

uniform sampler2D picture : source_color, hint_default_white, filter_linear_mipmap, repeat_disable;
uniform int facing;

void vertex() {
	vec3 center = MODELVIEW_MATRIX[3].xyz;
	vec3 right = MODELVIEW_MATRIX[0].xyz;
	vec3 down = MODELVIEW_MATRIX[1].xyz;
	if (facing != LIES_FLAT) {
		bool is_orthogonal = PROJECTION_MATRIX[3][3] == 1.0;
		vec3 eye = is_orthogonal ? vec3(0.0, 0.0, 1.0) : normalize(-center);
		vec3 seen = facing == STAYS_UPRIGHT ? vec3(1.0, 0.0, 0.0) : normalize(right);
		// The small part keeps a picture that flies straight at the camera from vanishing.
		seen = normalize(seen - eye * dot(seen, eye) + vec3(0.001, 0.0, 0.0));
		down = cross(seen, eye) * length(down) * (seen.x < 0.0 ? -1.0 : 1.0);
		right = facing == STRETCHES ? right : seen * length(right);
	}
	VERTEX = center + right * VERTEX.x + down * VERTEX.y;
	if (!OUTPUT_IS_SRGB) {
		COLOR.rgb = pow(COLOR.rgb, vec3(2.2));
	}
}

void fragment() {
	vec4 color = texture(picture, UV) * COLOR;
	ALBEDO = color.rgb;
	ALPHA = color.a;
}
