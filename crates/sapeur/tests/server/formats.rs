//! Databases as released formats wrote them, with what their games showed then. These files never change.

use crate::support::*;

fn opens_whole(store: &Store, expected: &str) {
    let server = store.serve(&[]);
    let games: Vec<Value> = expected.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for then in &games {
        let id = text(&then["game"]["id"]);
        let now = server.game(&id);
        then["game"].as_object().unwrap().iter().for_each(|(key, value)| assert_eq!(&now[key], value, "{key}"));
        if then["layout"].is_null() {
            let cell = rows(&now).concat().find('.').unwrap();
            server.turn(&id, cell / number(&now["width"]), cell % number(&now["width"])).ok();
        } else {
            let review = server.get(&format!("/api/v1/games/{id}/review")).ok();
            let times: Value =
                review["moves"].as_array().unwrap().iter().map(|step| step["elapsed_ms"].clone()).collect();
            assert_eq!(
                [&review["layout"], &times, &review["metrics"]["clicks"]],
                [&then["layout"], &then["times"], &then["clicks"]]
            );
        }
    }
    let repeat = server.batch(&text(&games[0]["game"]["id"]), json!({"moves": [], "batch_id": "first"})).ok();
    assert_eq!(repeat["results"], json!(["applied", "already_open"]));
}

#[test]
fn format_1_opens_from_sqlite() {
    let store = Store::sqlite();
    std::fs::write(&store.location, include_bytes!("formats/1/sqlite.db")).unwrap();
    opens_whole(&store, include_str!("formats/1/sqlite.jsonl"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn format_1_opens_from_postgres() {
    let postgres = Postgres::shared();
    let store = Store::on(&postgres);
    postgres.sql_in(&store.location, include_str!("formats/1/postgres.sql"));
    opens_whole(&store, include_str!("formats/1/postgres.jsonl"));
}
