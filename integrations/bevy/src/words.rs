//! Systems as the actions and conditions of brains.
//!
//! A word is asked in the middle of the tick, so the world is lent to the words for that long.

use std::sync::{Arc, Mutex, PoisonError};

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use hulldown::BrainContext;
use hulldown::composed::Vocabulary;
use hulldown::utility::Status;

#[derive(Resource)]
pub(crate) struct Words {
    pub(crate) vocabulary: Vocabulary,
    /// The game's world during a tick, and an empty one otherwise.
    lent: Arc<Mutex<World>>,
}

impl Default for Words {
    fn default() -> Self {
        Self { vocabulary: hulldown::vocabulary(), lent: Arc::default() }
    }
}

/// Makes systems words for the brains in profiles. Each gets the entity that thinks, as `In<Entity>`.
///
/// They run in the middle of the tick, so they can have anything but the [`Hulldown`] resource. Add them before the profile
/// is loaded.
pub trait AddWords {
    /// A yes or no, for guards.
    fn add_condition<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, bool, M> + 'static) -> &mut Self;

    /// A number, for comparisons and scores.
    fn add_input<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, f32, M> + 'static) -> &mut Self;

    /// Something to do. It runs on each tick until it succeeds, fails or is abandoned.
    fn add_action<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, Status, M> + 'static) -> &mut Self;

    /// Every word so far, to compose a brain in code.
    fn vocabulary(&mut self) -> Vocabulary;
}

impl AddWords for App {
    fn add_condition<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, bool, M> + 'static) -> &mut Self {
        let ask = asker(self, word, system);
        words(self).vocabulary.add_condition(word, move |it| ask(it.context).unwrap_or(false));
        self
    }

    fn add_input<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, f32, M> + 'static) -> &mut Self {
        let ask = asker(self, word, system);
        words(self).vocabulary.add_input(word, move |it| ask(it.context));
        self
    }

    fn add_action<M>(&mut self, word: &str, system: impl IntoSystem<In<Entity>, Status, M> + 'static) -> &mut Self {
        let ask = asker(self, word, system);
        words(self).vocabulary.add_action(word, move |it| ask(it.context).unwrap_or(Status::Failure));
        self
    }

    fn vocabulary(&mut self) -> Vocabulary {
        words(self).vocabulary.clone()
    }
}

fn words(app: &mut App) -> Mut<'_, Words> {
    app.world_mut().get_resource_or_init()
}

type Asker<O> = Box<dyn Fn(&BrainContext<'_>) -> Option<O> + Send + Sync>;

fn asker<O: 'static, M>(app: &mut App, word: &str, system: impl IntoSystem<In<Entity>, O, M> + 'static) -> Asker<O> {
    let (system, lent, word): (SystemId<In<Entity>, O>, _, _) =
        (app.world_mut().register_system(system), words(app).lent.clone(), word.to_owned());
    Box::new(move |context| {
        let entity = Entity::try_from_bits(context.profile().user_data)?;
        let answer = lent.lock().unwrap_or_else(PoisonError::into_inner).run_system_with(system, entity);
        answer.inspect_err(|error| error_once!("the word `{word}` cannot run: {error}")).ok()
    })
}

/// Runs something during which the brains may ask their words.
pub(crate) fn lend(world: &mut World, run: impl FnOnce()) {
    let lent = world.resource::<Words>().lent.clone();
    let swap = |world: &mut World| std::mem::swap(world, &mut lent.lock().unwrap_or_else(PoisonError::into_inner));
    swap(world);
    run();
    swap(world);
}
