use std::fs;
use std::net::TcpListener;
use std::path::Path;

use rusqlite::Connection;
use rustix::process::{Resource, Rlimit, Signal, prlimit};
use tempfile::TempDir;

use crate::support::*;

#[track_caller]
fn refused_untouched(store: &Store, cause: &str) {
    let before = fs::read(&store.location).unwrap();
    let line = store.refusal();
    assert!(line.contains(&store.location) && line.contains(cause), "{line}");
    assert!(before == fs::read(&store.location).unwrap());
}

#[test]
fn a_file_that_is_not_ours_is_refused() {
    for content in ["x", "my notes", &"a longer text file\n".repeat(500)] {
        let store = Store::sqlite();
        fs::write(&store.location, content).unwrap();
        refused_untouched(&store, "not a Sapeur database");
        assert_eq!(fs::read_dir(Path::new(&store.location).parent().unwrap()).unwrap().count(), 1);
    }
    for mode in ["DELETE", "WAL"] {
        let store = Store::sqlite();
        let sql = format!("PRAGMA journal_mode = {mode}; CREATE TABLE recipes (name)");
        Connection::open(&store.location).unwrap().execute_batch(&sql).unwrap();
        refused_untouched(&store, "not a Sapeur database");
    }
}

#[test]
fn a_database_from_a_newer_release_is_refused() {
    let store = Store::sqlite();
    store.serve(&[]).classic(5, 5, 5);
    Connection::open(&store.location).unwrap().execute_batch("PRAGMA user_version = 99").unwrap();
    refused_untouched(&store, "newer release");
}

#[test]
fn a_second_server_on_the_same_file_is_refused() {
    let store = Store::sqlite();
    let server = store.serve(&[]);
    let id = server.classic(5, 5, 5);
    refused_untouched(&store, "another Sapeur server");
    let link = format!("{}.link", store.location);
    std::os::unix::fs::symlink(&store.location, &link).unwrap();
    assert!(refusal(sapeur().args(["serve", "--database", &link])).contains("another Sapeur server"));
    server.turn(&id, 0, 0).ok();
}

#[test]
fn a_port_in_use_is_refused_before_the_database_is_made() {
    let (store, taken) = (Store::sqlite(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap().to_string();
    let line = refusal(sapeur().args(["serve", "--listen", &address, "--database", &store.location]));
    assert!(line.contains(&address) && line.contains("in use"), "{line}");
    assert!(!Path::new(&store.location).exists());
}

#[test]
fn a_folder_that_cannot_be_written_is_refused() {
    // Not even root can write in /proc.
    for (path, cause) in
        [("/proc/games.db", "cannot write"), ("/proc/none/games.db", "cannot write"), ("/proc", "not a file")]
    {
        let line = refusal(sapeur().args(["serve", "--database", path]));
        assert!(line.contains(path) && line.contains(cause), "{line}");
    }
    assert!(refusal(sapeur().arg("serve").env("HOME", "/proc")).contains("cannot make the data folder"));
}

#[test]
fn games_are_kept_in_the_data_folder_unless_told_otherwise() {
    let home = TempDir::new().unwrap();
    let serve = || {
        let mut command = sapeur();
        command.arg("serve").env("HOME", home.path()).current_dir(&home);
        command
    };
    let forgetful = || Server::spawn(serve().env("SAPEUR_DATABASE", ":memory:"));
    let id = forgetful().classic(5, 5, 5);
    forgetful().turn(&id, 0, 0).error(400, "unknown_game");
    assert_eq!(fs::read_dir(&home).unwrap().count(), 0);

    let id = Server::spawn(&mut serve()).classic(5, 5, 5);
    let server = Server::spawn(&mut serve());
    server.turn(&id, 0, 0).ok();
    let file = home.path().join(".local/share/sapeur/sapeur.db");
    assert!(server.banner.ends_with(file.to_str().unwrap()), "{}", server.banner);
    let mode: String = Connection::open(file).unwrap().query_row("PRAGMA journal_mode", [], |row| row.get(0)).unwrap();
    assert_eq!(mode, "wal");
}

#[test]
fn a_failed_commit_is_503_and_shows_nowhere_and_the_server_recovers() {
    let store = Store::sqlite();
    let mut server = store.serve(&[]);
    let limit_files =
        |bytes| prlimit(Some(server.pid()), Resource::Fsize, Rlimit { current: bytes, maximum: None }).unwrap();
    let (id, _) = server.create(json!({"layout": stripes(5, 2), "start": {"row": 1, "col": 0}}));
    let mut events = server.events(&format!("/api/v1/games/{id}/events")).skip(1);

    limit_files(Some(1000));
    for _ in 0..3 {
        let fatal = server.turn(&id, 0, 0);
        fatal.error(503, "storage_unavailable");
        assert_eq!(fatal.header("retry-after"), "1");
        server.post("/api/new", json!({"width": 5, "height": 5, "mines_count": 5})).error(503, "storage_unavailable");
        assert_eq!(rows(&server.game(&id)), [".....", "2...."]);
        server.get("/health").error(503, "storage_unavailable");
    }
    assert!(server.log().contains("storage is failing"));

    limit_files(None);
    server.get("/health").ok();
    assert_eq!(server.turn(&id, 1, 1).ok()["completed"], false);
    assert_eq!(events.next().unwrap().1["changes"], json!([{"row": 1, "col": 1, "value": "3"}]));
    server.signal(Signal::TERM);
    assert!(server.wait().success());
    assert_eq!(rows(&store.serve(&[]).game(&id)), [".....", "23..."]);
}
