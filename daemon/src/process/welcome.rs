//! What `start` tells its user.

use std::{
    io::Write,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    thread,
    time::Duration,
};

use qrcode::{QrCode, render::unicode::Dense1x2};
use spawnite_protocol::{VERSION, discovery::Address};

use crate::game::Game;

/// `host` is the address that the daemon was asked to listen on.
pub fn greet(game: &Game, address: &Address, host: IpAddr, how_to_stop: &str) {
    // Only a name that needs no quoting goes into a line that is meant to be pasted into a shell.
    let is_plain =
        |name: &&str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter));
    let names = game.map_names();
    let map = names.iter().map(AsRef::as_ref).find(is_plain).unwrap_or("meadow");
    let url = friendly_url(address);
    let bearer = address
        .token
        .as_ref()
        .map(|token| format!("-H 'Authorization: Bearer {token}' "))
        .unwrap_or_default();
    // No quoting of JSON suits both cmd and PowerShell.
    let example = if cfg!(windows) {
        format!(r#"spawnited map terrain sculpt --map {map} --at "0,0" --radius 6 --height 2"#)
    } else {
        format!(
            r#"curl {bearer}{url}/maps/{map}/terrain -d '{{"tool":"sculpt","at":[0,0],"radius":6,"height":2}}'"#
        )
    };
    let _ = writeln!(
        std::io::stdout(),
        "spawnited {VERSION} is serving {}\n\n  \
         Editor  {}\n  \
         API     {url}/docs\n  \
         MCP     {url}/mcp\n  \
         Try     {example}\n  \
         Stop    {how_to_stop}\n{}",
        game.shown().display(),
        editor_link(&url, address),
        invitation(address, host).unwrap_or_default(),
    );
}

pub fn open_editor(address: &Address) {
    if let Err(error) = open::that_detached(editor_link(&friendly_url(address), address)) {
        let _ = writeln!(
            std::io::stderr(),
            "No browser could be opened ({error}): open the editor's link yourself."
        );
    }
}

/// Says where the game's daemon is, and opens its editor if that was asked for.
pub fn already_running(game: &Game, open: bool) -> String {
    // It may be only just starting.
    let mut attempts =
        (0..100).map(|_| Address::read(game.root()).ok_or_else(|| thread::sleep(Duration::from_millis(20))));
    let Some(address) = attempts.find_map(Result::ok) else {
        return "another daemon holds this game, and has not said where it listens: wait for it to start or stop".into();
    };
    if open {
        open_editor(&address);
    }
    format!(
        "this game's daemon is already running at {} (pid {}): use it, or run `spawnited stop` first",
        address.url, address.pid
    )
}

fn friendly_url(address: &Address) -> String {
    address.url.replace(&format!("//{}:", Ipv4Addr::LOCALHOST), "//localhost:")
}

fn editor_link(url: &str, address: &Address) -> String {
    address.token.as_ref().map_or_else(|| url.into(), |token| format!("{url}/?token={token}"))
}

/// The link for a phone or a teammate, as text and as a QR code.
fn invitation(address: &Address, host: IpAddr) -> Option<String> {
    address.token.as_ref()?;
    let port = address.url.rsplit_once(':')?.1.parse().ok()?;
    let own = if_addrs::get_if_addrs()
        .unwrap_or_default()
        .into_iter()
        .filter(|it| !it.is_loopback() && !it.is_link_local());
    let mut hosts: Vec<IpAddr> = own
        .map(|it| it.ip())
        .filter(|ip| host.is_unspecified() && (ip.is_ipv4() || host.is_ipv6()))
        .collect();
    hosts.sort_by_key(|ip| !matches!(ip, IpAddr::V4(ip) if ip.is_private()));
    let mut links: Vec<String> = hosts
        .iter()
        .map(|&ip| editor_link(&format!("http://{}", SocketAddr::new(ip, port)), address))
        .collect();
    if links.is_empty() {
        links.push(editor_link(&address.url, address));
    }
    // Drawn in the terminal's light colour on its dark one.
    let code = QrCode::new(&links[0])
        .ok()?
        .render::<Dense1x2>()
        .dark_color(Dense1x2::Light)
        .light_color(Dense1x2::Dark)
        .build();
    Some(format!(
        "\nFrom another machine. Whoever has this link can edit the maps:\n\n  {}\n\n{code}\n",
        links.join("\n  ")
    ))
}
