//! Lines such as `last(?List, ?Last) is nondet`, which declare built-ins and host predicates and head `%!` comments.
//! The functions are `const`, so that the built-ins cost nothing at start-up.

/// The line without its determinism.
pub const fn head(line: &str) -> &str {
    let mut start = line.len();
    while start > 0 && line.as_bytes()[start - 1].is_ascii_lowercase() {
        start -= 1;
    }
    match line.split_at(start).0.as_bytes() {
        [head @ .., b' ', b'i', b's', b' '] => line.split_at(head.len()).0,
        _ => line,
    }
}

/// The name as it is written, and the parameters.
pub const fn split(line: &str) -> (&str, Parameters<'_>) {
    let (head, mut open) = (head(line), 0);
    while open < head.len() && head.as_bytes()[open] != b'(' {
        open += 1;
    }
    if open == head.len() {
        return (head.trim_ascii(), Parameters(None));
    }
    let list = head.split_at(open + 1).1.trim_ascii();
    let is_empty = matches!(list.as_bytes(), [b')', ..]);
    (head.split_at(open).0.trim_ascii(), Parameters(if is_empty { None } else { Some(list) }))
}

/// Whether a built-in calls this parameter. Its other `:` parameters only need the caller's module.
pub fn is_goal(parameter: &str) -> bool {
    const GOALS: &str = ":Goal :First :Second :Either :Or :Condition :Then :Action :Recovery :Setup :Cleanup";
    GOALS.split(' ').any(|goal| goal == parameter)
}

/// The mode and name of each argument, such as `+Text`.
pub struct Parameters<'a>(Option<&'a str>);

impl<'a> Parameters<'a> {
    pub const fn arity(mut self) -> usize {
        let mut count = 0;
        while self.take_first().is_some() {
            count += 1;
        }
        count
    }

    const fn take_first(&mut self) -> Option<&'a str> {
        let Some(list) = self.0.take() else { return None };
        let (mut end, mut depth) = (0, 0);
        while end < list.len() {
            match list.as_bytes()[end] {
                b',' if depth == 0 => {
                    self.0 = Some(list.split_at(end + 1).1);
                    break;
                }
                b')' if depth == 0 => break,
                b'(' | b'[' | b'{' => depth += 1,
                b')' | b']' | b'}' => depth -= 1,
                _ => {}
            }
            end += 1;
        }
        Some(list.split_at(end).0.trim_ascii())
    }
}

impl<'a> Iterator for Parameters<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        self.take_first()
    }
}

#[test]
fn a_line_gives_its_name_and_parameters() {
    let cases: [(&str, &str, &[&str]); 5] = [
        ("is(-Value, +Expression) is det", "is", &["-Value", "+Expression"]),
        (",(:First,:Second)", ",", &[":First", ":Second"]),
        ("tõsi is semidet", "tõsi", &[]),
        ("lists:none( )", "lists:none", &[]),
        ("road(+from(X, Y), [a, b])", "road", &["+from(X, Y)", "[a, b]"]),
    ];
    for (line, name, parameters) in cases {
        assert_eq!((split(line).0, split(line).1.collect::<Vec<_>>().as_slice()), (name, parameters));
    }
}
