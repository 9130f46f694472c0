//! A contest from its making to its results, a race, and the daily board.

use std::time::Duration;

use crate::support::*;

fn small() -> Value {
    json!({"title": " Spring\n cup ", "width": 9, "height": 9, "mines": 20, "boards": 3})
}

fn with(mut setup: Value, more: Value) -> Value {
    setup.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    setup
}

fn resign(client: &Client, game: &Value) -> Reply {
    client.batch(&text(&game["id"]), json!({"moves": [{"action": "resign"}]}))
}

fn win_by_hints(client: &Client, game: &Value) {
    let id = text(&game["id"]);
    while client.game(&id)["status"] == "playing" {
        let analysis = client.send("POST", &format!("/api/v1/games/{id}/probabilities"), "").ok();
        let reveal = |cell: &Value| step("reveal", number(&cell["row"]), number(&cell["col"]));
        client.moves(&id, &Vec::from_iter(analysis["safe"].as_array().unwrap().iter().map(reveal)));
    }
}

fn column(standings: &Value, key: &str) -> Value {
    standings.as_array().unwrap().iter().map(|standing| standing[key].clone()).collect()
}

#[test]
fn a_join_that_is_sent_again_gets_the_same_entrant() {
    let store = Store::new();
    let server = store.serve(&[]);
    let [contest, other] = [(); 2].map(|()| server.contest(with(small(), json!({"entry": "open"}))));
    let join = |server: &Client, contest: &Contest, join_id: Value| {
        server.post(&contest.public("/entrants"), json!({"name": "Ann", "join_id": join_id}))
    };
    let join_id = json!("7c9e6679-7425-40de-944b-e07fc1f90ae7");
    let together = std::thread::scope(|scope| {
        [(); 8].map(|()| scope.spawn(|| join(&server, &contest, join_id.clone()).ok())).map(|one| one.join().unwrap())
    });
    let entrant = &together[0];
    assert!(together.iter().all(|reply| reply == entrant));
    assert_ne!(join(&server, &other, join_id.clone()).ok()["id"], entrant["id"]);
    join(&server, &contest, json!("7c9e6679-7425-40de-944b-e07fc1f90ae8")).error(409, "name_taken");
    join(&server, &contest, Value::Null).error(409, "name_taken");
    join(&server, &contest, json!("1")).error(400, "invalid_field");

    drop(server);
    let server = store.serve(&[]);
    server.send("POST", &contest.own("/open"), "").ok();
    server.board(&text(&entrant["id"]), 0).ok();
    let closed = server.send("POST", &contest.own("/close"), "").ok();
    assert_eq!(column(&closed["standings"], "played"), json!([1]));
    assert_eq!(&join(&server, &contest, join_id).ok(), entrant);
}

#[test]
fn a_contest_ranks_by_wins_then_by_cells_then_by_time() {
    let server = Server::start();
    let setup = json!({"preset": "expert", "no_guess": true, "boards": 2, "hints": true});
    let (contest, [idle, slow, quick, winner, also_idle]) =
        server.open_contest(setup, ["Idle", "Slow", "Quick", "Winner", "Also"]);
    let slow_game = server.board(&slow, 1).ok();
    let quick_game = server.board(&quick, 1).ok();
    assert_eq!((&slow_game["rows"], &slow_game["rows"][8].as_str().unwrap()[15..16]), (&quick_game["rows"], "0"));
    resign(&server, &quick_game).ok();
    win_by_hints(&server, &server.board(&winner, 0).ok());
    std::thread::sleep(Duration::from_millis(20));

    let standings = server.get(&contest.public("")).ok()["standings"].clone();
    assert_eq!(column(&standings, "name"), json!(["Winner", "Quick", "Slow", "Idle", "Also"]));
    assert_eq!(column(&standings, "rank"), json!([1, 2, 3, 4, 4]));
    assert_eq!(
        (column(&standings, "played"), column(&standings, "finished")),
        (json!([1, 1, 1, 0, 0]), json!([1, 1, 0, 0, 0]))
    );
    assert_eq!((&standings[0]["won"], &standings[0]["cleared"]), (&json!(1), &json!(0.5)));

    let closed = server.send("POST", &contest.own("/close"), "").ok();
    assert_eq!(closed["standings"], json!(server.audited_standings(&contest)));
    resign(&server, &slow_game).error(409, "contest_closed");
    for entrant in [&idle, &also_idle] {
        server.board(entrant, 0).error(409, "contest_closed");
    }
    let again = server.board(&slow, 1);
    assert_eq!((again.status, &again.json()["id"], &again.json()["status"]), (200, &slow_game["id"], &json!("lost")));
    let review = server.get(&format!("/api/v1/watch/{}/review", text(&slow_game["watch_id"]))).ok();
    assert_eq!((&review["ending"], review["moves"].as_array().unwrap().len()), (&json!("unfinished"), 1));
}

