use crate::referee::Referee;
use crate::support::*;

fn field(reply: &Value) -> Vec<Vec<String>> {
    serde_json::from_value(reply["field"].clone()).unwrap()
}

fn closed(reply: &Value) -> Vec<(usize, usize)> {
    let cells = field(reply).into_iter().enumerate();
    cells
        .flat_map(|(row, cells)| (0..cells.len()).filter(move |&col| cells[col] == " ").map(move |col| (row, col)))
        .collect()
}

#[test]
fn random_games_agree_with_the_referee() {
    let (server, mut rng) = (Server::start(), StdRng::seed_from_u64(1));
    let (mut won, mut lost) = (0, 0);
    for game in 0..80 {
        let width = rng.random_range(2..=30);
        let height = if game % 4 == 0 { width } else { rng.random_range(2..=30) };
        let mines = if game % 2 == 0 { rng.random_range(1..=2) } else { rng.random_range(1..width * height) };
        let mut reply = server.post("/api/new", json!({"width": width, "height": height, "mines_count": mines})).ok();
        let id = text(&reply["game_id"]);
        let expected = |completed: bool, field: Vec<Vec<String>>| json!({"game_id": id, "width": width, "height": height, "mines_count": mines, "completed": completed, "field": field});
        assert_eq!(reply, expected(false, vec![vec![" ".into(); width]; height]));

        let mut turns = Vec::new();
        while reply["completed"] == false {
            let closed = closed(&reply);
            let (row, col) = closed[rng.random_range(..closed.len())];
            let answer = server.turn(&id, row, col);
            reply = answer.ok();
            assert_eq!(answer.text().len(), reply.to_string().len(), "the reply is compact JSON");
            turns.push((row, col, reply.clone()));
        }

        // The last reply gives the layout away, and the referee plays the same turns on it.
        let layout: Vec<_> = field(&reply).iter().map(|row| row.concat()).collect();
        assert_eq!(layout.concat().matches(['X', 'M']).count(), mines);
        let mut referee = Referee::new(&layout);
        assert!(!referee.is_mine(turns[0].1, turns[0].0));
        for (row, col, reply) in turns {
            assert_eq!(referee.apply("reveal", col, row), "applied");
            assert_eq!(reply, expected(referee.is_over(), referee.classic_field()));
        }
        *if referee.status() == "won" { &mut won } else { &mut lost } += 1;
    }
    assert!(won > 5 && lost > 5, "{won} won and {lost} lost");
}

#[test]
fn the_fullest_board_is_won_in_one_turn() {
    let server = Server::start();
    let reply = server.turn(&server.classic(10, 10, 99), 3, 7).ok();
    assert_eq!((&reply["completed"], &reply["field"][3][7]), (&json!(true), &json!("8")));
    assert_eq!(field(&reply).concat().iter().filter(|cell| *cell == "M").count(), 99);
}

