//! Tests of the noise, and the random options that they share.

mod exactness;
mod graphs;
mod pinned;
mod refusals;
mod seamless;

use fearless_simd::Level;
use fearless_simd::prelude::*;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::engine::{Seed, json};

const KINDS: [Kind; 6] =
    [Kind::OpenSimplex2, Kind::OpenSimplex2S, Kind::Perlin, Kind::Cellular, Kind::Value, Kind::ValueCubic];
const FRACTALS: [Fractal; 4] = [Fractal::None, Fractal::FBm, Fractal::Ridged, Fractal::PingPong];
const DISTANCES: [CellularDistance; 4] = {
    use CellularDistance::*;
    [Euclidean, EuclideanSq, Manhattan, Hybrid]
};
const RETURNS: [CellularReturn; 7] = {
    use CellularReturn::*;
    [CellValue, Distance, Distance2, Distance2Add, Distance2Sub, Distance2Mul, Distance2Div]
};
const WARP_KINDS: [WarpKind; 3] =
    [WarpKind::OpenSimplex2, WarpKind::OpenSimplex2Reduced, WarpKind::BasicGrid];
const WARP_FRACTALS: [WarpFractal; 3] =
    [WarpFractal::None, WarpFractal::Progressive, WarpFractal::Independent];

fn noise(options: &str) -> Noise {
    Noise::new(&json::read(options).unwrap()).unwrap()
}

fn bits(values: &[f32]) -> Vec<u32> {
    values.iter().map(|value| value.to_bits()).collect()
}

/// Every vector level that this machine has.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let levels = [
        Some(Level::fallback()),
        Some(best),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx512().and(best.as_avx2()).map(Simd::level),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_avx2().and(best.as_sse4_2()).map(Simd::level),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        best.as_sse4_2().and(best.as_sse2()).map(Simd::level),
    ];
    #[cfg(target_arch = "aarch64")]
    assert!(best.as_neon().is_some());
    levels.into_iter().flatten().collect()
}

/// Round numbers put samples on the lattice and make ties; the rest are arbitrary.
fn number(round: &'static [f64], range: std::ops::Range<f64>) -> impl Strategy<Value = f64> {
    prop_oneof![select(round), range]
}

fn any_seed() -> impl Strategy<Value = Seed> {
    prop_oneof![4 => any::<i64>(), 1 => select(&[0, -1, 2_147_483_647][..])].prop_map(Seed::from)
}

prop_compose! {
    fn any_warp()(
        kind in select(&WARP_KINDS[..]),
        fractal in select(&WARP_FRACTALS[..]),
        amplitude in number(&[0.0, 30.0], -80.0..80.0),
        frequency in prop::option::of(number(&[0.25, 1.0], -0.3..0.3)),
        (octaves, lacunarity, gain) in (1..4u32, number(&[2.0], -3.0..3.0), number(&[0.5], -1.5..1.5)),
        seed in prop::option::of(any_seed()),
    ) -> Warp {
        Warp { kind, amplitude, frequency, fractal, octaves, lacunarity, gain, seed }
    }
}

prop_compose! {
    fn any_options()(
        (seed, kind, fractal) in (any_seed(), select(&KINDS[..]), select(&FRACTALS[..])),
        frequency in number(&[0.01, 0.125, 0.25, 0.5, 1.0, -0.5, 0.0], -0.4..0.4),
        (octaves, lacunarity, gain) in (1..4u32, number(&[2.0, 0.5], -3.0..3.0), number(&[0.5, 0.0], -1.5..1.5)),
        weighted_strength in number(&[0.0], -1.0..2.0),
        ping_pong_strength in number(&[2.0], -4.0..4.0),
        (cellular_distance, cellular_return) in (select(&DISTANCES[..]), select(&RETURNS[..])),
        cellular_jitter in number(&[0.0, 1.0], -2.5..2.5),
        warp in prop::option::weighted(0.35, any_warp()),
    ) -> Options {
        Options {
            seed, kind, frequency, fractal, octaves, lacunarity, gain, weighted_strength, ping_pong_strength,
            cellular_distance, cellular_return, cellular_jitter, warp,
        }
    }
}

fn any_coordinate() -> impl Strategy<Value = f64> {
    prop_oneof![select(&[0.0, -0.0, -1e-30][..]), (-24..8).prop_map(f64::from), -1e3..1e3, -1e8..1e8]
}

prop_compose! {
    fn any_area()(
        (width, height) in prop_oneof![4 => (1..24u32, 1..9u32), 1 => (1..6u32, 60..70u32), 1 => (250..290u32, 1..2u32)],
        (x, y, z) in (any_coordinate(), any_coordinate(), prop::option::of(any_coordinate())),
        step in number(&[1.0, 0.25, 32.0, -1.0, 0.0], 0.0..9.0),
    ) -> Area {
        Area { width, height, x, y, z, step, seamless: false }
    }
}
