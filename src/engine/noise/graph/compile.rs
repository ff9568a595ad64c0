//! Checks a graph, and turns it into steps. A step that is already there is used again.

use std::collections::BTreeMap;

use super::Node;
use super::step::{Operator, Ramp, Step};
use crate::engine::noise::bounds::SIZE_MAX;
use crate::engine::noise::{Noise, Options};
use crate::engine::{Error, Result, check};
use crate::limits::{GRAPH_DEPTH_MAX, GRAPH_NODES_MAX, GRAPH_NOISES_MAX};

#[derive(Clone, Debug, Default)]
pub struct Program {
    pub noises: Vec<Noise>,
    pub steps: Vec<Step>,
    /// The step that has the graph's value.
    pub result: usize,
}

impl Program {
    pub fn of(root: &Node) -> Result<Self> {
        let mut compiler = Compiler::default();
        let result = compiler.node(root, 1)?;
        Ok(Self { result, ..compiler.program })
    }

    /// A bound on the size of a step's value, where no coordinate is larger than `reach`.
    fn size(&self, step: Step, earlier: &[f64], reach: f64) -> f64 {
        match step {
            Step::Noise(index) => self.noises[index].size(),
            Step::Constant(value) => value.abs().into(),
            Step::Distance([x, y]) => x.abs() + y.abs() + 2.0 * reach,
            Step::Abs(of) => earlier[of],
            Step::Pair(Operator::Add, first, second) => earlier[first] + earlier[second],
            Step::Pair(Operator::Mul, first, second) => earlier[first] * earlier[second],
            Step::Pair(_, first, second) | Step::Mix { from: first, to: second, .. } => {
                earlier[first].max(earlier[second])
            }
        }
    }

    pub fn has_distance(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Distance(_)))
    }

    /// How large a coordinate may be before a value that grows with a `distance` could overflow.
    pub fn reach(&self) -> f64 {
        if !self.has_distance() {
            return f64::INFINITY;
        }
        let is_safe = |&reach: &f64| {
            let mut sizes = Vec::with_capacity(self.steps.len());
            self.steps.iter().all(|&step| {
                let size = self.size(step, &sizes, reach);
                sizes.push(size);
                size <= SIZE_MAX
            })
        };
        let powers: Vec<f64> = (0..f32::MAX_EXP).map(|power| libm::scalbn(1.0, power)).collect();
        // Compiling has shown that 1 is safe.
        powers[powers.partition_point(is_safe) - 1]
    }
}

pub fn too_many_nodes() -> Error {
    Error::limit(format!("a graph has at most {GRAPH_NODES_MAX} nodes and points of curves; use fewer"))
}

#[derive(Default)]
struct Compiler {
    program: Program,
    /// Of each step, near the origin.
    sizes: Vec<f64>,
    /// Each step's index, by its [`Step::bits`].
    indices: BTreeMap<[u64; 5], usize>,
    nodes: usize,
}

impl Compiler {
    fn push(&mut self, step: Step) -> Result<usize> {
        let index = *self.indices.entry(step.bits()).or_insert(self.sizes.len());
        if index < self.sizes.len() {
            return Ok(index);
        }
        let size = self.program.size(step, &self.sizes, 1.0);
        if size > SIZE_MAX {
            return Err(Error::invalid("a value could overflow here; use smaller numbers"));
        }
        self.sizes.push(size);
        self.program.steps.push(step);
        Ok(index)
    }

    fn count(&mut self, nodes: usize) -> Result<()> {
        self.nodes += nodes;
        if self.nodes > GRAPH_NODES_MAX { Err(too_many_nodes()) } else { Ok(()) }
    }

    /// The step that has the node's value.
    fn node(&mut self, node: &Node, depth: usize) -> Result<usize> {
        self.count(1)?;
        if depth > GRAPH_DEPTH_MAX {
            return Err(Error::limit(format!("a graph is at most {GRAPH_DEPTH_MAX} nodes deep; flatten it")));
        }
        let depth = depth + 1;
        let (key, step) = match node {
            Node::Noise(options) => return self.noise(options),
            Node::Constant(value) => return self.push(Step::Constant(single(*value)?)),
            Node::Add(nodes) => ("add", self.fold(Operator::Add, nodes, depth)),
            Node::Mul(nodes) => ("mul", self.fold(Operator::Mul, nodes, depth)),
            Node::Min(nodes) => ("min", self.fold(Operator::Min, nodes, depth)),
            Node::Max(nodes) => ("max", self.fold(Operator::Max, nodes, depth)),
            Node::Abs(of) => ("abs", self.node(of, depth).and_then(|of| self.push(Step::Abs(of)))),
            Node::Curve { of, points } => ("curve", self.curve(of, points, depth)),
            Node::Select { by, steps, values, blend } => {
                ("select", self.select(by, steps, values, *blend, depth))
            }
            Node::Distance { x, y } => ("distance", self.distance(*x, *y)),
        };
        step.map_err(|error| error.at(key))
    }

