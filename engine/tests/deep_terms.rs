//! The deepest terms fit a small stack. Frames are biggest under `--profile unoptimised`.

use tamm::{Answer, Engine, Error, FromTerm, IntoTerm, Term};

/// That of the main thread on Windows.
const STACK_BYTES: usize = 1 << 20;

const PROGRAM: &str = "
    nest(_, 0, Term, Term) :- !.
    nest(Shape, Depth, Inner, Term) :- wrap(Shape, Inner, Outer), Less is Depth - 1, nest(Shape, Less, Outer, Term).
    wrap(compound, Term, s(Term)).
    wrap(list, Term, [Term]).
    wrap(pair, Term, node(1, Term)).
    wrap(entry, Term, [key-Term]).";

fn on_small_stack(test: impl FnOnce(&mut Engine) + Send + 'static) {
    let run = || {
        let mut prolog = Engine::new();
        prolog.consult_str("nest.pl", PROGRAM).unwrap();
        test(&mut prolog);
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run).unwrap().join().unwrap();
}

fn nested(prolog: &mut Engine, shape: &str, depth: usize, innermost: &str) -> Answer {
    prolog.once(&format!("nest({shape}, {depth}, {innermost}, X)")).unwrap().unwrap()
}

fn deepest(prolog: &mut Engine, shape: &str, innermost: &str) -> Answer {
    nested(prolog, shape, Term::MAX_DEPTH, innermost)
}

#[test]
fn a_cyclic_or_deeper_term_is_refused() {
    on_small_stack(|prolog| {
        let cyclic = prolog.once("X = f(X)").unwrap().unwrap();
        assert_eq!(cyclic.get::<Term>("X"), Err(Error::TermTooComplex));
        assert_eq!(nested(prolog, "list", Term::MAX_DEPTH + 1, "z").get::<Term>("X"), Err(Error::TermTooComplex));
    });
}

#[test]
fn nested_goals_run_whether_they_are_compiled_or_not() {
    let shapes =
        [("\\+ \\+ ", ""), ("(fail ; ", ")"), ("(", " -> true)"), ("findall(x, ", ", [x])"), ("forall(", ", true)")];
    on_small_stack(move |prolog| {
        for (before, after) in shapes {
            for depth in [30, 45, 95, 280, 380] {
                let clause = format!("p(X) :- {}X > 0{}.", before.repeat(depth), after.repeat(depth));
                prolog.consult_str("p.pl", &clause).unwrap();
                assert!(prolog.once("p(1)").unwrap().is_some(), "{depth} of {before}");
            }
        }
    });
}

#[test]
fn it_is_cloned_and_compared() {
    on_small_stack(|prolog| {
        for shape in ["compound", "list"] {
            let answer = deepest(prolog, shape, "z");
            assert!(answer.clone() == answer && answer != deepest(prolog, shape, "y"));
        }
    });
}

#[test]
fn it_is_displayed_and_debugged() {
    on_small_stack(|prolog| {
        let around = |open: &str, middle: &str, close: &str| {
            [&open.repeat(Term::MAX_DEPTH), middle, &close.repeat(Term::MAX_DEPTH)].concat()
        };
        let answer = deepest(prolog, "compound", "0");
        assert_eq!(answer.to_string(), around("s(", "0", ")").replacen("s", "X = s", 1));
        assert!(format!("{answer:?}").contains(&around("Compound(Atom(\"s\"), [", "Integer(0)", "])")));
        assert!(format!("{:?}", deepest(prolog, "list", "0")).contains(&around("List([", "Integer(0)", "])")));
    });
}

