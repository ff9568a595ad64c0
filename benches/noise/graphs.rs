//! A world's graph beside its three noises alone, and beside the same graph in the `noise` crate.
//!
//! Continents are shaped by a curve, mountains rise inland, and height and rain choose among six biomes.

use fearless_simd::Level;
use noise::{
    Add, Cache, Constant, Curve, Fbm, MultiFractal, Multiply, NoiseFn, RidgedMulti, Seedable, Select,
};
use rollhouse::benchmarking::fill_tile;
use rollhouse::noise::{Area, Fractal, Graph, Kind, Node, Options, Tile};

use crate::cases::SIDE;
use crate::{Contender, race};

const CURVE: [[f64; 2]; 4] = [[-1.0, -1.0], [0.0, 0.0], [0.3, 0.1], [1.0, 0.4]];
/// The tile spans four continents' widths, so that it has seas, plains and mountains.
const CONTINENTS: f64 = 0.008;
const MOUNTAINS: f64 = 0.02;
const RAIN: f64 = 0.01;

pub fn run(level: Level) {
    println!(
        "\n| Graph of | Ours, ms | Its noises alone, ms | Cost in those | The noise crate, ms | Ratio |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (kind, peer) in [
        (Kind::OpenSimplex2, peer::<noise::Simplex>()),
        (Kind::Perlin, peer::<noise::Perlin>()),
        (Kind::Value, peer::<noise::Value>()),
    ] {
        let noises = [
            (100, Fractal::FBm, 5, CONTINENTS),
            (200, Fractal::Ridged, 5, MOUNTAINS),
            (300, Fractal::FBm, 3, RAIN),
        ];
        let noises = noises.map(|(seed, fractal, octaves, frequency)| {
            let mut options = Options::default();
            (options.kind, options.seed, options.fractal) = (kind, i64::into(seed), fractal);
            (options.octaves, options.frequency) = (octaves, frequency);
            Node::from(options)
        });
        let contenders = [tiles(level, vec![biomes(noises.clone())]), tiles(level, noises.into()), peer];
        let ([graph, alone, peer], _) = race(contenders.map(Some));
        println!(
            "| {kind:?} | {graph:.2} | {alone:.2} | {:.2} | {peer:.1} | {:.1} |",
            graph / alone,
            peer / graph
        );
    }
}

fn biomes([continents, mountains, rain]: [Node; 3]) -> Node {
    let select = |by: Node, steps: &[f64], blend, values| Node::Select {
        by: by.into(),
        steps: steps.into(),
        values,
        blend,
    };
    let land = Node::Curve { of: continents.clone().into(), points: CURVE.into() };
    let inland = Node::Add(vec![land.clone(), Node::Mul(vec![mountains, 0.5.into()])]);
    let height = select(continents, &[0.3], 0.15, vec![land, inland]);
    let lowland = select(rain, &[-0.3, 0.1], 0.0, vec![5.0.into(), 3.0.into(), 4.0.into()]);
    select(height, &[0.0, 0.02, 0.4], 0.0, vec![0.0.into(), 2.0.into(), lowland, 6.0.into()])
}

fn tiles(level: Level, roots: Vec<Node>) -> Contender<'static> {
    Box::new(move |out| {
        for root in &roots {
            let area = Area::new(SIDE as u32, SIDE as u32);
            fill_tile(&Tile::of_graph(&Graph::new(root).unwrap(), area).unwrap(), level, out);
        }
    })
}

/// `below` until `by` reaches `step`, and then `above`.
fn select(
    by: impl NoiseFn<f64, 2>,
    step: f64,
    blend: f64,
    below: impl NoiseFn<f64, 2>,
    above: impl NoiseFn<f64, 2>,
) -> impl NoiseFn<f64, 2> {
    Select::new(below, above, by).set_bounds(step, 1e9).set_falloff(blend)
}

/// Its repeated nodes are cached, and its `Select` computes only the side that it takes.
fn peer<T: Default + Seedable + NoiseFn<f64, 2> + 'static>() -> Contender<'static> {
    let fbm = |seed, octaves, frequency| {
        Fbm::<T>::new(seed).set_octaves(octaves).set_frequency(frequency).set_lacunarity(2.0)
    };
    let continents = Cache::new(fbm(100, 5, CONTINENTS));
    let mountains = RidgedMulti::<T>::new(200).set_octaves(5).set_frequency(MOUNTAINS).set_lacunarity(2.0);
    let rain = Cache::new(fbm(300, 3, RAIN));
    Box::new(move |out| {
        let id = Constant::new;
        let land = CURVE.iter().fold(Curve::new(&continents), |curve, &[x, y]| curve.add_control_point(x, y));
        let inland = Add::new(&land, Multiply::new(&mountains, id(0.5)));
        let height = Cache::new(select(&continents, 0.3, 0.15, &land, inland));
        let lowland = select(&rain, -0.3, 0.0, id(5.0), select(&rain, 0.1, 0.0, id(3.0), id(4.0)));
        let dry = select(&height, 0.02, 0.0, id(2.0), select(&height, 0.4, 0.0, lowland, id(6.0)));
        let biome = select(&height, 0.0, 0.0, id(0.0), dry);
        for (index, value) in out.iter_mut().enumerate() {
            *value = biome.get([(index % SIDE) as f64, (index / SIDE) as f64]) as f32;
        }
    })
}
