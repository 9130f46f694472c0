//! Reaching PostgreSQL and logging in, compared with psql where that can tell.

use std::time::Duration;

use crate::support::*;

#[test]
#[ignore = "needs PostgreSQL"]
fn urls_and_variables_mean_what_they_do_to_psql() {
    let postgres = Postgres::new();
    postgres.sql(r"CREATE ROLE u LOGIN PASSWORD 'a@re+st:?\'");
    postgres.sql("CREATE DATABASE u OWNER u");
    let (port, password, socket) = (&postgres.port.to_string(), r"a@re+st:?\", postgres.path(""));
    let host = format!("127.0.0.1:{port}");
    let passfile = postgres.write(".pgpass", &format!("# Note\n*:1:*:u:wrong\n127.0.0.1:{port}:u:*:a@re+st\\:?\\\\"));
    let all =
        [("PGHOST", "127.0.0.1"), ("PGPORT", port), ("PGUSER", "u"), ("PGDATABASE", "u"), ("PGPASSWORD", password)];
    let wrong = all.map(|(name, _)| (name, "1"));
    for (url, variables) in [
        (format!("postgres://{host}/u?user=u&password={password}"), &[][..]),
        (format!("postgresql://u:a%40re+st:?%5C@{host}/u"), &wrong),
        ("postgres://".into(), &all),
        ("postgres://localhost".into(), &all),
        (format!("postgres://nowhere.invalid/u?hostaddr=127.0.0.1&port={port}"), &all),
        (format!("postgres:///u?host={socket}&sslmode=require"), &all),
        (format!("postgres://{}/u", socket.replace('/', "%2F")), &all),
        (format!("postgres://[::1]:1,{host}/u"), &all),
        (format!("postgres://u@{host}"), &[("PGPASSFILE", &passfile)]),
        (format!("postgres://u@{host}"), &[("HOME", &socket)]),
    ] {
        assert_eq!(postgres.log_in(&url, variables), Ok(false), "{url}");
    }
    let url = format!("postgres://u@{host}");
    for (variable, value, cause) in [
        ("PGSSLMODE", "require", "TLS"),
        ("PGSSLMODE", "verify-full", "TLS"),
        ("PGSSLMODE", "verify_full", "PGSSLMODE"),
        ("PGREQUIRESSL", "1", "TLS"),
        ("PGCHANNELBINDING", "require", "channel binding"),
        ("PGGSSENCMODE", "require", "PGGSSENCMODE"),
        ("PGSERVICE", "games", "PGSERVICE"),
        ("PGTARGETSESSIONATTRS", "standby", "not read only"),
    ] {
        let line = postgres.log_in(&url, &[("PGPASSWORD", password), (variable, value)]).unwrap_err();
        assert!(line.contains(cause), "{line}");
    }
}

#[test]
fn a_security_setting_that_is_not_supported_is_refused_by_name() {
    let serve = |query: &str| {
        let mut command = sapeur();
        command.args(["serve", "--database", &format!("postgres://127.0.0.1:1/games?{query}")]);
        command
    };
    for name in ["sslcrl", "sslcrldir", "sslpassword", "requirepeer", "require_auth", "service", "sslcertmode", "x"] {
        let line = refusal(&mut serve(&format!("{name}=require")));
        assert!(line.contains(&format!(" {name} ")), "{line}");
    }
    for variable in ["PGSSLCRL", "PGSSLCRLDIR", "PGREQUIREPEER", "PGREQUIREAUTH", "PGSSLCERTMODE"] {
        assert!(refusal(serve("").env(variable, "require")).contains(variable));
    }
    assert!(refusal(&mut serve("sslnegotiation=direct")).contains("needs sslmode=require"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_password_is_never_printed() {
    let postgres = Postgres::shared();
    let url = &Store::on(&postgres).location;
    let bare = format!("postgres://127.0.0.1:{}", postgres.port);
    for wrong in [
        url.replace("secret", "wrong"),
        url.replace("hunter2", "a@hunter2"),
        url.replace("hunter2", "1/hunter2"),
        url.replace("hunter2", "1/?hunter2="),
        url.replace("postgres:", "mysql:"),
        format!("{url}?sslmode=x"),
        format!("{url}?x=y"),
        format!("{bare}/games?user=u&password=a@hunter2"),
        format!("{bare}?user=u&password=a@hunter2"),
        format!("{bare}?password=a&hunter2=b"),
        "host=127.0.0.1 password=hunter2".into(),
    ] {
        let line = refusal(sapeur().args(["serve", "--database", &wrong]));
        assert!(!line.contains("hunter2"), "{line}");
    }
    let help = sapeur().args(["serve", "--help"]).env("SAPEUR_DATABASE", url).output().unwrap().stdout;
    let help = String::from_utf8(help).unwrap();
    assert!(help.contains("SAPEUR_DATABASE") && !help.contains("hunter2"));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_second_host_takes_over_when_the_first_freezes() {
    let postgres = Postgres::shared();
    let [first, second] = [(); 2].map(|()| Proxy::new(postgres.port, Duration::ZERO, u32::MAX));
    let mut store = Store::on(&postgres).through(&[&first, &second]);
    // Longer than a request waits.
    store.location += "?connect_timeout=3";
    let server = store.serve(&[]);
    let (id, _) = server.create(json!({"layout": stripes(5, 2)}));
    let mut events = server.events(&format!("/api/v1/games/{id}/events")).skip(1);
    first.freeze();
    let started_meanwhile = std::thread::scope(|scope| {
        let starting = scope.spawn(|| store.serve(&[]));
        server.get("/health").error(503, "storage_unavailable");
        eventually(|| (server.get("/health").status == 200).then_some(()));
        starting.join().unwrap()
    });
    started_meanwhile.turn(&id, 1, 0).ok();
    assert_eq!(events.next().unwrap().1["version"], 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_distant_host_serves_from_the_start_and_after_a_lost_connection() {
    let postgres = Postgres::new();
    let store = Store::on(&postgres);
    drop(store.serve(&[]));
    let server = store.through(&[&Proxy::new(postgres.port, Duration::from_millis(250), u32::MAX)]).serve(&[]);
    let id = server.classic(5, 5, 5);
    postgres.cut_connections();
    eventually(|| (server.turn(&id, 0, 0).status == 200).then_some(()));
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_move_behind_a_long_read_on_a_slow_line_is_not_taken_for_a_failure() {
    let postgres = Postgres::shared();
    let store = Store::on(&postgres);
    let near = store.serve(&[]);
    let [long, short] = [(); 2].map(|()| near.create(json!({"layout": stripes(5, 2)})).0);
    near.lengthen(&long, 9);
    // The long game's second slice takes longer on this line than a move may wait for its answer.
    let server = store.through(&[&Proxy::new(postgres.port, Duration::from_millis(5), 80_000)]).serve(&[]);
    std::thread::scope(|scope| {
        let reading = scope.spawn(|| server.game(&long));
        while !reading.is_finished() {
            server.moves(&short, &[step("flag", 0, 0), step("unflag", 0, 0)]);
        }
    });
    assert_eq!(server.metric("sapeur_storage_failures_total"), 0.0);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_role_needs_only_the_privileges_that_the_manual_names() {
    let postgres = Postgres::shared();
    let owner = Store::on(&postgres);
    let grant = |what: &str| postgres.sql_in(&owner.location, &format!("GRANT {what} TO player"));
    postgres.sql(&format!("CREATE ROLE player LOGIN PASSWORD '{PASSWORD}'"));
    postgres.sql_in(&owner.location, "REVOKE CREATE ON SCHEMA public FROM PUBLIC");
    let mut store = owner.clone();
    store.location = owner.location.replace("//sapeur:", "//player:");
    assert!(store.refusal().contains("cannot create its tables"));

    drop(owner.serve(&[]));
    assert!(store.refusal().contains("sapeur_migrations"));
    grant("SELECT ON sapeur_migrations, sapeur_chunks");
    assert!(store.refusal().contains("INSERT"));
    grant("INSERT ON sapeur_chunks");
    let server = store.serve(&[]);
    let id = server.classic(5, 5, 5);
    server.turn(&id, 0, 0).ok();
    grant("DELETE ON sapeur_chunks");
    let _sweeper = store.serve(&["--retain", "1ms"]);
    eventually(|| (server.get(&format!("/api/v1/games/{id}")).status == 404).then_some(()));
}
