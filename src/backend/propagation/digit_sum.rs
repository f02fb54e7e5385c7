//! A sum of digits, each times a coefficient, together with the knowledge that some of them differ.
//!
//! The vertices are split into groups, each a clique with one coefficient. The least and the greatest
//! sum of a group allow for its digits being distinct, and bound those of the others. A group whose sum
//! is nearly known looks its digits up in [`digit_tables`], and the last three open vertices are
//! reasoned about exactly. A digit is the index of its color here, so sums count from 0.

use std::cmp::Reverse;
use std::ops::Range;

use super::bits::{
    Colors, Set, below, each, from_lowest, highest, is_single, lowest, up_to_highest,
};
use super::digit_tables::{self, DIGITS, SUMS};
use super::filtered::{Filtered, ensure};
use super::store::Structure;
use super::tuning;

/// The sum of some digits, each times its coefficient, is `total`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Equation {
    /// Each vertex with its coefficient, in ascending order.
    pub(super) terms: Vec<(usize, i64)>,
    pub(super) total: i64,
}

pub(super) struct DigitSum {
    groups: Vec<Group>,
    total: i64,
    /// For each two vertices, whether they are adjacent.
    adjacent: Vec<bool>,
    /// A scratch space for the places of the vertices with several digits left.
    open: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Group {
    coefficient: i64,
    /// The places of its vertices among all.
    pub(super) members: Range<usize>,

    /// Where its open vertices are in the list of those.
    open: Range<usize>,
    /// All digits that they have left, and those that give the least and the greatest sum.
    available: Colors,
    smallest: Colors,
    largest: Colors,
    least: i64,
    most: i64,
}

impl DigitSum {
    /// Also returns the vertices in the order of its groups.
    pub(super) fn new<const WORDS: usize>(
        equation: &Equation,
        structure: &Structure<WORDS>,
    ) -> (Self, Vec<usize>) {
        let (mut groups, mut vertices, neighbors) = (Vec::new(), Vec::new(), &structure.neighbors);
        let mut rest: Set<WORDS> = equation.terms.iter().map(|term| term.0).collect();
        while let Some(&(_, coefficient)) = equation.terms.iter().find(|term| rest.contains(term.0))
        {
            let alike =
                equation.terms.iter().filter(|term| term.1 == coefficient).map(|term| term.0);
            // A clique grows by the vertex that leaves the most others to choose from.
            let (mut candidates, start) = (alike.collect::<Set<WORDS>>() & rest, vertices.len());
            while let Some(next) =
                candidates.iter().min_by_key(|&it| Reverse((neighbors[it] & candidates).size()))
            {
                vertices.push(next);
                rest.remove(next);
                candidates &= neighbors[next] & rest;
            }
            groups.push(Group { coefficient, members: start..vertices.len(), ..Group::default() });
        }
        let adjacent =
            vertices.iter().flat_map(|&u| vertices.iter().map(move |&v| neighbors[u].contains(v)));
        let (adjacent, open) = (adjacent.collect(), vec![0; vertices.len() + 1]);
        (Self { groups, total: equation.total, adjacent, open }, vertices)
    }

    pub(super) fn groups(&self) -> &[Group] {
        &self.groups
    }

    /// How far the total is from the nearer end of what the groups can make. The less, the sooner the
    /// sum rules something out.
    pub(super) fn slack(&self, color_count: usize) -> i64 {
        let (mut rise, mut fall) = (self.total, -self.total);
        for group in &self.groups {
            let size = group.members.len() as i64;
            let least = size * (size - 1) / 2;
            let ends = [least, least + size * (color_count as i64 - size)]
                .map(|sum| sum * group.coefficient);
            (rise, fall) = (rise - ends[0].min(ends[1]), fall + ends[0].max(ends[1]));
        }
        rise.min(fall)
    }

