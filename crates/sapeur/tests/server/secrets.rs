//! Nothing that goes out before the end of a game depends on where its unseen mines are.

use crate::support::*;

/// Every kind of message about a game in progress, with what differs between any two games taken out.
fn messages(layout: [&str; 3]) -> Vec<String> {
    let server = Store::new().serve(&["--log-level", "debug"]);
    let created = server.post("/api/v1/games", json!({"layout": layout, "start": {"row": 0, "col": 0}}));
    let (id, watch_id) = (text(&created.json()["id"]), text(&created.json()["watch_id"]));
    let (game, watch) = (format!("/api/v1/games/{id}"), format!("/api/v1/watch/{watch_id}"));
    let [played, watched] = [&game, &watch].map(|path| server.events(&format!("{path}/events")));

    let for_players = [
        created,
        server.batch(
            &id,
            json!({"moves": [step("flag", 0, 5), step("flag", 2, 7), step("chord", 0, 1), step("reveal", 0, 5)]}),
        ),
        server.turn(&id, 0, 2),
        server.turn(&id, 0, 5),
        server.batch(&id, json!({"moves": [step("reveal", 0, 7), step("reveal", 9, 9)]})),
        server.batch(&id, json!({"moves": [step("reveal", 0, 7)], "if_version": 0})),
        server.send("POST", &format!("{game}/hint"), ""),
        server.send("POST", &format!("{game}/probabilities"), ""),
        server.get(&game),
        server.get(&format!("{game}/review")),
        server.get(&format!("{game}/nothing")),
        server.get(&format!("/api/v1/watch/{id}")),
    ];
    let mut for_watchers =
        [server.get(&watch), server.get(&format!("{watch}/review"))].map(|reply| reply.text()).to_vec();
    for_watchers.extend(watched.take(4).map(|(_, event)| event.to_string()));
    let mut messages = for_watchers.clone();
    messages.extend(for_players.map(|reply| reply.text()));
    messages.extend(played.take(4).map(|(_, event)| event.to_string()));

    let operations = [server.log(), server.get("/metrics").text()];
    assert!(operations.iter().all(|text| text.contains("/api/v1/games/{id}/hint") && !text.contains('*')));
    server.moves(&id, &[step("reveal", 1, 2)]);
    for_watchers
        .extend([server.get(&watch), server.get(&format!("{watch}/review"))].map(|reply| reply.ok().to_string()));
    for_watchers.extend(
        server.with("last-event-id", "0").events(&format!("{watch}/events")).map(|(_, event)| event.to_string()),
    );
    for text in for_watchers.iter().chain(&operations) {
        assert!(!text.contains(&id) && !text.contains(&id.replace('-', "")), "{text}");
    }

    let timeless = |message: String| {
        let mut message: Value = serde_json::from_str(&message.replace(&id, "").replace(&watch_id, "")).unwrap();
        message.as_object_mut().unwrap().remove("elapsed_ms");
        message.to_string()
    };
    messages.into_iter().map(timeless).collect()
}

#[test]
fn games_that_look_alike_send_the_same_messages() {
    assert_eq!(messages([".....*..", "..*.....", "......*."]), messages([".......*", "..*.....", ".......*"]));
}

#[test]
fn a_seed_is_never_sent() {
    let server = Store::new().serve(&["--log-level", "debug"]);
    let created = server
        .post("/api/v1/games", json!({"preset": "expert", "seed": "987654321987", "start": {"row": 0, "col": 0}}));
    let watch = format!("/api/v1/watch/{}", text(&created.json()["watch_id"]));
    let event = server.events(&format!("{watch}/events")).next().unwrap().1.to_string();
    for message in [created.text(), server.get(&watch).text(), event, server.log(), server.get("/metrics").text()] {
        assert!(!message.contains("987654321987") && !message.contains('*'), "{message}");
    }
}
