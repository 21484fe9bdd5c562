//! The list predicates that are hot enough to be native, and sorting.

use super::answers::give;
use super::arguments::{Argument, one_name};
use crate::machine::Machine;
use crate::term::fault::{error, type_error};
use crate::term::{Cell, Functor, Heap, Result, Tag, atoms};
use std::cmp::Ordering;

builtins! {
    /// Term is a proper list.
    "is_list(@Term) is semidet" det(m, term: Cell) { Ok(m.heap.skip_list(term).1 == Cell::NIL) }
    /// List has Length elements. A partial list is filled up with variables.
    ///
    /// ?- length(List, 2).
    /// List = [_, _].
    "length(?List, ?Length) is nondet" det(m, list: Cell, length: Option<usize>) {
        let ((known, tail), output) = (m.heap.skip_list(list), m.argument(1));
        if tail == Cell::NIL {
            return Ok(m.heap.unify(output, Cell::size(known)));
        } else if !tail.is_var() {
            return Err(type_error("list", list));
        }
        let Some(length) = length else {
            let goal = m.heap.term("$lengths", &[tail, Cell::size(known), output]);
            return Ok(tail != output && m.finish_with(goal));
        };
        let Some(missing) = length.checked_sub(known) else { return Ok(false) };
        if missing > 1 << 12 && missing > m.memory_left() / 16 {
            // There may be room once the dead terms are gone.
            let goals =
                [m.heap.atom("garbage_collect"), m.heap.term("$fresh_list", &[tail, output, Cell::size(known)])];
            let both = m.heap.compound(atoms::COMMA, &goals);
            return Ok(m.finish_with(both));
        }
        fresh_list(m, tail, missing)
    }
    "$fresh_list(-Tail, +Length, +Known)" det(m, tail: Cell, length: usize, known: usize) {
        fresh_list(m, tail, length.saturating_sub(known))
    }
    "$lengths(-Tail, +Known, -Length)" prolog(
        "'$lengths'([], Length, Length).
         '$lengths'([_|Tail], Known, Length) :- Next is Known + 1, '$lengths'(Tail, Next, Length)."
    )
    "$skip_list(-Length, ?List, -Tail)" det(m, _length: Cell, list: Cell) {
        let (known, tail) = m.heap.skip_list(list);
        Ok(give(m, 0, &[Cell::size(known), list, tail]))
    }
    /// Unifies Element with the first member of List that fits.
    "memberchk(?Element, ?List) is semidet" prolog(
        "memberchk(Element, [First|Rest]) :- !, ( Element = First -> true ; memberchk(Element, Rest) ).
         memberchk(_, Tail) :- Tail \\== [], throw(error(type_error(list, Tail), context(system:memberchk/2, _)))."
    )

    /// Sorted is List in the standard order of terms, without duplicates.
    ///
    /// ?- sort([c, a, b, a], Sorted).
    /// Sorted = [a, b, c].
    "sort(+List, -Sorted) is det" det(m, items: Vec<Cell>, sorted: Cell) {
        sort(m, &items, |_, item| Ok(item), "@<", sorted)
    }
    /// As `sort/2`, but keeps duplicates.
    ///
    /// ?- msort([b, a, b], Sorted).
    /// Sorted = [a, b, b].
    "msort(+List, -Sorted) is det" det(m, items: Vec<Cell>, sorted: Cell) {
        sort(m, &items, |_, item| Ok(item), "@=<", sorted)
    }
    /// Sorts `Key-Value` pairs by key. Pairs with equal keys stay, in their order.
    ///
    /// ?- keysort([2-x, 1-y, 2-a], Sorted).
    /// Sorted = [1-y, 2-x, 2-a].
    "keysort(+Pairs, -Sorted) is det" det(m, items: Vec<Cell>, sorted: Cell) {
        let key = |heap: &Heap, item: Cell| {
            heap.split(item, Functor::PAIR).map(|(key, _)| key).ok_or_else(|| type_error("pair", item))
        };
        sort(m, &items, key, "@=<", sorted)
    }
    /// Sorts by the argument at position Key; 0 is the whole element, and a list is a path of positions. Order is `@<`
    /// or `@>`, which drop elements with equal keys, or `@=<` or `@>=`, which keep them in their order.
    ///
    /// ?- sort(2, @>=, [ann-3, bob-7, eve-3], Sorted).
    /// Sorted = [bob-7, ann-3, eve-3].
    "sort(+Key, +Order, +List, -Sorted) is det" det(m, key: Cell, order: Cell, items: Vec<Cell>, sorted: Cell) {
        let path = if key.is(Tag::List) { m.heap.items(key)? } else { vec![key] };
        let path: Vec<usize> = path.into_iter().map(|step| usize::checked(m, step)).collect::<Result<_>>()?;
        let order = one_name(m, order, "order", &["@<", "@>", "@=<", "@>=", "<", ">", "=<", ">="])?;
        sort(m, &items, |heap, item| path.iter().try_fold(item, |term, &at| key_at(heap, term, at)), order, sorted)
    }
}

