//! Text that is padded out to column stops.

pub struct Columns {
    pub text: String,
    /// Where the pending column starts in the text, and at which position on its line.
    start: usize,
    start_column: usize,
    /// The position of the last stop.
    stop: usize,
    /// Where padding may go in the pending column, and with what.
    fills: Vec<(usize, char)>,
}

impl Columns {
    pub fn new(column: usize) -> Columns {
        Columns { text: String::new(), start: 0, start_column: column, stop: 0, fills: Vec::new() }
    }

    pub fn column(&self) -> usize {
        // A tab counts as it does in SWI-Prolog's columns, so that tables come out the same.
        self.text[self.start..].chars().fold(self.start_column, |column, c| match c {
            '\n' | '\r' => 0,
            '\t' => (column + 1) | 7,
            _ => column + 1,
        })
    }

    pub fn allow_fill(&mut self, fill: char) {
        self.fills.push((self.text.len(), fill));
    }

    pub fn stop_after(&mut self, width: usize) {
        self.stop_at(self.stop + width);
    }

    /// Shares the padding among the fills. With none, it goes after the text. Text that overflows its column moves
    /// the later ones along.
    pub fn stop_at(&mut self, stop: usize) {
        let (column, line_start) =
            (self.column(), self.text[self.start..].rfind('\n').map_or(0, |at| self.start + at + 1));
        self.fills.retain(|&(at, _)| at >= line_start);
        if self.fills.is_empty() {
            self.allow_fill(' ');
        }
        let (padding, count) = (stop.saturating_sub(column), self.fills.len());
        let (cell, mut copied) = (self.text.split_off(self.start), 0);
        for (share, (at, fill)) in shares(padding, count).into_iter().zip(self.fills.drain(..)) {
            self.text += &cell[std::mem::replace(&mut copied, at - self.start)..at - self.start];
            self.text.extend(std::iter::repeat_n(fill, share));
        }
        self.text += &cell[copied..];
        (self.start, self.start_column, self.stop) = (self.text.len(), stop, stop);
    }
}

/// What does not divide evenly goes where SWI-Prolog puts it: to the middle fill, the next one, the second before, the
/// third after and so on, and then to those between.
fn shares(padding: usize, count: usize) -> Vec<usize> {
    let (mut shares, middle) = (vec![padding / count; count], count / 2);
    let mut turns: Vec<usize> = (0..count).collect();
    turns.sort_by_key(|&at| ((at > middle) == at.abs_diff(middle).is_multiple_of(2), at.abs_diff(middle)));
    turns[..padding % count].iter().for_each(|&at| shares[at] += 1);
    shares
}
