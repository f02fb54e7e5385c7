//! Every reduction keeps exactly what it declares. The models of a formula are listed over all its
//! variables, helpers included, by a solver driven from here.

use std::collections::BTreeSet;
use std::convert::Infallible;

use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use trichrome::{Backend, Color, Coloring, Error, Meaning, Options, Status};
use trichrome_encodings::cnf::{AtMostOne, Encoding, Exclusion, Formula, Lit, Recipe, Symmetry};
use trichrome_encodings::cover::{self, Cover, CoverError, CoverKind};
use trichrome_encodings::{Preserves, col};
use trichrome_model::Named;
use trichrome_model::exact_cover::Item;
use varisat::ExtendFormula;

use super::oracle::{Case, all_graphs, random_case, seeded};

pub(super) fn recipes() -> impl Iterator<Item = Recipe> {
    iproduct!(Encoding::ALL, AtMostOne::ALL, Symmetry::ALL, [true, false]).map(
        |(&encoding, &at_most_one, &symmetry, clique_clauses)| Recipe {
            encoding,
            at_most_one,
            symmetry,
            clique_clauses,
        },
    )
}

fn small_graphs() -> impl Iterator<Item = Case> {
    iproduct!(0..=4, 0..=3).flat_map(|(vertices, colors)| all_graphs(vertices, colors))
}

fn indices(colors: Vec<Color>) -> Vec<usize> {
    colors.into_iter().map(Color::index).collect()
}

/// The decoded models of `formula`, once its size is found to be as stated.
pub(super) fn decoded_models(formula: &Formula<'_>) -> Vec<Vec<usize>> {
    let mut clauses = Vec::new();
    let Ok(()) = formula.write(|clause| {
        let translate = |literal: &Lit| varisat::Lit::from_dimacs(literal.dimacs() as isize);
        clauses.push(clause.iter().map(translate).collect_vec());
        Ok::<_, Infallible>(())
    });
    let variables = formula.size().variables as usize;
    assert_eq!(formula.size().clauses, clauses.len() as u128);
    assert!(clauses.iter().flatten().all(|literal| literal.index() < variables));

    let mut solver = varisat::Solver::new();
    (0..variables).for_each(|_| _ = solver.new_var());
    clauses.iter().for_each(|clause| solver.add_clause(clause));
    // Where only existence is claimed, the models are many, and a sample must decode well.
    let most = if formula.preserves() == Preserves::Existence { 10 } else { usize::MAX };
    let next_model = || {
        let model = solver.solve().unwrap().then(|| solver.model().unwrap())?;
        assert_eq!(model.len(), variables);
        solver.add_clause(&model.iter().map(|&literal| !literal).collect_vec());
        let values = model.into_iter().sorted().map(|literal| literal.is_positive()).collect_vec();
        Some(indices(formula.layout().decode(&values)))
    };
    std::iter::from_fn(next_model).take(most).collect()
}

/// `found` is to `expected` what `claim` says.
fn assert_preserves(
    case: &Case,
    claim: Preserves,
    found: &[Vec<usize>],
    expected: &BTreeSet<Vec<usize>>,
    how: &str,
) {
    assert!(found.iter().all(|colors| expected.contains(colors)), "{how} on {case:?}");
    let holds = match claim {
        Preserves::Existence => found.is_empty() == expected.is_empty(),
        Preserves::Orbits => {
            let orbits = case.orbits(found);
            orbits.len() == found.len() && orbits == case.orbits(expected)
        }
        Preserves::Solutions => found.iter().all_unique() && found.len() == expected.len(),
    };
    assert!(holds, "{how} does not preserve {claim} on {case:?}");
}

