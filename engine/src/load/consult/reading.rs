//! Taking the next clause from a file's text, with its syntax errors and warnings.

use super::{Consult, syntax_diagnostic};
use crate::advice::{absent, branches, suspects};
use crate::io::Diagnostic;
use crate::load::slide_notation;
use crate::machine::Machine;
use crate::syntax::{Read, ReadOptions, read_term};
use crate::term::{Cell, Result, atoms};

impl Consult {
    fn diagnostic_at(&self, m: &Machine, diagnostic: Diagnostic, at: usize) -> Diagnostic {
        let (from, line) = m.world.sources.loading.last().map_or((0, 1), |loading| (loading.at, loading.line));
        diagnostic.at(
            &m.world.sources.file(self.file).name,
            &self.text,
            at,
            line + self.text[from.min(at)..at].matches('\n').count(),
        )
    }

    fn move_to(&self, m: &mut Machine, at: usize) {
        if let Some(loading) = m.world.sources.loading.last_mut() {
            loading.line += self.text.as_bytes()[loading.at..at].iter().filter(|&&byte| byte == b'\n').count();
            loading.at = at;
        }
    }

    /// The next clause of the text, with its warnings given.
    pub(super) fn read(&mut self, m: &mut Machine) -> Result<Option<Cell>> {
        let (double_quotes, back_quotes) = (m.world.flags.double_quotes, m.world.flags.back_quotes);
        let options = ReadOptions { double_quotes, back_quotes, lenient: true, ..ReadOptions::default() };
        loop {
            let (text, start) = (self.text.clone(), self.at);
            let error = match read_term(&mut m.heap, m.program.db.ops(self.module), options, &text, &mut self.at) {
                Ok(Some(read)) if read.term != atoms::END_OF_FILE.into() => {
                    self.move_to(m, read.start);
                    if self.is_loading() && !m.world.sources.file(self.file).is_library {
                        self.review(m, &read);
                    }
                    return Ok(Some(read.term));
                }
                Ok(None) if let Some(typist) = self.typist.take() => {
                    let (more, is_last) = typist(m)?;
                    let more = if text.is_empty() { more.trim_start() } else { &more };
                    (self.text, self.typist) = (format!("{text}{more}").into(), (!is_last).then_some(typist));
                    m.world.sources.files[self.file as usize].text = self.text.clone();
                    self.at = start;
                    continue;
                }
                Ok(_) => return Ok(None),
                Err(error) => error,
            };
            self.move_to(m, start);
            if self.is_loading() {
                let diagnostic = match absent::in_clause(m, &text[..self.at], start, error.at) {
                    Some(lack) => lack.tell_once(m),
                    None => Some(syntax_diagnostic(&error)),
                };
                if let Some(diagnostic) = diagnostic {
                    m.world.report(self.diagnostic_at(m, diagnostic, error.at));
                }
            }
            m.rewind();
            m.poll()?;
        }
    }

    fn review(&mut self, m: &mut Machine, read: &Read) {
        if m.world.flags.slides {
            slide_notation::drop_mode_marks(m, read.term, self.module);
        } else if read.notation.is_some() || !self.definitions.has_mode_marks {
            for (warning, at) in
                slide_notation::warnings(m, read, !self.has_noted_notation, &mut self.definitions.has_mode_marks)
            {
                let warning = self.diagnostic_at(m, warning, at);
                m.world.report(warning);
            }
            self.has_noted_notation |= read.notation.is_some();
        }
        if m.world.sources.loading.last().is_some_and(|loading| loading.checks_singletons) {
            let found = [suspects::singletons(m, read, &self.text), branches::singletons(&m.heap, read, &self.text)];
            for (warning, at) in found.into_iter().flatten() {
                m.world.report(self.diagnostic_at(m, warning, at));
            }
        }
    }
}
