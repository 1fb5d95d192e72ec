use std::time::Duration;

use hulldown_core::{AgentId, Clock, Contact, Life, Source, Timer, TimerKind, Vec3};

/// The latest that an agent learnt of its target's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum News {
    Nothing,
    /// It senses it now.
    Sensing,
    /// It sensed or heard it earlier.
    Memory,
    Report,
    Order,
    /// The pool tells it on every tick.
    Told,
}

/// What an agent knows of its target. It holds nothing of where a hidden target really is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub(crate) agent: AgentId,
    pub(crate) source: Source,
    pub(crate) news: News,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) distance: f32,
    pub(crate) exposure: f32,
    pub(crate) aim_point: Vec3,
    pub(crate) in_fire_range: bool,
    pub(crate) held: bool,
    /// The selector picked it, so the selector's own conditions can end it.
    pub(crate) picked: bool,
    /// A command found it, and the tick of its `target_found` is yet to run.
    pub(crate) fresh: bool,
    /// Its life when last validated.
    pub(crate) life: Life,
    pub(crate) since_news: Timer,
    pub(crate) lose_timer: Option<Timer>,
    pub(crate) next_signal: Option<Timer>,
    /// The tick that all this is true of.
    pub(crate) clock: Clock,
}

impl Target {
    /// Who the target is.
    pub fn agent(&self) -> AgentId {
        self.agent
    }

    /// How the agent came by it.
    pub fn source(&self) -> Source {
        self.source
    }

    /// Whether it is sensed now; with awareness, also detected.
    #[inline]
    pub fn is_sensed(&self) -> bool {
        self.news == News::Sensing
    }

    /// Whether it is sensed and within `fire_range`.
    #[inline]
    pub fn in_fire_range(&self) -> bool {
        self.in_fire_range
    }

    /// Whether the agent holds it, so that no lose timer runs.
    pub fn is_held(&self) -> bool {
        self.held
    }

    /// Whether it is hidden, and the latest news of it is a signal or a hit.
    pub fn is_reported(&self) -> bool {
        self.news == News::Report
    }

    /// False only while the agent has no idea where it is, like a pool agent with awareness that never noticed it.
    pub fn is_located(&self) -> bool {
        self.news != News::Nothing
    }

    /// Where it is while it is sensed, or told by the pool; otherwise where it was last known to be.
    ///
    /// For a target that [is not located](Self::is_located) this is the agent's own position: going there is staying.
    pub fn position(&self) -> Vec3 {
        self.position
    }

    /// Where it was last sensed or reported. `None` while its true position is known.
    pub fn last_known(&self) -> Option<Vec3> {
        matches!(self.news, News::Memory | News::Report | News::Order).then_some(self.position)
    }

    /// Its velocity when its position was learnt. A report or an order gives none.
    pub fn velocity(&self) -> Vec3 {
        self.velocity
    }

    /// Where it would be now, had it kept that velocity.
    pub fn predicted_position(&self) -> Vec3 {
        self.position + self.velocity * self.news_age().as_secs_f32()
    }

    /// How long ago its position was learnt.
    pub fn news_age(&self) -> Duration {
        self.since_news.elapsed(&self.clock)
    }

    /// A sight point that shows, while it is sensed.
    pub fn aim_point(&self) -> Option<Vec3> {
        self.is_sensed().then_some(self.aim_point)
    }

    /// The distance to its surface while its true position is known, and otherwise to [`position`](Self::position).
    pub fn distance(&self) -> f32 {
        self.distance
    }

    /// The share of its sight points that shows; 0 while it is hidden.
    pub fn exposure(&self) -> f32 {
        if self.is_sensed() { self.exposure } else { 0.0 }
    }

    /// The time left on the lose timer, if one runs.
    pub fn lose_in(&self) -> Option<Duration> {
        self.lose_timer.map(|timer| timer.remaining(&self.clock))
    }

    /// The kind and the whole length of the lose timer, if one runs.
    pub fn lose_timer(&self) -> Option<(TimerKind, Duration)> {
        self.lose_timer.map(|timer| (self.timer_kind(), timer.length()))
    }

    pub(crate) fn new(agent: AgentId, source: Source, life: Life, clock: &Clock) -> Self {
        Self {
            agent,
            source,
            news: News::Nothing,
            position: Vec3::ZERO,
            velocity: Vec3::ZERO,
            distance: 0.0,
            exposure: 0.0,
            aim_point: Vec3::ZERO,
            in_fire_range: false,
            held: false,
            picked: false,
            fresh: false,
            life,
            since_news: clock.timer(Duration::ZERO),
            lose_timer: None,
            next_signal: None,
            clock: *clock,
        }
    }

    pub(crate) fn timer_kind(&self) -> TimerKind {
        if self.news == News::Memory { TimerKind::Internal } else { TimerKind::External }
    }

    #[inline]
    pub(crate) fn learn(&mut self, news: News, position: Vec3, velocity: Vec3, clock: &Clock) {
        (self.news, self.position, self.velocity) = (news, position, velocity);
        self.since_news = clock.timer(Duration::ZERO);
    }

    #[inline]
    pub(crate) fn sense(&mut self, contact: &Contact, fire_range: Option<f32>, clock: &Clock) {
        self.learn(News::Sensing, contact.position, contact.velocity, clock);
        (self.distance, self.exposure, self.aim_point) = (contact.distance, contact.exposure, contact.point);
        self.in_fire_range = Self::can_fire_at(contact, fire_range);
        self.lose_timer = None;
    }

    #[inline]
    pub(crate) fn can_fire_at(contact: &Contact, fire_range: Option<f32>) -> bool {
        fire_range.is_none_or(|range| contact.distance <= range)
    }

    #[inline]
    pub(crate) fn hide(&mut self) {
        if matches!(self.news, News::Sensing | News::Told) {
            self.news = News::Memory;
        }
        self.in_fire_range = false;
        self.next_signal = None;
    }
}
