//! No text upsets the reader or the loader.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tamm::{Engine, Limits};

const FRAGMENTS: &str = r#"( ) [ ] { } , | . .⏎ .⏎ .⏎ :- :- --> ?- ; -> *-> \+ ! - + = : / // ^ is a b p( q( X Y _ _a 0 1 0' 0'' 0x 0b2 36' 1e 1.0e 1.0Inf 1_0 ' " ` \ \x \u12 \x110000\ \⏎ % /* */ ⏎ ␣ ␣ ␉ é Õ “ ” ’ – ← ¬ ≠ 😀 #! end_of_file [] {} :-␣if( :-␣elif( :-␣else. :-␣endif. :-␣module( :-␣op( :-␣dynamic␣ :-␣initialization( :-␣include( :-␣use_module(library( lists)) 200,xfy, term_expansion( goal_expansion( user: system: call( true a/1 "s" :-␣set_prolog_flag(slides,true). :-␣set_prolog_flag(double_quotes,codes)."#;

fn fragment() -> impl Strategy<Value = String> {
    let visible = select(FRAGMENTS.split(' ').collect::<Vec<_>>());
    let fragment = visible.prop_map(|text| text.replace('⏎', "\n").replace('␣', " ").replace('␉', "\t"));
    prop_oneof![20 => fragment, 1 => any::<char>().prop_map(String::from)]
}

/// Some lines of a real program, with fragments in place of a few of their characters.
fn damaged_program() -> impl Strategy<Value = String> {
    let sources: Vec<&str> = tamm_stdlib::libraries().map(|(_, source)| source).collect();
    let edits = vec((any::<Index>(), 0..4usize, fragment()), 1..6);
    (select(sources), any::<Index>(), edits).prop_map(|(source, start, edits)| {
        let lines = source.split_inclusive('\n').skip(start.index(source.lines().count()).saturating_sub(15)).take(30);
        let mut chars: Vec<char> = lines.flat_map(str::chars).collect();
        for (at, removed, fragment) in edits {
            let at = at.index(chars.len() + 1);
            chars.splice(at..chars.len().min(at + removed), fragment.chars());
        }
        String::from_iter(chars)
    })
}

fn text() -> impl Strategy<Value = String> {
    prop_oneof![3 => vec(fragment(), 0..30).prop_map(|fragments| fragments.concat()), 1 => damaged_program()]
}

fn limited(builder: tamm::Builder) -> Engine {
    let mut engine = builder.memory_limit(32 << 20).build();
    engine.set_limits(Limits::new().inferences(50_000).time(std::time::Duration::from_secs(5)));
    engine
}

fn still_works(engine: &mut Engine) -> bool {
    engine.once("system:atom_length(abc, 3)").is_ok_and(|answer| answer.is_some())
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn any_text_loads_with_its_mistakes_placed(text in text()) {
        let mut engine = limited(Engine::builder());
        for mistake in engine.consult_str("random.pl", &text).iter().flat_map(|report| report.diagnostics()) {
            let is_placed = mistake.line().is_some_and(|line| line <= text.split(['\n', '\r']).count());
            prop_assert!(is_placed || mistake.file() != Some("random.pl"), "{mistake}");
            prop_assert!(mistake.to_string().contains(mistake.message().trim_start_matches("% ")));
        }
        prop_assert!(still_works(&mut engine));
    }

    #[test]
    fn any_text_is_a_query_or_an_error(text in text()) {
        let mut engine = limited(Engine::builder());
        let outcome = engine.once(&text).map(|answer| answer.map(|answer| answer.to_string()));
        prop_assert!(outcome.err().is_none_or(|error| !error.to_string().is_empty()));
        prop_assert!(still_works(&mut engine));
    }

    #[test]
    fn reading_any_bytes_reaches_their_end(text in text(), stray in vec((any::<Index>(), any::<u8>()), 0..3)) {
        let mut bytes = text.into_bytes();
        stray.into_iter().for_each(|(at, byte)| bytes.insert(at.index(bytes.len() + 1), byte));
        let mut engine = limited(Engine::builder().input(std::io::Cursor::new(bytes)));
        let outcome = engine.once("repeat, catch(read(_), error(syntax_error(_), _), true), at_end_of_stream");
        prop_assert!(matches!(outcome, Ok(Some(_))), "{outcome:?}");
    }

    #[test]
    fn the_tokens_of_any_text_are_in_order(text in text()) {
        let mut end = 0;
        for token in tamm::tokens(&text) {
            prop_assert!(token.span().start >= end && !token.text().is_empty());
            prop_assert_eq!(&text[token.span()], token.text());
            end = token.span().end;
        }
    }
}

proptest! {
    // Each check loads every library.
    #![proptest_config(crate::seeded(12))]

    #[test]
    fn any_files_can_be_checked(files in vec((vec(any::<u8>(), 0..2), text()), 40)) {
        let folder = tempfile::tempdir().unwrap();
        let paths: Vec<_> = (0..files.len()).map(|at| folder.path().join(format!("{at}.pl"))).collect();
        for (path, (stray, text)) in paths.iter().zip(files) {
            std::fs::write(path, [&stray, text.as_bytes()].concat()).unwrap();
        }
        let mut engine = Engine::new();
        // A file that is not text at all ends the check.
        let loadable: Vec<_> = paths.iter().filter(|path| limited(Engine::builder()).consult_file(path).is_ok()).collect();
        prop_assert!(engine.check_files(loadable).is_ok());
        prop_assert!(still_works(&mut engine));
    }
}