    fn noise(&mut self, options: &Options) -> Result<usize> {
        let noises = &mut self.program.noises;
        let index = noises.iter().position(|noise| noise.options() == options).unwrap_or(noises.len());
        if index == GRAPH_NOISES_MAX {
            let detail = format!("a graph has at most {GRAPH_NOISES_MAX} different noises; use fewer");
            return Err(Error::limit(detail));
        }
        if index == noises.len() {
            noises.push(Noise::new(options)?);
        }
        self.push(Step::Noise(index))
    }

    fn distance(&mut self, x: f64, y: f64) -> Result<usize> {
        self.push(Step::Distance([check::finite("x", x)?, check::finite("y", y)?]))
    }

    fn fold(&mut self, operator: Operator, nodes: &[Node], depth: usize) -> Result<usize> {
        let mut total = None;
        for (index, node) in nodes.iter().enumerate() {
            let next = self.node(node, depth).map_err(|error| error.at(index))?;
            total = Some(total.map_or(Ok(next), |total| self.push(Step::Pair(operator, total, next)))?);
        }
        total.ok_or_else(|| Error::invalid("the list is empty; give it at least one node"))
    }

    fn curve(&mut self, of: &Node, points: &[[f64; 2]], depth: usize) -> Result<usize> {
        self.count(points.len())?;
        let by = self.node(of, depth).map_err(|error| error.at("of"))?;
        let inputs = rising(points.iter().map(|point| point[0])).map_err(|error| error.at("points"))?;
        let mut value = None;
        for (index, point) in points.iter().enumerate() {
            let to =
                self.push(Step::Constant(single(point[1]).map_err(|error| error.at(index).at("points"))?))?;
            let ramp = Ramp { start: inputs[index.saturating_sub(1)], end: inputs[index] };
            value = Some(value.map_or(Ok(to), |from| self.push(Step::Mix { by, ramp, from, to }))?);
        }
        value.ok_or_else(|| Error::invalid("a curve has no points; give some as [in, out]").at("points"))
    }

    fn select(
        &mut self,
        by: &Node,
        steps: &[f64],
        values: &[Node],
        blend: f64,
        depth: usize,
    ) -> Result<usize> {
        if values.len() != steps.len() + 1 {
            let (steps, values) = (steps.len(), values.len());
            let detail = format!("{steps} `steps` need {} `values`, but there are {values}", steps + 1);
            return Err(Error::invalid(detail).at("values"));
        }
        let blend = single(check::not_negative("blend", blend)?).map_err(|error| error.at("blend"))?;
        let steps = rising(steps.iter().copied()).map_err(|error| error.at("steps"))?;
        let by = self.node(by, depth).map_err(|error| error.at("by"))?;
        let value = |compiler: &mut Self, index: usize| {
            compiler.node(&values[index], depth).map_err(|error| error.at(index).at("values"))
        };
        let mut from = value(self, 0)?;
        for (index, step) in steps.into_iter().enumerate() {
            let to = value(self, index + 1)?;
            from =
                self.push(Step::Mix { by, ramp: Ramp { start: step - blend, end: step + blend }, from, to })?;
        }
        Ok(from)
    }
}

fn single(number: f64) -> Result<f32> {
    if number.abs() <= SIZE_MAX {
        return Ok(number as f32);
    }
    Err(Error::invalid(format!("{number:?} is too large; use a number within ±{SIZE_MAX:e}")))
}

fn rising(numbers: impl Iterator<Item = f64>) -> Result<Vec<f32>> {
    let mut checked: Vec<f32> = Vec::new();
    for (index, number) in numbers.enumerate() {
        let number = single(number).map_err(|error| error.at(index))?;
        if let Some(before) = checked.last().filter(|&&before| number < before) {
            return Err(Error::invalid(format!("{number} comes after {before}; sort them upwards")).at(index));
        }
        checked.push(number);
    }
    Ok(checked)
}
