use std::fmt;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::connection::{self, News};
use super::game::Game;
use super::listener::Listener;
use super::session::Session;
use crate::protocol::ToGame;
use crate::{Address, LinkError};

/// The most requests that wait for the game, and that one call carries out. A client that sends more has to wait.
const MOST_REQUESTS: usize = 32;
/// How often a paused game looks whether a client has room again for its frame.
const PAUSED_POLL: Duration = Duration::from_millis(20);
/// How long a game that ends gives its last answers to be written.
const FAREWELL: Duration = Duration::from_millis(250);

/// Lets `hulldown view --attach` and `hulldown control` join a game. Dropping it ends that.
///
/// ```
/// use hulldown::prelude::*;
/// use hulldown::rapier3d::prelude::*;
///
/// let (mut physics, mut world, dt) = (PhysicsWorld::new(), AiWorld::new(), std::time::Duration::from_millis(20));
/// # let name = &format!("doc-link-{}", std::process::id());
/// let mut link = hulldown_link::Link::listen(name)?;
/// for _ in 0..100 {
///     world.before_physics(&mut physics, dt);
///     physics.step();
///     world.after_physics(&physics, dt);
///     link.wait((&mut world, &physics));
/// }
/// # Ok::<(), hulldown_link::LinkError>(())
/// ```
pub struct Link {
    listener: Listener,
    /// It is never locked. The mutex lets an engine keep the link among resources that threads share.
    news: Mutex<Receiver<News>>,
    /// What [`idle`](Self::idle) was woken by.
    next: Option<News>,
    session: Session,
}

impl Link {
    /// Listens under a name, on a local socket that only the same user can open. It opens no network port.
    pub fn listen(name: &str) -> Result<Self, LinkError> {
        Self::listen_at(&Address::local(name)?)
    }

    /// Listens at any address. With [`Address::tcp`], that is a network port.
    pub fn listen_at(address: &Address) -> Result<Self, LinkError> {
        let (sender, news) = mpsc::sync_channel(MOST_REQUESTS);
        Ok(Self {
            listener: Listener::start(address, sender)?,
            news: news.into(),
            next: None,
            session: Session::default(),
        })
    }

    /// Where it listens. For TCP on port 0, this has the port that it got.
    pub fn address(&self) -> &Address {
        &self.listener.address
    }

    /// Names the files that the game's kinds of agent come from, such as `profiles.files()`, so that the window can write
    /// a change into them.
    pub fn set_files(&mut self, files: impl IntoIterator<Item = impl AsRef<Path>>) {
        let found = files.into_iter().filter_map(|file| file.as_ref().canonicalize().ok());
        // A message can hold only names that are Unicode.
        self.session.files = found.filter(|file| file.to_str().is_some()).collect();
    }

    /// Shows the last tick to those who watch, and carries out their requests. Gives whether the game may run its next
    /// tick. It never blocks.
    ///
    /// Call it between any two ticks, and go on calling it while it gives `false`.
    #[must_use = "the game must not run a tick while this is false"]
    pub fn update(&mut self, mut game: impl Game) -> bool {
        self.serve(&mut game)
    }

    /// Like [`update`](Self::update), but while the game is paused it does not return, as at a debugger's breakpoint.
    pub fn wait(&mut self, mut game: impl Game) {
        while !self.serve(&mut game) {
            self.idle(PAUSED_POLL);
        }
    }

    /// Sleeps for at most `time`, and wakes as soon as there is a request for the next [`update`](Self::update).
    pub fn idle(&mut self, time: Duration) {
        if self.next.is_none() {
            self.next = self.news().recv_timeout(time).ok();
        }
    }

    /// Pauses the game until a client resumes it, so that one can attach before anything has happened.
    pub fn pause(&mut self) {
        self.session.end_steps("the game has paused itself");
        self.session.pause(None);
    }

    /// Whether the next tick belongs to a step. Somebody is waiting for it, so it need not keep to real time.
    pub fn is_stepping(&self) -> bool {
        self.session.is_stepping()
    }

    /// Whether a window is attached.
    pub fn is_watched(&self) -> bool {
        self.session.is_watched()
    }

    fn news(&mut self) -> &mut Receiver<News> {
        self.news.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn serve(&mut self, game: &mut dyn Game) -> bool {
        self.session.notice_tick(game.ai_mut());
        for _ in 0..MOST_REQUESTS {
            let Some(news) = self.next.take().or_else(|| self.news().try_recv().ok()) else { break };
            self.session.take(news, game);
        }
        self.session.publish(game);
        self.session.may_run()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        const ENDED: &str = "the game has ended";
        self.session.end_steps(ENDED);
        self.session.send_answers();
        let unheard: Vec<_> = self.next.take().into_iter().chain(self.news().try_iter().take(MOST_REQUESTS)).collect();
        let newcomers = unheard.iter().filter_map(|news| match news {
            News::Joined { outbox, .. } => Some(&**outbox),
            _ => None,
        });
        let (outboxes, deadline): (Vec<_>, _) =
            (self.session.outboxes().chain(newcomers).collect(), Instant::now() + FAREWELL);
        outboxes.iter().for_each(|outbox| outbox.close(ENDED));
        outboxes.iter().for_each(|outbox| outbox.wait_until_done(deadline));
    }
}

impl fmt::Debug for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Link").field("address", self.address()).finish_non_exhaustive()
    }
}

/// Reads all that a client has sent as a game does, and carries it out. `run_tick` is called after each request.
pub fn read_as_game<G: Game>(
    mut bytes: &[u8],
    game: &mut G,
    mut run_tick: impl FnMut(&mut G),
) -> Result<(), LinkError> {
    let (watches, mut session) = (connection::read_hello(&mut bytes, None)?.watches, Session::default());
    session.take(News::Joined { client: 0, watches, outbox: Arc::default() }, game);
    while !bytes.is_empty() {
        if let ToGame::Request(number, request) = connection::read_message(&mut bytes)? {
            session.take(News::Asked { client: 0, number, request: Box::new(request) }, game);
            session.publish(game);
            run_tick(game);
            session.notice_tick(game.ai_mut());
        }
    }
    Ok(())
}
