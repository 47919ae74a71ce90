//! Takes all but the sound out of a sound's file: tags, cover art, chapters, dates and video.
//!
//! A library for tags removes the tags that it knows. Here only what a decoder needs is kept, and
//! the encoded sound is never touched.

mod mp4;
mod ogg;
mod webm;

pub use mp4::mp4;
pub use ogg::ogg;
pub use webm::webm;

/// Any file may have ID3, APE or Lyrics3 tags before and after it. An MP3 or AAC has no others.
pub fn unwrapped(mut file: &[u8]) -> &[u8] {
    while let Some(rest) = after_tag(file).or_else(|| before_tag(file)) {
        file = rest;
    }
    file
}

fn after_tag(file: &[u8]) -> Option<&[u8]> {
    let [b'I', b'D', b'3', _, _, flags, size @ ..] = *file.first_chunk::<10>()? else {
        return None;
    };
    let rest = file.get(id3_length(size) + if flags & 0x10 == 0 { 10 } else { 20 }..)?;
    // Some programs add padding that the tag doesn't count.
    Some(&rest[rest.iter().take_while(|&&byte| byte == 0).count()..])
}

fn before_tag(file: &[u8]) -> Option<&[u8]> {
    let tail =
        |length: usize, start: &[u8]| file[file.len().checked_sub(length)?..].strip_prefix(start);
    let length = if let Some(footer) = tail(32, b"APETAGEX") {
        let header = if footer[15] & 0x80 == 0 { 0 } else { 32 };
        u32::from_le_bytes(*footer[4..].first_chunk()?).checked_add(header)? as usize
    } else if let Some(footer) = tail(10, b"3DI") {
        id3_length(*footer.last_chunk()?) + 20
    } else if tail(9, b"LYRICS200").is_some() {
        str::from_utf8(&tail(15, b"")?[..6]).ok()?.parse::<usize>().ok()? + 15
    } else {
        tail(128, b"TAG").map(|_| 128).or(tail(227, b"TAG+").map(|_| 227))?
    };
    Some(&file[..file.len().checked_sub(length.max(1))?])
}

fn id3_length(digits: [u8; 4]) -> usize {
    digits.into_iter().fold(0, |length, digit| length << 7 | usize::from(digit & 0x7f))
}

/// Keeps the format and the samples.
pub fn wav(file: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut rest) = (b"WAVE".to_vec(), file.get(12..)?);
    loop {
        let (name, body) = rest.split_first_chunk::<4>()?;
        let (size, body) = body.split_first_chunk()?;
        // A recorder that was interrupted leaves the size open.
        let size = match u32::from_le_bytes(*size) {
            0 if name == b"data" => body.len(),
            size => body.len().min(size as usize),
        };
        if [b"fmt ", b"fact", b"data"].contains(&name) {
            kept.extend(
                [&name[..], &(size as u32).to_le_bytes(), &body[..size], &[0][..size % 2]].concat(),
            );
        }
        if name == b"data" {
            return Some([&b"RIFF"[..], &(kept.len() as u32).to_le_bytes(), &kept].concat());
        }
        rest = body.get(size + size % 2..)?;
    }
}

/// Keeps the first block of metadata, which describes the stream, and the frames.
pub fn flac(file: &[u8]) -> Option<Vec<u8>> {
    const IS_LAST: u8 = 0x80;
    let mut rest = file.get(4..)?;
    loop {
        let (&[kind, high, middle, low], body) = rest.split_first_chunk()?;
        rest = body.get(u32::from_be_bytes([0, high, middle, low]) as usize..)?;
        if kind & IS_LAST != 0 {
            return Some([&b"fLaC"[..], &[IS_LAST], file.get(5..42)?, rest].concat());
        }
    }
}
