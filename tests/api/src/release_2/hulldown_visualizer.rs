// Written by `write_release`. Never edit it.
use hulldown_core::AgentId;
use hulldown_inspect::frame::Frame;
use hulldown_inspect::overlay::Overlays;
use hulldown_inspect::record::RecordError;
use hulldown_scenes::Scene;
use hulldown_scenes::SceneError;
use hulldown_visualizer::Camera;
use hulldown_visualizer::Image;
use hulldown_visualizer::Shot;
use hulldown_visualizer::Viewer;
use hulldown_visualizer::eframe::egui_wgpu::RenderState;
use hulldown_visualizer::egui::Ui;
use hulldown_visualizer::run_window;
use std::clone::Clone;
use std::cmp::Eq;
use std::cmp::PartialEq;
use std::convert::AsRef;
use std::convert::From;
use std::convert::Into;
use std::default::Default;
use std::fmt::Debug;
use std::fmt::Display;
use std::marker::Copy;
use std::marker::Send;
use std::marker::Sync;
use std::option::Option;
use std::path::Path;
use std::path::PathBuf;
use std::result::Result;
use std::string::String;
use std::time::Duration;

fn _0() -> Camera { Camera::Orbit }
fn _1() -> Camera { Camera::TopDown }
fn _2() -> Camera { Camera::Follow }
fn _3() -> Camera { Camera::Eye }
fn _4(it: Camera) -> impl Send + Sync + Clone + Copy + Debug + Default + PartialEq + Eq { it }
fn _5(field_0: SceneError) -> hulldown_visualizer::Error { hulldown_visualizer::Error::Scene(field_0) }
fn _6(field_0: RecordError) -> hulldown_visualizer::Error { hulldown_visualizer::Error::Recording(field_0) }
fn _7(field_0: String) -> hulldown_visualizer::Error { hulldown_visualizer::Error::NoGraphics(field_0) }
fn _8(field_0: String) -> hulldown_visualizer::Error { hulldown_visualizer::Error::NoFrame(field_0) }
fn _9(field_0: String) -> hulldown_visualizer::Error { hulldown_visualizer::Error::Window(field_0) }
fn _10(field_0: String) -> hulldown_visualizer::Error { hulldown_visualizer::Error::Picture(field_0) }
fn _11(it: hulldown_visualizer::Error) { if let hulldown_visualizer::Error::Write { path, cause, .. } = it { let _: PathBuf = path; let _: std::io::Error = cause; } }
fn _12(it: hulldown_visualizer::Error) -> impl Send + Sync + Debug + std::error::Error + Display + From<SceneError> + From<RecordError> { it }
fn _13(it: &Image) -> [u32; 2] { <Image>::size(it) }
fn _14<'it>(it: &'it Image) -> &'it [[u8; 4]] { <Image>::pixels(it) }
fn _15(it: &Image, path: impl AsRef<Path>) -> Result<(), hulldown_visualizer::Error> { <Image>::write_png(it, path) }
fn _16(it: Image) -> impl Send + Sync + Clone + PartialEq + Eq + Debug { it }
fn _17() -> Shot { <Shot>::new() }
fn _18(it: Shot, width: u32, height: u32) -> Shot { <Shot>::size(it, width, height) }
fn _19(it: Shot, panels: bool) -> Shot { <Shot>::panels(it, panels) }
fn _20(it: Shot, light: bool) -> Shot { <Shot>::light(it, light) }
fn _21(it: Shot, zoom: f32) -> Shot { <Shot>::zoom(it, zoom) }
fn _22(it: Shot, yaw: impl Into<Option<f32>>) -> Shot { <Shot>::yaw_degrees(it, yaw) }
fn _23(it: Shot, pitch: impl Into<Option<f32>>) -> Shot { <Shot>::pitch_degrees(it, pitch) }
fn _24(it: Shot, height: impl Into<Option<f32>>) -> Shot { <Shot>::cut_height(it, height) }
fn _25(it: &Shot, viewer: &mut Viewer) -> Result<Image, hulldown_visualizer::Error> { <Shot>::take(it, viewer) }
fn _26(it: Shot) -> impl Send + Sync + Clone + Debug + PartialEq + Default { it }
fn _27(it: &Viewer) -> bool { <Viewer>::has_unsaved_edits(it) }
fn _28() -> Viewer { <Viewer>::new() }
fn _29(path: impl AsRef<Path>) -> Result<Viewer, hulldown_visualizer::Error> { <Viewer>::open(path) }
fn _30(scene: &Scene) -> Result<Viewer, hulldown_visualizer::Error> { <Viewer>::from_scene(scene) }
fn _31(path: impl AsRef<Path>) -> Result<Viewer, hulldown_visualizer::Error> { <Viewer>::follow(path) }
fn _32(it: &mut Viewer, state: &RenderState) { <Viewer>::set_render_state(it, state) }
fn _33(it: &mut Viewer, bytes: usize) { <Viewer>::set_history_limit(it, bytes) }
fn _34(it: &mut Viewer, frame: Frame) { <Viewer>::push(it, frame) }
fn _35<'it>(it: &'it Viewer) -> Option<&'it Frame> { <Viewer>::frame(it) }
fn _36<'it>(it: &'it mut Viewer, time: Duration) -> Result<&'it Frame, hulldown_visualizer::Error> { <Viewer>::seek(it, time) }
fn _37(it: &mut Viewer, playing: bool) { <Viewer>::set_playing(it, playing) }
fn _38(it: &mut Viewer, agent: impl Into<Option<AgentId>>, other: impl Into<Option<AgentId>>) { <Viewer>::select(it, agent, other) }
fn _39(it: &Viewer) -> Option<AgentId> { <Viewer>::selected(it) }
fn _40(it: &mut Viewer, camera: Camera) { <Viewer>::set_camera(it, camera) }
fn _41(it: &mut Viewer, is_shown: bool) { <Viewer>::set_text_shown(it, is_shown) }
fn _42(it: &mut Viewer, overlays: Overlays) { <Viewer>::set_overlays(it, overlays) }
fn _43(it: &mut Viewer, ui: &mut Ui) { <Viewer>::ui(it, ui) }
fn _44(it: Viewer) -> impl Send + Sync + Default + Debug { it }
use hulldown_visualizer::eframe as _;
use hulldown_visualizer::egui as _;
fn _47(viewer: Viewer) -> Result<(), hulldown_visualizer::Error> { run_window(viewer) }
