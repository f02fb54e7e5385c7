//! Where the students and their exams are in the rows of a table.

use std::collections::HashSet;

use itertools::Itertools;

use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::fields::{is_mark_or_bit, is_numeric};
use crate::headings::{mentions, stem};
use crate::reading::Support;
use crate::rows::{Row, Separator};
use crate::table::lists::{self, LIST_SEPARATORS};
use crate::table::{MAX_TITLES, Table, has_letters, header};

/// Headings that show a table to be this format, and those that serve once the user has said so.
const STUDENTS: &[&str] = &["student", "pupil", "candidate", "roll"];
const OWNERS: &[&str] = &["person", "teacher", "group", "name", "id"];
const EXAMS: &[&str] = &["exam", "course", "subject", "module", "paper"];
const MEMBERS: &[&str] = &["class", "event", "member", "item", "vertex"];

pub(super) struct GroupLayout {
    pub(super) students: NameColumns,
    pub(super) exams: ExamColumns,
    /// The first row, if it is taken as data without anything to say so.
    pub(super) unsure_first_row: Option<Row>,
}

pub(super) enum ExamColumns {
    Named(NameColumns),
    /// Each column with the exam that heads it. A cell marks a student who takes that exam.
    Marked(Vec<(usize, String)>),
}

/// The columns that hold one kind of name.
pub(super) struct NameColumns {
    columns: Vec<usize>,
    /// The first of the columns that hold names up to the end of the row, if any do.
    rest: Option<usize>,
    /// What separates the names within a cell, if a cell lists several.
    pub(super) list_separator: Option<char>,
}

impl NameColumns {
    fn new(columns: Vec<usize>, rest: Option<usize>) -> Self {
        Self { columns, rest, list_separator: None }
    }

    pub(super) fn names<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a str> {
        let is_used = |at| {
            self.columns.binary_search(&at).is_ok() || self.rest.is_some_and(|rest| at >= rest)
        };
        let cells = row.iter().enumerate().filter(move |&(at, _)| is_used(at));
        cells.flat_map(|(_, cell)| lists::items(cell, self.list_separator))
    }

    /// Looks for lists in the cells. They are lists if their parts stand alone elsewhere, or if each
    /// name of the `other` kind has only one cell, since otherwise no two exams would conflict.
    fn with_lists(self, table: &Table, other: &Self) -> Self {
        let has_one_each = table.sample.iter().flat_map(|row| other.names(row)).all_unique()
            && table.sample.iter().all(|row| self.names(row).count() <= 1);
        let cells = table.sample.iter().flat_map(|row| self.names(row)).collect_vec();
        let is_list = |&separator: &char| {
            let (lists, alone): (Vec<&str>, Vec<&str>) =
                cells.iter().partition(|cell| cell.contains(separator));
            let names: HashSet<_> = alone.iter().collect();
            let parts = lists.iter().flat_map(|it| lists::items(it, Some(separator))).collect_vec();
            let are_known = 2 * parts.iter().filter(|it| names.contains(it)).count() > parts.len();
            let are_codes = parts.iter().all(|part| part.contains(|c: char| c.is_ascii_digit()));
            match separator {
                _ if lists.is_empty() => false,
                // Blanks are within names too, as in `Art History`.
                ' ' => has_one_each && (are_codes || (are_known && lists.len() > alone.len())),
                _ => has_one_each || are_known,
            }
        };
        let has_cells = table.dialect.separator != Separator::Blanks;
        let mut separators = LIST_SEPARATORS.into_iter().filter(|_| has_cells);
        let slash = || Some('/').filter(|slash| has_one_each && is_list(slash));
        Self { list_separator: separators.find(is_list).or_else(slash), ..self }
    }
}

/// The columns whose headings have a word of the first of these `vocabularies` that has any. Of
/// those, only the ones that differ from the first by a number count: `exam1` and `exam2` are two
/// exams, where `course_id` and `course_name` are one.
fn columns(header: &Row, vocabularies: [&[&str]; 2], except: &[usize]) -> Vec<usize> {
    let with = |words| {
        let all = header.iter().positions(|heading| mentions(heading, words));
        all.filter(|at| !except.contains(at)).collect_vec()
    };
    let all = vocabularies.into_iter().map(with).find(|all| !all.is_empty()).unwrap_or_default();
    let is_key = |at: &usize| mentions(header.field(*at), &["id", "name", "code", "no", "title"]);
    let is_same = |at: &usize| stem(header.field(*at)) == stem(header.field(all[0]));
    let has_keys = all.iter().any(is_key);
    all.iter().copied().filter(|at| is_same(at) || !has_keys).collect()
}

/// The columns of students and of exams that `header` names. Either may be empty.
fn named_columns(header: &Row) -> (Vec<usize>, Vec<usize>) {
    let students = header.iter().positions(|it| mentions(it, STUDENTS)).collect_vec();
    let exams = columns(header, [EXAMS, MEMBERS], &students);
    let is_exam = header.iter().positions(|it| mentions(it, EXAMS)).collect_vec();
    let mut owners = columns(header, [STUDENTS, OWNERS], &is_exam);
    owners.retain(|at| !exams.contains(at));
    (owners, exams)
}

