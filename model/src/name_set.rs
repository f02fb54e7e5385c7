//! Distinct names, in order.

/// Distinct names, each at the index of its vertex or color.
pub type NameSet = indexmap::IndexSet<String, foldhash::fast::RandomState>;
