//! Ogg: each stream of sound gets an empty list of comments, and other streams are left out.

use std::collections::HashMap;
use std::io::Cursor;

use ::ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

const FLAC: &[u8] = b"\x7fFLAC";

/// How each codec's first packet starts, and its second with no comments.
const CODECS: [(&[u8], &[u8]); 3] = [
    (b"\x01vorbis", b"\x03vorbis\0\0\0\0\0\0\0\0\x01"),
    (b"OpusHead", b"OpusTags\0\0\0\0\0\0\0\0"),
    (FLAC, b"\x84\0\0\x08\0\0\0\0\0\0\0\0"),
];

pub fn ogg(file: &[u8]) -> Option<Vec<u8>> {
    let (mut reader, mut writer) =
        (PacketReader::new(Cursor::new(file)), PacketWriter::new(Vec::new()));
    // Each stream's codec, and how many packets it has had.
    let mut streams = HashMap::new();
    // A file that is cut short plays as far as it goes.
    while let Ok(Some(packet)) = reader.read_packet() {
        let (serial, position) = (packet.stream_serial(), packet.absgp_page());
        if packet.first_in_stream() {
            let codec = CODECS.into_iter().find(|(start, _)| packet.data.starts_with(start));
            streams.extend(codec.map(|codec| (serial, (codec, 0))));
        }
        let Some(((codec, no_comments), count)) = streams.get_mut(&serial) else { continue };
        *count += 1;
        let is_flac = *codec == FLAC;
        let end = match packet.last_in_page() || is_flac && *count == 2 {
            _ if packet.last_in_stream() => PacketWriteEndInfo::EndStream,
            true => PacketWriteEndInfo::EndPage,
            false => PacketWriteEndInfo::NormalPacket,
        };
        let mut data = packet.data;
        match *count {
            // This is the number of FLAC's packets of metadata, of which only the comments stay.
            1 if is_flac => data.get_mut(7..9)?.copy_from_slice(&[0, 1]),
            2 => data = no_comments.to_vec(),
            _ if is_flac && !data.starts_with(&[0xff]) => continue,
            _ => {}
        }
        writer.write_packet(data, serial, end, position).ok()?;
    }
    streams.values().any(|(_, count)| *count > 2).then(|| writer.into_inner())
}
