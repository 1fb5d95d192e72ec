//! Draws a [`Picture`] into a texture that egui then shows, so the host's render pass needs no depth buffer.

mod mesh;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
mod picture;
mod pipelines;

use std::collections::BTreeMap;
use std::ops::Range;

use eframe::egui_wgpu::RenderState;
use eframe::wgpu::util::DeviceExt;
use eframe::wgpu::{self, BufferUsages, TextureUsages};

use mesh::Mesh;
#[cfg(not(target_family = "wasm"))]
pub(crate) use offscreen::Offscreen;
pub(crate) use picture::{Finish, Picture};
use picture::{Instance, MeshKey, Pass};
use pipelines::{COLOUR, DEPTH, Pipelines, SAMPLES, texture};

struct LoadedMesh {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    count: u32,
}

struct Target {
    size: [u32; 2],
    samples: wgpu::TextureView,
    depth: wgpu::TextureView,
    resolved: wgpu::TextureView,
    id: egui::TextureId,
}

/// The instances of one mesh in one pass.
type Batch = (Pass, MeshKey, Range<u32>);

pub(crate) struct Renderer {
    state: RenderState,
    pipelines: Pipelines,
    /// `None` for a mesh that is empty, or larger than the device can hold.
    meshes: BTreeMap<MeshKey, Option<LoadedMesh>>,
    target: Option<Target>,
    /// Also keeps alive the shapes whose addresses are keys of `meshes`.
    drawn: Option<Picture>,
}

impl Renderer {
    pub(crate) fn new(state: &RenderState) -> Self {
        let pipelines = Pipelines::new(&state.device);
        Self { state: state.clone(), pipelines, meshes: BTreeMap::new(), target: None, drawn: None }
    }

    /// Draws the picture, unless it is the one drawn last, and gives the texture that holds it.
    pub(crate) fn draw(&mut self, picture: Picture) -> egui::TextureId {
        let largest = self.state.device.limits().max_texture_dimension_2d;
        let size = picture.size.map(|side| side.min(largest));
        let target = match self.target.take() {
            Some(target) if target.size == size => target,
            old => self.resized(old, size),
        };
        if !self.drawn.as_ref().is_some_and(|drawn| drawn.same_as(&picture)) {
            self.load_meshes(&picture);
            self.submit(&picture, &target);
            self.drawn = Some(picture);
        }
        self.target.insert(target).id
    }

    fn resized(&self, old: Option<Target>, size: [u32; 2]) -> Target {
        let (device, filter) = (&self.state.device, wgpu::FilterMode::Linear);
        let resolved = texture(device, size, COLOUR, 1, TextureUsages::TEXTURE_BINDING);
        let mut egui = self.state.renderer.write();
        let id = match old {
            Some(old) => {
                egui.update_egui_texture_from_wgpu_texture(device, &resolved, filter, old.id);
                old.id
            }
            None => egui.register_native_texture(device, &resolved, filter),
        };
        let [samples, depth] = [COLOUR, DEPTH].map(|kind| texture(device, size, kind, SAMPLES, TextureUsages::empty()));
        Target { size, samples, depth, resolved, id }
    }

    fn load_meshes(&mut self, picture: &Picture) {
        self.meshes.retain(|key, _| !matches!(key, MeshKey::Shape(address) if !picture.shapes.contains_key(address)));
        for &(_, key) in picture.solids.keys() {
            let device = &self.state.device;
            self.meshes.entry(key).or_insert_with(|| {
                let mesh = match key {
                    MeshKey::Unit(unit) => Mesh::unit(unit),
                    MeshKey::Shape(address) => {
                        picture.shapes.get(&address).map(|(s, centre)| Mesh::of(&*s.0, *centre))?
                    }
                };
                Some(LoadedMesh {
                    vertices: buffer(device, &mesh.vertices, BufferUsages::VERTEX)?,
                    indices: buffer(device, &mesh.triangles, BufferUsages::INDEX)?,
                    count: mesh.triangles.len() as u32 * 3,
                })
            });
        }
    }

