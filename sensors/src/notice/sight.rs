//! Noticing by sight, which an agent does whenever it scans.

use hulldown_core::{Clock, Life};
use rapier3d::math::Vec3;

use super::clues::Clues;
use super::memory::{NoticeMemory, Seen};
use super::noticed::Noticed;
use crate::clarity::Surroundings;
use crate::geometry::Bounds;
use crate::pass::{Examiner, Pass, Subject};
use crate::settings::{ClueId, Notice};
use crate::suite::{View, Views};

/// The clues, who has noticed what, and the memory that noticing works in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Noticing {
    pub clues: Clues,
    pub memory: NoticeMemory,
    examiner: Examiner,
    /// Each agent's life by its slot, and the lives that there are.
    lives: Vec<Life>,
    lives_in_use: Vec<Life>,
    candidates: Vec<Seen>,
}

impl Noticing {
    /// Adds what each agent that has just scanned notices, agent after agent: first bodies, then clues.
    pub(crate) fn run(
        &mut self,
        surroundings: &Surroundings<'_>,
        (views, pass): (Views<'_>, &Pass),
        clock: &Clock,
        noticed: &mut Vec<Noticed>,
    ) {
        self.clues.advance(clock, |clue| self.memory.forget(Seen::Clue(clue)));
        self.memory.forget_changed(surroundings.roster);
        if views.records.noticers.is_empty() {
            return;
        }
        self.note_lives(surroundings);
        for &agent in &views.records.noticers {
            let Some(settings) = views.records.agents.get(agent).map(|record| &*record.settings) else { continue };
            let Some(notice) = &settings.senses.notice else { continue };
            let Some(spatial_index) = surroundings.world.spatial_index_of(agent) else { continue };
            for view in views.working(agent).filter(|view| pass.has_scanned(spatial_index, view.number)) {
                self.find_candidates(surroundings, &view, notice);
                for number in 0..self.candidates.len() {
                    noticed.extend(self.look_at(surroundings, &view, self.candidates[number]));
                }
            }
        }
    }

    fn note_lives(&mut self, surroundings: &Surroundings<'_>) {
        self.lives.resize(surroundings.world.agents.len(), Life::Living);
        self.lives_in_use.clear();
        for member in surroundings.roster.iter() {
            let life = member.profile().life;
            self.lives.get_mut(member.id().slot()).into_iter().for_each(|own| *own = life);
            self.lives_in_use.extend((!self.lives_in_use.contains(&life)).then_some(life));
        }
    }

    /// Lists, in order, what may be in view and would be news.
    fn find_candidates(&mut self, surroundings: &Surroundings<'_>, view: &View<'_>, notice: &Notice) {
        let (Surroundings { world, roster, .. }, candidates) = (*surroundings, &mut self.candidates);
        candidates.clear();
        let filter = notice.filter.filter(|filter| self.lives_in_use.iter().any(|&life| filter.admits_life(life)));
        // A clue is a mark such as a stain, which only shows in light.
        let wants_clues = view.vision.band.is_none() && !(notice.tags.is_empty() || self.clues.registry.is_empty());
        if filter.is_none() && !wants_clues {
            return;
        }
        let (agent, eye, forward) = (view.agent, view.eye.translation, view.eye.rotation * Vec3::NEG_Z);
        let view = if !view.is_plain() {
            view.enclosing_cone().bounds(eye, forward)
        } else {
            let cones = std::iter::once(&view.cone).chain(view.vision.zones.iter().map(|(zone, _)| zone));
            cones.fold(Bounds::EMPTY, |view, cone| view.union(cone.bounds(eye, forward)))
        };
        let known = self.memory.of(agent);
        let mut add = |thing| candidates.extend(known.is_none_or(|known| !known.contains(&thing)).then_some(thing));

        if let Some(filter) = filter {
            world.crowd.index.keys_in(&view, &mut |slot| {
                if filter.admits_life(self.lives[slot as usize])
                    && let geometry = &world.agents[slot as usize]
                    && let Some(other) = geometry.agent
                    && geometry.outline.can_be_sensed()
                    && notice.admits(roster, agent, other)
                {
                    add(Seen::Agent(other));
                }
            });
        }
        if wants_clues {
            self.clues.registry.within(&view, |serial, clue| {
                if notice.has_tag(&clue.settings.tag) {
                    add(Seen::Clue(ClueId(serial)));
                }
            });
        }
        candidates.sort_unstable();
    }

    fn look_at(&mut self, surroundings: &Surroundings<'_>, observer: &View<'_>, thing: Seen) -> Option<Noticed> {
        let (agent, vision) = (observer.agent, observer.vision);
        let mut examine = |subject| {
            self.examiner.examine(surroundings, observer, subject).filter(|it| vision.is_enough_to_notice(it.clarity()))
        };
        match thing {
            Seen::Agent(other) => {
                let member = surroundings.roster.get(other)?;
                let position = member.placement()?.position;
                examine(Subject::Agent(other, false))?;
                self.memory.add_agent(agent, other, member.profile().life);
                Some(Noticed { target: Some(other), ..Noticed::by_sight(agent, position) })
            }
            Seen::Clue(id) => {
                let clue = self.clues.get(id)?;
                examine(Subject::clue(surroundings.world, clue.position))?;
                self.memory.add_clue(agent, id);
                Some(Noticed { clue: Some(id), tag: Some(clue.tag.clone()), ..Noticed::by_sight(agent, clue.position) })
            }
        }
    }
}
