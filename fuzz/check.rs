//! A check's JSON. What it rolls must be among the outcomes of its odds.
#![no_main]

use rollhouse::dice::Inputs;
use rollhouse::dice::checks::{Check, Definition};
use rollhouse::{Budget, Generator};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(check) = Definition::from_json(text).and_then(|check| Check::new(&check, &Inputs::default()))
    else {
        return;
    };
    let Ok(rolled) = check.roll(&mut Generator::from_seed(text.len() as u64), &mut Budget::new(10_000))
    else {
        return;
    };
    // The odds of many dice are slow, and try no more of the code.
    if rolled.rolls.values().map(|roll| roll.rolls().len()).sum::<usize>() > 20 {
        return;
    }
    let Ok(odds) = check.odds() else { return };
    for (name, value) in &rolled.outputs {
        let outcomes = &odds.outputs[name].outcomes;
        let sum: f64 = outcomes.iter().map(|outcome| outcome.probability).sum();
        assert!((sum - 1.0).abs() <= odds.remainder + 1e-9, "the odds of {name} add up to {sum}");
        let is_listed = outcomes.iter().any(|outcome| outcome.value == *value);
        assert!(is_listed || odds.remainder > 1e-6, "{name} rolled {value:?}");
    }
});
