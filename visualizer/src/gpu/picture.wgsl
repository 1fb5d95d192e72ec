// Positions are relative to the point that the camera looks at. Depth is reversed: 1 is near. Colours are sRGB.

struct Globals {
    view: mat4x4<f32>,
    sun_view: mat4x4<f32>,
    // xyz: towards the sun. w: the width of a shadow texel in metres.
    sun: vec4<f32>,
    // xyz: the camera. w: the distance at which the ground has faded into the sky.
    eye: vec4<f32>,
    sky: vec4<f32>,
    // xyz: where the origin lies within the grid. w: the grid's step.
    grid: vec4<f32>,
    // xy: the picture's size in pixels. z: pixels to a point. w: the height above which the level is cut away.
    screen: vec4<f32>,
}

const LEVEL: u32 = 1u;
const GROUND: u32 = 2u;
const GLOW: u32 = 4u;
const SHELL: u32 = 8u;

@group(0) @binding(0) var<uniform> globals: Globals;
@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

struct SolidIn {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) x_axis: vec3<f32>,
    @location(3) y_axis: vec3<f32>,
    @location(4) z_axis: vec3<f32>,
    @location(5) origin: vec3<f32>,
    @location(6) colour: vec4<f32>,
    @location(7) flags: u32,
    @location(8) rim: vec3<f32>,
}

struct Solid {
    @builtin(position) @invariant clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) @interpolate(flat) flags: u32,
    @location(4) rim: vec3<f32>,
}

fn place(in: SolidIn, view: mat4x4<f32>) -> Solid {
    let axes = mat3x3(in.x_axis, in.y_axis, in.z_axis);
    // An underside is lifted off the floor that it stands on, so that it can cap what is cut open.
    let position = axes * in.position + in.origin + vec3(0.0, 0.004 * step(in.normal.y, -0.9), 0.0);
    let squares = vec3(dot(in.x_axis, in.x_axis), dot(in.y_axis, in.y_axis), dot(in.z_axis, in.z_axis));
    let normal = axes * (in.normal / max(squares, vec3(1e-12)));
    return Solid(view * vec4(position, 1.0), position, normal, in.colour, in.flags, in.rim);
}

fn cut_away(in: Solid) -> bool {
    return (in.flags & LEVEL) != 0u && in.position.y > globals.screen.w;
}

@vertex fn solid_vertex(in: SolidIn) -> Solid {
    return place(in, globals.view);
}

@vertex fn shadow_vertex(in: SolidIn) -> Solid {
    return place(in, globals.sun_view);
}

@fragment fn shadow_fragment(in: Solid) {
    if cut_away(in) || ((in.flags & SHELL) != 0u && dot(in.normal, globals.sun.xyz) < 0.0) { discard; }
}

fn sunlight(position: vec3<f32>, normal: vec3<f32>) -> f32 {
    let at = (globals.sun_view * vec4(position + normal * globals.sun.w * 2.0, 1.0)).xyz;
    let uv = at.xy * vec2(0.5, -0.5) + 0.5;
    let step = 0.6 / f32(textureDimensions(shadow_map).x);
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(step, step), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(-step, step), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2(step, -step), at.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv - vec2(step, step), at.z);
    let beyond = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z * 2.0 - 1.0)));
    return mix(lit * 0.25, 1.0, beyond);
}

// 1 on a line through each whole value, fading out where the lines would crowd.
fn rule(value: f32) -> f32 {
    let width = max(fwidth(value), 1e-6);
    return (1.0 - min(abs(fract(value + 0.5) - 0.5) / width, 1.0)) * (1.0 - smoothstep(0.08, 0.3, width));
}