    pub(super) fn filter(&mut self, domains: &mut [Colors], required: &mut [Colors]) -> Filtered {
        let (mut rest, mut count) = (self.total, 0);
        for group in &mut self.groups {
            let (first, mut placed, mut sum, mut available) = (count, 0, 0, 0);
            for at in group.members.clone() {
                let single = if is_single(domains[at]) { domains[at] } else { 0 };
                self.open[count] = at;
                count += usize::from(single == 0);
                (placed, sum, available) =
                    (placed | single, sum + highest(single), available | domains[at] & !single);
            }
            if available & placed != 0 {
                self.open[first..count].iter().for_each(|&at| domains[at] &= !placed);
            }
            (group.open, group.available) = (first..count, available & !placed);
            rest -= group.coefficient * sum as i64;
        }
        if count <= 3 {
            return self.filter_few(domains, required, count, rest);
        }
        if let [group] = &self.groups[..]
            && group.coefficient == 1
            && group.available < 1 << DIGITS
        {
            return look_up(domains, &self.open[..count], &mut required[0], rest, rest);
        }

        // How far the sum may rise above its least value, and fall below its greatest.
        let (mut rise, mut fall) = (rest, -rest);
        for group in &mut self.groups {
            group.find_extremes(domains, &self.open[group.open.clone()])?;
            let (a, b) = (group.least * group.coefficient, group.most * group.coefficient);
            (rise, fall) = (rise - a.min(b), fall + a.max(b));
        }
        ensure(rise >= 0 && fall >= 0)?;
        for (group, required) in self.groups.iter().zip(required) {
            let (up, down) = match group.coefficient {
                1 => (rise, fall),
                -1 => (fall, rise),
                positive @ 0.. => (rise / positive, fall / positive),
                negative => (fall / -negative, rise / -negative),
            };
            if up.min(down) < group.most - group.least {
                group.narrow(domains, &self.open[group.open.clone()], required, up, down)?;
            }
        }
        Ok(())
    }

    /// Keeps exactly the digits with which the `count` open vertices can add up to `rest`.
    fn filter_few(
        &self,
        domains: &mut [Colors],
        required: &mut [Colors],
        count: usize,
        rest: i64,
    ) -> Filtered {
        if count == 0 {
            return ensure(rest == 0);
        }
        let term = |index: usize| {
            let group = self.groups.iter().find(|group| index < group.open.end);
            let at = self.open[index];
            OpenTerm {
                at,
                domain: domains[at],
                coefficient: group.map_or(1, |group| group.coefficient),
            }
        };
        let adjacent = |a: OpenTerm, b: OpenTerm| self.adjacent[a.at * domains.len() + b.at];
        let (first, mut kept) = (term(0), [0; 3]);
        match count {
            1 => kept[0] = first.digit_for(rest),
            2 => [kept[0], kept[1]] = pair(first, term(1), adjacent(first, term(1)), rest),
            _ => {
                let (second, third) = (term(1), term(2));
                let differs = |other| if adjacent(first, other) { !0 } else { 0 };
                let (differs, last_differ) =
                    ([differs(second), differs(third)], adjacent(second, third));
                for digit in each(first.domain) {
                    let without = |term: OpenTerm, differs: Colors| OpenTerm {
                        domain: term.domain & !(differs & 1 << digit),
                        ..term
                    };
                    let rest = rest - first.coefficient * digit as i64;
                    let found = pair(
                        without(second, differs[0]),
                        without(third, differs[1]),
                        last_differ,
                        rest,
                    );
                    kept = [
                        kept[0] | Colors::from(found[0] != 0) << digit,
                        kept[1] | found[0],
                        kept[2] | found[1],
                    ];
                }
            }
        }
        ensure(kept[0] != 0)?;
        self.open[..count].iter().zip(kept).for_each(|(&at, kept)| domains[at] = kept);
        let available = kept[0] | kept[1] | kept[2];
        if let Some(at) = self.groups.iter().position(|group| group.open.len() == count)
            && count > 1
            && available < 1 << DIGITS
            && first.coefficient.abs() == 1
        {
            let row = digit_tables::row(count, (rest * first.coefficient) as usize);
            required[at] = row[available as usize].required.into();
        }
        Ok(())
    }
}

impl Group {
    /// Gives each `open` vertex the lowest free digit from its own lowest on, and likewise the highest.
    #[inline]
    fn find_extremes(&mut self, domains: &[Colors], open: &[usize]) -> Filtered {
        let (mut smallest, mut largest, mut least, mut most) = (0, 0, 0, 0);
        for &at in open {
            let upward = self.available & !smallest & from_lowest(domains[at]);
            let downward = self.available & !largest & up_to_highest(domains[at]);
            ensure(upward != 0 && downward != 0)?;
            let (low, high) = (lowest(upward), highest(downward));
            (smallest, largest, least, most) =
                (smallest | 1 << low, largest | 1 << high, least + low, most + high);
        }
        (self.smallest, self.largest, self.least, self.most) =
            (smallest, largest, least as i64, most as i64);
        Ok(())
    }

