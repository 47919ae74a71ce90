//! MP4 and M4A. Tables point into the file, so what must go is blanked in its place.

use std::ops::Range;

/// The boxes that hold others, each with those of them that stay.
const KEPT: [(&[u8; 4], &[u8]); 7] = [
    (b"file", b"ftypmoovmdatmoofsidxstyp"),
    (b"moov", b"mvhdtrakmvexudta"),
    (b"trak", b"tkhdedtsmdia"),
    (b"mdia", b"mdhdhdlrminf"),
    (b"udta", b"meta"),
    (b"meta", b"hdlrilst"),
    (b"ilst", b"----"),
];

/// A box's name, where that stands, and its content.
type Box = ([u8; 4], usize, Range<usize>);

/// Gives nothing for a damaged file, or one with a video in fragments.
pub fn mp4(file: &[u8]) -> Option<Vec<u8>> {
    let top = boxes(file, 0..file.len());
    // Where each chunk of samples starts, and whether it is sound.
    let mut chunks = Vec::new();
    for (_, _, track) in boxes(file, find(file, 0..file.len(), &[b"moov"])?)
        .into_iter()
        .filter(|it| &it.0 == b"trak")
    {
        let is_sound = is_sound(file, track.clone());
        if !is_sound && top.iter().any(|it| &it.0 == b"moof") {
            return None;
        }
        for (name, width) in [(b"stco", 4), (b"co64", 8)] {
            let table = find(file, track.clone(), &[b"mdia", b"minf", b"stbl", name]);
            let offsets = table.and_then(|table| file[table].get(8..)).unwrap_or_default();
            chunks.extend(offsets.chunks_exact(width).map(|offset| (number(offset), is_sound)));
        }
    }
    chunks.extend(top.iter().map(|(_, _, content)| (content.end, true)));
    chunks.sort_unstable();
    let mut cleaned = file.to_vec();
    for pair in chunks.windows(2).filter(|pair| !pair[0].1) {
        cleaned.get_mut(pair[0].0..pair[1].0)?.fill(0);
    }
    blank(&mut cleaned, b"file", 0..file.len());
    cleaned.truncate(top.last()?.2.end);
    Some(cleaned)
}

fn blank(file: &mut [u8], parent: &[u8; 4], place: Range<usize>) {
    let Some((_, kept)) = KEPT.into_iter().find(|(name, _)| *name == parent) else { return };
    for (name, name_at, content) in boxes(file, place) {
        let is_kept = match &name {
            _ if !kept.as_chunks().0.contains(&name) => false,
            b"trak" => is_sound(file, content.clone()),
            // This one tag says how much silence the encoder added.
            b"----" => file[content.clone()].windows(8).any(|text| text == b"iTunSMPB"),
            _ => true,
        };
        let body = &mut file[content.clone()];
        let private = match &name {
            _ if !is_kept => 0..body.len(),
            // When it was made and changed.
            b"mvhd" | b"tkhd" | b"mdhd" => 4..if body.first() == Some(&1) { 20 } else { 12 },
            // A track's name.
            b"hdlr" => 24..body.len(),
            _ => 0..0,
        };
        body.get_mut(private).unwrap_or_default().fill(0);
        match &name {
            _ if !is_kept => file[name_at..][..4].copy_from_slice(b"free"),
            // In an MP4 it starts with a version, and in QuickTime's files with its first box.
            b"meta" if body.starts_with(&[0; 4]) => {
                blank(file, &name, content.start + 4..content.end)
            }
            _ => blank(file, &name, content),
        }
    }
}

fn is_sound(file: &[u8], track: Range<usize>) -> bool {
    find(file, track, &[b"mdia", b"hdlr"])
        .is_some_and(|handler| file[handler].get(8..12) == Some(b"soun"))
}

fn find(file: &[u8], place: Range<usize>, path: &[&[u8; 4]]) -> Option<Range<usize>> {
    path.iter().try_fold(place, |place, name| {
        Some(boxes(file, place).into_iter().find(|it| it.0 == **name)?.2)
    })
}

fn boxes(file: &[u8], mut place: Range<usize>) -> Vec<Box> {
    let next = || {
        let (rest, start) = (&file[place.clone()], place.start);
        let (size, header) = match number(rest.get(..4)?) {
            0 => (rest.len(), 8),
            1 => (number(rest.get(8..16)?), 16),
            size => (size, 8),
        };
        let size = Some(size.min(rest.len())).filter(|&size| size >= header)?;
        place.start += size;
        Some((*rest[4..].first_chunk()?, start + 4, start + header..start + size))
    };
    std::iter::from_fn(next).collect()
}

fn number(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}
