//! Compressed files, zip archives and text encodings.

use std::io::{Cursor, Write};

use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::cli::dimacs::gzip;
use crate::program::{Ran, Sandbox};

const TRIANGLE: &str = "p edge 3 3\ne 1 2\ne 2 3\ne 1 3\n";
const PATH: &str = "p edge 3 2\ne 1 2\ne 2 3\n";

pub fn zip(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    zip_by(CompressionMethod::Deflated, members)
}

fn zip_by(method: CompressionMethod, members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(content.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn bzip2(bytes: &[u8]) -> Vec<u8> {
    let mut writer = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    writer.write_all(bytes).unwrap();
    writer.finish().unwrap()
}

pub fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

fn chromatic(bytes: impl AsRef<[u8]>, flags: &str) -> Ran {
    Sandbox::new().feed(&format!("chromatic - --json {flags}"), bytes)
}

#[test]
fn every_stream_of_a_compressed_file_is_read() {
    let (first, second) = TRIANGLE.as_bytes().split_at(14);
    let skipped = b"\x50\x2a\x4d\x18\x02\0\0\0ab".to_vec();
    for parts in [
        vec![bzip2(first), bzip2(second)],
        vec![zstd(first), zstd(second)],
        vec![skipped.clone(), zstd(first), skipped, zstd(second)],
    ] {
        assert_eq!(chromatic(parts.concat(), "").exits(0).object()["upper"], 3);
    }
}

#[test]
fn a_damaged_container_gives_no_answer() {
    for whole in [bzip2(PATH.as_bytes()), zstd(PATH.as_bytes()), zip(&[("a", PATH)])] {
        chromatic(&whole[..whole.len() - 3], "").exits(2).complains("truncated");
    }
    // Both hold this text as it is, so one digit can be changed.
    let raw = compress_to_vec(PATH.as_bytes(), CompressionLevel::Uncompressed);
    for mut whole in [raw, zip_by(CompressionMethod::Stored, &[("a", PATH)])] {
        let at = whole.windows(5).position(|bytes| bytes == b"e 1 2").unwrap();
        whole[at + 4] = b'3';
        chromatic(whole, "").exits(2).complains("checksum");
    }
}

#[test]
fn the_one_data_file_of_an_archive_is_read_and_any_other_is_asked_for() {
    let lone =
        [("g/", ""), ("g/readme.html", "<p>"), ("__MACOSX/g/._g.col", "x"), ("g/g.col", TRIANGLE)];
    assert_eq!(chromatic(zip(&lone), "").exits(0).object()["upper"], 3);
    let two = zip(&[("g/triangle", TRIANGLE.into()), ("g/path.gz", gzip(PATH.as_bytes()))]);
    chromatic(&two, "").exits(2).complains("\"g/triangle\", \"g/path.gz\"; choose with --sheet");
    assert_eq!(chromatic(&two, "--sheet g/triangle").exits(0).object()["upper"], 3);
    assert_eq!(chromatic(&two, "--sheet path.gz").exits(0).object()["upper"], 2);
    chromatic(&two, "--sheet other").exits(2).complains("no file \"other\", only \"g/triangle\"");
    chromatic(zip(&[("inner.zip", two)]), "").exits(2).complains("an archive or a workbook itself");
    chromatic(PATH, "--sheet one").exits(2).complains("no workbook and no zip archive");
}

#[test]
fn the_name_inside_a_container_tells_the_format() {
    let triangle = b"3 3\n2 3\n1 3\n1 2\n";
    for (name, bytes) in [
        ("g.graph.bz2", bzip2(triangle)),
        ("g.graph.ZST", zstd(triangle)),
        ("g.zip", zip(&[("g.graph", triangle)])),
    ] {
        let found =
            Sandbox::new().with(name, bytes).run(&format!("inspect {name} --json")).object();
        assert!(found["format"] == "metis" && found["edges"] == 3, "{found}");
    }
}

#[test]
fn containers_that_ask_for_too_much_or_are_not_read_are_refused_by_name() {
    let mut boasting = zip(&[("a", PATH)]);
    let entry = boasting.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    boasting[entry + 27] = 0x7f;
    // Each block of this zstd frame stands for 128 kB of spaces.
    let spaces = [&b"\x28\xb5\x2f\xfd\0\x58"[..], &b"\x02\0\x10 ".repeat(4000)].concat();
    let tar = [&[b'a'; 257][..], b"ustar\0", &[0; 300]].concat();
    for (bytes, message) in [
        (boasting, "unpacks to over 256 MB"),
        ([zstd(b"p edge 1 0\nc\nc"), spaces].concat(), "256 MB"),
        (b"\x28\xb5\x2f\xfd\0\xa8\x01\0\0\0".to_vec(), "window"),
        (gzip(&tar), "a tar archive"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), "such as .xls"),
        (zip(&[("xl/workbook.bin", "")]), ".xlsb"),
    ] {
        chromatic(bytes, "").exits(2).complains(message);
    }
}

fn latin(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

#[test]
fn names_beyond_ascii_may_come_late_and_stay_apart() {
    let filler: String = (0..40_000).map(|at| format!("v{at},hub\n")).collect();
    let table = format!("source,target\n{filler}Zoé,Zoè\nIñaki,Zoé\n");
    let xml = "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='Zoé'/>\
               <node id='Zoè'/><edge source='Zoé' target='Zoè'/></graph></graphml>";
    for bytes in [latin(&table), table.into(), latin(xml)] {
        let found = Sandbox::new().feed("solve - -k 3 --json", bytes).exits(0).object();
        let colors = ["Zoé", "Zoè"].map(|name| found["coloring"][name].as_u64().unwrap());
        assert_ne!(colors[0], colors[1]);
    }
}

#[test]
fn text_that_could_merge_or_split_names_is_refused() {
    let rows = |first: &[u8], second: &[u8]| {
        [b"source,target\n", first, b",a\n", second, b",b\n"].concat()
    };
    let halves = "\u{feff}a,b\nc,".encode_utf16().chain([0xd800, 10]).flat_map(u16::to_le_bytes);
    for bytes in [
        rows("José".as_bytes(), &latin("José")),
        rows(&latin("José"), "José".as_bytes()),
        [&b"\xef\xbb\xbf"[..], &rows(&latin("Zoé"), &latin("Zoè"))].concat(),
        halves.collect(),
    ] {
        chromatic(bytes, "").exits(2).complains("mixes encodings");
    }
}

#[test]
fn comments_may_mix_encodings() {
    let text = ["c Erdős\n".as_bytes(), &latin("c Rényi\np edge 2 1\ne 1 2\n")].concat();
    assert_eq!(chromatic(text, "").exits(0).object()["upper"], 2);
}
