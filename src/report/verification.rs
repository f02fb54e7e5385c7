//! The report of `verify`.

use std::io::{self, Write};
use std::path::Path;

use super::Subject;
use super::record::{Record, Reportable, heading};
use super::text::{counted, description, escape, meaning_words};
use crate::certificate::verify::Certificate;
use crate::question::Status;

/// The fields that follow those of every report.
pub(crate) const VERIFY_FIELDS: &[&str] =
    &["certificate", "claim", "meaning", "input", "reason", "lower", "upper", "evidence", "cubes"];

/// What became of one certificate.
pub(crate) struct Verification<'a> {
    pub(crate) folder: &'a Path,
    pub(crate) status: Status,
    /// The certificate, if it could be read.
    pub(crate) certificate: Option<&'a Certificate>,
    /// The name of the user's instance that it was compared with.
    pub(crate) input: Option<String>,
    pub(crate) reason: Option<String>,
}

impl Reportable for Verification<'_> {
    fn write_text(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        write!(out, "{}: {}: ", escape(&self.folder.to_string_lossy()), self.status)?;
        let (None, Some(certificate)) = (&self.reason, self.certificate) else {
            return writeln!(out, "{}", escape(self.reason.as_deref().unwrap_or_default()));
        };
        let meaning = certificate
            .meaning()
            .map(|meaning| format!(" ({})", meaning_words(meaning)))
            .unwrap_or_default();
        // Only the name of an input is shown, since a certificate can call its instance anything.
        let about = self.input.as_ref().map_or("its own instance".into(), |name| escape(name));
        let bounds = certificate.lower().map(|(lower, evidence)| {
            let upper =
                certificate.upper().map(|upper| format!(", at most {upper}")).unwrap_or_default();
            format!(" (at least {lower} by its {evidence}{upper})")
        });
        let (bounds, description) = (bounds.unwrap_or_default(), description(subject));
        let cubes = certificate
            .cube_count()
            .map(|count| format!(", in {},", counted(count, "cube", "cubes")));
        let (claim, cubes) = (certificate.claim(), cubes.unwrap_or_default());
        writeln!(out, "{claim}{meaning}{bounds}{cubes} holds for {about}: {description}")
    }

    fn record<'a>(&'a self, subject: Subject<'a>) -> Record<'a> {
        let mut record = heading(subject, self.status);
        record.push(("certificate", self.folder.to_string_lossy().into()));
        if let Some(certificate) = self.certificate {
            record.push(("claim", certificate.claim().to_string().into()));
            record.extend(certificate.meaning().map(|it| ("meaning", it.to_string().into())));
            record.extend(certificate.cube_count().map(|count| ("cubes", count.into())));
            if let Some((lower, evidence)) = certificate.lower() {
                record.extend([("lower", lower.into()), ("upper", certificate.upper().into())]);
                record.push(("evidence", evidence.to_string().into()));
            }
        }
        record.extend(self.input.as_deref().map(|name| ("input", name.into())));
        record.extend(self.reason.as_deref().map(|reason| ("reason", reason.into())));
        record
    }
}
