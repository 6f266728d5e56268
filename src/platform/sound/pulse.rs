//! Sound through PulseAudio's own protocol, which PipeWire speaks too. It needs no C library.
//!
//! Each effect is uploaded once to the server's sample cache, and the server does the mixing.
//! Between sounds there is no stream, and so no work.

use std::ffi::CString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{BufReader, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::{self, Command, CommandReply};

use super::pulse_config::{Address, Config};
use crate::game::{SAMPLE_RATE, Sound};

/// A server that takes longer than this is given up on.
const PATIENCE: Duration = Duration::from_secs(2);

trait Socket: Read + Write {}
impl<T: Read + Write> Socket for T {}

pub(super) struct Server {
    socket: BufReader<Box<dyn Socket>>,
    version: u16,
    sink: Option<CString>,
    /// Each sound that the server has, and its name there.
    uploaded: Vec<(&'static Sound, CString)>,
}

fn dial(address: &Address) -> Option<Box<dyn Socket>> {
    Some(match address {
        Address::Socket(path) => {
            let socket = UnixStream::connect(path).ok()?;
            socket.set_read_timeout(Some(PATIENCE)).ok()?;
            Box::new(socket)
        }
        Address::Tcp(host, port) => {
            let mut places = (host.as_str(), *port).to_socket_addrs().ok()?;
            let socket =
                places.find_map(|place| TcpStream::connect_timeout(&place, PATIENCE).ok())?;
            socket.set_read_timeout(Some(PATIENCE)).and(socket.set_nodelay(true)).ok()?;
            Box::new(socket)
        }
    })
}

impl Server {
    pub fn connect() -> Option<Self> {
        let config = Config::find();
        config.addresses.iter().find_map(|address| Self::greet(dial(address)?, &config))
    }

    fn greet(socket: Box<dyn Socket>, config: &Config) -> Option<Self> {
        let sink = config.sink.clone().and_then(|name| CString::new(name).ok());
        let mut server = Self {
            socket: BufReader::new(socket),
            version: protocol::MAX_VERSION,
            sink,
            uploaded: Vec::new(),
        };
        let auth = protocol::AuthParams {
            version: protocol::MAX_VERSION,
            supports_shm: false,
            supports_memfd: false,
            // A server that trusts its own user still insists on a cookie of the right length.
            cookie: config.cookie.clone().unwrap_or_else(|| vec![0; 256]),
        };
        server.version =
            server.version.min(server.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"blitcade");
        server.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Some(server)
    }

    /// Plays a sound, and gives the server back if it still works.
    pub fn play(mut self, sound: &'static Sound) -> Option<Self> {
        let name = match self.uploaded.iter().find(|it| it.0 == sound) {
            Some((_, name)) => name.clone(),
            None => self.upload(sound)?,
        };
        let (volume, props) = (protocol::Volume::NORM.as_u32(), protocol::Props::new());
        self.tell(&Command::PlaySample(protocol::PlaySampleParams {
            sink_index: None,
            sink_name: self.sink.clone(),
            volume,
            name,
            props,
        }))?;
        Some(self)
    }

    fn upload(&mut self, sound: &'static Sound) -> Option<CString> {
        let bytes: Vec<u8> =
            sound.samples().iter().flat_map(|sample| sample.to_le_bytes()).collect();
        // The cache is shared with every other program, and two games may each have a "jump".
        let mut hasher = DefaultHasher::new();
        bytes.hash(&mut hasher);
        let name = CString::new(format!("blitcade-{:016x}", hasher.finish())).ok()?;
        // PipeWire takes the sample's name from here alone.
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::MediaName, &name);
        let stream: protocol::CreateUploadStreamReply =
            self.ask(&Command::CreateUploadStream(protocol::UploadStreamParams {
                media_name: Some(name.clone()),
                sample_spec: protocol::SampleSpec {
                    format: protocol::SampleFormat::S16Le,
                    channels: 1,
                    sample_rate: SAMPLE_RATE,
                },
                channel_map: protocol::ChannelMap::mono(),
                length: bytes.len() as u32,
                props,
            }))?;
        protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0).ok()?;
        self.tell(&Command::FinishUploadStream(stream.channel))?;
        self.uploaded.push((sound, name.clone()));
        Some(name)
    }

    fn send(&mut self, command: &Command) -> Option<()> {
        // Each reply is read before the next command, so they need no numbers of their own.
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version).ok()
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Option<Reply> {
        self.send(command)?;
        Some(protocol::read_reply_message(&mut self.socket, self.version).ok()?.1)
    }

    /// Sends a command, and sees only whether it was refused.
    fn tell(&mut self, command: &Command) -> Option<()> {
        self.send(command)?;
        let length = protocol::read_descriptor(&mut self.socket).ok()?.length;
        let mut reply = Vec::new();
        (&mut self.socket).take(length.into()).read_to_end(&mut reply).ok()?;
        // It begins with its kind as a tagged number, and an error's is 0.
        (!reply.starts_with(b"L\0\0\0\0")).then_some(())
    }
}