fn key_at(heap: &Heap, term: Cell, position: usize) -> Result<Cell> {
    if position == 0 {
        return Ok(term);
    } else if position <= heap.functor(term).ok_or_else(|| type_error("compound", term))?.arity() {
        return Ok(heap.arg(term, position - 1));
    }
    let position = Cell::try_int(position as i64).unwrap_or(Cell::int(Cell::MAX_INT));
    Err(error("existence_error", vec!["argument".into(), position.into(), term.into()]))
}

/// A key and its element.
type Keyed = (Cell, Cell);

fn sort(
    m: &mut Machine,
    items: &[Cell],
    key: impl Fn(&Heap, Cell) -> Result<Cell>,
    order: &str,
    output: Cell,
) -> Result<bool> {
    m.reserve_cells(items.len() * 2)?;
    let mut keyed: Vec<Keyed> = items.iter().map(|&item| Ok((key(&m.heap, item)?, item))).collect::<Result<_>>()?;
    // Sorting the reverse and reversing the result keeps equal keys in their order.
    let is_descending = order.contains('>');
    if is_descending {
        keyed.reverse();
    }
    let mut sorter = Sorter { m, spare: Vec::new(), comparisons: 0 };
    sorter.sort(&mut keyed)?;
    if is_descending {
        keyed.reverse();
    }
    if !order.contains('=') {
        let mut stopped = Ok(());
        keyed.dedup_by(|a, b| {
            stopped.is_ok() && sorter.compare(*a, *b).map_err(|fault| stopped = Err(fault)).is_ok_and(Ordering::is_eq)
        });
        stopped?;
    }
    let sorted = m.heap.list_onto(keyed.into_iter().map(|(_, item)| item), Cell::NIL);
    Ok(m.heap.unify(output, sorted))
}

struct Sorter<'a> {
    m: &'a Machine,
    spare: Vec<Keyed>,
    comparisons: usize,
}

impl Sorter<'_> {
    #[inline]
    fn compare(&mut self, a: Keyed, b: Keyed) -> Result<Ordering> {
        self.comparisons += 1;
        if self.comparisons.is_multiple_of(128) {
            self.m.check_clock()?;
        }
        Ok(self.m.heap.compare(a.0, b.0))
    }

    /// The library's sort cannot be stopped by a limit, and may panic on cyclic terms, whose order is not total. So it
    /// gets only short runs of integers.
    fn sort(&mut self, items: &mut [Keyed]) -> Result<()> {
        const LONG: usize = 1 << 16;
        if items.len() < 2 {
            return Ok(());
        } else if items.len() <= LONG && items.iter().all(|(key, _)| key.is(Tag::Int)) {
            items.sort_by_key(|(key, _)| key.0 as i64);
            return Ok(());
        }
        let middle = items.len() / 2;
        self.sort(&mut items[..middle])?;
        self.sort(&mut items[middle..])?;
        if self.compare(items[middle - 1], items[middle])?.is_le() {
            return Ok(());
        }
        self.spare.clear();
        self.spare.extend_from_slice(&items[..middle]);
        let (mut left, mut right) = (0, middle);
        while left < middle {
            let to = left + right - middle;
            if right < items.len() && self.compare(items[right], self.spare[left])? == Ordering::Less {
                (items[to], right) = (items[right], right + 1);
            } else {
                (items[to], left) = (self.spare[left], left + 1);
            }
        }
        Ok(())
    }
}

fn fresh_list(m: &mut Machine, output: Cell, length: usize) -> Result<bool> {
    m.reserve_cells(length.saturating_mul(2))?;
    let variables = (m.heap.len()..).step_by(2).take(length).map(|index| Cell::pointer(Tag::Ref, index));
    let list = m.heap.list_onto(variables, Cell::NIL);
    Ok(m.heap.unify(output, list))
}
