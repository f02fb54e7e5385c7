//! The chromatic polynomial, from one count with very many colors.
//!
//! If k is a power of two and more than twice any coefficient, the coefficients are the signed digits
//! of P(k) in base k (Kronecker substitution). The tables take no more entries for such a k.

use std::fmt;

use itertools::Itertools;
use num_bigint::{BigInt, BigUint, Sign};
use trichrome_model::{Graph, Instance};

use super::halt::CountHalt;
use super::kernel::CountingKernel;
use super::order::best_plan;
use super::plan::MAX_PEAK;
use super::table;
use crate::budget::Budget;
use crate::question::{Count, Error, Status, UnknownReason};

/// The most bits of all coefficients together. Multiplying longer numbers would outlast a timeout.
const MAX_BITS: usize = 1 << 24;

/// The number of colorings of a graph, as a polynomial in the number of colors. It is shown as in
/// `k^3 - 3k^2 + 2k`.
#[derive(Clone, Debug)]
pub struct Polynomial {
    /// The lowest power comes first.
    pub(crate) coefficients: Result<Vec<BigInt>, UnknownReason>,
    pub(crate) backend: String,
}

impl Polynomial {
    /// `Exact`, or `Unknown` if the count did not finish.
    pub fn status(&self) -> Status {
        if self.coefficients.is_ok() { Status::Exact } else { Status::Unknown }
    }

    /// The coefficients in decimal, with the lowest power first, if they are known.
    pub fn coefficients(&self) -> Option<Vec<String>> {
        Some(self.coefficients.as_ref().ok()?.iter().map(BigInt::to_string).collect())
    }

    /// The number of labeled colorings with `color_count` colors, if it is known.
    pub fn at(&self, color_count: usize) -> Option<Count> {
        let highest_first = self.coefficients.as_ref().ok()?.iter().rev();
        highest_first.fold(BigInt::ZERO, |sum, it| sum * color_count + it).to_biguint().map(Count)
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Ok(coefficients) = &self.coefficients else { return out.write_str("unknown") };
        let terms =
            coefficients.iter().enumerate().rev().filter(|(_, it)| it.sign() != Sign::NoSign);
        let mut is_first = true;
        for (power, coefficient) in terms {
            if !std::mem::take(&mut is_first) {
                out.write_str(if coefficient.sign() == Sign::Minus { " - " } else { " + " })?;
            }
            if power == 0 || coefficient.bits() > 1 {
                write!(out, "{}", coefficient.magnitude())?;
            }
            match power {
                0 => {}
                1 => out.write_str("k")?,
                _ => write!(out, "k^{power}")?,
            }
        }
        if is_first { out.write_str("0") } else { Ok(()) }
    }
}

/// The number of colors at which the polynomial of one graph is evaluated.
pub(crate) struct Substitution {
    /// It is 256 to this power.
    bytes: usize,
    color_count: BigUint,
    degree: usize,
}

impl Substitution {
    pub(crate) fn for_graph(graph: &Graph) -> Result<Self, Error> {
        // The coefficients alternate in sign, and their magnitudes add up to the number of acyclic
        // orientations (Stanley, 1973). Each of those has its own sequence of out-degrees.
        let by_degrees =
            graph.vertices().map(|it| (graph.degree(it) as f64 + 1.0).log2()).sum::<f64>();
        let bytes = graph.edge_count().min(by_degrees.ceil() as usize) / 8 + 2;
        let (degree, bits) = (graph.vertex_count(), 8 * bytes * graph.vertex_count());
        if bits > MAX_BITS {
            return Err(Error::Unsuitable(format!(
                "the coefficients could take {bits} bits in all, but the limit is {MAX_BITS}"
            )));
        }
        Ok(Self { bytes, color_count: BigUint::from(1u8) << (8 * bytes), degree })
    }

    /// The coefficients by tables, unless those would be too large or `budget` is spent. The `instance`
    /// is plain, has no loop, and has more colors than vertices.
    pub(crate) fn by_tables(&self, instance: &Instance, budget: &Budget) -> Option<Vec<BigInt>> {
        let count = || -> Result<BigUint, CountHalt> {
            let kernel = CountingKernel::of(instance, budget)?;
            let peeled = kernel.peeled.iter();
            let mut factors = peeled
                .map(|(&(_, degree), &count)| (&self.color_count - degree).pow(count))
                .collect_vec();
            for component in &kernel.components {
                let plan =
                    best_plan(component, &kernel.sizes, budget).filter(|it| it.peak <= MAX_PEAK);
                let sizes = (&kernel.sizes[..], Some(&self.color_count));
                let plan = &plan.ok_or(CountHalt::Declined)?;
                factors.push(table::count(component, plan, sizes, budget, &mut 0)?);
            }
            Ok(factors.into_iter().tree_reduce(|a, b| a * b).unwrap_or_else(|| 1u8.into()))
        };
        count().ok().map(|value| self.coefficients(&value))
    }

    /// The coefficients, where `partitions[j]` is the number of partitions into j independent sets.
    pub(crate) fn by_partitions(&self, partitions: &[u64]) -> Vec<BigInt> {
        let from_most = partitions.iter().enumerate().rev();
        let value =
            from_most.fold(BigUint::ZERO, |sum, (j, &it)| sum * (&self.color_count - j) + it);
        self.coefficients(&value)
    }

    fn coefficients(&self, value: &BigUint) -> Vec<BigInt> {
        let (mut bytes, mut borrowed) = (value.to_bytes_le(), 0u8);
        bytes.resize(self.bytes * (self.degree + 1), 0);
        let signed = |digit: &[u8]| {
            let digit = BigInt::from_signed_bytes_le(digit);
            let carried = std::mem::replace(&mut borrowed, (digit.sign() == Sign::Minus).into());
            digit + carried
        };
        bytes.chunks(self.bytes).map(signed).collect()
    }
}
