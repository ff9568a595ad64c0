//! Two threads against one, as the program really splits a tile: a run of `rollhouse noise`, less the
//! time that the program takes to start.

use std::process::{Command, Stdio};

use crate::quickest;

const ROUNDS: usize = 7;

pub fn run() {
    let Some(program) = option_env!("CARGO_BIN_EXE_rollhouse").filter(|_| cfg!(feature = "server")) else {
        return println!("\nThreads are not measured: that needs the feature `server`.");
    };
    println!("\n| `rollhouse noise`, 4096 × 4096 | Two threads, ms | One thread, ms | Ratio |");
    println!("| --- | ---: | ---: | ---: | ---: |");
    for (kind, format) in [("OpenSimplex2", "f32"), ("Perlin", "f32"), ("Cellular", "f32"), ("Perlin", "png")]
    {
        let time = |threads: &str, side: &str| {
            let mut command = Command::new(program);
            command
                .args("noise --fractal FBm --octaves 5 -o -".split(' '))
                .args(["--width", side, "--height", side]);
            command.args(["--type", kind, "--format", format, "--threads", threads]).stdout(Stdio::null());
            quickest(|| assert!(command.status().unwrap().success()))
        };
        let [mut two, mut one, mut start] = [f64::INFINITY; 3];
        for _ in 0..ROUNDS {
            (two, one) = (two.min(time("2", "4096")), one.min(time("1", "4096")));
            start = start.min(time("1", "1"));
        }
        let two = two - start;
        let one = one - start;
        println!("| {kind} as {format} | {two:.1} | {one:.1} | {:.2} |", one / two);
    }
}
