//! Far more samples than a test can afford, in optimised code, against `fastnoise-lite` behind `Noise`.
//! The vector levels take turns.

use rollhouse::Generator;
use rollhouse::benchmarking::fill_tile;
use rollhouse::draws::{Distribution, Float, Int};
use rollhouse::noise::{
    Area, CellularDistance, CellularReturn, Fractal, Noise, Options, Tile, Warp, WarpFractal,
};

use crate::cases::{KINDS, WARPS};

const SAMPLES: usize = 100_000_000;

struct Chance(Generator);

impl Chance {
    fn whole(&mut self, min: i64, max: i64) -> i64 {
        Int::new(min, max).unwrap().sample(&mut self.0)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.whole(0, choices.len() as i64 - 1) as usize]
    }

    /// Half the time a round number, which puts samples on the lattice.
    fn number(&mut self, round: &[f64], size: f64) -> f64 {
        let any = Float::new(-size, size).unwrap().sample(&mut self.0);
        let round = self.pick(round);
        self.pick(&[any, round])
    }

    fn options(&mut self) -> Options {
        use {CellularDistance::*, CellularReturn::*};
        let mut options = Options::default();
        options.seed = self.whole(i64::MIN, i64::MAX).into();
        options.kind = self.pick(&KINDS);
        options.frequency = self.number(&[0.01, 0.0625, 0.5, 1.0], 0.2);
        options.fractal = self.pick(&[Fractal::None, Fractal::FBm, Fractal::Ridged, Fractal::PingPong]);
        options.octaves = self.whole(1, 5) as u32;
        (options.lacunarity, options.gain) = (self.number(&[2.0], 3.0), self.number(&[0.5], 1.5));
        options.weighted_strength = self.number(&[0.0], 1.5);
        options.ping_pong_strength = self.number(&[2.0], 4.0);
        options.cellular_distance = self.pick(&[Euclidean, EuclideanSq, Manhattan, Hybrid]);
        options.cellular_return = self.pick(&[
            CellValue,
            Distance,
            Distance2,
            Distance2Add,
            Distance2Sub,
            Distance2Mul,
            Distance2Div,
        ]);
        options.cellular_jitter = self.number(&[0.0, 1.0], 2.0);
        options.warp = (self.whole(0, 2) == 0).then(|| self.warp());
        options
    }

    fn warp(&mut self) -> Warp {
        let mut warp = Warp::default();
        warp.kind = self.pick(&WARPS);
        warp.fractal = self.pick(&[WarpFractal::None, WarpFractal::Progressive, WarpFractal::Independent]);
        (warp.amplitude, warp.frequency) = (self.number(&[30.0], 100.0), Some(self.number(&[0.125], 0.2)));
        (warp.lacunarity, warp.gain) = (self.number(&[2.0], 3.0), self.number(&[0.5], 1.5));
        warp
    }

    fn area(&mut self) -> Area {
        let mut area = Area::new(self.whole(1, 300) as u32, self.whole(1, 150) as u32);
        let size = self.pick(&[300.0, 1e7]);
        let [x, y, z] = [(); 3].map(|()| self.number(&[0.0, -64.0, -4_194_304.0], size));
        (area.x, area.y, area.z) = (x, y, self.pick(&[None, Some(z)]));
        area.step = self.number(&[1.0, 0.25, 32.0], 5.0);
        area
    }
}

pub fn run() {
    let mut chance = Chance(Generator::from_seed(1));
    let mut samples = 0;
    let mut tiles = 0;
    let levels = crate::levels::all();
    while samples < SAMPLES {
        let noise = Noise::new(&chance.options()).unwrap();
        let area = chance.area();
        let (level_name, level) = levels[tiles % levels.len()];
        let mut values = vec![0.0; (area.width * area.height) as usize];
        fill_tile(&Tile::new(&noise, area).unwrap(), level, &mut values);
        for (index, value) in (0..).zip(values) {
            let x = area.x + f64::from(index % area.width) * area.step;
            let y = area.y + f64::from(index / area.width) * area.step;
            let expected =
                area.z.map_or_else(|| noise.sample_2d(x, y), |z| noise.sample_3d(x, y, z)).unwrap();
            assert_eq!(
                value.to_bits(),
                expected.to_bits(),
                "sample {index} of {noise:?} over {area:?} at {level_name}"
            );
            samples += 1;
        }
        tiles += 1;
    }
    println!("All {samples} samples of {tiles} tiles have fastnoise-lite's bits.");
}
