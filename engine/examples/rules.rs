//! A rules engine over the host's data: the orders stay in Rust, and the shop's policy is Prolog that staff can edit.
//!
//! Run it with `cargo run -p tamm --example rules`.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use tamm::{Atom, Engine, Error, Limits, Term};

struct Order {
    country: &'static str,
    /// The product, how many, and the price of one in cents.
    lines: Vec<(&'static str, i64, i64)>,
}

const POLICY: &str = r#"
decision(Order, refuse, Why) :- obstacle(Order, Why), !.
decision(Order, discount(Percent), Why) :- aggregate_all(max(P, W), offer(Order, P, W), max(Percent, Why)), !.
decision(_, accept, "list price").

obstacle(Order, Why) :-
    line(Order, Product, _, _),
    country(Order, Country),
    banned(Product, Country),
    format(string(Why), "~w cannot be sent to ~w", [Product, Country]).

banned(seeds, nz).

offer(Order, 10, "over 100 euros") :- total(Order, Cents), Cents > 10000.
offer(Order, 15, "by the dozen") :- line(Order, _, Count, _), Count >= 12.

total(Order, Cents) :- aggregate_all(sum(Count * Price), line(Order, _, Count, Price), Cents).
"#;

fn policy_engine(orders: Arc<BTreeMap<i64, Order>>) -> Result<Engine, Error> {
    // The policy gets no files, and a mistake in it cannot stall the shop.
    let mut prolog = Engine::builder().memory_limit(16 << 20).build();
    prolog.set_limits(Limits::new().time(Duration::from_secs(1)).inferences(100_000));

    let shared = orders.clone();
    prolog.define("country(+Order, -Country)", move |id: i64| {
        Ok(shared.get(&id).map(|order| Atom::new(order.country)))
    })?;
    prolog.define_many("line(+Order, -Product, -Count, -Cents)", move |id: i64| {
        let order = orders.get(&id).ok_or_else(|| Error::throw(Term::compound("no_such_order", [id])))?;
        Ok(order.lines.clone().into_iter().map(|(product, count, cents)| (Atom::new(product), count, cents)))
    })?;

    for mistake in prolog.consult_str("policy.pl", POLICY)?.diagnostics() {
        eprintln!("{mistake}");
    }
    Ok(prolog)
}

fn main() -> Result<(), Error> {
    let mut prolog = policy_engine(Arc::new(BTreeMap::from([
        (1, Order { country: "ee", lines: vec![("spade", 1, 2450)] }),
        (2, Order { country: "fi", lines: vec![("wheelbarrow", 1, 11900), ("pot", 12, 180)] }),
        (3, Order { country: "nz", lines: vec![("gloves", 2, 690), ("seeds", 5, 220)] }),
    ])))?;
    for id in 1..=4 {
        for answer in prolog.query("decision(Order, What, Why)")?.bind("Order", id) {
            match answer {
                Ok(answer) => println!("order {id}: {}, {}", answer.get::<Term>("What")?, answer.get::<String>("Why")?),
                Err(Error::Exception(exception)) => println!("order {id}: {}", exception.term()),
                Err(limit) => println!("order {id}: {limit}"),
            }
        }
    }
    Ok(())
}