#[test]
fn each_step_is_refused_with_its_cause() {
    let server = Server::start();
    let made = server.post("/api/v1/contests", small());
    assert_eq!(
        (made.status, &made.json()["title"], &made.json()["state"]),
        (201, &json!("Spring cup"), &json!("waiting"))
    );
    let contest = Contest::of(&made.json());
    assert!(!server.get(&contest.public("")).text().contains(&contest.id));
    let join = |path: String, name: &str| server.post(&path, json!({"name": name}));
    join(contest.public("/entrants"), "Ann").error(403, "organiser_only");
    let ann = text(&join(contest.own("/entrants"), " Ann  Lee ").ok()["id"]);
    for name in ["ANN LEE", "Ann Lee\u{200d}", "Ann \u{2800} Lee", "A\u{e0041}nn Lee"] {
        join(contest.own("/entrants"), name).error(409, "name_taken");
    }
    for name in ["", " ", "\u{3164}", "\u{200c} \u{fe0f}", &"x".repeat(33), "a\u{202e}b", "a\u{1b}[2J"] {
        join(contest.own("/entrants"), name).error(400, "invalid_field");
    }
    server.board(&ann, 0).error(409, "contest_not_open");
    for action in ["/open", "/close", "/rematch", "/entrants/0/remove"] {
        server.send("POST", &contest.public(action), "").error(403, "organiser_only");
    }
    server.send("POST", &contest.own("/rematch"), "").error(409, "contest_not_closed");
    server.send("POST", &contest.own("/open"), "").ok();

    assert!(server.board(&ann, 3).error(404, "no_such_board").contains("0 to 2"));
    let game = server.board(&ann, 2);
    assert_eq!((game.status, &game.json()["contest"]["board"], server.board(&ann, 2).status), (201, &json!(2), 200));
    let (id, game) = (text(&game.json()["id"]), game.json());
    server.batch(&id, json!({"moves": [step("flag", 0, 0), {"action": "pause"}]})).error(403, "no_pause");
    for help in ["hint", "probabilities"] {
        server.send("POST", &format!("/api/v1/games/{id}/{help}"), "").error(403, "no_hints");
    }
    assert_eq!((&server.game(&id)["version"], &server.game(&id)["assisted"]), (&game["version"], &json!(false)));
    std::thread::sleep(Duration::from_millis(50));
    let late = server.moves(&id, &[json!({"action": "resign", "ago_ms": 60_000})]);
    assert!(number(&late["elapsed_ms"]) >= 50 && late["paused_ms"] == 0);

    // No key of one kind opens a door of another.
    for key in [&contest.id, &contest.watch_id, &ann] {
        for route in ["games", "watch"] {
            server.get(&format!("/api/v1/{route}/{key}")).error(404, "unknown_game");
        }
    }
    for key in [&id, &ann, "nonsense"] {
        server.get(&format!("/api/v1/contests/{key}")).error(404, "unknown_contest");
    }
    for key in [&id, &contest.id] {
        server.board(key, 0).error(404, "unknown_entrant");
    }
    server.send("POST", &contest.own("/close"), "").ok();
    server.send("POST", &contest.own("/open"), "").error(409, "contest_closed");
    join(contest.own("/entrants"), "Late").error(409, "contest_closed");
}

