use std::thread;

use crate::support::*;

fn toggle(turn: usize) -> Value {
    step(if turn.is_multiple_of(2) { "flag" } else { "unflag" }, 0, 0)
}

#[test]
fn players_and_watchers_get_the_game_and_then_each_change() {
    let server = Server::start();
    let (id, watch_id) = server.create(json!({"layout": ["*...", "....", "..**"]}));
    let streams = [format!("/api/v1/games/{id}"), format!("/api/v1/watch/{watch_id}")]
        .map(|path| (server.get(&path).ok(), server.events(&format!("{path}/events"))));
    let batches = [
        vec![step("flag", 0, 0), step("flag", 2, 0)],
        vec![step("flag", 0, 0)],
        vec![step("reveal", 0, 3)],
        vec![json!({"action": "pause"})],
        vec![step("reveal", 2, 3)],
    ];
    let mut replies: Vec<_> = batches.iter().map(|moves| server.moves(&id, moves)).collect();
    replies.retain_mut(|reply| reply.as_object_mut().unwrap().remove("results") != Some(json!(["flagged"])));

    for (game, mut events) in streams {
        assert_eq!(events.next().unwrap(), ("game".into(), game.clone()));
        let (names, changes): (Vec<_>, Vec<_>) = events.unzip();
        assert_eq!((names, &changes), (vec!["change".into(); 4], &replies));
        let mut seen = rows(&game);
        changes.iter().for_each(|change| patch(&mut seen, change));
        assert_eq!(seen, ["M100", ".222", "W.*X"]);
    }
}

#[test]
fn a_reconnecting_client_misses_nothing_even_across_a_restart() {
    let store = Store::new();
    let server = store.serve(&[]);
    let (id, watch_id) = server.create(json!({"layout": ["*.", ".."]}));
    let path = format!("/api/v1/watch/{watch_id}/events");
    (0..4).for_each(|turn| drop(server.moves(&id, &[toggle(turn)])));
    drop(server);

    let server = store.serve(&[]);
    let resume = |seen| server.with("last-event-id", seen);
    let (behind, level) = (resume("1").events(&path), resume("4").events(&path));
    for nonsense in ["5", "x", "-1"] {
        assert_eq!(resume(nonsense).events(&path).next().unwrap().0, "game");
    }
    server.moves(&id, &[step("reveal", 0, 0)]);
    let values = |events: Events| events.map(|(_, change)| text(&change["changes"][0]["value"])).collect::<String>();
    assert_eq!((values(behind), values(level)), (".F.X".into(), "X".into()));
    assert_eq!(resume("5").get(&path).status, 204);
    assert_eq!(server.events(&path).count(), 1);
}

#[test]
fn watchers_who_join_in_mid_play_see_every_version_once() {
    let server = Server::start();
    let (id, watch_id) = server.create(json!({"layout": stripes(100, 8)}));
    let watch = |after| {
        eventually(|| (number(&server.game(&id)["version"]) >= after).then_some(()));
        let mut events = server.events(&format!("/api/v1/watch/{watch_id}/events"));
        let game = events.next().unwrap().1;
        let mut seen = rows(&game);
        for ((_, change), version) in events.zip(number(&game["version"]) + 1..) {
            assert_eq!(change["version"], version);
            patch(&mut seen, &change);
        }
        assert_eq!(seen, rows(&server.game(&id)));
    };
    let play = |row| {
        (0..100).for_each(|col| assert_eq!(server.moves(&id, &[step("reveal", row, col)])["results"][0], "applied"))
    };
    thread::scope(|scope| {
        for (row, after) in [(1, 0), (3, 10), (5, 100), (7, 200)] {
            scope.spawn(move || watch(after));
            scope.spawn(move || play(row));
        }
    });
    assert_eq!((&server.game(&id)["status"], &server.game(&id)["version"]), (&json!("won"), &json!(400)));
}

#[test]
fn a_reader_that_stops_reading_is_cut_off_and_play_goes_on() {
    let server = Store::new().serve(&["--request-timeout", "2s"]);
    let (id, watch_id) = server.create(json!({"width": 100, "height": 100, "mines": 1}));
    let _stalled = server.raw(&format!("GET /api/v1/watch/{watch_id}/events HTTP/1.1\r\nhost: test\r\n\r\n"));
    eventually(|| (server.metric("sapeur_streams") == 1.0).then_some(()));
    // About 7 MB of events, which is more than the sockets hold.
    for action in ["flag", "unflag"].into_iter().cycle().take(24) {
        let moves: Vec<_> = (0..10_000).map(|cell| step(action, cell / 100, cell % 100)).collect();
        assert_eq!(Client::new(&server.address).batch(&id, json!({"moves": moves})).status, 200);
    }
    eventually(|| (server.metric("sapeur_streams") == 0.0).then_some(()));
}