    fn submit(&self, picture: &Picture, target: &Target) {
        let (device, pipelines) = (&self.state.device, &self.pipelines);
        self.state.queue.write_buffer(&pipelines.globals, 0, bytemuck::bytes_of(&picture.globals));
        let mut instances: Vec<Instance> = Vec::new();
        let mut batches: Vec<Batch> = Vec::new();
        for (&(pass, mesh), batch) in &picture.solids {
            batches.push((pass, mesh, instances.len() as u32..(instances.len() + batch.len()) as u32));
            instances.extend(batch);
        }
        let instances = buffer(device, &instances, BufferUsages::VERTEX);
        let solids = |pass: &mut wgpu::RenderPass, pipeline, which| {
            if let Some(instances) = &instances {
                pass.set_pipeline(pipeline);
                pass.set_vertex_buffer(1, instances.slice(..));
                self.draw_batches(pass, batches.iter().filter(|batch| batch.0 == which));
            }
        };

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = self.begin(&mut encoder, &[], &pipelines.shadow_map, wgpu::StoreOp::Store);
        solids(&mut pass, &pipelines.shadow, Pass::Level);
        solids(&mut pass, &pipelines.shadow, Pass::Agents);
        drop(pass);

        let [r, g, b, a] = picture.globals.sky.map(f64::from);
        let colour = wgpu::RenderPassColorAttachment {
            view: &target.samples,
            depth_slice: None,
            resolve_target: Some(&target.resolved),
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
                store: wgpu::StoreOp::Discard,
            },
        };
        let mut pass = self.begin(&mut encoder, &[Some(colour)], &target.depth, wgpu::StoreOp::Discard);
        pass.set_bind_group(1, &pipelines.shadow_group, &[]);
        solids(&mut pass, &pipelines.solid, Pass::Level);
        // Before the agents are in the depth buffer, so that only the level makes a ghost of one.
        if picture.has_ghosts {
            solids(&mut pass, &pipelines.ghost, Pass::Agents);
        }
        solids(&mut pass, &pipelines.solid, Pass::Agents);
        solids(&mut pass, &pipelines.see_through, Pass::SeeThrough);
        if let Some(fills) = buffer(device, &picture.fills, BufferUsages::VERTEX) {
            pass.set_pipeline(&pipelines.fill);
            pass.set_vertex_buffer(0, fills.slice(..));
            pass.draw(0..picture.fills.len() as u32, 0..1);
        }
        if let Some(lines) = buffer(device, &picture.lines, BufferUsages::VERTEX) {
            pass.set_vertex_buffer(0, lines.slice(..));
            for pipeline in picture.has_ghosts.then_some(&pipelines.hidden_line).into_iter().chain([&pipelines.line]) {
                pass.set_pipeline(pipeline);
                pass.draw(0..4, 0..picture.lines.len() as u32);
            }
        }
        drop(pass);
        self.state.queue.submit([encoder.finish()]);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
        color_attachments: &[Option<wgpu::RenderPassColorAttachment>],
        depth: &wgpu::TextureView,
        store: wgpu::StoreOp,
    ) -> wgpu::RenderPass<'a> {
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store });
        let depth = wgpu::RenderPassDepthStencilAttachment { view: depth, depth_ops, stencil_ops: None };
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments,
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        };
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_bind_group(0, &self.pipelines.globals_group, &[]);
        pass
    }

    fn draw_batches<'a>(&self, pass: &mut wgpu::RenderPass, batches: impl Iterator<Item = &'a Batch>) {
        for (_, key, instances) in batches {
            if let Some(Some(mesh)) = self.meshes.get(key) {
                pass.set_vertex_buffer(0, mesh.vertices.slice(..));
                pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
                pass.draw_indexed(0..mesh.count, 0, instances.clone());
            }
        }
    }
}

impl Drop for Renderer {
    fn drop(&mut self) {
        if let Some(target) = &self.target {
            self.state.renderer.write().free_texture(&target.id);
        }
    }
}

fn buffer<T: bytemuck::Pod>(device: &wgpu::Device, items: &[T], usage: BufferUsages) -> Option<wgpu::Buffer> {
    let contents: &[u8] = bytemuck::cast_slice(items);
    let fits = !contents.is_empty() && contents.len() as u64 <= device.limits().max_buffer_size;
    fits.then(|| device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage }))
}
