//! Text in any encoding, as UTF-8. chardetng names the encoding, and encoding_rs decodes it, or follows
//! a byte-order mark. A faulty byte is an error and is never replaced, since that could make two names
//! one.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use encoding_rs_rw::DecodingReader;

use super::stream::{Bytes, CHUNK, peek};

/// chardetng takes a country's domain as a hint. With this one it prefers Windows-1252, without
/// which names such as "Zoë" and "Iñaki" pass for Baltic.
const WESTERN: &[u8] = b"fr";

/// `bytes` as UTF-8 without a byte-order mark, unless they are no text.
pub(super) fn to_utf8(bytes: Bytes) -> io::Result<Bytes> {
    let (start, bytes) = peek(bytes)?;
    Ok(match (Encoding::for_bom(&start), &start[..]) {
        (Some((encoding, _)), _) => decode(bytes, encoding),
        // No crate knows UTF-16 without its mark, which has a zero byte beside each ASCII letter.
        (None, [1..=255, 0, 1..=255, 0, ..]) => decode(bytes, UTF_16LE),
        (None, [0, 1..=255, 0, 1..=255, ..]) => decode(bytes, UTF_16BE),
        _ if starts_binary_file(&start) => bytes,
        _ => Box::new(UnmarkedText { bytes, is_decoding: false }),
    })
}

fn decode(bytes: impl Read + Send + 'static, encoding: &'static Encoding) -> Bytes {
    Box::new(DecodingReader::new(BufReader::with_capacity(CHUNK, bytes), encoding.new_decoder()))
}

/// Binary DIMACS opens with the length of its preamble, and its first zero byte may come late.
fn starts_binary_file(start: &[u8]) -> bool {
    let digits = start.iter().take_while(|byte| byte.is_ascii_digit()).count();
    start.iter().take(512).any(|&byte| byte == 0)
        || (digits > 0
            && matches!(start[digits..], [b'\n', b'c' | b'p', b' ' | b'\t' | b'\r' | b'\n', ..]))
}

/// Text without a byte-order mark. ASCII says nothing about the encoding, so it is passed on as it
/// comes, and chardetng is asked at the first other byte, however late that is.
struct UnmarkedText {
    bytes: Bytes,
    is_decoding: bool,
}

impl Read for UnmarkedText {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        let ascii = Encoding::ascii_valid_up_to(&buffer[..count]);
        if self.is_decoding || ascii == count {
            return Ok(count);
        }
        let mut rest = BufReader::new(mem::replace(&mut self.bytes, Box::new(io::empty())));
        let mut start = buffer[..count].to_vec();
        if !start.ends_with(b"\n") {
            rest.by_ref().take(CHUNK as u64).read_until(b'\n', &mut start)?;
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&start[ascii.saturating_sub(2)..start.len().min(ascii + CHUNK / 8)], false);
        let encoding = detector.guess(Some(WESTERN), Utf8Detection::Allow);
        (self.bytes, self.is_decoding) = (decode(Cursor::new(start).chain(rest), encoding), true);
        self.bytes.read(buffer)
    }
}