@fragment fn solid_fragment(in: Solid) -> @location(0) vec4<f32> {
    let to_eye = globals.eye.xyz - in.position;
    var face = normalize(cross(dpdx(in.position), dpdy(in.position)));
    face *= sign(dot(face, to_eye));
    var normal = face;
    if dot(in.normal, in.normal) > 0.0 {
        normal = normalize(in.normal) * sign(dot(in.normal, face));
    }
    let cell = (in.position + globals.grid.xyz) / globals.grid.w;
    let grid = max(rule(cell.x), rule(cell.z));
    let contour = rule(cell.y * 10.0) * smoothstep(0.002, 0.01, 1.0 - normal.y);
    // In pixels from the nearest outlined edge, and from the cut.
    let inset = in.rim / max(fwidth(in.rim), vec3(1e-6));
    let edge = 1.0 - smoothstep(0.3, 1.2, min(inset.x, min(inset.y, inset.z)));
    let below_cut = (globals.screen.w - in.position.y) / max(fwidth(in.position.y), 1e-6);
    let is_behind = dot(in.normal, face) < 0.0;
    if cut_away(in) || (is_behind && (in.flags & SHELL) != 0u) { discard; }

    let dark = step(globals.sky.r, 0.5);
    let is_level = (in.flags & LEVEL) != 0u;
    let is_inside = is_behind && globals.eye.y > globals.screen.w;
    if is_level && in.colour.a > 0.99 && (is_inside || (below_cut < 2.0 && normal.y < 0.9)) {
        return vec4(mix(vec3(0.36, 0.38, 0.43), vec3(0.60, 0.62, 0.67), dark), 1.0);
    }
    var colour = pow(in.colour.rgb, vec3(2.2));
    if (in.flags & GROUND) != 0u {
        let level = smoothstep(0.55, 0.8, normal.y);
        // Walls take a tone of their own, and floors pale with height, so that a level in one mesh is easy to read.
        let wall = mix(vec3(0.98, 0.82, 0.68), vec3(3.3, 1.95, 1.45), dark);
        let height = clamp(in.position.y / (globals.eye.w * 0.03), -1.0, 1.0);
        colour *= mix(wall, vec3(1.0 + height * mix(0.2, 0.6, dark)), level);
        colour *= 1.0 + mix(-0.14, 0.34, dark) * level * max(grid * 0.8, contour * 0.45);
    }
    colour *= 1.0 + mix(-0.4, 0.7, dark) * edge * f32(is_level);
    let direct = max(dot(normal, globals.sun.xyz), 0.0) * mix(0.6, 1.0, sunlight(in.position, face));
    let ambient = mix(0.44, 0.26, dark) + 0.13 * normal.y - 0.05 * normal.x;
    var light = vec3(0.94, 0.98, 1.08) * ambient + vec3(1.04, 1.0, 0.92) * direct * mix(0.7, 1.0, dark);
    if (in.flags & GLOW) != 0u { light = light * 0.85 + 0.17; }

    let fog = smoothstep(0.25, 1.0, length(in.position.xz) / globals.eye.w) * f32((in.flags & LEVEL) != 0u);
    return vec4(mix(pow(colour * light, vec3(1.0 / 2.2)), globals.sky.rgb, fog), 1.0) * in.colour.a;
}

// An agent behind a wall.
@fragment fn ghost_fragment(in: Solid) -> @location(0) vec4<f32> {
    return vec4(in.colour.rgb, 1.0) * 0.3;
}

struct Flat {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
}

@vertex fn fill_vertex(@location(0) position: vec3<f32>, @location(1) colour: vec4<f32>) -> Flat {
    return Flat(lift(globals.view * vec4(position, 1.0)), vec4(colour.rgb, 1.0) * colour.a);
}

// Brings a point a little nearer, so that what lies on a surface is drawn over it.
fn lift(clip: vec4<f32>) -> vec4<f32> {
    return vec4(clip.xy, min(clip.z * 1.001, max(clip.w, clip.z)), clip.w);
}

// Moves an end that is behind the camera along the line to the near plane.
fn in_front(end: vec4<f32>, other: vec4<f32>) -> vec4<f32> {
    let near = end.z * 1.01;
    if end.w >= near || other.w <= near { return end; }
    return mix(end, other, (near - end.w) / (other.w - end.w));
}

@vertex fn line_vertex(
    @builtin(vertex_index) corner: u32,
    @location(0) start: vec3<f32>,
    @location(1) finish: vec3<f32>,
    @location(2) colour: vec4<f32>,
    @location(3) width: f32,
) -> Flat {
    let raw_a = globals.view * vec4(start, 1.0);
    let raw_b = globals.view * vec4(finish, 1.0);
    let a = in_front(raw_a, raw_b);
    let b = in_front(raw_b, raw_a);
    // A line of no length is a square dot.
    let span = (b.xy / b.w - a.xy / a.w) * globals.screen.xy;
    let is_dot = all(start == finish);
    let along = select(normalize(span + vec2(1e-9, 0.0)), vec2(0.7071, 0.7071), is_dot);
    let far_end = corner >= 2u;
    let side = f32(corner & 1u) * 2.0 - 1.0;
    let offset = vec2(-along.y, along.x) * side + along * select(-1.0, 1.0, far_end) * f32(is_dot);
    var clip = select(a, b, far_end);
    clip += vec4(offset * width * globals.screen.z / globals.screen.xy * clip.w, 0.0, 0.0);
    return Flat(lift(clip), vec4(colour.rgb, 1.0) * colour.a);
}

@fragment fn flat_fragment(in: Flat) -> @location(0) vec4<f32> {
    return in.colour;
}

// A line behind a wall.
@fragment fn faint_fragment(in: Flat) -> @location(0) vec4<f32> {
    return in.colour * 0.3;
}
