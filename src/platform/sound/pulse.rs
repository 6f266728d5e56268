//! Sound through PulseAudio's own protocol, which PipeWire speaks too. It needs no C library.
//!
//! Each effect is uploaded once to the server's sample cache, and the server does the mixing.
//! Between sounds there is no stream, and so no work.

use std::ffi::CString;
use std::io::{self, BufReader, Read};
use std::os::unix::net::UnixStream;

use pulseaudio::protocol::{self, Command, CommandReply};

use crate::game::{SAMPLE_RATE, Sound};

pub(super) struct Output {
    socket: BufReader<UnixStream>,
    version: u16,
    uploaded: Vec<&'static str>,
}

impl Output {
    pub fn open() -> Option<Self> {
        let socket = BufReader::new(UnixStream::connect(pulseaudio::socket_path_from_env()?).ok()?);
        let mut output = Self { socket, version: protocol::MAX_VERSION, uploaded: Vec::new() };
        let cookie = pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok());
        let auth = protocol::AuthParams {
            version: protocol::MAX_VERSION,
            supports_shm: false,
            supports_memfd: false,
            // A server that trusts its own user still insists on a cookie of the right length.
            cookie: cookie.unwrap_or_else(|| vec![0; 256]),
        };
        output.version =
            output.version.min(output.ask::<protocol::AuthReply>(&Command::Auth(auth))?.version);
        let mut props = protocol::Props::new();
        props.set(protocol::Prop::ApplicationName, c"blitcade");
        output.ask::<protocol::SetClientNameReply>(&Command::SetClientName(props))?;
        Some(output)
    }

    /// Plays a sound, and gives the output back if it still works.
    pub fn play(mut self, sound: &'static Sound) -> Option<Self> {
        // The cache is shared with every other program.
        let name = CString::new(format!("blitcade-{}", sound.name)).ok()?;
        if !self.uploaded.contains(&sound.name) {
            self.upload(&name, &sound.samples())?;
            self.uploaded.push(sound.name);
        }
        let (volume, props) = (protocol::Volume::NORM.as_u32(), protocol::Props::new());
        self.tell(&Command::PlaySample(protocol::PlaySampleParams {
            sink_index: None,
            sink_name: None,
            volume,
            name,
            props,
        }))?;
        Some(self)
    }

    fn upload(&mut self, name: &CString, samples: &[i16]) -> Option<()> {
        let bytes: Vec<u8> = samples.iter().flat_map(|sample| sample.to_le_bytes()).collect();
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
                props: protocol::Props::new(),
            }))?;
        protocol::write_memblock(self.socket.get_mut(), stream.channel, &bytes, 0).ok()?;
        self.tell(&Command::FinishUploadStream(stream.channel))
    }

    fn send(&mut self, command: &Command) -> Option<()> {
        // Each reply is read before the next command, so they need no numbers of their own.
        protocol::write_command_message(self.socket.get_mut(), 0, command, self.version).ok()
    }

    fn ask<Reply: CommandReply>(&mut self, command: &Command) -> Option<Reply> {
        self.send(command)?;
        Some(protocol::read_reply_message(&mut self.socket, self.version).ok()?.1)
    }

    /// Sends a command and skips its reply, whatever that holds.
    fn tell(&mut self, command: &Command) -> Option<()> {
        self.send(command)?;
        let length = protocol::read_descriptor(&mut self.socket).ok()?.length;
        io::copy(&mut (&mut self.socket).take(length.into()), &mut io::sink()).ok().map(drop)
    }
}