    /// The sum of the `open` vertices is at most `up` above its least, and `down` below its greatest.
    #[inline]
    fn narrow(
        &self,
        domains: &mut [Colors],
        open: &[usize],
        required: &mut Colors,
        up: i64,
        down: i64,
    ) -> Filtered {
        for &at in open {
            // Without this vertex, the others still fill all but the last of its run of smallest digits.
            let free_above = self.available & !self.smallest & from_lowest(domains[at]);
            let last = highest(self.smallest & !from_lowest(free_above));
            let free_below = self.available & !self.largest & up_to_highest(domains[at]);
            let first = lowest(self.largest & !up_to_highest(free_below));
            domains[at] &= below(last as i64 + up + 1) & !below(first as i64 - down);
            ensure(domains[at] != 0)?;
        }
        let (least, most) = (self.least.max(self.most - down), self.most.min(self.least + up));
        if open.len() > 1
            && most - least <= tuning::LOOKED_UP_SPREAD
            && self.available < 1 << DIGITS
        {
            return look_up(domains, open, required, least, most);
        }
        Ok(())
    }
}

/// Narrows the `open` vertices of a clique, whose digits are all in the tables and add up to something
/// from `least` to `most`.
#[inline]
fn look_up(
    domains: &mut [Colors],
    open: &[usize],
    required: &mut Colors,
    least: i64,
    most: i64,
) -> Filtered {
    ensure(open.len() <= DIGITS)?;
    let (available, shared) = open
        .iter()
        .fold((0, 0), |(once, twice), &at| (once | domains[at], twice | once & domains[at]));
    let (mut possible, mut common) = ([0; DIGITS], !0);
    for sum in least.max(0)..(most + 1).min(SUMS as i64) {
        let row = digit_tables::row(open.len(), sum as usize);
        common &= row[available as usize].required;
        for (possible, &at) in possible.iter_mut().zip(open) {
            *possible |= row[(available & !domains[at] | shared) as usize].possible;
        }
    }
    *required = common.into();
    let mut is_possible = *required & !available == 0;
    for (&at, possible) in open.iter().zip(possible) {
        domains[at] &= Colors::from(possible);
        is_possible &= domains[at] != 0;
    }
    ensure(is_possible)
}

/// An open vertex of a sum.
#[derive(Clone, Copy)]
struct OpenTerm {
    /// Its place among the vertices of the sum.
    at: usize,
    domain: Colors,
    coefficient: i64,
}

impl OpenTerm {
    /// The digit with which it adds `amount`, as a set that is empty if it has no such digit.
    fn digit_for(self, amount: i64) -> Colors {
        let digit = if self.coefficient == 1 { amount } else { amount / self.coefficient };
        if digit * self.coefficient == amount {
            self.domain & below(digit + 1) & !below(digit)
        } else {
            0
        }
    }
}

/// The digits with which two terms add up to `total`.
#[inline]
fn pair(first: OpenTerm, second: OpenTerm, must_differ: bool, total: i64) -> [Colors; 2] {
    // Each digit is raised by `offset`, and dropped if that takes it out of the word.
    let shifted = |digits: Colors, offset: i64| {
        ((u128::from(digits) << 32 << (offset.clamp(-32, 32) + 32)) >> 64) as Colors
    };
    match (first.coefficient, second.coefficient) {
        (1, 1) | (-1, -1) => {
            let sum = total * first.coefficient;
            let half = if must_differ && sum % 2 == 0 { shifted(1, sum / 2) } else { 0 };
            let partners = |digits: Colors| shifted(digits.reverse_bits(), sum - 31) & !half;
            [first.domain & partners(second.domain), second.domain & partners(first.domain)]
        }
        (1, -1) | (-1, 1) if must_differ && total == 0 => [0, 0],
        (1, -1) | (-1, 1) => {
            let difference = total * first.coefficient;
            [
                first.domain & shifted(second.domain, difference),
                second.domain & shifted(first.domain, -difference),
            ]
        }
        _ => each(first.domain).fold([0, 0], |kept, digit| {
            let partner = second.digit_for(total - first.coefficient * digit as i64);
            let partner = partner & !(Colors::from(must_differ) << digit);
            [kept[0] | Colors::from(partner != 0) << digit, kept[1] | partner]
        }),
    }
}
