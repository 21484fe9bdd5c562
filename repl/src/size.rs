//! Sizes of memory on the command line.

/// An engine needs some of this before the program begins.
const LEAST: usize = 4 << 20;

/// Reads a size such as `512m` or `2GB`. One beyond the address space becomes the biggest.
pub fn bytes(text: &str) -> Result<usize, String> {
    let text = text.to_ascii_lowercase();
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let scale = match unit {
        "" | "b" => Some(1),
        "k" | "kb" => Some(1 << 10),
        "m" | "mb" => Some(1 << 20),
        "g" | "gb" => Some(1 << 30),
        _ => None,
    };
    let size = digits.parse::<u64>().ok().zip(scale).and_then(|(count, scale)| count.checked_mul(scale));
    let size = size.map(|size| usize::try_from(size).unwrap_or(usize::MAX));
    size.filter(|&size| size >= LEAST).ok_or_else(|| "expected a size of at least 4m, such as 512m or 2g".into())
}
