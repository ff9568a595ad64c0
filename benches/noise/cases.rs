//! What is measured.

use rollhouse::noise::{Area, Fractal, Kind, Options, Warp, WarpKind};

pub const SIDE: usize = 512;
pub const OCTAVES: usize = 5;
pub const KINDS: [Kind; 6] =
    [Kind::OpenSimplex2, Kind::OpenSimplex2S, Kind::Perlin, Kind::Cellular, Kind::Value, Kind::ValueCubic];
pub const WARPS: [WarpKind; 3] = [WarpKind::OpenSimplex2, WarpKind::OpenSimplex2Reduced, WarpKind::BasicGrid];

pub struct Case {
    pub name: String,
    pub options: Options,
    pub area: Area,
}

pub fn case(kind: Kind, axes: usize, step: f64, warp: Option<WarpKind>) -> Case {
    let mut options = Options::default();
    let mut area = Area::new(SIDE as u32, SIDE as u32);
    (options.kind, options.fractal, options.octaves) = (kind, Fractal::FBm, OCTAVES as u32);
    (area.z, area.step) = ((axes == 3).then_some(37.5), step);
    let mut name = format!("{kind:?} {axes}D");
    if step != 1.0 {
        name += &format!(", step {step}");
    }
    if let Some(kind) = warp {
        options.warp.insert(Warp::default()).kind = kind;
        name += &format!(", warp {kind:?}");
    }
    Case { name, options, area }
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (step, warp) in [(1.0, None), (32.0, None), (1.0, Some(WARPS[0]))] {
        for axes in [2, 3] {
            cases.extend(KINDS.map(|kind| case(kind, axes, step, warp)));
        }
    }
    for &warp in &WARPS[1..] {
        cases.extend([2, 3].map(|axes| case(Kind::OpenSimplex2, axes, 1.0, Some(warp))));
    }
    cases
}
