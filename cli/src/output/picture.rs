//! PNG files that can be told from those of other programs.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use crate::failure::Failure;

/// PNG's keyword for the program that made a picture, and what it says in ours.
const SIGNATURE: (&str, &str) = ("Software", "Hulldown");
/// No larger picture is decoded to see who wrote it, in bytes.
const MOST_DECODED: usize = 256 << 20;

/// Encodes pixels of red, green and blue, row by row from the top.
pub(crate) fn encode(size: [u32; 2], pixels: &[u8]) -> Result<Vec<u8>, Failure> {
    png(size, pixels, Some(SIGNATURE)).map_err(Failure::new)
}

fn png([width, height]: [u32; 2], pixels: &[u8], text: Option<(&str, &str)>) -> Result<Vec<u8>, png::EncodingError> {
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, width, height);
    encoder.set_color(png::ColorType::Rgb);
    if let Some((keyword, text)) = text {
        encoder.add_text_chunk(keyword.to_owned(), text.to_owned())?;
    }
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(png)
}

/// Whether Hulldown wrote the file. A picture of the first release, or from the library, has no signature; it is known
/// by giving the same bytes when it is encoded again.
pub(super) fn is_own(path: &Path) -> bool {
    let reader = File::open(path).ok().and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    let Some(mut reader) = reader else { return false };
    if reader.info().uncompressed_latin1_text.iter().any(|it| (&*it.keyword, &*it.text) == SIGNATURE) {
        return true;
    }
    let Some(length) = reader.output_buffer_size().filter(|&length| length <= MOST_DECODED) else { return false };
    let mut pixels = vec![0; length];
    let again = reader.next_frame(&mut pixels).ok().and_then(|it| png([it.width, it.height], &pixels, None).ok());
    again.is_some_and(|again| fs::read(path).is_ok_and(|bytes| bytes == again))
}
