//! The terms of all the tables. Each is stored once, and so is each of its parts.
//!
//! A *value* is one cell: an atom, a small integer, a variable's number under `Tag::Ref`, or a pointer to a node. So
//! variants have equal values. A node is its [`Summary`], a functor or a box's header, and then values or raw words.

use crate::term::{Cell, Functor, Tag};
use hashbrown::HashTable;
use rustc_hash::FxHasher;
use std::hash::Hasher;

#[derive(Default)]
pub struct Terms {
    nodes: Vec<Cell>,
    /// Each node's place, with its hash, so that growing does not read the nodes again.
    places: HashTable<(u32, u32)>,
}

/// It lies in a node as an integer.
#[derive(Clone, Copy)]
pub struct Summary {
    /// The cells that the term takes on the heap, as far as a byte counts.
    pub size: u8,
    pub is_ground: bool,
    /// Which of the copies on the heap was last made of it.
    pub copy: u32,
}

impl Summary {
    #[inline]
    fn from_cell(cell: Cell) -> Summary {
        let bits = cell.int_value();
        Summary { size: bits as u8, is_ground: bits >> 8 & 1 != 0, copy: (bits >> 9) as u32 }
    }

    #[inline]
    fn to_cell(self) -> Cell {
        Cell::int(i64::from(self.copy) << 9 | i64::from(self.is_ground) << 8 | i64::from(self.size))
    }
}

#[inline]
pub fn is_node(value: Cell) -> bool {
    value.is_compound() || value.is(Tag::Boxed)
}

#[inline]
pub fn hash_of(seed: u64, values: &[Cell]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write_u64(seed);
    values.iter().for_each(|value| hasher.write_u64(value.0));
    hasher.finish() as u32
}

/// A hash table uses both the lowest and the highest bits.
#[inline]
pub fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Terms {
    /// The value of the node with this header and what follows it.
    pub fn add(&mut self, tag: Tag, body: &[Cell]) -> Cell {
        let hash = hash_of(0, body);
        let is_same = |&(place, own): &(u32, u32)| own == hash && self.nodes[place as usize + 1..].starts_with(body);
        if let Some(&(place, _)) = self.places.find(spread(hash), is_same) {
            return Cell::pointer(tag, place as usize);
        }
        let mut summary = Summary { size: body.len().try_into().unwrap_or(u8::MAX), is_ground: true, copy: 0 };
        for &arg in body[1..].iter().filter(|_| tag != Tag::Boxed) {
            let inner = self.summary(arg);
            summary.size = summary.size.saturating_add(inner.size);
            summary.is_ground &= inner.is_ground;
        }
        let place = self.nodes.len();
        self.nodes.push(summary.to_cell());
        self.nodes.extend_from_slice(body);
        self.places.insert_unique(spread(hash), (place as u32, hash), |&(_, hash)| spread(hash));
        Cell::pointer(tag, place)
    }

    #[inline]
    pub fn summary(&self, value: Cell) -> Summary {
        if is_node(value) {
            Summary::from_cell(self.nodes[value.index()])
        } else {
            Summary { size: 0, is_ground: !value.is_var(), copy: 0 }
        }
    }

    pub fn set_summary(&mut self, node: Cell, summary: Summary) {
        self.nodes[node.index()] = summary.to_cell();
    }

    /// A node's header, and what follows it.
    #[inline]
    pub fn body(&self, node: Cell) -> &[Cell] {
        let cells = &self.nodes[node.index() + 1..];
        &cells[..=if node.is(Tag::Boxed) { cells[0].box_words() } else { Functor(cells[0]).arity() }]
    }

    /// A number that grows with a value that is a number or, like `Cost-Path`, starts with one.
    pub fn cost(&self, value: Cell) -> i64 {
        let value = if value.is_compound() { self.body(value).get(1).copied().unwrap_or(value) } else { value };
        let number = match is_node(value).then(|| self.body(value)) {
            Some(&[Cell::FLOAT_HEADER, bits]) => f64::from_bits(bits.0),
            _ => value.as_int().unwrap_or(0) as f64,
        };
        let magnitude = number.abs().to_bits() as i64;
        if number < 0.0 { -magnitude } else { magnitude }
    }

    /// Moves a value here from a store that is being given up. A node that has moved has its new value for its summary.
    pub fn adopt(&mut self, old: &mut Terms, value: Cell) -> Cell {
        let moved = |old: &Terms, value: Cell| match is_node(value) {
            true => Some(old.nodes[value.index()]).filter(|&first| is_node(first)),
            false => Some(value),
        };
        let (mut pending, mut body) = (Vec::new(), Vec::new());
        let mut node = value;
        loop {
            if let Some(new) = moved(old, node) {
                let Some(next) = pending.pop() else { return new };
                node = next;
                continue;
            }
            body.clear();
            body.extend_from_slice(old.body(node));
            pending.push(node);
            let before = pending.len();
            for arg in body[1..].iter_mut().filter(|_| node.is_compound()) {
                match moved(old, *arg) {
                    Some(new) => *arg = new,
                    None => pending.push(*arg),
                }
            }
            if pending.len() == before {
                old.nodes[node.index()] = self.add(node.tag(), &body);
            }
            node = pending.pop().unwrap_or(value);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.cells()) + self.places.allocation_size()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.nodes
    }
}
