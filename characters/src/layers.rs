//! What a crowd adds to frames.

use hulldown::internal::search_layer;
use hulldown::rapier3d::prelude::Pose;
use hulldown::{Layer, Tint};

use crate::crowd::Crowd;

impl Crowd {
    /// Attacks, the navmeshes, and the places where each lost target could be, to add to a frame.
    ///
    /// Paths and the reasons for them come from the brains, among `Ai::layers`.
    pub fn layers(&self) -> Vec<Layer> {
        let (mut attacks, mut meshes) = (Layer::new("attacks"), Layer::new("navmesh").hidden());
        for (person, share) in self.people.iter().filter_map(|person| Some((person, person.wind_up()?))) {
            attacks.ring(person.feet, person.character.radius + person.character.reach * share, Tint::Warning);
        }
        for (attack, _) in &self.recent_attacks {
            let tint = if attack.victim.is_some() { Tint::Danger } else { Tint::Warning };
            attacks.line(attack.from, attack.to, tint).point(attack.to, tint);
        }
        for shape in self.directions.maps.meshes.iter().flat_map(|mesh| mesh.shapes()) {
            meshes.shape(shape, Pose::IDENTITY, Tint::Info);
        }
        let sweeps = self.directions.searches().iter();
        let searches = sweeps.map(|(_, sweep, _)| search_layer(sweep.places(), sweep.spacing()));
        [attacks, meshes].into_iter().filter(|_| !self.people.is_empty()).chain(searches).collect()
    }
}
