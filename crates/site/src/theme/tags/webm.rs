//! WebM and Matroska. What must go becomes a Void element of its size.

use std::ops::Range;

const VOID: u8 = 0xec;
const TRACK: u64 = 0xae;
const TRACK_NUMBER: u64 = 0xd7;
const TRACK_TYPE: u64 = 0x83;
const SOUND: u8 = 2;
const SIMPLE_BLOCK: u64 = 0xa3;
const BLOCK_GROUP: u64 = 0xa0;
const BLOCK: u64 = 0xa1;
/// Segment, Info, Tracks and Cluster. A recorder may leave their sizes open.
const PARENTS: [u64; 4] = [0x1853_8067, 0x1549_a966, 0x1654_ae6b, 0x1f43_b675];
/// The header; the scale of time, the duration and the two programs' names; a cluster's time; and a
/// track's number, id, type, lacing, codec, its setup, delay and pre-roll, duration, sound and encoding.
const KEPT: [u64; 17] = [
    0x1a45_dfa3,
    0x2a_d7b1,
    0x4489,
    0x4d80,
    0x5741,
    0xe7,
    TRACK_NUMBER,
    0x73c5,
    TRACK_TYPE,
    0x9c,
    0x86,
    0x63a2,
    0x56aa,
    0x56bb,
    0x23_e383,
    0xe1,
    0x6d80,
];

pub fn webm(file: &[u8]) -> Option<Vec<u8>> {
    let (mut cleaned, mut start, mut sound_tracks) = (Vec::new(), 0, Vec::new());
    while let Some((id, content)) = element(file, start) {
        let is_kept = match id {
            TRACK => {
                let is_sound = child(file, content.clone(), TRACK_TYPE)?.last() == Some(&SOUND);
                sound_tracks.extend(
                    child(file, content.clone(), TRACK_NUMBER)?.last().filter(|_| is_sound),
                );
                is_sound
            }
            SIMPLE_BLOCK | BLOCK_GROUP => {
                let block = if id == SIMPLE_BLOCK {
                    Some(&file[content.clone()])
                } else {
                    child(file, content.clone(), BLOCK)
                };
                block
                    .and_then(<[u8]>::first)
                    .is_some_and(|track| sound_tracks.contains(&(track & 0x7f)))
            }
            _ => KEPT.contains(&id) || PARENTS.contains(&id),
        };
        let is_entered = is_kept && (id == TRACK || PARENTS.contains(&id));
        let end = if is_entered { content.start } else { content.end };
        match end - start {
            _ if is_kept => cleaned.extend(&file[start..end]),
            size @ ..9 => cleaned.extend([VOID, 0x80 | (size - 2) as u8]),
            size => cleaned
                .extend([VOID].into_iter().chain((1 << 56 | (size as u64 - 9)).to_be_bytes())),
        }
        cleaned.resize(end, 0);
        start = end;
    }
    (!sound_tracks.is_empty()).then_some(cleaned)
}

/// The id and the content of the element at `start`.
fn element(file: &[u8], start: usize) -> Option<(u64, Range<usize>)> {
    // A number's leading zeros say how many more bytes it has.
    let number = |at: usize| {
        let length =
            Some(file.get(at)?.leading_zeros() as usize + 1).filter(|&length| length <= 8)?;
        Some((
            file.get(at..at + length)?.iter().fold(0, |all, &byte| all << 8 | u64::from(byte)),
            length,
        ))
    };
    let (id, id_length) = number(start)?;
    let (size, size_length) = number(start + id_length)?;
    let content = start + id_length + size_length;
    let size = (size ^ 1 << (7 * size_length)).min((file.len() - content) as u64);
    Some((id, content..content + size as usize))
}

fn child(file: &[u8], parent: Range<usize>, wanted: u64) -> Option<&[u8]> {
    let file = &file[..parent.end];
    let mut children = std::iter::successors(element(file, parent.start), |(_, content)| {
        element(file, content.end)
    });
    children.find(|(id, _)| *id == wanted).map(|(_, content)| &file[content])
}
