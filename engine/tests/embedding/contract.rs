//! These names and their meaning must never change.

use std::time::Duration;
use tamm::{Atom, Engine, Error, Limits, Term};

#[test]
fn the_first_program_that_a_host_writes_works() -> Result<(), Error> {
    // No files, environment or standard input unless the host grants them.
    let mut prolog = Engine::builder().memory_limit(64 << 20).output(std::io::stdout()).build();

    // Typed inputs; `None` fails. The second takes any iterator and backtracks over it.
    prolog.define("toll(+Km, -Cents)", |km: i64| Ok(km.checked_mul(7)))?;
    prolog.define_many("lane(+Count, -N)", |count: i64| Ok(1..=count))?;

    let report = prolog.consult_str("roads.pl", ":- dynamic(road/3). road(tallinn, tartu, 186).")?;
    assert!(report.diagnostics().is_empty());
    prolog.assertz(Term::compound("road", (Atom::new("tartu"), Atom::new("valga"), 86)))?;

    // Values are bound, never spliced into the text. Dropping a query cuts it.
    let limits = Limits::new().time(Duration::from_secs(1)).inferences(1_000_000);
    let trips = prolog.query("road(From, To, Km), toll(Km, Cents)")?.bind("From", Atom::new("tartu")).limits(limits);
    for answer in trips {
        let answer = answer?;
        let (to, cents): (Atom, i64) = (answer.get("To")?, answer.get("Cents")?);
        assert_eq!((to.as_str(), cents), ("valga", 602));
    }
    assert_eq!(prolog.query("lane(3, N)")?.count(), 3);
    assert!(prolog.query("road(").is_err());

    let stop = prolog.interrupt_handle();
    let job = std::thread::spawn(move || prolog.once("catch((repeat, fail), _, true)").map(|_| ()));
    stop.interrupt(); // stays pending until a query sees it
    assert!(matches!(job.join().unwrap(), Err(Error::Interrupted)));
    Ok(())
}
