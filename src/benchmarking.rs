//! Doors to private code, for the programs under `benches/`. Not part of the API.

use fearless_simd::Level;

use crate::noise::Tile;

/// As [`Tile::fill`] from the first sample, but at a chosen vector level.
pub fn fill_tile(tile: &Tile, level: Level, out: &mut [f32]) {
    tile.fill_at(level, 0, out);
}
