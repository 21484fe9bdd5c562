//! The host's own types, to terms and back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Debug;
use tamm::{Answer, Atom, Engine, Error, Term};

fn answer(goal: &str) -> Answer {
    Engine::new().once(goal).unwrap().unwrap()
}

fn term(text: &str) -> Term {
    answer(&format!("X = ({text})")).get("X").unwrap()
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
struct Stop {
    town: String,
    minutes: u8,
}

#[derive(Serialize, Deserialize, PartialEq, Debug)]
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
    assert_eq!(complaint("Town = elva, Minutes = 300"), "expected u8, found 300 (variable Minutes, field minutes)");
    assert_eq!(answer("Town = f(Town), Minutes = 1").deserialize::<Stop>(), Err(Error::TermTooComplex));
    assert_eq!(term("bus(1, 2)").deserialize::<Ride>().unwrap_err().to_string(), "expected Bus/1, found Bus/2");
    assert!(term("plane").deserialize::<Ride>().unwrap_err().to_string().starts_with("unknown variant `plane`"));
    assert!(term("stop(elva)").deserialize::<Stop>().is_err());
}

#[test]
fn an_error_names_the_variable_and_the_field() {
    #[derive(Deserialize, Debug)]
    #[expect(dead_code)]
    struct Trip {
        all_stops: Vec<Stop>,
    }
    let complaint = |stops: &str| answer(&format!("AllStops = {stops}")).deserialize::<Trip>().unwrap_err().to_string();
    for (stops, message, field) in [
        ("[stop(elva, 5), stop(puka, late)]", "expected integer, found late", "all_stops[1].minutes"),
        ("[[minutes = 1, town(7)]]", "expected text, found 7", "all_stops[0].town"),
        ("[[town(elva)]]", "missing field `minutes`", "all_stops[0]"),
        ("none", "invalid type: string \"none\", expected a sequence", "all_stops"),
    ] {
        assert_eq!(complaint(stops), format!("{message} (variable AllStops, field {field})"));
    }
    let fares = term("[elva-1, puka-free]").deserialize::<BTreeMap<String, u8>>();
    assert_eq!(fares.unwrap_err().to_string(), "expected integer, found free (item [puka])");
}

#[track_caller]
fn crosses<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    let made = Term::serialize(&value).unwrap();
    assert_eq!(made, text.parse().unwrap());
    let answer = Engine::new().query("X = _").unwrap().bind("X", made).next().unwrap().unwrap();
    assert_eq!(answer.get::<Term>("X").unwrap().deserialize(), Ok(value));
}

#[test]
fn a_value_becomes_the_term_that_it_is_read_from() {
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct HTTPRequest {
        user: Atom,
        #[serde(skip_serializing_if = "Option::is_none")]
        note: Option<String>,
        sign: Sign,
    }
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    enum Sign {
        #[serde(rename = "=<")]
        AtMost,
    }
    crosses(HTTPRequest { user: Atom::new("Anu"), note: None, sign: Sign::AtMost }, "http_request('Anu', _, =<)");
    crosses(Stop { town: "elva".into(), minutes: 5 }, r#"stop("elva", 5)"#);
    crosses(
        vec![Ride::OnFoot, Ride::Bus(12), Ride::Train("elron".into(), 2.0), Ride::Ferry { deck: 'b' }],
        r#"[on_foot, bus(12), train("elron", 2.0), ferry(b)]"#,
    );
    crosses(BTreeMap::from([(1, (true, Some(2), ()))]), "[1-(true, 2, true)]");
    crosses((vec![u128::MAX],), "[[340282366920938463463374607431768211455]]");
}

#[test]
fn serde_s_attributes_change_the_shape() {
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct Id(u8);
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    #[serde(rename = "Member")]
    struct User {
        id: Id,
        #[serde(skip)]
        visits: u8,
    }
    #[derive(Serialize, Deserialize, PartialEq, Debug)]
    struct Flat {
        #[serde(flatten)]
        user: User,
    }
    crosses(User { id: Id(7), visits: 0 }, "member(7)");
    crosses(Flat { user: User { id: Id(7), visits: 0 } }, r#"["id"-7]"#);
}

#[test]
fn a_value_that_cannot_be_a_term_is_an_error() {
    #[derive(Serialize)]
    struct Tree(Vec<Tree>);
    #[derive(Serialize)]
    struct Shelf {
        books: Vec<RefCell<u8>>,
    }
    let tree = (0..Term::MAX_DEPTH).fold(Tree(Vec::new()), |tree, _| Tree(vec![tree]));
    assert_eq!(Term::serialize(&tree), Err(Error::TermTooComplex));
    assert!(Term::serialize(&tree.0[0]).is_ok());
    let shelf = Shelf { books: vec![1.into()] };
    let _lent = shelf.books[0].borrow_mut();
    assert_eq!(Term::serialize(&shelf).unwrap_err().to_string(), "already mutably borrowed (field books[0])");
}
