use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::definition::{Edge, StateMachine};

/// A state machine's states and transitions as plain data, for drawing it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Chart {
    /// Each state, before those inside it. The machine starts in the first.
    pub states: Vec<ChartState>,
    /// Each transition, those from any state first.
    pub edges: Vec<ChartEdge>,
}

/// A state on a [`Chart`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChartState {
    /// Its name.
    pub name: Arc<str>,
    /// The state that it is inside.
    pub parent: Option<Arc<str>>,
}

/// A transition on a [`Chart`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ChartEdge {
    /// The state that it leaves; `None` for any.
    pub from: Option<Arc<str>>,
    /// The state that it enters.
    pub to: Arc<str>,
    /// Its guard, in words.
    pub label: Arc<str>,
}

impl<G, A> StateMachine<G, A> {
    /// Its states and transitions, for drawing.
    pub fn chart(&self) -> Chart {
        let name = |node: u16| self.names[usize::from(node)].clone();
        let drawn = |from: Option<u16>, edge: &Edge<G>| ChartEdge {
            from: from.map(name),
            to: name(edge.to),
            label: edge.label.clone(),
        };
        let mut chart = Chart::default();
        chart.edges.extend(self.from_any.iter().map(|edge| drawn(None, edge)));
        for (index, node) in (0..).zip(&self.nodes) {
            chart.states.push(ChartState { name: name(index), parent: node.parent.map(name) });
            chart.edges.extend(node.edges.iter().map(|edge| drawn(Some(index), edge)));
        }
        chart
    }
}
