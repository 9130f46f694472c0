use std::io::{Read, Write, read_to_string};

use crate::support::*;

/// Whether the client is refused within far more requests than its burst of four.
fn is_limited(client: &Client) -> bool {
    (0..40).any(|_| client.post("/api/new", json!({})).status == 429)
}

#[test]
fn only_a_plain_local_caller_is_exempt_from_the_rate_limit() {
    let server = Store::new().serve(&["--rate-limit", "1"]);
    let port = server.address.split(':').next_back().unwrap();
    assert!(!is_limited(&server));
    assert!(!is_limited(&server.with("origin", &format!("http://{}", server.address))));
    for client in [
        server.with("origin", "https://minesweeper.example"),
        server.with("origin", "http://127.0.0.1:1"),
        server.with("origin", "null"),
        server
            .with("origin", &format!("http://rebound.example:{port}"))
            .with("host", &format!("rebound.example:{port}")),
        server.with("x-forwarded-for", "127.0.0.1"),
        server.with("forwarded", "for=192.0.2.1"),
        server.with("x-real-ip", "192.0.2.1"),
    ] {
        assert!(is_limited(&client));
    }
    // No proxy is trusted, so a new forwarded address is the same client.
    let forged = |host| server.with("x-forwarded-for", &format!("192.0.2.{host}")).post("/api/new", json!({}));
    let refused = (0..40).map(forged).find(|reply| reply.status == 429).unwrap();
    refused.error(429, "rate_limited");
    assert_eq!((refused.header("retry-after"), refused.header("access-control-allow-origin")), ("1", "*"));
    assert_eq!(refused.header("access-control-expose-headers"), "retry-after");
}

#[test]
fn the_rate_limit_is_on_by_default() {
    let server = Server::start();
    let stranger = server.with("x-forwarded-for", "192.0.2.1");
    let allowed = (0..20_000).position(|_| stranger.get("/nothing").status == 429).unwrap();
    assert!(allowed >= 1600, "{allowed}");
}

#[test]
fn the_web_clients_files_count_for_less() {
    let server = Store::new().serve(&["--rate-limit", "1"]);
    let stranger = server.with("x-forwarded-for", "192.0.2.1");
    let allowed = (0..20_000).position(|_| stranger.get("/").status == 429).unwrap();
    assert!(allowed >= 40, "{allowed}");
}

#[test]
fn a_trusted_proxy_tells_clients_apart() {
    let server = Store::new().serve(&["--rate-limit", "1", "--trusted-proxy", "127.0.0.1,198.51.100.0/24"]);
    let status = |chain: String| server.with("x-forwarded-for", &chain).get("/nothing").status;
    assert!((0..40).all(|host| status(format!("192.0.2.{host}, 198.51.100.7")) == 404));
    // What comes before the first stranger is that stranger's own word.
    assert!((0..40).any(|host| status(format!("192.0.2.{host}, 203.0.113.1")) == 429));
    assert!((0..40).any(|host| status(format!("2001:db8::{host}")) == 429));
}

#[test]
fn a_large_body_is_refused_before_it_is_read() {
    let server = Server::start();
    for (path, status) in [("/api/new", 400), ("/api/v1/games", 413)] {
        let head = format!("POST {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n");
        let declared = server.raw(&format!("{head}content-length: 1048577\r\n\r\n"));
        let mut chunked = server.raw(&format!("{head}transfer-encoding: chunked\r\n\r\n100001\r\n"));
        chunked.write_all(&vec![b' '; 1_048_577]).unwrap();
        for reply in [declared, chunked].map(|connection| read_to_string(connection).unwrap()) {
            assert!(reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains("body_too_large"), "{reply}");
        }
        // A client that sends it all before it reads still gets the reply.
        server.send("POST", path, vec![b' '; 20 << 20]).error(status, "body_too_large");
    }
}

#[test]
fn a_slow_request_is_cut_off() {
    let server = Store::new().serve(&["--request-timeout", "1s"]);
    let head = "POST /api/v1/games HTTP/1.1\r\nhost: test\r\ncontent-length: 10\r\n";
    let [silent, slow_head, slow_body] = ["", head, &format!("{head}\r\n{{")].map(|sent| server.raw(sent));
    assert_eq!([silent, slow_head].map(|connection| read_to_string(connection).unwrap()), ["", ""]);
    assert!(read_to_string(slow_body).unwrap().starts_with("HTTP/1.1 408"));
}

#[test]
fn batches_and_games_have_a_limit_of_moves() {
    let server = Server::start();
    let (id, _) = server.create(json!({"preset": "beginner"}));
    let resumes = |count| json!({"moves": vec![json!({"action": "resume"}); count]});
    assert!(server.batch(&id, resumes(10_001)).error(400, "too_long").contains("10000"));
    server.batch(&id, json!({"moves": [], "batch_id": "x".repeat(129)})).error(400, "too_long");
    (0..25).for_each(|_| assert_eq!(server.batch(&id, resumes(10_000)).status, 200));
    assert!(server.batch(&id, resumes(1)).error(409, "too_many_moves").contains("250000"));
}

#[test]
fn streams_are_limited_for_each_client_and_in_all() {
    let server = Store::new().serve(&["--max-streams", "257"]);
    let path = format!("/api/v1/games/{}/events", server.create(json!({"preset": "beginner"})).0);
    let stranger = server.with("x-forwarded-for", "192.0.2.1");
    let mut streams: Vec<_> = (0..256).map(|_| stranger.events(&path)).collect();
    stranger.get(&path).error(429, "too_many_streams");
    let _last = server.events(&path);
    server.get(&path).error(503, "busy");
    streams.pop();
    eventually(|| stranger.try_events(&path));
}

#[test]
fn a_client_cannot_pile_up_large_replies_unread() {
    let server = Store::new().serve(&["--request-timeout", "5m"]);
    let (id, watch_id) = server.create(json!({"layout": ["*.*."]}));
    let toggles: Vec<_> =
        ["flag", "unflag"].into_iter().cycle().take(10_000).map(|action| step(action, 0, 0)).collect();
    (0..24).for_each(|_| assert_eq!(server.batch(&id, json!({"moves": toggles})).status, 200));
    server.moves(&id, &[step("reveal", 0, 0)]);

    // Each review is over 20 MB.
    let ask = || {
        let request =
            format!("GET /api/v1/watch/{watch_id}/review HTTP/1.1\r\nhost: test\r\nx-forwarded-for: 192.0.2.1\r\n\r\n");
        let (mut connection, mut status) = (server.raw(&request), [0; "HTTP/1.1 200".len()]);
        connection.read_exact(&mut status).unwrap();
        (connection, status.ends_with(b"200"))
    };
    let unread = [(); 4].map(|()| ask());
    assert!(unread[0].1 && !unread[3].1);
    drop(unread);
    eventually(|| ask().1.then_some(()));
}

#[test]
fn a_refusal_that_comes_before_the_body_says_that_the_connection_ends() {
    let server = Store::new().serve(&["--rate-limit", "1"]);
    for (path, status) in [("/nothing", "404"), ("/api/v1/games", "429"), ("/api/new", "429")] {
        assert!(status != "429" || is_limited(&server.with("x-forwarded-for", "192.0.2.1")));
        let head =
            format!("POST {path} HTTP/1.1\r\nhost: test\r\nx-forwarded-for: 192.0.2.1\r\ncontent-length: 2\r\n\r\n");
        let mut reply = [0; 4096];
        let length = server.raw(&head).read(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply[..length]);
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")) && reply.contains("connection: close"), "{reply}");
    }
}
