//! The fewest clashes against brute force.

use itertools::Itertools;
use proptest::prelude::*;
use trichrome::{EdgeWeights, Graph, Instance, Options, Status, Vertex};

use super::backends::all_approaches;
use super::limits::{Limits, random_limits};
use super::oracle::{Case, random_case, seeded};

/// The edges of `case` take the `weights` in turn, in quarters. Without any, each counts 1.
fn conforms(case: &Case, limits: Option<&Limits>, weights: Option<&[u8]>, approaches: &[Options]) {
    let edges = case.edges.iter().map(|&(u, v)| (u.min(v), u.max(v))).unique();
    let weight = |at: usize| weights.map_or(1.0, |all| f64::from(all[at % all.len()]) / 4.0);
    let edges = edges.enumerate().map(|(at, (u, v))| (u, v, weight(at))).collect_vec();
    let clashing =
        |colors: &[usize]| edges.iter().filter(|it| colors[it.0] == colors[it.1]).collect_vec();
    let cost = |colors: &[usize]| clashing(colors).iter().map(|it| it.2).sum::<f64>();
    let mut allowed = Case { edges: Vec::new(), ..case.clone() }.solutions();
    allowed.retain(|colors| limits.is_none_or(|limits| limits.hold(colors, case.colors)));
    let least = allowed.iter().map(|colors| cost(colors)).min_by(f64::total_cmp);

    let instance = limits.map_or_else(|| case.instance(), |limits| limits.instance(case));
    let triples = edges.iter().map(|&(u, v, weight)| (Vertex::new(u), Vertex::new(v), weight));
    let weights = weights.map(|_| EdgeWeights::new(instance.graph(), triples).unwrap());
    for options in approaches {
        let (found, context) =
            (trichrome::clashes(&instance, weights.as_ref(), options).unwrap(), (case, options));
        let status = if least.is_some() { Status::Optimal } else { Status::Uncolorable };
        assert_eq!((found.status(), found.upper()), (status, least), "{context:?}");
        assert_eq!(found.lower(), least.unwrap_or(f64::INFINITY), "{context:?}");
        if let Some(colors) =
            found.colors().map(|all| all.iter().map(|it| it.index()).collect_vec())
        {
            assert!(allowed.contains(&colors) && Some(cost(&colors)) == least, "{context:?}");
            let pairs = found.pairs().iter().map(|(u, v)| (u.index(), v.index())).sorted();
            assert!(
                pairs.eq(clashing(&colors).iter().map(|it| (it.0, it.1)).sorted()),
                "{context:?}"
            );
        }
    }
}

fn random_weights() -> impl Strategy<Value = Option<Vec<u8>>> {
    prop::option::of(prop::collection::vec(0..12u8, 1..9))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_backend_finds_the_least_cost(
        case in random_case(5, 3),
        limits in prop::option::of(random_limits()),
        weights in random_weights(),
    ) {
        conforms(&case, limits.as_ref(), weights.as_deref(), &all_approaches());
    }

    #[test]
    fn auto_finds_it_on_larger_graphs(case in random_case(9, 3), weights in random_weights()) {
        conforms(&case, None, weights.as_deref(), &[Options::new(), Options::new().threads(2)]);
    }
}

#[test]
fn a_complete_graph_has_the_clashes_of_equal_classes() {
    let graph = Graph::new(40, (0..40).array_combinations().map(|[u, v]| (u, v))).unwrap();
    let found =
        trichrome::clashes(&Instance::new(graph, 7).unwrap(), None, &Options::new()).unwrap();
    assert_eq!((found.status(), found.pairs().len()), (Status::Optimal, 5 * 15 + 2 * 10));
}