fn formulas_conform(case: &Case) {
    let (instance, solutions) = (case.instance(), case.solutions());
    for recipe in recipes() {
        let formula = Formula::new(&instance, recipe, None).unwrap();
        let how = format!("{recipe:?}");
        assert_preserves(case, formula.preserves(), &decoded_models(&formula), &solutions, &how);

        // The claim is no weaker than the manual says, either.
        let lacks_at_most_one =
            (recipe.encoding, recipe.at_most_one) == (Encoding::Assignment, AtMostOne::None);
        let least = match recipe.symmetry {
            Symmetry::None if !lacks_at_most_one => Preserves::Solutions,
            Symmetry::Precedence if !lacks_at_most_one => Preserves::Orbits,
            _ => Preserves::Existence,
        };
        assert!(formula.preserves() >= least, "{how}");
    }
}

/// Every exact cover, by trying each option for the first uncovered primary item.
fn exact_covers<'a>(cover: &'a Cover, chosen: &mut Vec<&'a [Item]>) -> Vec<Vec<&'a [Item]>> {
    let covered: BTreeSet<_> = chosen.iter().copied().flatten().map(|item| item.index()).collect();
    let Some(next) = (0..cover.primary_count()).find(|item| !covered.contains(item)) else {
        return vec![chosen.clone()];
    };
    let fits = |option: &&[Item]| {
        option.iter().any(|item| item.index() == next)
            && option.iter().all(|item| !covered.contains(&item.index()))
    };
    let extend = |option| {
        chosen.push(option);
        let found = exact_covers(cover, chosen);
        chosen.pop();
        found
    };
    cover.options().filter(fits).flat_map(extend).collect()
}

fn covers_conform(case: &Case) {
    let (instance, solutions) = (case.instance(), case.solutions());
    let vertices = case.lists.len();
    let is_independent = |set: &Vec<usize>| {
        !case.edges.iter().any(|(u, v)| u != v && set.contains(u) && set.contains(v))
    };
    let independence =
        (0..vertices).powerset().filter(is_independent).map(|set| set.len()).max().unwrap();

    for (&kind, pinned) in iproduct!(CoverKind::ALL, [false, true]) {
        let applies = kind == CoverKind::VertexColor || case.colors * independence == vertices;
        let cover = match Cover::new(&instance, kind, pinned) {
            Err(CoverError::DoesNotApply(_)) if !applies => continue,
            built => built.ok().filter(|_| applies).unwrap_or_else(|| panic!("{kind} on {case:?}")),
        };
        let decode = |chosen: Vec<_>| indices(cover::decode(&instance, chosen.into_iter()));
        let found = exact_covers(&cover, &mut Vec::new()).into_iter().map(decode).collect_vec();
        assert_preserves(case, cover.preserves(), &found, &solutions, kind.name());

        let options = Options::new().backend(Backend::Dlx).cover(kind);
        assert_eq!(
            trichrome::count(&instance, &options).unwrap().count(),
            &(solutions.len() as u64)
        );
    }
}

#[test]
fn every_formula_of_every_small_graph_conforms() {
    small_graphs().for_each(|case| formulas_conform(&case));
}

#[test]
fn every_cover_of_every_small_graph_conforms() {
    small_graphs().for_each(|case| covers_conform(&case));
}

#[test]
fn each_encoding_spells_each_number_of_colors() {
    for colors in 4..=17 {
        let case = Case { edges: vec![], colors, lists: vec![None] };
        let instance = case.instance();
        for recipe in recipes().filter(|recipe| recipe.symmetry == Symmetry::None) {
            let formula = Formula::new(&instance, recipe, None).unwrap();
            assert_preserves(
                &case,
                formula.preserves(),
                &decoded_models(&formula),
                &case.solutions(),
                &recipe.flags(),
            );
        }
    }
}

