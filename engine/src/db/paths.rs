//! Keys made of places inside the arguments, and the choice of the places that tell clauses apart.

use crate::term::{Cell, Functor, Pending, Tag, key_in, stir};

/// Beside the arguments themselves, so many of a goal's parts are considered, nearest the top first.
const MOST_PARTS: usize = 32;
const MOST_PATHS: usize = 12;

/// The position of an argument, then that of an argument of it, and so on.
pub type Path = Vec<usize>;

/// What of a clause a key may rest on.
#[derive(Clone, Copy, PartialEq)]
pub enum Reading {
    Heads,
    /// Also the unifications that start a body, which is where a grammar rule has its words.
    Openings,
}

/// A goal's arguments with the heap, or a clause's record.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub cells: &'a [Cell],
    pub args: &'a [Cell],
    /// The body, if its opening unifications count.
    pub body: Option<Cell>,
}

impl<'a> Subject<'a> {
    pub fn clause(cells: &'a [Cell], arity: usize, reading: Reading) -> Subject<'a> {
        Subject { cells, args: &cells[..arity], body: (reading == Reading::Openings).then(|| cells[arity]) }
    }

    pub fn follow(&self, mut cell: Cell) -> Cell {
        while cell.is_var() && self.cells[cell.index()] != cell {
            cell = self.cells[cell.index()];
        }
        cell
    }

    /// The arguments of a followed term.
    pub fn parts(&self, term: Cell) -> &'a [Cell] {
        match term.tag() {
            Tag::List => &self.cells[term.index()..][..2],
            Tag::Struct => &self.cells[term.index() + 1..][..Functor(self.cells[term.index()]).arity()],
            _ => &[],
        }
    }

    fn split(&self, term: Cell, functor: Functor) -> Option<(Cell, Cell)> {
        let parts = (key_in(self.cells, term) == Some(functor.0)).then(|| self.parts(term))?;
        Some((self.follow(parts[0]), self.follow(parts[1])))
    }

    /// An argument, or what the body starts by unifying it with.
    fn argument(&self, position: usize) -> Cell {
        let (argument, mut rest) = (self.follow(self.args[position]), self.body);
        while let Some(goals) = rest.filter(|_| argument.is_var()) {
            let (first, more) = self.split(goals, Functor::COMMA).map_or((goals, None), |(a, b)| (a, Some(b)));
            match self.split(first, Functor::EQUALS) {
                Some((var, value) | (value, var)) if var == argument && !value.is_var() => return value,
                Some(_) => rest = more,
                None => break,
            }
        }
        argument
    }

    /// Adds to a hash the functors along a path and what it ends in, unless a variable is in the way.
    fn extend_hash(&self, mut hash: u64, path: &Path) -> Option<u64> {
        let (mut term, mut steps) = (self.argument(path[0]), path[1..].iter());
        loop {
            let key = key_in(self.cells, term)?;
            let words = if key.is_box_header() { &self.cells[term.index() + 1..][..key.box_words()] } else { &[] };
            hash = words.iter().fold(stir(hash ^ key.0), |hash, word| stir(hash ^ word.0));
            let Some(&part) = steps.next().and_then(|&step| self.parts(term).get(step)) else { return Some(hash) };
            term = self.follow(part);
        }
    }

    /// The hash of the first path, of the first two, and so on, as far as no variable is in the way. A clause is filed
    /// under its last. A goal that has them all can match only the clauses under one of its own, or under none.
    pub fn hashes(&self, paths: &[Path]) -> impl Iterator<Item = u64> {
        paths.iter().scan(0, |hash, path| self.extend_hash(*hash, path).inspect(|&longer| *hash = longer))
    }

    /// The paths to bound parts.
    fn paths(&self) -> Vec<Path> {
        let mut found: Vec<(Path, Cell)> = (0..self.args.len()).map(|at| (vec![at], self.argument(at))).collect();
        let mut opened = 0;
        while let Some((path, term)) = found.get(opened).cloned() {
            let room = self.args.len() + MOST_PARTS - found.len();
            let parts = self.parts(term).iter().take(room).enumerate();
            found.extend(parts.map(|(at, &part)| ([&path[..], &[at]].concat(), self.follow(part))));
            opened += 1;
        }
        found.into_iter().filter(|(_, term)| !term.is_var()).map(|(path, _)| path).collect()
    }
}

/// Adds to `chosen` the paths that rule out the most of some clauses for a goal. `None` unless they rule out half.
pub fn choose(goal: Subject, sample: &[Subject], mut chosen: Vec<Path>) -> Option<Vec<Path>> {
    let survivors = |paths: &[Path]| {
        let wanted: Pending<u64> = goal.hashes(paths).collect();
        sample.iter().filter(|clause| clause.hashes(paths).last().is_none_or(|own| wanted.contains(&own))).count()
    };
    // An argument that some clauses leave unbound would hide the paths after it.
    chosen.retain(|path| path.len() > 1 || sample.iter().all(|clause| clause.extend_hash(0, path).is_some()));
    let (candidates, mut left) = (goal.paths(), sample.len());
    while chosen.len() < MOST_PATHS && left > 0 {
        let tries = candidates.iter().filter(|path| !chosen.contains(path)).map(|path| {
            let mut paths = [&chosen[..], std::slice::from_ref(path)].concat();
            // Nearest the top first, since the words of a lexicon differ in length.
            paths.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
            (survivors(&paths), paths)
        });
        let Some(better) = tries.min_by_key(|(count, _)| *count).filter(|(count, _)| *count < left) else { break };
        (left, chosen) = better;
    }
    (left < sample.len() && 2 * left <= sample.len()).then_some(chosen)
}
