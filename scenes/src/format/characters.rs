//! People in files: the key `character`, and what it brings.

use hulldown::internal::{Declared, Settable, Value as Given};
use hulldown::{Agent, SENTRY, Stare};
use hulldown_characters::{Assignment, Character, Conduct};

use super::brains::Brains;
use super::declared;
use super::document::{Located, Node, OrFalse, Problem};
use super::keys::agent::AgentKeys;
use super::keys::words::Name;
use super::vehicles::{GivenVehicle, located};

/// A person, and the built-in brain whose senses it starts from.
#[derive(Clone, Debug)]
pub(crate) struct OnFoot {
    pub(crate) assignment: Assignment,
    senses_of: Option<Conduct>,
}

/// Takes `character` out of an agent's table.
pub(crate) fn take(table: &mut Node) -> Result<Option<Given>, Problem> {
    let node = table.take("character").map(|entry| entry.node).filter(|node| !node.is_false());
    let given = node.map(|mut node| declared::take_with(&mut node, Character::table(), &[]));
    given.transpose().map_err(|problem| problem.under("character"))
}

/// The built-in brain of that name, unless the file or the game has its own.
pub(crate) fn conduct(brain: &str, brains: &Brains) -> Option<Conduct> {
    Conduct::ALL.iter().copied().find(|conduct| conduct.name() == brain && !brains.replaces(brain))
}

/// What an agent with a `character` is told. One that is told how to move, but has no brain, gets the guard's.
pub(crate) fn assign(
    table: &Node,
    (given, moves): (Option<&Given>, &GivenVehicle),
    keys: &mut AgentKeys,
    brains: &Brains,
) -> Result<Option<OnFoot>, Problem> {
    if given.is_some() && moves.wants_brain() && table.get("brain").is_none() {
        keys.brain = OrFalse(Some(Located { value: Name(Conduct::Guard.name().into()), span: table.span }));
    }
    let built_in = keys.brain.as_ref().and_then(|brain| Some((conduct(brain, brains)?, brain.span)));
    let Some(given) = given else {
        return built_in.map_or(Ok(None), |(conduct, span)| {
            Err(Problem::at(
                span,
                format!("the brain `{}` needs a body on foot: add `character = {{}}`", conduct.name()),
            ))
        });
    };
    let mut assignment = Assignment::new().patrol(moves.patrol()).costs(moves.costs());
    assignment.character.set_value(given);
    assignment.health = keys.health.map_or(assignment.health, f32::from);
    (assignment.movement, assignment.role_movements) = moves.movements(Assignment::usual_movement());
    assignment.check().map_err(|error| located(table, &error))?;
    // A brain that the scene defines walks a person too, and needs to see like one.
    let has_brain = keys.brain.as_ref().is_some_and(|brain| &***brain != SENTRY);
    Ok(Some(OnFoot { assignment, senses_of: built_in.map(|it| it.0).or(has_brain.then_some(Conduct::Guard)) }))
}

impl OnFoot {
    /// The senses and handler that it has before its own keys are laid over them.
    pub(crate) fn outfit(&self) -> Agent {
        let (mut agent, assignment) = (self.senses_of.map_or_else(Agent::new, Conduct::agent), &self.assignment);
        if let Some(targeting) = &mut agent.handling.target {
            targeting.roles |= !assignment.role_movements.is_empty();
        }
        if assignment.movement.iter().chain(assignment.role_movements.values()).any(|it| it.swap_strafe || it.back_off)
        {
            agent.handling.stare.get_or_insert_with(Stare::new);
        }
        agent
    }
}
