use crate::clock::Clock;
use crate::id::AgentId;

/// True on one tick in every `seconds`. Agents take turns, so that their work is spread over the ticks.
pub fn is_due(clock: &Clock, agent: AgentId, seconds: f32) -> bool {
    let period = (f64::from(seconds) * 1e9) as u64;
    let phase = (agent.serial().wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 20) % period;
    (clock.time().as_nanos() as u64).wrapping_add(phase) % period < clock.dt().as_nanos() as u64
}
