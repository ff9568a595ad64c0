//! Rectangles of samples.

use fearless_simd::Level;

use super::kernels::Kernels;
use super::seamless::{self, Torus};
use super::{Graph, Noise};
use crate::engine::{Error, Result, check};
use crate::limits::TILE_SAMPLES_MAX;

/// Where a tile's samples lie: the one at (column, row) is at `x + column·step`, `y + row·step`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Area {
    /// Samples in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// The first column's coordinate.
    pub x: f64,
    /// The first row's coordinate.
    pub y: f64,
    /// Makes the tile a slice of 3D noise, at this depth.
    pub z: Option<f64>,
    /// The distance between neighbouring samples.
    pub step: f64,
    /// Makes the tile wrap at its edges. Its values are then those of a 4D noise, not FastNoiseLite's.
    pub seamless: bool,
}

impl Area {
    /// A 2D area that starts at (0, 0), with a step of 1.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, x: 0.0, y: 0.0, z: None, step: 1.0, seamless: false }
    }

    /// The same area, starting at (x, y).
    pub fn at(self, x: f64, y: f64) -> Self {
        Self { x, y, ..self }
    }

    pub(super) fn axis_count(&self) -> usize {
        if self.z.is_some() { 3 } else { 2 }
    }

    /// The coordinate of a column or a row.
    #[inline(always)]
    pub(super) fn along(&self, origin: f64, index: usize) -> f64 {
        // An index is under 2^24, and vector instructions convert an i32 more cheaply than a usize.
        origin + f64::from(index as i32) * self.step
    }

    /// The coordinates of the columns or rows from the `first` on.
    #[inline(always)]
    pub(super) fn write_line(&self, origin: f64, first: usize, line: &mut [f64]) {
        for (index, coordinate) in line.iter_mut().enumerate() {
            *coordinate = self.along(origin, first + index);
        }
    }

    /// The coordinates of the samples from the `start`th on.
    #[inline(always)]
    pub(super) fn write_points(&self, start: usize, xs: &mut [f64], ys: &mut [f64]) {
        let width = self.width as usize;
        let mut row = start / width;
        let mut column = start % width;
        let mut done = 0;
        while done < xs.len() {
            let run = done..xs.len().min(done + width - column);
            self.write_line(self.x, column, &mut xs[run.clone()]);
            ys[run.clone()].fill(self.along(self.y, row));
            (row, column, done) = (row + 1, 0, run.end);
        }
    }

    fn check(&self, graph: &Graph) -> Result<()> {
        for (field, size) in [("width", self.width), ("height", self.height)] {
            if size == 0 {
                return Err(Error::invalid(format!("`{field}` is 0; use 1 or more")).at(field));
            }
        }
        let (width, height) = (self.width, self.height);
        if u64::from(width) * u64::from(height) > TILE_SAMPLES_MAX {
            let detail = format!(
                "{width} × {height} is more than {TILE_SAMPLES_MAX} samples (4096 × 4096); ask for several tiles"
            );
            return Err(Error::limit(detail).at(if width >= height { "width" } else { "height" }));
        }
        check::finite("step", self.step)?;
        for (field, origin, size) in
            [("x", self.x, width), ("y", self.y, height), ("z", self.z.unwrap_or(0.0), 1)]
        {
            graph.check_reach(check::finite(field, origin)?).map_err(|error| error.at(field))?;
            graph.check_reach(self.along(origin, size as usize - 1)).map_err(|error| error.at("step"))?;
        }
        Ok(())
    }
}

/// A noise or a graph over an area, checked whole, whose samples can be computed in any pieces and on any thread.
///
/// Unless it is seamless, each sample has the bits that [`Noise`] or [`Graph`] gives at its point.
#[derive(Clone, Debug)]
pub struct Tile {
    graph: Graph,
    area: Area,
    /// One for each of the graph's noises, if it is seamless.
    tori: Vec<Torus>,
}

impl Tile {
    /// Refuses an empty area, one of over 16,777,216 samples, and one that reaches past the lattice.
    pub fn new(noise: &Noise, area: Area) -> Result<Self> {
        Self::of_graph(&noise.clone().into(), area)
    }

    /// As [`new`](Self::new), for a graph.
    pub fn of_graph(graph: &Graph, area: Area) -> Result<Self> {
        area.check(graph)?;
        let tori = if area.seamless { seamless::tori(graph, &area)? } else { Vec::new() };
        Ok(Self { graph: graph.clone(), area, tori })
    }

    /// The work of one sample, in 2D octaves of the default noise: at most about 4 ns each.
    pub(crate) fn cost(&self) -> u64 {
        let factor = match self.area {
            Area { seamless: true, .. } => 16,
            Area { z: Some(_), .. } => 4,
            _ => 1,
        };
        factor * self.graph.cost()
    }

    /// Where its samples lie.
    pub fn area(&self) -> &Area {
        &self.area
    }

    /// Width times height.
    pub fn sample_count(&self) -> usize {
        self.area.width as usize * self.area.height as usize
    }

    /// All samples, row by row.
    pub fn values(&self) -> Vec<f32> {
        let mut values = vec![0.0; self.sample_count()];
        self.fill_at(Level::new(), 0, &mut values);
        values
    }

    /// Fills `out` with the samples from the `start`th on, counted row by row. Pieces of many whole rows
    /// are the quickest. Refuses a piece that ends past the tile.
    pub fn fill(&self, start: usize, out: &mut [f32]) -> Result<()> {
        let wanted = out.len();
        let count = self.sample_count();
        if start.saturating_add(wanted) > count {
            let detail =
                format!("{wanted} samples from {start} on end past the tile's {count}; ask for fewer");
            return Err(Error::invalid(detail));
        }
        self.fill_at(Level::new(), start, out);
        Ok(())
    }

    /// Tests and benchmarks choose the vector level.
    pub(crate) fn fill_at(&self, level: Level, start: usize, out: &mut [f32]) {
        let mut kernels = Kernels::new(level, &self.area);
        self.graph.fill(level, &self.area, start, out, &mut |index, start, out| {
            let options = self.graph.noises()[index].options();
            match self.tori.get(index) {
                Some(torus) => torus.fill(level, options, &self.area, start, out),
                None => kernels.fill(options, start, out),
            }
        });
    }
}