/// The exams of a table in which each has a column of marks, with no other column for exams.
fn marked_columns(table: &Table) -> Option<Vec<(usize, String)>> {
    let (header, below) = (&table.sample[0], || table.sample.range(1..));
    let has_marks = |&at: &usize| below().all(|row| is_mark_or_bit(row.field(at)));
    let (marked, others): (Vec<_>, Vec<_>) = (1..header.len()).partition(has_marks);
    let is_header = marked.iter().any(|&at| !is_mark_or_bit(header.field(at)))
        && (has_letters(header) || header.field(0).is_empty());
    (is_header
        && marked.len() > others.len().max(1)
        && below().any(|row| row.len() > 1)
        && below().all(|row| row.len() <= header.len())
        && !others.iter().any(|&at| mentions(header.field(at), EXAMS)))
    .then(|| marked.into_iter().map(|at| (at, header.field(at).into())).collect())
}

/// Whether two columns of `exams` come first, and then one of `owners` that only counts them.
fn counts_students(table: &Table, owners: &[usize], exams: &[usize]) -> bool {
    let is_count = |heading: &str| {
        heading.ends_with(['s', 'S']) || mentions(heading, &["count", "shared", "common", "num"])
    };
    matches!((owners, exams), (&[owner], &[_, last]) if last < owner
        && is_count(table.sample[0].field(owner))
        && table.sample.range(1..).all(|row| is_numeric(row.field(owner))))
}

impl GroupLayout {
    /// Finds the layout, and takes what stands above the students out of `table`.
    pub(super) fn take(table: &mut Table, builder: &mut Builder) -> Result<Self, InputError> {
        let is_known =
            |row: &Row| matches!(named_columns(row), (a, b) if !a.is_empty() && !b.is_empty());
        let answer = builder.options.header;
        if answer != Some(false) {
            let has_header = table.sample.iter().take(MAX_TITLES + 1).any(is_known);
            let count = table.title_count(|row| is_known(row) || (row.len() > 1 && !has_header));
            table.skip_titles(count, builder);
        }
        let first = table.sample[0].clone();
        let marked = marked_columns(table).filter(|_| answer != Some(false));
        let chosen = header::chosen_columns(table, builder)?;
        let (owners, exams) = match chosen {
            Some(chosen) => (vec![chosen.columns.0], vec![chosen.columns.1]),
            None => named_columns(&first),
        };
        let speak_of =
            |columns: &[usize], words| columns.iter().any(|&at| mentions(first.field(at), words));
        let is_evident = match &marked {
            // In an adjacency matrix, the rows are named as the columns are.
            Some(exams) if chosen.is_none() => {
                let is_exam = |row: &Row| exams.iter().any(|(_, exam)| exam == row.field(0));
                owners.first() == Some(&0) && !table.sample.range(1..).any(is_exam)
            }
            // `exam1,exam2,students` is a list of conflicts, each with its number of students.
            _ if counts_students(table, &owners, &exams) => false,
            _ if speak_of(&owners, STUDENTS) => {
                speak_of(&exams, EXAMS) || (owners.len() == 1 && !exams.is_empty())
            }
            _ => owners == [0] && exams.len() > 1 && speak_of(&exams, EXAMS),
        };
        if !is_evident && !builder.is_told() {
            return Err(builder.error("no header speaks of students and exams"));
        }
        builder.support = if is_evident { Support::Confirmed } else { Support::Plausible };
        let is_header = marked.is_some() || chosen.is_some_and(|chosen| chosen.are_headings);
        let answer = answer.or(is_header.then_some(true));
        let header = header::take(table, builder, answer, is_known(&first))?;

        let (students, exams) = match (marked, &header) {
            _ if chosen.is_some() => {
                (NameColumns::new(owners, None), NameColumns::new(exams, None))
            }
            (Some(exams), Some(_)) => {
                builder.explain("each column of marks is an exam");
                let (students, exams) =
                    (NameColumns::new(vec![0], None), ExamColumns::Marked(exams));
                return Ok(Self { students, exams, unsure_first_row: None });
            }
            (_, Some(header)) if is_known(header) => {
                if let Some(at) =
                    (0..header.len()).find(|at| !owners.contains(at) && !exams.contains(at))
                {
                    let heading = quote(header.field(at));
                    builder.warn(
                        header.line,
                        format!("column {heading} is ignored, as it names no exams"),
                    );
                }
                // Fields beyond the header go on with its last column.
                let rest = |columns: &[usize]| {
                    Some(header.len()).filter(|end| columns.contains(&(end - 1)))
                };
                let (more_owners, more_exams) = (rest(&owners), rest(&exams));
                (NameColumns::new(owners, more_owners), NameColumns::new(exams, more_exams))
            }
            _ => (NameColumns::new(vec![0], None), NameColumns::new(Vec::new(), Some(1))),
        };
        // Only a heading in the plural tells `Ann, Bo` from `Lee, Ann`.
        let is_plural = header.is_some() && first.field(students.columns[0]).ends_with(['s', 'S']);
        let students = if is_plural { students.with_lists(table, &exams) } else { students };
        let exams = exams.with_lists(table, &students);
        if students.list_separator.or(exams.list_separator).is_some() {
            builder.explain("a cell may list several names");
        }
        let unsure_first_row = (header.is_none() && answer.is_none()).then_some(first);
        Ok(Self { students, exams: ExamColumns::Named(exams), unsure_first_row })
    }
}
