//! Several servers on one PostgreSQL.

use std::thread;

use crate::support::*;

fn pair(store: &Store) -> [Server; 2] {
    [store.serve(&[]), store.serve(&[])]
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_stale_cache_never_gives_a_wrong_read_result_or_refusal() {
    let [one, other] = pair(&Store::on(&Postgres::shared()));
    // Each game is in the first server's cache when the second changes it.
    let stale = |change: &[Value]| {
        let (id, _) = one.create(json!({"layout": stripes(5, 2)}));
        one.moves(&id, &[step("flag", 1, 0)]);
        other.batch(&id, json!({"moves": change, "batch_id": "elsewhere"})).ok();
        id
    };
    let (open, unflag) = ([step("reveal", 1, 1)], [step("unflag", 1, 0)]);
    assert_eq!(one.game(&stale(&open))["rows"][1], "F3...");
    one.turn(&stale(&open), 1, 1).error(400, "already_open");
    one.turn(&stale(&unflag), 1, 0).ok();
    one.turn(&stale(&[step("reveal", 0, 0)]), 1, 2).error(400, "game_over");
    one.batch(&stale(&open), json!({"moves": unflag, "if_version": 1})).error(409, "stale_version");
    one.batch(&stale(&open), json!({"moves": unflag, "if_version": 2})).ok();
    let repeat = one.batch(&stale(&open), json!({"moves": open, "batch_id": "elsewhere"})).ok();
    assert_eq!((&repeat["results"], &repeat["version"]), (&json!(["applied"]), &json!(2)));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_first_turn_raced_over_two_servers_lays_one_board() {
    let servers = pair(&Store::on(&Postgres::shared()));
    for _ in 0..20 {
        let id = servers[0].classic(30, 30, 400);
        let statuses = race([0, 1, 0, 1, 0, 1, 0, 1].map(|side| &servers[side]), &id);
        assert_eq!(statuses, [200, 400, 400, 400, 400, 400, 400, 400]);
        assert_eq!(servers[0].game(&id)["rows"], servers[1].game(&id)["rows"]);
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_chunk_that_loses_its_place_does_not_take_the_rest_of_its_commit_with_it() {
    let postgres = Postgres::shared();
    let store = Store::on(&postgres);
    drop(store.serve(&[]));
    let [first, taken, last] = [1, 2, 3].map(|digit| format!("0000000{digit}-0000-0000-0000-000000000000"));
    let append = |games: &str, starts: &str, chunks: &str| {
        postgres.sql_in(&store.location, &format!("SELECT sapeur_append('{{{games}}}', '{starts}', '{chunks}', 0)"))
    };
    assert_eq!(append(&taken, "{0}", "{x}"), format!("{{{taken}}}"));
    assert_eq!(append(&taken, "{0}", "{y}"), "{}");
    assert_eq!(append(&format!("{last},{taken},{first}"), "{0,0,0}", "{c,b,a}"), format!("{{{first},{last}}}"));
    let stored = "SELECT encode(string_agg(data, '' ORDER BY game), 'escape') FROM sapeur_chunks";
    assert_eq!(postgres.sql_in(&store.location, stored), "axc");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_watcher_sees_moves_made_elsewhere_while_its_server_was_cut_off() {
    let postgres = Postgres::new();
    let [one, other] = pair(&Store::on(&postgres));
    let (id, watch_id) = one.create(json!({"layout": stripes(9, 2)}));
    let mut events = other.events(&format!("/api/v1/watch/{watch_id}/events")).skip(1);
    for col in 0..6 {
        let batch = json!({"moves": [step("reveal", 1, col)], "batch_id": col.to_string()});
        eventually(|| (one.batch(&id, batch.clone()).status == 200).then_some(()));
        assert_eq!(events.next().unwrap().1["changes"][0]["col"], col);
        postgres.cut_connections();
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn requests_get_503_while_the_database_is_away_and_then_work_again() {
    let postgres = Postgres::new();
    let server = Store::on(&postgres).serve(&["--log-level", "debug"]);
    let (id, _) = server.create(json!({"layout": stripes(5, 2)}));
    postgres.crash();
    for reply in [server.turn(&id, 1, 0), server.get(&format!("/api/v1/games/{id}")), server.get("/health")] {
        reply.error(503, "storage_unavailable");
    }
    postgres.start();
    server.get("/health").ok();
    server.turn(&id, 1, 0).ok();
    assert!(server.log().contains("storage is failing") && !(server.log() + &server.banner).contains("hunter2"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_commit_of_unknown_outcome_is_neither_reported_done_nor_applied_twice() {
    let postgres = Postgres::new();
    let store = Store::on(&postgres);
    let server = store.serve(&[]);
    let (id, _) = server.create(json!({"layout": stripes(5, 2)}));
    let batch = json!({"moves": [step("flag", 0, 0), step("unflag", 0, 0)], "batch_id": "once"});
    // The statement waits in the socket, and commits after the server has given up on it.
    postgres.freeze(|| drop(server.batch(&id, batch.clone()).error(503, "storage_unavailable")));
    eventually(|| (server.game(&id)["version"] == 1).then_some(()));
    assert_eq!(server.batch(&id, batch).ok()["version"], 1);
    assert_eq!(server.game(&id)["version"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn servers_may_start_together_and_a_newer_format_is_refused() {
    let postgres = Postgres::shared();
    let store = Store::on(&postgres);
    let servers =
        thread::scope(|scope| [(); 6].map(|()| scope.spawn(|| store.serve(&[]))).map(|server| server.join().unwrap()));
    servers[5].turn(&servers[0].classic(5, 5, 5), 0, 0).ok();
    postgres.sql_in(&store.location, "INSERT INTO sapeur_migrations VALUES (99)");
    assert!(store.refusal().contains("newer release"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_game_removed_by_one_server_cannot_be_played_from_the_cache_of_another() {
    let store = Store::on(&Postgres::shared());
    let (keeper, sweeper) = (store.serve(&[]), store.serve(&["--retain", "1ms"]));
    let id = keeper.classic(5, 5, 5);
    eventually(|| (sweeper.get(&format!("/api/v1/games/{id}")).status == 404).then_some(()));
    keeper.turn(&id, 0, 0).error(400, "unknown_game");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_cache_that_is_ahead_of_a_restored_database_is_dropped() {
    let postgres = Postgres::shared();
    let store = Store::on(&postgres);
    let server = store.serve(&[]);
    let [read, played] = [(); 2].map(|()| server.create(json!({"layout": stripes(3, 2)})).0);
    [&read, &played].iter().for_each(|id| drop(server.turn(id, 1, 0).ok()));
    postgres.sql_in(&store.location, "DELETE FROM sapeur_chunks WHERE start > 0");
    assert_eq!(server.game(&read)["rows"][1], "...");
    assert_eq!(server.turn(&played, 1, 2).ok()["field"][1], json!([" ", " ", "2"]));
}
