//! Rows of names that all conflict with each other, as in the `.stu` files of the Toronto exam
//! data, where a row is the exams of one student.

use crate::builder::Builder;
use crate::bytes::Lines;
use crate::conflict_group::ConflictGroup;
use crate::error::InputError;
use crate::fields::is_numeric;
use crate::reading::Support;
use crate::rows::Row;
use crate::table::cliques;
use crate::table::{Table, check_name, header};

pub(super) fn read(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open(lines)?;
    builder.support = Support::Plausible;
    // Any row fits this format, so words are a title only above numbers.
    let titles = table.title_count(|_| false);
    if builder.options.header.is_none()
        && table.sample.range(titles..).flat_map(Row::iter).all(is_numeric)
    {
        table.skip_titles(titles, builder);
    }
    let first = table.sample[0].clone();
    let header = header::take(&mut table, builder, builder.options.header, false)?;
    let (mut row, mut groups) = (Row::default(), Vec::new());
    while table.next(&mut row, builder)? {
        let mut members = Vec::new();
        for name in row.iter().filter(|name| !name.is_empty()) {
            check_name(name, &row, builder)?;
            members.push(builder.vertex(name)?);
        }
        groups.push(ConflictGroup { line: row.line, owner: None, members });
        builder.end_row();
    }
    if header.is_none() && builder.options.header.is_none() {
        header::warn_if_apart(&first, builder);
    }
    builder.explain(format!("the number of rows is {}", groups.len()));
    cliques::add(groups, builder)
}
