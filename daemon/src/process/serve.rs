use std::{
    io::{self, IsTerminal},
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use axum::serve::ListenerExt;
use spawnite_protocol::{VERSION, discovery::Address};
use spawnite_system::{paths::plain, process::allow_many_open_files};
use tokio::{sync::oneshot, task::block_in_place, time};
use tracing::Level;
use tracing_subscriber::{filter::Targets, layer::SubscriberExt, util::SubscriberInitExt};

use super::{options::StartOptions, port::bind, signals::signals, welcome};
use crate::{
    game::{Game, GameLock, LockError, Watcher},
    http::{self, EditorFiles, Guard, Mcp, Token},
    maps::{GameContext, Maps},
    state::Daemon,
};

const UPKEEP_EVERY: Duration = Duration::from_millis(250);
/// How long running requests get to finish once the daemon is told to stop. The rest are cancelled.
const GRACE: Duration = Duration::from_secs(1);
/// How long the last answers get to leave, once every write is done.
const FAREWELL: Duration = Duration::from_millis(500);

/// Runs the daemon until it is told to stop.
pub fn serve(game: Game, options: &StartOptions, mcp: Mcp, editor: EditorFiles) -> Result<(), String> {
    start_logging();
    allow_many_open_files();
    let lock = GameLock::take(&game).map_err(|error| match error {
        LockError::Taken => welcome::already_running(&game, options.open),
        LockError::Io(error) => {
            format!(
                "{} cannot be written ({error}): check its permissions",
                plain(&game.state_folder()).display()
            )
        }
    })?;
    #[cfg(all(target_os = "linux", target_pointer_width = "64"))]
    super::memory::keep_to_budget(&game);
    let maps = Arc::new(Maps::new(GameContext::new(game, lock, Arc::new(|_| Ok(())))));
    let runtime = tokio::runtime::Runtime::new()
        .map_err(|error| format!("the daemon could not start its threads: {error}"))?;
    let served = runtime.block_on(listen(Daemon::new(Arc::clone(&maps)), options, mcp, editor));
    runtime.shutdown_background();
    maps.context.lock.release();
    served
}

fn start_logging() {
    let asked = std::env::var("SPAWNITE_LOG").ok().and_then(|text| text.parse().ok());
    let filter = asked.unwrap_or_else(|| Targets::new().with_default(Level::INFO));
    let log = tracing_subscriber::fmt::layer().with_target(false).log_internal_errors(false);
    let log = log.with_writer(io::stderr).with_ansi(io::stderr().is_terminal());
    // The MCP SDK would log several lines for each request.
    let _ =
        tracing_subscriber::registry().with(filter.with_target("rmcp", Level::ERROR)).with(log).try_init();
}

async fn listen(daemon: Daemon, options: &StartOptions, mcp: Mcp, editor: EditorFiles) -> Result<(), String> {
    let Daemon { maps, lifetime, running, .. } = daemon.clone();
    let GameContext { game, lock, .. } = &*maps.context;
    let signalled = signals().map_err(|error| format!("the daemon could not listen for signals: {error}"))?;
    let (listener, address) = bind(options.host, options.port).await?;
    let hinted = Arc::clone(&maps);
    let watcher = Watcher::new(game.maps_folder(), move |name| hinted.hint(name));

    let unwritable = |error| {
        format!("{} cannot be written ({error}): check the disk", plain(&game.state_folder()).display())
    };
    let token = (!options.host.is_loopback()).then(|| Token::of(game)).transpose().map_err(unwritable)?;
    let guard = Guard::new(address, options.allow_origin.clone(), token.clone());
    let local = match address.ip() {
        IpAddr::V4(Ipv4Addr::UNSPECIFIED) => SocketAddr::new(Ipv4Addr::LOCALHOST.into(), address.port()),
        IpAddr::V6(Ipv6Addr::UNSPECIFIED) => SocketAddr::new(Ipv6Addr::LOCALHOST.into(), address.port()),
        _ => address,
    };
    let token = token.map(|token| token.reveal().into());
    let address =
        Address { url: format!("http://{local}"), pid: std::process::id(), version: VERSION.into(), token };

    let router = http::router(daemon.clone(), guard, mcp.route(&daemon, &address), editor);
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    // It listens until the last write is done, so that clients can see that it is still stopping.
    let (listening, finished) = oneshot::channel::<()>();
    let server =
        axum::serve(listener, router).with_graceful_shutdown(async move { finished.await.unwrap_or(()) });
    let server = tokio::spawn(server.into_future());

    lock.announce(address.clone()).map_err(unwritable)?;
    if options.detached {
        tracing::info!("spawnited {VERSION} is listening at {}", address.url);
    } else {
        welcome::greet(game, &address, options.host, "Ctrl+C");
    }
    if options.open {
        welcome::open_editor(&address);
    }

    let ended = tokio::select! {
        () = signalled => Ok(()),
        () = lifetime.stopped() => Ok(()),
        ended = upkeep(&daemon, watcher, options) => ended,
    };
    lifetime.stop();
    let _ = time::timeout(GRACE, until(|| running.is_idle())).await;
    running.close();
    block_in_place(|| maps.stop());
    drop(listening);
    let sockets_closed = until(|| lifetime.idle_for().is_some());
    let _ = time::timeout(FAREWELL, async { tokio::join!(server, sockets_closed) }).await;
    ended
}

async fn until(holds: impl Fn() -> bool) {
    while !holds() {
        time::sleep(Duration::from_millis(5)).await;
    }
}

/// Keeps the lock and the watcher alive. It returns when the daemon has no more reason to run.
async fn upkeep(daemon: &Daemon, mut watcher: Watcher, options: &StartOptions) -> Result<(), String> {
    let GameContext { game, lock, .. } = &*daemon.maps.context;
    loop {
        time::sleep(UPKEEP_EVERY).await;
        match lock.maintain() {
            Err(LockError::Taken) => {
                return Err("the lock file was removed and another daemon has taken the game over".into());
            }
            Err(LockError::Io(_)) if !game.root().is_dir() => return Err("the game's folder is gone".into()),
            Err(LockError::Io(error)) => tracing::debug!("the state folder could not be kept up: {error}"),
            Ok(()) => block_in_place(|| daemon.maps.context.drafts.maintain()),
        }
        daemon.requests().forget_silent_agents();
        if watcher.follow_folder() {
            daemon.maps.hint(None);
        }
        block_in_place(|| daemon.maps.let_idle_maps_go(Duration::from_secs(options.idle_close)));
        if daemon
            .lifetime
            .idle_for()
            .zip(options.idle_exit)
            .is_some_and(|(idle, most)| idle.as_secs() >= most)
        {
            tracing::info!("stopping, since no client has come for a while");
            return Ok(());
        }
    }
}
