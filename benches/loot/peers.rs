//! The wait for seven copies, beside NumPy and GGanalysis. It installs them under `target/peers/loot`.

use std::path::Path;
use std::process::Command;

use super::{compile, question, quickest};

const PACKAGES: [&str; 2] = ["gganalysis==0.4.2", "numpy==2.4.6"];

pub fn compare() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR"));
    let packages = project.join("target/peers/loot/python");
    if !packages.join("GGanalysis").exists() {
        python(
            Command::new("python3").args(["-m", "pip", "install", "--target"]).arg(&packages).args(PACKAGES),
        );
    }
    let banner = compile(&serde_json::from_str(include_str!("../../examples/tables/catch-up.json")).unwrap());
    let mut question = question("Hero");
    question.copies = Some(7);
    let mean = || banner.odds(&question).unwrap().target.unwrap().with_pity.mean.unwrap();
    let [ours] = quickest([&|| _ = mean()]);
    for (peer, name, tolerance) in [("numpy", "a NumPy chain", 1e-9), ("gganalysis", "GGanalysis", 0.05)] {
        let script = project.join("benches/loot/seven_copies.py");
        let figures = python(Command::new("python3").arg(script).arg(peer).env("PYTHONPATH", &packages));
        let [seconds, their_mean] =
            [0, 1].map(|index| figures.split_whitespace().nth(index).unwrap().parse::<f64>().unwrap());
        assert!((their_mean / mean() - 1.0).abs() < tolerance, "{name} finds a mean of {their_mean}");
        println!(
            "| seven copies with a streak, beside {name} | {:.2} ms | {:.2} ms | {:.3} |",
            ours * 1e3,
            seconds * 1e3,
            ours / seconds
        );
    }
}

fn python(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}
