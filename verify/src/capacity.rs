//! Checks the bound from a capacity: the classes carry the sizes of all vertices between them.

use trichrome_model::Instance;

/// The number of colors that the capacity alone needs. If a vertex fits in no class, no number does.
pub(crate) fn colors_needed(instance: &Instance) -> Result<usize, String> {
    let limits = instance.limits().and_then(|limits| Some((limits, limits.capacity()?)));
    let (limits, capacity) = limits.ok_or("its bound rests on a capacity, but there is none")?;
    let sizes = instance.graph().vertices().map(|vertex| limits.size(vertex));
    Ok(match sizes.clone().any(|size| size > capacity) {
        true => usize::MAX,
        false => sizes.sum::<u64>().div_ceil(capacity.max(1)) as usize,
    })
}
