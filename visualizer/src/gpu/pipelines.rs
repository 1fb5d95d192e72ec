//! The wgpu pipelines that draw a picture.

use eframe::wgpu::{self, CompareFunction, PrimitiveTopology, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use super::mesh::Vertex;
use super::picture::{Corner, Globals, Instance, SHADOW_SIZE, Stroke};

pub(super) const COLOUR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(super) const SAMPLES: u32 = 4;

const SOLID: &[Option<VertexBufferLayout>] = &[
    layout::<Vertex>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 8 => Float32x3]),
    layout::<Instance>(
        VertexStepMode::Instance,
        &vertex_attr_array![2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x3, 6 => Unorm8x4, 7 => Uint32],
    ),
];
const FILL: &[Option<VertexBufferLayout>] =
    &[layout::<Corner>(VertexStepMode::Vertex, &vertex_attr_array![0 => Float32x3, 1 => Unorm8x4])];
const LINE: &[Option<VertexBufferLayout>] = &[layout::<Stroke>(
    VertexStepMode::Instance,
    &vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Unorm8x4, 3 => Float32],
)];

const fn layout<T>(step_mode: VertexStepMode, attributes: &[wgpu::VertexAttribute]) -> Option<VertexBufferLayout<'_>> {
    Some(VertexBufferLayout { array_stride: size_of::<T>() as u64, step_mode, attributes })
}

/// What a pipeline does with the depth buffer.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    /// Writes the shadow map and nothing else.
    Shadow,
    Opaque,
    InFront,
    Behind,
}

pub(super) struct Pipelines {
    pub(super) shadow: wgpu::RenderPipeline,
    pub(super) solid: wgpu::RenderPipeline,
    pub(super) see_through: wgpu::RenderPipeline,
    pub(super) ghost: wgpu::RenderPipeline,
    pub(super) fill: wgpu::RenderPipeline,
    pub(super) line: wgpu::RenderPipeline,
    pub(super) hidden_line: wgpu::RenderPipeline,
    pub(super) globals: wgpu::Buffer,
    pub(super) globals_group: wgpu::BindGroup,
    pub(super) shadow_map: wgpu::TextureView,
    pub(super) shadow_group: wgpu::BindGroup,
}

impl Pipelines {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let globals = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("hulldown globals"),
            size: size_of::<Globals>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let (globals_layout, globals_group) = bind(device, [(uniform, globals.as_entire_binding())]);

        let shadow_map = texture(device, [SHADOW_SIZE; 2], DEPTH, 1, wgpu::TextureUsages::TEXTURE_BINDING);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let depths = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Depth,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let comparison = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let (shadow_layout, shadow_group) = bind(
            device,
            [
                (depths, wgpu::BindingResource::TextureView(&shadow_map)),
                (comparison, wgpu::BindingResource::Sampler(&sampler)),
            ],
        );

        let module = device.create_shader_module(wgpu::include_wgsl!("picture.wgsl"));
        let groups = [Some(&globals_layout), Some(&shadow_layout)];
        let make =
            |vertex, fragment, buffers, depth| pipeline(device, &module, &groups, [vertex, fragment], buffers, depth);
        Self {
            shadow: make("shadow_vertex", "shadow_fragment", SOLID, Depth::Shadow),
            solid: make("solid_vertex", "solid_fragment", SOLID, Depth::Opaque),
            see_through: make("solid_vertex", "solid_fragment", SOLID, Depth::InFront),
            ghost: make("solid_vertex", "ghost_fragment", SOLID, Depth::Behind),
            fill: make("fill_vertex", "flat_fragment", FILL, Depth::InFront),
            line: make("line_vertex", "flat_fragment", LINE, Depth::InFront),
            hidden_line: make("line_vertex", "faint_fragment", LINE, Depth::Behind),
            globals,
            globals_group,
            shadow_map,
            shadow_group,
        }
    }
}

/// A texture to draw into.
pub(super) fn texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureView {
    let descriptor = wgpu::TextureDescriptor {
        label: Some("hulldown"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

fn bind<const N: usize>(
    device: &wgpu::Device,
    bindings: [(wgpu::BindingType, wgpu::BindingResource); N],
) -> (wgpu::BindGroupLayout, wgpu::BindGroup) {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, (ty, resource))| {
        (
            wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
            wgpu::BindGroupEntry { binding, resource },
        )
    };
    let (kinds, entries): (Vec<_>, Vec<_>) = (0..).zip(bindings).map(entry).unzip();
    let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &kinds });
    let group =
        device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries });
    (layout, group)
}

fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    groups: &[Option<&wgpu::BindGroupLayout>; 2],
    [vertex, fragment]: [&str; 2],
    buffers: &[Option<VertexBufferLayout>],
    depth: Depth,
) -> wgpu::RenderPipeline {
    let shadow = depth == Depth::Shadow;
    let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: if shadow { &groups[..1] } else { groups },
        immediate_size: 0,
    });
    let blend = (depth != Depth::Opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    let target = [Some(wgpu::ColorTargetState { format: COLOUR, blend, write_mask: wgpu::ColorWrites::ALL })];
    let topology = if buffers == LINE { PrimitiveTopology::TriangleStrip } else { PrimitiveTopology::TriangleList };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            buffers,
            compilation_options: Default::default(),
        },
        // Levels are often wound carelessly, and sight is blocked from either side, so nothing is culled.
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(matches!(depth, Depth::Shadow | Depth::Opaque)),
            depth_compare: Some(if depth == Depth::Behind {
                CompareFunction::Less
            } else {
                CompareFunction::GreaterEqual
            }),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: if shadow { 1 } else { SAMPLES }, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            targets: if shadow { &[] } else { &target },
            compilation_options: Default::default(),
        }),
        multiview_mask: None,
        cache: None,
    })
}