#[test]
fn a_bad_contest_names_its_cause() {
    let server = Server::start();
    for (more, code, cause) in [
        (json!({"seed": "1"}), "invalid_field", "seed"),
        (json!({"layout": ["*."]}), "invalid_field", "layout"),
        (json!({"first_click": "any"}), "invalid_field", "first_click"),
        (json!({"boards": 10_001}), "out_of_range", "10000"),
        (json!({"width": 255, "height": 255, "boards": 31}), "out_of_range", "1 to 30"),
        (json!({"title": "x".repeat(101)}), "invalid_field", "title"),
        (json!({"closes_at": "tomorrow"}), "invalid_field", "RFC 3339"),
        (json!({"closes_at": "2020-01-01T00:00:00Z"}), "invalid_field", "future"),
        (
            json!({"opens_at": "2999-01-01T03:00:00+02:00", "closes_at": "2999-01-01T01:00:00Z"}),
            "invalid_field",
            "after",
        ),
    ] {
        assert!(server.post("/api/v1/contests", with(small(), more)).error(400, code).contains(cause), "{cause}");
    }
    let full = server.contest(with(small(), json!({"boards": 10_000, "deal": "own"})));
    let statuses = Vec::from_iter(
        (0..26).map(|name| server.post(&full.own("/entrants"), json!({"name": name.to_string()})).status),
    );
    assert_eq!(statuses, [[201; 25].as_slice(), &[409]].concat());
}

#[test]
fn own_boards_differ_and_the_same_ones_do_not() {
    let server = Server::start();
    for (deal, layouts) in [("same", 2), ("own", 4)] {
        let (contest, entrants) =
            server.open_contest(json!({"preset": "expert", "boards": 2, "deal": deal}), ["A", "B"]);
        let games: Vec<_> = entrants.iter().flat_map(|id| [0, 1].map(|board| server.board(id, board).ok())).collect();
        server.send("POST", &contest.own("/close"), "").ok();
        let layout = |game: &Value| rows(&server.game(&text(&game["id"]))).concat();
        assert_eq!(std::collections::HashSet::<_>::from_iter(games.iter().map(layout)).len(), layouts);
    }
}

#[test]
fn a_contest_opens_and_closes_by_the_clock() {
    let (machine, store) = (Machine::new(), Store::new());
    let server = machine.serve(&store, &[]);
    let year: usize = server.get("/health").header("date")[12..16].parse().unwrap();
    let times = json!({"opens_at": format!("{}-01-01T02:00:00+02:00", year + 2), "closes_at": format!("{}-01-01T00:00:00Z", year + 5)});
    let contest = server.contest(with(small(), times));
    let entrant = text(&server.post(&contest.own("/entrants"), json!({"name": "A"})).ok()["id"]);
    let mut events = server.events(&contest.public("/events")).map(|(_, contest)| contest);
    assert_eq!(events.next().unwrap()["opens_at"], format!("{}-01-01T00:00:00Z", year + 2));
    machine.set_clock(3 * 365 * 86_400);
    assert_eq!(events.next().unwrap()["state"], "open");
    let [seen, unseen] = [0, 1].map(|board| server.board(&entrant, board).ok());
    drop(events);
    drop(server);

    // Nobody has looked at the contest since its deadline.
    machine.set_clock(6 * 365 * 86_400);
    let server = machine.serve(&store, &[]);
    resign(&server, &unseen).error(409, "contest_closed");
    assert!(rows(&server.game(&text(&seen["id"]))).concat().contains('*'));
    assert_eq!(server.audited_standings(&contest)[0]["played"], 2);
}

#[test]
fn a_removed_entrant_leaves_the_standings_and_frees_its_name() {
    let server = Server::start();
    let (contest, [cheat, _]) = server.open_contest(small(), ["=Cheat, \"the\"", "Ann"]);
    let game = server.board(&cheat, 0).ok();
    let csv = server.get(&contest.public("/standings.csv"));
    assert_eq!(csv.header("content-type"), "text/csv; charset=utf-8");
    let head = "rank,name,played,finished,won,cleared,elapsed_ms\r\n1,\"'=Cheat, \"\"the\"\"\",1,0,0,0.";
    assert!(csv.text().starts_with(head) && csv.text().ends_with("\r\n2,\"Ann\",0,0,0,0,0\r\n"), "{}", csv.text());

    let after = server.send("POST", &contest.own("/entrants/0/remove"), "").ok();
    assert_eq!(column(&after["standings"], "name"), json!(["Ann"]));
    resign(&server, &game).error(409, "contest_closed");
    server.board(&cheat, 1).error(403, "entrant_removed");
    assert!(!rows(&server.game(&text(&game["id"]))).concat().contains('*'));
    server.send("POST", &contest.own("/entrants/7/remove"), "").error(404, "unknown_entrant");
    assert_eq!(server.post(&contest.own("/entrants"), json!({"name": "=cheat, \"the\""})).ok()["number"], 2);

    // An organiser cannot hide a scout.
    server.send("POST", &contest.own("/close"), "").ok();
    assert_eq!(server.get(&contest.public("/entrants/0")).ok()["games"][0]["watch_id"], game["watch_id"]);
}