#[test]
fn every_kind_of_term_is_cloned_and_debugged_as_if_derived() {
    let term: Term = Engine::new().once(r#"X = f(_, [], [a, "b"], 0.5, 1)"#).unwrap().unwrap().get("X").unwrap();
    let parts = r#"Var(0), List([]), List([Atom(Atom("a")), String("b")]), Float(0.5), Integer(1)"#;
    assert_eq!(format!("{:?}", term.clone()), format!(r#"Compound(Atom("f"), [{parts}])"#));
    let lines = "Compound(\n    Atom(\n        \"f\",\n    ),\n    [],\n)";
    assert_eq!(format!("{:#?}", Term::Compound(tamm::Atom::new("f"), Vec::new())), lines);
}

#[test]
fn it_is_debugged_on_many_lines() {
    on_small_stack(|prolog| {
        let term: Term = deepest(prolog, "list", "0").get("X").unwrap();
        let text = format!("{term:#?}");
        assert_eq!(text.lines().count(), 4 * Term::MAX_DEPTH + 3);
        assert!(text.contains(&format!("\n{}Integer(\n", " ".repeat(8 * Term::MAX_DEPTH))));
    });
}

#[test]
fn it_converts_to_a_recursive_type_and_back() {
    struct Tree(Vec<Tree>);

    impl FromTerm for Tree {
        fn from_term(term: &Term) -> Result<Tree, Error> {
            Vec::from_term(term).map(Tree)
        }
    }

    impl IntoTerm for Tree {
        fn into_term(self) -> Term {
            self.0.into_term()
        }
    }

    on_small_stack(|prolog| {
        let answer = deepest(prolog, "list", "[]");
        assert!(answer.get::<Tree>("X").unwrap().into_term() == answer.get("X").unwrap());
        let wrong = deepest(prolog, "list", "z").get::<Tree>("X").err();
        assert_eq!(wrong, Some(Error::expected("list", &Term::atom("z"))));
    });
}

#[test]
fn it_passes_through_host_predicates_and_exceptions() {
    on_small_stack(|prolog| {
        prolog.define("same(+Term, -Same)", |term: Term| Ok(term)).unwrap();
        prolog.define("raise(+Term)", |term: Term| Err::<(), _>(Error::throw(term))).unwrap();
        prolog.define("count(+N)", |_: i64| Ok(())).unwrap();
        let nest = format!("nest(compound, {}, z, X)", Term::MAX_DEPTH);
        let passed = "same(X, Y), catch(raise(X), Z, true), catch(count(X), error(type_error(_, W), _), true)";
        assert!(prolog.once(&format!("{nest}, {passed}, X == Y, X == Z, X == W")).unwrap().is_some());
        let Err(Error::Exception(thrown)) = prolog.once(&format!("{nest}, throw(X)")) else { panic!("not thrown") };
        assert!(*thrown.term() == deepest(prolog, "compound", "z").get("X").unwrap());
        let Err(Error::Exception(thrown)) = prolog.once("X = f(X), throw(X)") else { panic!("not thrown") };
        assert_eq!(thrown.term().to_string(), "f(f(...))");
    });
}

#[cfg(feature = "serde")]
#[test]
fn it_is_deserialized() {
    use std::collections::BTreeMap;
    use std::iter::successors;

    #[derive(serde::Deserialize)]
    enum Chain {
        Z,
        S(Box<Chain>),
        Node(#[allow(dead_code)] u8, Box<Chain>),
    }

    #[derive(serde::Deserialize)]
    struct Tree(Vec<Tree>);

    #[derive(serde::Deserialize)]
    struct Folder(BTreeMap<String, Folder>);

    on_small_stack(|prolog| {
        let mut term = |shape, depth, innermost| nested(prolog, shape, depth, innermost).get::<Term>("X").unwrap();
        for shape in ["compound", "pair"] {
            let chain: Chain = term(shape, Term::MAX_DEPTH, "z").deserialize().unwrap();
            let links = successors(Some(&chain), |link| match link {
                Chain::Z => None,
                Chain::S(next) | Chain::Node(_, next) => Some(next),
            });
            assert_eq!(links.count(), Term::MAX_DEPTH + 1);
            let wrong = term(shape, Term::MAX_DEPTH, "7").deserialize::<Chain>().err();
            assert_eq!(wrong, Some(Error::expected("text", &Term::Integer(7))));
        }
        let tree: Tree = term("list", Term::MAX_DEPTH, "[]").deserialize().unwrap();
        assert_eq!(successors(Some(&tree), |tree| tree.0.first()).count(), Term::MAX_DEPTH + 1);
        let folder: Folder = term("entry", Term::MAX_DEPTH / 2, "[]").deserialize().unwrap();
        assert_eq!(successors(Some(&folder), |folder| folder.0.get("key")).count(), Term::MAX_DEPTH / 2 + 1);
    });
}
