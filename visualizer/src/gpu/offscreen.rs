//! Runs egui into pixels, with no window.

use eframe::egui_wgpu::{RenderState, RendererOptions, ScreenDescriptor, WgpuConfiguration};
use eframe::wgpu;

use super::pipelines::{COLOUR, texture};
use crate::Error;

/// egui measures its panels on one pass and places them on the next.
const PASSES: u32 = 4;

pub(crate) struct Offscreen {
    pub(crate) state: RenderState,
}

impl Offscreen {
    pub(crate) fn new() -> Result<Self, Error> {
        let config = WgpuConfiguration::default();
        let state = pollster::block_on(async {
            RenderState::create(&config, &config.wgpu_setup.new_instance().await, None, RendererOptions::default())
                .await
        });
        state.map(|state| Self { state }).map_err(|cause| Error::NoGraphics(cause.to_string()))
    }

    /// Rows of RGBA pixels, from the top. `show` is told whether its pass is the last.
    pub(crate) fn capture(&self, size: [u32; 2], mut show: impl FnMut(&mut egui::Ui, bool)) -> Result<Vec<u8>, Error> {
        let RenderState { device, queue, renderer, .. } = &self.state;
        let largest = device.limits().max_texture_dimension_2d;
        if size.iter().any(|&side| side > largest) {
            return Err(Error::Picture(format!("this graphics driver draws at most {largest} pixels a side")));
        }
        let context = egui::Context::default();
        let screen = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(size[0] as f32, size[1] as f32));
        let mut shapes = Vec::new();
        for pass in 0..PASSES {
            let input = egui::RawInput { screen_rect: Some(screen), time: Some(pass.into()), ..Default::default() };
            let mut output = context.run_ui(input, |ui| show(ui, pass + 1 == PASSES));
            #[expect(clippy::iter_over_hash_type, reason = "textures are independent of each other")]
            for (id, changes) in output.textures_delta.set.drain() {
                changes.iter().for_each(|change| renderer.write().update_texture(device, queue, id, change));
            }
            output.textures_delta.clear();
            shapes = output.shapes;
        }

        let triangles = context.tessellate(shapes, 1.0);
        let screen = ScreenDescriptor { size_in_pixels: size, pixels_per_point: 1.0 };
        let view = texture(device, size, COLOUR, 1, wgpu::TextureUsages::COPY_SRC);
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.write().update_buffers(device, queue, &mut encoder, &triangles, &screen);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store: wgpu::StoreOp::Store };
        let colour = wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops };
        let descriptor = wgpu::RenderPassDescriptor { color_attachments: &[Some(colour)], ..Default::default() };
        renderer.read().render(&mut encoder.begin_render_pass(&descriptor).forget_lifetime(), &triangles, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
        self.read(view.texture())
    }

    fn read(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, Error> {
        let RenderState { device, queue, .. } = &self.state;
        let row = texture.width() * 4;
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(padded) * u64::from(texture.height()),
            usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded), rows_per_image: None };
        let mut encoder = device.create_command_encoder(&Default::default());
        let into = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        queue.submit([encoder.finish()]);
        // A failure to map shows when the range is asked for.
        buffer.slice(..).map_async(wgpu::MapMode::Read, drop);
        let lost = |cause: &dyn std::error::Error| Error::Picture(format!("the graphics driver failed: {cause}"));
        device.poll(wgpu::PollType::Wait { submission_index: None, timeout: None }).map_err(|cause| lost(&cause))?;
        let bytes = buffer.slice(..).get_mapped_range().map_err(|cause| lost(&cause))?;
        Ok(bytes.chunks_exact(padded as usize).flat_map(|line| &line[..row as usize]).copied().collect())
    }
}
