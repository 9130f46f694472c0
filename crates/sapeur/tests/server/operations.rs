use std::thread::sleep;
use std::time::Duration;

use crate::support::*;

#[test]
fn the_api_is_documented_and_swagger_works_offline() {
    let server = Server::start();
    let api = server.get("/openapi.json").ok();
    let text = api.to_string();
    for reference in text.split("\"#/components/schemas/").skip(1) {
        let name = reference.split('"').next().unwrap();
        assert!(api["components"]["schemas"][name].is_object(), "{name} is not defined");
    }
    let example = api["components"]["schemas"]["NewGameRequest"]["example"].clone();
    let keys = |value: &Value| value.as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    assert_eq!(
        keys(&server.post("/api/new", example).ok()),
        keys(&api["components"]["schemas"]["GameInfo"]["example"])
    );
    assert_eq!(keys(&api["paths"]["/api/turn"]["post"]["responses"]), ["200", "400", "429", "503"]);

    let page = server.get("/swagger/").text();
    let assets: Vec<_> = ["src=\"", "href=\""].iter().flat_map(|link| page.split(link).skip(1)).collect();
    assert!(assets.len() >= 4);
    for asset in assets.iter().map(|asset| asset.split('"').next().unwrap().trim_start_matches("./")) {
        assert_eq!(server.get(&format!("/swagger/{asset}")).status, 200, "{asset}");
    }
    assert!(server.get("/swagger/swagger-initializer.js").text().contains(r#""validatorUrl": "none""#));
}

#[test]
fn requests_are_counted_and_logged_by_route() {
    let server = Store::new().serve(&["--log-level", "debug", "--log-format", "json"]);
    assert_eq!(server.get("/health").ok(), json!({"status": "ok"}));
    let id = server.classic(9, 9, 70);
    (0..3).for_each(|_| drop(server.turn(&id, 0, 0)));
    assert_eq!(server.metric(r#"sapeur_request_seconds_count{route="/api/turn",status="400"}"#), 2.0);
    assert_eq!(server.metric("sapeur_appends_total"), 2.0);
    let lines: Vec<Value> = server.log().lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().filter(|line| line["route"] == "/api/turn" && line["status"] == 200).count(), 1);
}

#[test]
fn metrics_have_the_version_and_every_counter_from_the_start() {
    let server = Store::sqlite().serve(&[]);
    let metrics = server.get("/metrics").text();
    let version = format!("sapeur_build_info{{version=\"{}\"}} 1", env!("CARGO_PKG_VERSION"));
    assert!(metrics.lines().any(|line| line == version), "{metrics}");
    for name in ["appends_total", "commit_seconds_count", "damaged_reads_total", "storage_failures_total"] {
        assert!(metrics.lines().any(|line| line == format!("sapeur_{name} 0")), "{name}");
    }
    assert!(server.metric("sapeur_database_bytes") > 0.0 && server.metric("sapeur_free_bytes") > 0.0);
}

#[test]
fn cors_origins_can_be_narrowed() {
    let server = Store::new().serve(&["--cors-origin", "https://One.example/,http://two.example:8000"]);
    let allowed = |origin| server.with("origin", origin).get("/health").header("access-control-allow-origin") == origin;
    assert_eq!(
        ["https://one.example", "http://two.example:8000", "https://three.example"].map(allowed),
        [true, true, false]
    );
}

#[test]
fn a_proxy_that_is_not_trusted_is_warned_of_once() {
    for (options, warnings) in [(&[][..], 1), (&["--trusted-proxy", "127.0.0.1"], 0)] {
        let server = Store::new().serve(options);
        (0..3).for_each(|_| drop(server.with("x-forwarded-for", "192.0.2.1").get("/health").ok()));
        assert_eq!(server.log().matches("--trusted-proxy").count(), warnings);
    }
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let reply = Server::start().get("/api/v1/games");
    reply.error(405, "wrong_method");
    assert_eq!(reply.header("allow"), "POST");
}

#[test]
fn idle_games_are_removed_only_when_asked() {
    let store = Store::new();
    let server = store.serve(&[]);
    // More than one page of them.
    let old: Vec<_> = (0..300).map(|_| server.classic(5, 5, 5)).collect();
    sleep(Duration::from_secs(3));
    server.game(&old[0]);
    drop(server);

    let server = store.serve(&["--retain", "3s"]);
    let [active, idle] = [(); 2].map(|()| server.create(json!({"preset": "beginner"})).0);
    let events = server.events(&format!("/api/v1/games/{idle}/events"));
    let is_gone = |id: &String| {
        server.moves(&active, &[step("flag", 0, 0), step("unflag", 0, 0)]);
        server.get(&format!("/api/v1/games/{id}")).status == 404
    };
    assert!(!is_gone(&idle));
    eventually(|| is_gone(&idle).then_some(()));
    assert!(old.iter().all(is_gone));
    server.turn(&idle, 0, 0).error(400, "unknown_game");
    assert_eq!(events.count(), 1);
}
