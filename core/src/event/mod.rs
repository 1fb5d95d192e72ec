//! Every event, each declared once.

mod fields;
mod macros;

use std::sync::Arc;

use glam::Vec3;

use self::fields::EventField;
pub use self::fields::{EventKind, EventValue, Holds, Sentence};
use self::macros::events;
use crate::id::AgentId;
use crate::terms::{
    AwarenessState, GiveUpReason, LossReason, RouteStatus, Sense, Source, TaskKind, ThreatOp, ThreatRefusal,
    ThreatResult, TimerKind,
};

events! {
    /// An agent began to sense another.
    Seen seen(agent: agent, other: target) {
        /// The observer.
        agent: AgentId,
        /// Whom it senses.
        target: AgentId,
        /// The first of its sensors that senses the other. Only events stored by earlier versions have none.
        #[serde(default)]
        sensor: Option<Arc<str>>,
    } says sensor == "sight" => "{agent} sees {target}"
        | sensor => "{agent} senses {target} with {sensor}"
        | "{agent} sees {target}";
    /// An agent ceased to sense another, for whatever cause.
    Unseen unseen(agent: agent, other: target) {
        /// The observer.
        agent: AgentId,
        /// Whom it sensed.
        target: AgentId,
    } says "{agent} no longer sees {target}";
    /// An agent heard a noise.
    Heard heard(agent: agent, other: target) {
        /// The listener.
        agent: AgentId,
        /// The maker of the noise.
        target: AgentId,
        /// Where the noise was.
        position: Vec3,
        /// The tag of the noise.
        #[serde(default)]
        tag: Option<Arc<str>>,
        /// From 0 at the edge of earshot to 1 at the ear. Only events stored by version 0.1 have none.
        #[serde(default)]
        strength: Option<f32>,
        /// Where it seems to come from: the nearest corner of its way round walls, or else its position.
        #[serde(default)]
        from: Option<Vec3>,
    } says "{agent} hears {target}[ ({tag})] at {position}";
    /// An agent took a target. Exactly one `TargetLost` follows.
    TargetFound target_found(agent: agent, other: target) {
        /// Who chose.
        agent: AgentId,
        /// Its new target.
        target: AgentId,
        /// How it came by it.
        source: Source,
    } says "{agent} targets {target} ({source})";
    /// A target ended. On a switch this comes before the `TargetFound`.
    TargetLost target_lost(agent: agent, other: target) {
        /// Who had it.
        agent: AgentId,
        /// Its old target.
        target: AgentId,
        /// Why it ended.
        reason: LossReason,
    } says "{agent} loses {target} ({reason})";
    /// A lose timer started, or restarted.
    LoseTimerStarted lose_timer_started(agent: agent, other: target) {
        /// Whose timer it is.
        agent: AgentId,
        /// Its hidden target.
        target: AgentId,
        /// Which timer.
        kind: TimerKind,
        /// The timer's length.
        seconds: f64,
        /// Where the target was last sensed or reported.
        last_known: Vec3,
    } says "{agent} has {seconds} s ({kind}) to find {target}, last known at {last_known}";
    /// The current target was not sensed on the last tick, and now is.
    TargetRegained target_regained(agent: agent, other: target) {
        /// The observer.
        agent: AgentId,
        /// Its target.
        target: AgentId,
    } says "{agent} regains {target}";
    /// A brain changed state.
    StateChanged state_changed(agent: agent) {
        /// Whose brain.
        agent: AgentId,
        /// The state that it left.
        from: Arc<str> => State,
        /// The state that it is in.
        to: Arc<str> => State,
        /// The guard that fired.
        why: Arc<str>,
    } says "{agent} goes from {from} to {to}[ ({why})]";
    /// An agent knows another better, or less well.
    AwarenessChanged awareness_changed(agent: agent, other: target) {
        /// The observer.
        agent: AgentId,
        /// The other.
        target: AgentId,
        /// The state before.
        from: AwarenessState,
        /// The state now.
        to: AwarenessState,
    } says to == "suspicious" => "{agent} grows suspicious of {target}"
        | to == "detected" => "{agent} detects {target}"
        | to == "lost" => "{agent} knows of {target}, but not where it is"
        | "{agent} is {to} of {target} again";
    /// An agent joined the target pool.
    Registered registered(other: target) {
        /// Who joined.
        target: AgentId,
    } says "{target} joins the target pool";
    /// An agent left the target pool.
    Unregistered unregistered(other: target) {
        /// Who left.
        target: AgentId,
    } says "{target} leaves the target pool";
    /// A registered target died, despawned or left the pool, and those on it have chosen again.
    Orphaned orphaned(other: target) {
        /// The old target.
        target: AgentId,
        /// All who were freed, in agent order.
        agents: Vec<AgentId>,
    } says "the loss of {target} frees {agents}";
    /// An agent took, changed or lost its role.
    RoleChanged role_changed(agent: agent, other: target) {
        /// Whose role.
        agent: AgentId,
        /// The target whose slots these are.
        target: AgentId,
        /// Its role now.
        role: Option<Arc<str>> => Role,
    } says role => "{agent} is {role} on {target}" | "{agent} gives up its role on {target}";
    /// An instance of threat tables was made.
    ThreatCreated threat_created() {
        /// Its name.
        instance: Arc<str> => Instance,
    } says "threat: the instance {instance} is created";
    /// An instance of threat tables was removed.
    ThreatRemoved threat_removed() {
        /// Its name.
        instance: Arc<str> => Instance,
    } says "threat: the instance {instance} is removed";
    /// A command changed threat tables.
    ThreatChanged threat_changed(agent: enemy, other: actor) {
        /// The name of the instance.
        instance: Arc<str> => Instance,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if the command names one.
        enemy: Option<AgentId>,
        /// Whose row, if the command names one.
        actor: Option<AgentId>,
        /// What it did.
        result: ThreatResult,
    } says "threat: {op}[ {actor}][ on the table of {enemy}][ in {instance}][, {result}]";
    /// A command on threat tables was refused.
    ThreatRefused threat_refused(agent: enemy, other: actor) {
        /// The name of the instance.
        instance: Arc<str> => Instance,
        /// The kind of command.
        op: ThreatOp,
        /// Whose table, if the command names one.
        enemy: Option<AgentId>,
        /// Whose row, if the command names one.
        actor: Option<AgentId>,
        /// Why.
        reason: ThreatRefusal,
    } says
        "threat: {op}[ {actor}][ on the table of {enemy}][ in {instance}] is refused ({reason})[ by the hook {by}]";
    /// An agent's target cursor opened or moved.
    Marked marked(agent: agent, other: target) {
        /// Whose cursor.
        agent: AgentId,
        /// Where it stands.
        target: AgentId,
    } says "{agent} marks {target}";
    /// The stare level moved by more than 0.01 from the level last announced.
    StareLevel stare_level(agent: agent, other: target) {
        /// Who is aimed at.
        agent: AgentId,
        /// Who aims, or did until it ceased to be the target.
        target: AgentId,
        /// From 0 to 1.
        level: f32,
    } says "{agent} feels the aim of {target} at level {level}";
    /// A stare was held for its threshold.
    StareCompleted stare_completed(agent: agent, other: target) {
        /// Who is aimed at.
        agent: AgentId,
        /// Who aims.
        target: AgentId,
        /// How long it was held.
        seconds: f64,
    } says "{agent} has been stared at by {target} for {seconds} s";
    /// An agent fired.
    Fired fired(agent: agent, other: target) {
        /// The shooter.
        agent: AgentId,
        /// Whom the shot is meant for.
        target: Option<AgentId>,
        /// The name of the weapon, unless the game has reported the shot.
        #[serde(default)]
        weapon: Option<Arc<str>>,
    } says "{agent} fires at {target}[ ({weapon})]";
    /// An agent was hit.
    Hit hit(agent: agent, other: by) {
        /// The victim.
        agent: AgentId,
        /// The attacker, which may have despawned since it fired.
        by: AgentId,
        /// The damage, as the game reported it.
        amount: f32,
        /// Where it came from, if that is known.
        position: Option<Vec3> => Unlisted,
        /// The name of the attacker's weapon, unless the game has reported the hit.
        #[serde(default)]
        weapon: Option<Arc<str>>,
    } says "{agent} is hit by {by} for {amount}[ ({weapon})]";
    /// An agent's life became `dead`.
    Died died(agent: agent) {
        /// Who died.
        agent: AgentId,
    } says "{agent} dies";
    /// An agent's route does not reach its goal, or does so again.
    Route route(agent: agent) {
        /// Whose route.
        agent: AgentId,
        /// What came of the search.
        status: RouteStatus,
        /// Where it wants to go.
        goal: Vec3,
        /// How far a partial route ends from that, in metres.
        gap: Option<f32>,
        /// What is in the way.
        why: Option<Arc<str>>,
    } says status == "complete" => "{agent} has a way to {goal} again"
        | status == "partial" => "{agent}'s way to {goal} ends {gap} m short[: {why}]"
        | status == "off_mesh" => "{agent} is not on ground from which to reach {goal}"
        | "{agent} has no way to {goal}[: {why}]";
    /// An agent gave up going somewhere.
    GaveUp gave_up(agent: agent) {
        /// Who gave up.
        agent: AgentId,
        /// Where it wanted to go.
        goal: Vec3,
        /// Why.
        reason: GiveUpReason,
    } says "{agent} gives up going to {goal} ({reason})";
    /// An agent noticed something that it would not fight: a body, a clue, or a noise.
    Noticed noticed(agent: agent, other: target) {
        /// Who noticed.
        agent: AgentId,
        /// By what.
        sense: Sense,
        /// The agent that it saw, or the maker of the noise.
        target: Option<AgentId>,
        /// The name of the clue, if it has one.
        clue: Option<Arc<str>> => Clue,
        /// The tag of the clue or the noise.
        tag: Option<Arc<str>>,
        /// Where that is.
        position: Vec3,
        /// For a noise: from 0 at the edge of earshot to 1 at the ear.
        strength: Option<f32>,
        /// For a noise: where it seems to come from.
        from: Option<Vec3>,
    } says sense == "hearing" => "{agent} notices a noise[ ({tag})][ by {target}] at {position}"
        | target => "{agent} notices {target} at {position}"
        | clue => "{agent} notices {clue} ({tag}) at {position}"
        | "{agent} notices {tag} at {position}";

    /// A receiver began to pick up another agent's active sensor or jammer.
    Illuminated illuminated(agent: agent, other: target) {
        /// Whose receiver.
        agent: AgentId,
        /// Who emits.
        target: AgentId,
        /// The name of the receiver.
        sensor: Arc<str>,
    } says "{agent} is illuminated by {target} ({sensor})";
    /// An agent began to open a door. This is the time to start its animation.
    DoorOpening door_opening(agent: agent) {
        /// Who opens it.
        agent: AgentId,
        /// The name of the door.
        door: Arc<str>,
        /// How long that takes.
        seconds: f32,
    } says "{agent} starts to open {door}";
    /// An agent has opened a door, whose leaves are now switched off.
    DoorOpened door_opened(agent: agent) {
        /// Who opened it.
        agent: AgentId,
        /// The name of the door.
        door: Arc<str>,
    } says "{agent} opens {door}";
    /// An agent has done its task. After `move` and `take` it holds the place.
    TaskDone task_done(agent: agent) {
        /// Whose task.
        agent: AgentId,
        /// Which task.
        task: TaskKind,
        /// What has ended it.
        why: Arc<str>,
    } says "{agent} has done its task {task}: {why}";
    /// An agent's task has failed, and so has ended.
    TaskFailed task_failed(agent: agent) {
        /// Whose task.
        agent: AgentId,
        /// Which task.
        task: TaskKind,
        /// What has gone wrong.
        why: Arc<str>,
    } says "{agent} has failed in its task {task}: {why}";
}
