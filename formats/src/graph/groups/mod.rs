//! Rows of `student,exam`, a student and several exams, or a student and a mark under each exam.
//! The exams are the vertices, and those of one student form a clique.

mod layout;

use indexmap::IndexMap;
use trichrome_model::Vertex;

use self::layout::{ExamColumns, GroupLayout};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::conflict_group::ConflictGroup;
use crate::error::{InputError, quote};
use crate::fields::entry;
use crate::reading::Support;
use crate::rows::Row;
use crate::spelling::compare_spellings;
use crate::table::cliques;
use crate::table::{Table, check_name, header, is_lone_phrase, lists};

pub(super) fn read(lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut table = Table::open_with_colons(lines)?;
    let layout = GroupLayout::take(&mut table, builder)?;
    if let ExamColumns::Marked(exams) = &layout.exams {
        exams.iter().try_for_each(|(_, exam)| builder.vertex(exam).map(drop))?;
    }
    // A student's rows need not be together.
    let (mut groups, mut row) = (IndexMap::<String, ConflictGroup>::new(), Row::default());
    while table.next(&mut row, builder)? {
        if is_lone_phrase(&row) && row.cell_count() == 1 {
            let cause = format!("{} lacks the separator of the other rows", quote(row.field(0)));
            return Err(builder.error(cause));
        } else if layout.students.names(&row).next().is_none() {
            return Err(builder.error("the row has no student"));
        }
        let exams = exams_of(&row, &layout.exams, builder)?;
        for name in layout.students.names(&row) {
            let new =
                || ConflictGroup { line: row.line, owner: Some(name.into()), members: Vec::new() };
            groups.entry(name.into()).or_insert_with(new).members.extend(&exams);
        }
        builder.end_row();
    }

    let twin = compare_spellings(groups.keys(), "students").map_err(|it| builder.error(it))?;
    if let Some((student, cause)) = twin {
        builder.warn(groups[student].line, cause);
    }
    if let Some(first) = &layout.unsure_first_row {
        if groups[0].members.len() < first.len() {
            header::warn_if_apart(first, builder);
        }
        if groups.keys().any(|student| builder.names().contains(student)) {
            builder.support = Support::Doubtful;
        }
    }
    builder.explain(format!("the number of students is {}", groups.len()));
    let first_line = groups.first().map_or(1, |(_, group)| group.line);
    cliques::add(groups.into_values().collect(), builder)?;
    lists::warn_of_unsplit(builder);
    if builder.listed_edges() == 0 && builder.names().len() > 1 {
        builder.warn(first_line, "no student has two exams, so nothing conflicts");
    }
    Ok(())
}

fn exams_of(
    row: &Row,
    columns: &ExamColumns,
    builder: &mut Builder,
) -> Result<Vec<Vertex>, InputError> {
    let mut exams = Vec::new();
    match columns {
        ExamColumns::Named(columns) => {
            for exam in columns.names(row) {
                check_name(exam, row, builder)?;
                exams.push(builder.vertex(exam)?);
            }
        }
        ExamColumns::Marked(columns) => {
            for (at, exam) in columns {
                match entry(row.field(*at)) {
                    Some(0.0) => {}
                    Some(_) => exams.push(builder.vertex(exam)?),
                    None => {
                        let shown = quote(row.field(*at));
                        return Err(builder.error(format!("{shown} is no mark, such as 1, 0 or x")));
                    }
                }
            }
        }
    }
    Ok(exams)
}
