//! The sliders, by which all that a drag can do is also done with a keyboard, and the rest too.

use super::layout::{self, LENGTH, LONGEST, NEAREST, measure, opening};
use wingbeat_sim::{Blueprint, PieceKind};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slider {
    Across,
    Height,
    Gap,
    Length,
    Strength,
    OtherHeight,
    OtherGap,
    Every,
    Phase,
    Finish,
    Par,
}

/// A slider's state.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SliderState {
    pub value: i32,
    pub least: i32,
    pub most: i32,
}

impl Slider {
    pub const OF_PIECE: [Slider; 9] = {
        use Slider::*;
        [Height, Gap, Length, Strength, OtherHeight, OtherGap, Every, Phase, Across]
    };
    pub const OF_COURSE: [Slider; 2] = [Slider::Finish, Slider::Par];

    /// `None` where the chosen piece has no such thing. Heights count up from the ground.
    pub(super) fn read(self, blueprint: &Blueprint, chosen: Option<usize>) -> Option<SliderState> {
        let (ground, piece) =
            (layout::ground(blueprint), chosen.map(|place| blueprint.pieces[place]));
        let (finish, end) = (i32::from(blueprint.finish), layout::end(blueprint));
        let gap = piece.filter(|it| it.kind.is_wall()).map(|it| measure(it.gap));
        let swing = piece.and_then(|it| it.swing);
        let (value, [least, most]) = match (self, piece.map(|it| it.kind)) {
            (Slider::Across, _) => {
                let [left, right] = layout::span(&piece?, blueprint);
                (left, [NEAREST, finish - (right - left)])
            }
            (Slider::Height, Some(PieceKind::Berry)) => (ground - i32::from(piece?.y), [0, ground]),
            (Slider::Height, _) => (ground - gap?.0, [0, ground]),
            (Slider::Gap, _) => (gap?.1, [0, ground]),
            (Slider::Length, Some(PieceKind::Tunnel | PieceKind::Air(_))) => {
                (piece?.length.into(), LENGTH)
            }
            (Slider::Strength, Some(PieceKind::Air(air))) => {
                (piece?.percent.into(), [10, air.strongest().into()])
            }
            (Slider::OtherHeight, _) => (ground - measure(swing?.to).0, [0, ground]),
            (Slider::OtherGap, _) => (measure(swing?.to).1, [0, ground]),
            (Slider::Every, _) => (swing?.every.into(), [60, 2000]),
            (Slider::Phase, _) => (swing?.phase.into(), [0, 99]),
            (Slider::Finish, _) => (finish, [end, (end + 2000).min(LONGEST)]),
            (Slider::Par, _) => (blueprint.par.into(), [1, (finish / 25).max(60)]),
            (Slider::Length | Slider::Strength, _) => return None,
        };
        Some(SliderState { value, least: least.min(value), most: most.max(value) })
    }

    pub(super) fn turn(self, blueprint: &mut Blueprint, chosen: Option<usize>, value: i32) {
        let Some(before) = self.read(blueprint, chosen) else { return };
        let (value, ground) = (value.clamp(before.least, before.most), layout::ground(blueprint));
        let piece = chosen.map(|place| &mut blueprint.pieces[place]);
        match (self, piece) {
            (Slider::Finish, _) => blueprint.finish = value as u16,
            (Slider::Par, _) => blueprint.par = value as u16,
            (_, None) => {}
            (Slider::Across, Some(piece)) => piece.x = value as u16,
            (Slider::Height, Some(piece)) if piece.kind == PieceKind::Berry => {
                piece.y = (ground - value) as u16
            }
            (Slider::Height, Some(piece)) => {
                piece.gap = opening(ground - value, measure(piece.gap).1, ground)
            }
            (Slider::Gap, Some(piece)) => piece.gap = opening(measure(piece.gap).0, value, ground),
            (Slider::Length, Some(piece)) => piece.length = value as u16,
            (Slider::Strength, Some(piece)) => piece.percent = value as u8,
            (_, Some(piece)) => {
                let Some(swing) = &mut piece.swing else { return };
                let (middle, size) = measure(swing.to);
                match self {
                    Slider::OtherHeight => swing.to = opening(ground - value, size, ground),
                    Slider::OtherGap => swing.to = opening(middle, value, ground),
                    Slider::Every => swing.every = value as u16,
                    _ => swing.phase = value as u8,
                }
            }
        }
    }
}