#[test]
fn a_bad_new_game_names_the_field_and_its_range() {
    let server = Server::start();
    for (field, max) in [("width", 30), ("height", 30), ("mines_count", 19)] {
        let min = if field == "mines_count" { 1 } else { 2 };
        let out_of_range = [json!(min - 1), json!(max + 1), json!(-3), json!(1e30), json!(u64::MAX)];
        let wrong_type = [json!("5"), json!(2.5), json!(true), json!([5]), json!({})];
        let cases = out_of_range.map(|value| (Some(value), "out_of_range")).into_iter();
        let cases = cases.chain(wrong_type.map(|value| (Some(value), "wrong_type")));
        for (value, code) in cases.chain([(Some(Value::Null), "missing_field"), (None, "missing_field")]) {
            let mut body = json!({"width": 5, "height": 4, "mines_count": 3});
            match value {
                Some(value) => body[field] = value,
                None => drop(body.as_object_mut().unwrap().remove(field)),
            }
            let sentence = server.post("/api/new", body).error(400, code);
            assert!(sentence.starts_with(field) && sentence.contains(&format!("from {min} to {max}")), "{sentence}");
        }
    }
    server.send("POST", "/api/new", r#"{"width": 1e999}"#).error(400, "out_of_range");
    server.classic(2, 2, 1);
    server.classic(30, 30, 899);
}

#[test]
fn a_broken_request_is_400_with_json() {
    let server = Server::start();
    let deep = format!("{{\"width\": {}", "[".repeat(100_000));
    let bodies: [(&[u8], _); 9] = [
        (b"", "invalid_json"),
        (b"{", "invalid_json"),
        (b"width=5", "invalid_json"),
        (b"\xff\xfe{}", "invalid_json"),
        (br#"{"width": 5, "height": 5, "mines_count": 5} x"#, "invalid_json"),
        (deep.as_bytes(), "invalid_json"),
        (b"[5, 5, 5]", "not_an_object"),
        (b"null", "not_an_object"),
        (b"7", "not_an_object"),
    ];
    for path in ["/api/new", "/api/turn", "/new", "/turn"] {
        for (body, code) in bodies {
            server.send("POST", path, body).error(400, code);
        }
        let wrong_method = server.get(path);
        wrong_method.error(400, "wrong_method");
        assert_eq!(wrong_method.header("allow"), "POST");
    }
}

#[test]
fn a_bad_turn_is_400_and_changes_nothing() {
    let server = Server::start();
    let (id, _) = server.create(json!({"layout": ["*....", ".....", "....*"], "start": {"row": 0, "col": 1}}));
    let before = server.game(&id)["rows"].clone();
    let turn = |body| server.post("/api/turn", body);
    turn(json!({"row": 0, "col": 0})).error(400, "missing_id");
    for bad in [json!(7), json!(""), json!("game"), json!(id.replace('-', "")), json!(format!("{id}0"))] {
        turn(json!({"game_id": bad, "row": 0, "col": 0})).error(400, "malformed_id");
    }
    server.turn("01234567-89AB-CDEF-0123-456789ABCDEF", 0, 0).error(400, "unknown_game");
    assert_eq!(server.turn(&id, 3, 0).error(400, "out_of_range"), "row must be from 0 to 2.");
    assert_eq!(server.turn(&id, 0, 5).error(400, "out_of_range"), "col must be from 0 to 4.");
    turn(json!({"game_id": id, "row": -1, "col": 0})).error(400, "out_of_range");
    turn(json!({"game_id": id, "row": "0", "col": 0})).error(400, "wrong_type");
    assert!(turn(json!({"game_id": id, "row": 0})).error(400, "missing_field").starts_with("col"));
    server.turn(&id, 0, 1).error(400, "already_open");
    assert_eq!((&server.game(&id)["rows"], &server.game(&id)["version"]), (&before, &json!(1)));

    let lost = server.turn(&id, 2, 4).ok();
    assert_eq!(field(&lost).iter().map(|row| row.concat()).collect::<Vec<_>>(), ["X1000", "11011", "0001X"]);
    server.turn(&id, 2, 0).error(400, "game_over");
}

#[test]
fn a_flood_goes_through_corners() {
    let server = Server::start();
    // The two groups of zeros touch only diagonally.
    let (id, _) = server.create(json!({"layout": ["...*", "....", "....", "*..."]}));
    assert_eq!(server.turn(&id, 0, 0).ok()["completed"], true);
}

#[test]
fn the_habits_of_clients_are_served() {
    let server = Server::start();
    let new = r#"{"width": 30, "height": 30, "mines_count": 400, "player": {"unknown": []}}"#;
    for base in ["/api", "", "/api/", "/"] {
        for label in ["application/json;charset=utf-8", "application/x-www-form-urlencoded", "text/plain"] {
            let client = server.with("content-type", label);
            let id = text(&client.send("POST", &format!("{base}/new"), new).ok()["game_id"]);
            let turned =
                client.post(&format!("{base}/turn"), json!({"game_id": id.to_uppercase(), "row": 29, "col": 0})).ok();
            assert_eq!(turned["game_id"], id);
            assert_eq!((id.len(), &id[14..15]), (36, "4"), "a random UUID");
        }
    }
    server.send("POST", "/api/new", format!("\u{feff}\r\n{new}\r\n")).ok();
}

#[test]
fn a_page_on_another_origin_can_call() {
    let server = Server::start();
    let page = server.with("origin", "https://minesweeper.example");
    for path in ["/api/new", "/api//new", "/turn"] {
        let preflight = page
            .with("access-control-request-method", "POST")
            .with("access-control-request-headers", "content-type")
            .with("access-control-request-private-network", "true")
            .send("OPTIONS", path, "");
        assert_eq!((preflight.status, preflight.header("access-control-allow-origin")), (200, "*"));
        assert!(preflight.header("access-control-allow-methods").contains("POST"));
        assert_eq!(preflight.header("access-control-allow-headers"), "content-type");
        assert_eq!(preflight.header("access-control-allow-private-network"), "true");
    }
    for (body, status) in [(json!({"width": 5, "height": 5, "mines_count": 5}), 200), (json!({}), 400)] {
        let reply = page.post("/api/new", body);
        assert_eq!((reply.status, reply.header("access-control-allow-origin")), (status, "*"));
    }
}

#[test]
fn errors_speak_the_preferred_language() {
    let server = Server::start();
    let (english, russian, portuguese) = (
        "width must be from 2 to 30.",
        "Значение width должно быть от 2 до 30.",
        "O valor de width deve ser de 2 a 30.",
    );
    for (accepted, sentence) in [
        ("ru", russian),
        ("ru-RU,ru;q=0.9,en-US;q=0.8,en;q=0.7", russian),
        ("de, RU;q=0.5", russian),
        ("en;q=0.2, pt-BR;q=0.9", portuguese),
        ("pt,ru", portuguese),
        ("en-GB,ru;q=0.9", english),
        ("ru;q=0", english),
        ("fr", english),
        ("*", english),
        (";;q=x,", english),
    ] {
        let reply = server.with("accept-language", accepted).post("/api/new", json!({"width": 31}));
        assert_eq!(reply.error(400, "out_of_range"), sentence, "{accepted}");
    }
}

#[test]
fn one_of_eight_simultaneous_turns_on_a_cell_is_taken() {
    let server = Server::start();
    for _ in 0..10 {
        let statuses = race([&server; 8], &server.classic(30, 30, 400));
        assert_eq!(statuses, [200, 400, 400, 400, 400, 400, 400, 400]);
    }
}
