//! Answers into the host's own types.

use serde::Deserialize;
use std::collections::BTreeMap;
use tamm::{Answer, Engine, Error, Term};

fn answer(goal: &str) -> Answer {
    Engine::new().once(goal).unwrap().unwrap()
}

fn term(text: &str) -> Term {
    answer(&format!("X = ({text})")).get("X").unwrap()
}

#[derive(Deserialize, PartialEq, Debug)]
struct Stop {
    town: String,
    minutes: u8,
}

#[derive(Deserialize, PartialEq, Debug)]
enum Ride {
    OnFoot,
    Bus(u32),
    Train(String, f64),
    Ferry { deck: char },
}

#[test]
fn an_answer_fills_a_struct() {
    #[derive(Deserialize, PartialEq, Debug)]
    #[serde(deny_unknown_fields)]
    struct Trip<'a> {
        from: &'a str,
        total_km: u128,
        stops: Vec<Stop>,
        rides: Vec<Ride>,
        fares: BTreeMap<i64, (bool, f32)>,
        note: Option<String>,
        absent: Option<i64>,
    }
    let answer = answer(
        "From = tartu, _From = 1, TotalKm is 2 ** 100, Cyclic = f(Cyclic), var(Note), Fares = [1-(true, 2)],
         Stops = [stop(elva, 5), [town(\"Puka\"), minutes = 2]],
         Rides = [on_foot, bus(12), train(elron, 2), ferry(b)]",
    );
    let stops = vec![Stop { town: "elva".into(), minutes: 5 }, Stop { town: "Puka".into(), minutes: 2 }];
    let rides = vec![Ride::OnFoot, Ride::Bus(12), Ride::Train("elron".into(), 2.0), Ride::Ferry { deck: 'b' }];
    let fares = BTreeMap::from([(1, (true, 2.0))]);
    let expected = Trip { from: "tartu", total_km: 1 << 100, stops, rides, fares, note: None, absent: None };
    assert_eq!(answer.deserialize(), Ok(expected));
}

#[test]
fn an_answer_fills_a_map() {
    assert_eq!(answer("A = 1, B = 2").deserialize(), Ok(BTreeMap::from([("A", 1), ("B", 2)])));
}

#[test]
fn a_wrong_shape_is_an_error() {
    let complaint = |goal: &str| answer(goal).deserialize::<Stop>().unwrap_err().to_string();
    assert_eq!(complaint("Town = elva"), "missing field `minutes`");
    assert_eq!(complaint("Town = elva, Minutes = 300"), "expected u8, found 300");
    assert_eq!(answer("Town = f(Town), Minutes = 1").deserialize::<Stop>(), Err(Error::TermTooComplex));
    assert_eq!(term("bus(1, 2)").deserialize::<Ride>().unwrap_err().to_string(), "expected Bus/1, found Bus/2");
    assert!(term("plane").deserialize::<Ride>().unwrap_err().to_string().starts_with("unknown variant `plane`"));
    assert!(term("stop(elva)").deserialize::<Stop>().is_err());
}
