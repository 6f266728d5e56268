//! Finds the sound server where libpulse would: by the environment, X11's root window and
//! `client.conf`, in that order, or else at the usual sockets.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::{env, fs};

const DEFAULT_PORT: u16 = 4713;

#[derive(Debug, PartialEq)]
pub(super) enum Address {
    Socket(PathBuf),
    Tcp(String, u16),
}

/// What a server has published on X11's root window.
///
/// The window's thread reads it for us. libX11 frees its locks as the process exits, and would
/// crash a thread of ours that was still in it.
#[derive(Clone, Default)]
pub(in crate::platform) struct Published {
    pub server: String,
    pub sink: String,
    pub cookie: String,
}

static PUBLISHED: OnceLock<Published> = OnceLock::new();

#[cfg(feature = "window")]
impl Published {
    /// Keeps it for the sound's thread. The first window's stands.
    pub fn note(self) {
        _ = PUBLISHED.set(self);
    }
}

pub(super) struct Config {
    pub addresses: Vec<Address>,
    pub sink: Option<String>,
    pub cookie: Option<Vec<u8>>,
}

impl Config {
    pub fn find() -> Self {
        let paths = [
            env::var_os("PULSE_CLIENTCONFIG").map(PathBuf::from),
            dirs::home_dir().map(|home| home.join(".pulse/client.conf")),
            dirs::config_dir().map(|it| it.join("pulse/client.conf")),
            Some("/etc/pulse/client.conf".into()),
        ];
        let file = paths.into_iter().flatten().find_map(read_with_drop_ins).unwrap_or_default();
        let Published { server, sink, cookie } = PUBLISHED.get().cloned().unwrap_or_default();
        let setting = |variable, published, key| {
            [env::var(variable).ok(), Some(published), value_in(&file, key)]
                .into_iter()
                .flatten()
                .find(|it| !it.is_empty())
        };

        let addresses = match setting("PULSE_SERVER", server, "default-server") {
            Some(list) => list
                .split_whitespace()
                .filter_map(|entry| address(entry, is_this_machine))
                .collect(),
            None => {
                let own = env::var_os("PULSE_RUNTIME_PATH")
                    .map(PathBuf::from)
                    .or(dirs::runtime_dir().map(|it| it.join("pulse")));
                own.into_iter()
                    .chain(["/var/run/pulse".into()])
                    .map(|folder| Address::Socket(folder.join("native")))
                    .collect()
            }
        };
        let cookie_file = value_in(&file, "cookie-file")
            .map(PathBuf::from)
            .or_else(pulseaudio::cookie_path_from_env);
        let cookie = hex::decode(cookie)
            .ok()
            .filter(|it| !it.is_empty())
            .or_else(|| fs::read(cookie_file?).ok());
        Self { addresses, sink: setting("PULSE_SINK", sink, "default-sink"), cookie }
    }
}

/// A file's text, followed by that of the files in its `.d` folder.
fn read_with_drop_ins(path: PathBuf) -> Option<String> {
    let mut others: Vec<_> = fs::read_dir(path.with_extension("conf.d"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path())
        .collect();
    others.retain(|path| path.extension().is_some_and(|it| it == "conf"));
    others.sort();
    let text = fs::read_to_string(path).ok()?;
    Some(others.iter().flat_map(fs::read_to_string).fold(text, |text, more| text + "\n" + &more))
}

/// The value on the last `key = value` line.
fn value_in(file: &str, key: &str) -> Option<String> {
    let settings = file.lines().filter_map(|line| line.split([';', '#']).next()?.split_once('='));
    settings
        .rev()
        .find(|it| it.0.trim() == key)
        .map(|it| it.1.trim().to_owned())
        .filter(|it| !it.is_empty())
}

fn is_this_machine(name: &str) -> bool {
    ["/etc/machine-id", "/proc/sys/kernel/hostname"]
        .iter()
        .flat_map(fs::read_to_string)
        .any(|it| it.trim() == name)
}

/// Reads one entry of a list of servers, unless it is marked as for another machine.
fn address(entry: &str, is_this_machine: impl Fn(&str) -> bool) -> Option<Address> {
    let entry = match entry.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
        Some((machine, rest)) => is_this_machine(machine).then_some(rest)?,
        None => entry,
    };
    if let Some(path) = entry.strip_prefix("unix:").or(entry.starts_with('/').then_some(entry)) {
        return Some(Address::Socket(path.into()));
    }
    let place = ["tcp:", "tcp4:", "tcp6:"]
        .iter()
        .find_map(|kind| entry.strip_prefix(kind))
        .unwrap_or(entry);
    let with_port =
        place.rsplit_once(':').and_then(|(host, port)| Some((host, port.parse().ok()?)));
    let (host, port) = with_port.unwrap_or((place, DEFAULT_PORT));
    Some(Address::Tcp(host.trim_matches(['[', ']']).into(), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_address_is_read() {
        let (socket, tcp) = (
            || Some(Address::Socket("/a/b".into())),
            |host: &str, port| Some(Address::Tcp(host.into(), port)),
        );
        let cases = [
            ("/a/b", socket()),
            ("unix:/a/b", socket()),
            ("{here}unix:/a/b", socket()),
            ("{there}/a/b", None),
            ("den", tcp("den", 4713)),
            ("tcp4:den:9", tcp("den", 9)),
            ("tcp6:[::1]", tcp("::1", 4713)),
            ("[::1]:9", tcp("::1", 9)),
        ];
        for (entry, expected) in cases {
            assert_eq!(address(entry, |name| name == "here"), expected, "{entry}");
        }
    }

    #[test]
    fn the_last_setting_counts_and_comments_do_not() {
        assert_eq!(
            value_in("a = 1\r\n a=2 ; two\r\n; a = 3\r\nb =\r\n", "a").as_deref(),
            Some("2")
        );
    }
}