/// Disjoint cliques of k vertices, so that the independent-set cover mostly applies, and more edges.
fn tight_case() -> impl Strategy<Value = Case> {
    random_case(9, 3).prop_map(|mut case| {
        let (colors, vertices) = (case.colors, case.lists.len() / case.colors * case.colors);
        case.lists.truncate(vertices);
        case.edges.truncate(vertices);
        case.edges.retain(|&(u, v)| u.max(v) < vertices);
        case.edges
            .extend((0..vertices).flat_map(|v| (v / colors * colors..v).map(move |u| (u, v))));
        case
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_formula_conforms_with_givens_and_lists(case in random_case(4, 5)) {
        formulas_conform(&case);
    }

    #[test]
    fn every_cover_conforms_with_givens_and_lists(loose in random_case(6, 4), tight in tight_case()) {
        covers_conform(&loose);
        covers_conform(&tight);
    }

    #[test]
    fn an_exclusion_removes_exactly_its_solution(case in random_case(4, 4), pick: prop::sample::Index) {
        let (instance, solutions) = (case.instance(), case.solutions());
        let Some(known) = solutions.iter().nth(pick.index(solutions.len().max(1))) else { return Ok(()) };
        let coloring = Coloring::check(&instance, known.iter().copied().map(Color::new).collect()).unwrap();
        let others = solutions.iter().filter(|&other| other != known).cloned().collect();
        let unrelated = solutions.iter().filter(|&other| case.orbits([other]) != case.orbits([known]));
        let cases = [(Exclusion::Itself(&coloring), others), (Exclusion::Orbit(&coloring), unrelated.cloned().collect())];
        for (recipe, (exclusion, rest)) in iproduct!(recipes().filter(|recipe| recipe.clique_clauses), &cases) {
            let formula = Formula::new(&instance, recipe, Some(*exclusion)).unwrap();
            if formula.check_preserves(exclusion.need()).is_ok() {
                assert_preserves(&case, formula.preserves(), &decoded_models(&formula), rest, &recipe.flags());
            }
        }
    }

    #[test]
    fn the_plain_graph_has_an_orbit_for_each_coloring(case in random_case(5, 4)) {
        let instance = case.instance();
        let plain = col::plain(&instance).unwrap();
        prop_assert_eq!(plain.graph().edge_count() as u128, col::plain_edge_count(&instance));
        let answer = trichrome::count(&plain, &Options::new().meaning(Meaning::UpToRenaming)).unwrap();
        prop_assert_eq!(answer.count(), &case.count(Meaning::Labeled));
        let found = answer.coloring().map(|coloring| indices(col::from_plain(&instance, coloring.colors())));
        prop_assert!(found.is_none_or(|colors| case.solutions().contains(&colors)));
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_count_is_right_or_refuses_what_would_falsify_it(case in random_case(4, 4)) {
        let instance = case.instance();
        let needs = [(Meaning::Labeled, Preserves::Solutions), (Meaning::UpToRenaming, Preserves::Orbits)];
        for (recipe, (meaning, need)) in iproduct!(recipes(), needs) {
            let options = (Options::new().backend(Backend::Sat).meaning(meaning))
                .encoding(recipe.encoding)
                .at_most_one(recipe.at_most_one)
                .symmetry(recipe.symmetry)
                .clique_clauses(recipe.clique_clauses);
            let suffices = Formula::new(&instance, recipe, None).unwrap().preserves() >= need;
            match trichrome::count(&instance, &options) {
                Ok(answer) if suffices => prop_assert_eq!(answer.count(), &case.count(meaning)),
                refusal => prop_assert!(!suffices && matches!(refusal, Err(Error::Unsuitable(_)))),
            }
            let status = trichrome::solve(&instance, &options).unwrap().status();
            prop_assert_eq!(status == Status::Uncolorable, case.solutions().is_empty());
        }
    }
}

#[test]
fn a_refusal_names_the_option_and_no_flag() {
    let path = trichrome::Instance::new(trichrome::Graph::new(2, [(0, 1)]).unwrap(), 4).unwrap();
    let refusal = trichrome::count(&path, &Options::new().symmetry(Symmetry::Clique)).unwrap_err();
    assert!(refusal.to_string().starts_with("`symmetry=clique` preserves only existence"));
}