#[test]
fn a_race_counts_down_closes_when_all_have_finished_and_has_a_rematch() {
    let server = Server::start();
    let race = server.contest(json!({"preset": "expert", "race": true, "entry": "open"}));
    let mut events = server.events(&race.public("/events")).map(|(_, race)| race);
    let runners =
        ["A", "B"].map(|name| text(&server.post(&race.public("/entrants"), json!({"name": name})).ok()["id"]));
    events.find(|race| race["standings"].as_array().unwrap().len() == 2).unwrap();
    let counting = server.post(&race.own("/open"), json!({"countdown": 1})).ok();
    assert_eq!(server.post(&race.own("/open"), json!({"countdown": 60})).ok()["opens_at"], counting["opens_at"]);
    assert!(counting["opens_at"].is_string() && counting["closes_at"].is_string());
    events.find(|race| race["state"] == "open").unwrap();

    let games = runners.each_ref().map(|runner| server.board(runner, 0).ok());
    let own = server.get(&race.own("")).ok();
    assert_eq!(column(&own["standings"], "rows"), json!([games[0]["rows"], games[1]["rows"]]));
    server.play_out(&games[0]);
    assert_eq!(
        events.find(|race| race["standings"][0]["finished"] == 1 || race["standings"][1]["finished"] == 1).unwrap()["state"],
        "open"
    );
    server.play_out(&games[1]);
    events.find(|race| race["state"] == "closed").unwrap();
    server.audited_standings(&race);

    let [rematch, again] = [(); 2].map(|()| server.send("POST", &race.own("/rematch"), "").ok());
    assert_eq!(
        (&rematch["id"], &rematch["kind"], &rematch["state"]),
        (&again["id"], &json!("race"), &json!("waiting"))
    );
    let last = events.last().unwrap();
    assert_eq!((&last["next_watch_id"], last.get("id")), (&rematch["watch_id"], None));
}

#[test]
fn a_burst_of_moves_is_few_events() {
    let server = Server::start();
    let (contest, [bot]) = server.open_contest(json!({"preset": "beginner", "boards": 100}), ["Bot"]);
    let (events, began) = (server.events(&contest.public("/events")), std::time::Instant::now());
    (0..100).for_each(|board| drop(server.play_out(&server.board(&bot, board).ok())));
    server.send("POST", &contest.own("/close"), "").ok();
    let events: Vec<_> = events.collect();
    assert!(events.len() as u128 <= 3 + began.elapsed().as_millis() / 100, "{}", events.len());
    assert_eq!((events[0].0.as_str(), &events.last().unwrap().1["standings"][0]["finished"]), ("contest", &json!(100)));
}

#[test]
fn each_day_has_its_own_board_and_yesterdays_result() {
    let (machine, store) = (Machine::new(), Store::new());
    let server = machine.serve(&store, &[]);
    // At noon, so that the day cannot turn by itself.
    let noon = 43_200 - std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 % 86_400;
    machine.set_clock(noon);
    let daily = |preset| server.get(&format!("/api/v1/daily/{preset}")).ok();
    let today = daily("expert");
    let facts = ["kind", "state", "no_guess", "entry", "id", "previous_watch_id"].map(|key| today[key].clone());
    assert_eq!(json!(facts), json!(["daily", "open", true, "open", null, null]));
    assert_eq!([daily("expert"), daily("beginner")].map(|other| other["watch_id"] == today["watch_id"]), [true, false]);
    let path = format!("/api/v1/contests/{}", text(&today["watch_id"]));
    let entrant = text(&server.post(&format!("{path}/entrants"), json!({"name": "Ann"})).ok()["id"]);
    server.play_out(&server.board(&entrant, 0).ok());
    assert_eq!((&daily("expert")["state"], &daily("expert")["standings"][0]["finished"]), (&json!("open"), &json!(1)));

    machine.set_clock(noon + 86_400);
    let tomorrow = daily("expert");
    assert_eq!((&tomorrow["previous_watch_id"], &tomorrow["standings"]), (&today["watch_id"], &json!([])));
    assert_eq!(server.get(&path).ok()["state"], "closed");
    server.get("/api/v1/daily/huge").error(404, "no_such_route");
    Store::new().serve(&["--no-daily"]).get("/api/v1/daily/expert").error(404, "no_daily");
}
