//! Two servers and one PostgreSQL, broken in every way while people play. Every reply is recorded and checked
//! afterwards against the one order of moves that the store ends up with. `SAPEUR_TEST_FAULTS` sets how many faults.

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use crate::referee::Referee;
use crate::support::*;

const WIDTH: usize = 40;
const HEIGHT: usize = 8;
const TABLES: usize = 4;
const PLAYERS_A_TABLE: usize = 4;

struct Cluster {
    servers: RwLock<[Client; 2]>,
    running: AtomicBool,
    answered: AtomicUsize,
}

/// One request, from before its first attempt to after its answer.
struct Call {
    began: Instant,
    ended: Instant,
    /// The move made, or `None` for a read.
    action: Option<(&'static str, usize, usize)>,
    reply: Value,
}

impl Cluster {
    fn any(&self) -> Client {
        self.servers.read().unwrap()[usize::from(rand::random::<bool>())].clone()
    }

    /// Sends the request to either server, again and again, until one answers it.
    fn insist(&self, method: &str, path: &str, body: Value) -> Value {
        eventually(|| self.any().try_send(method, path, body.to_string()).filter(|reply| reply.status != 503)).ok()
    }

    fn play(&self, id: &str, rng: &mut StdRng) -> Vec<Call> {
        let mut calls: Vec<Call> = Vec::new();
        while calls.len() < 60 {
            let (row, col) = (rng.random_range(0..HEIGHT), rng.random_range(0..WIDTH));
            // Flags go on few cells, so that players contend for them.
            let action =
                [Some(("reveal", row | 1, col)), Some(("flag", 0, col % 3)), Some(("unflag", 0, col % 3)), None];
            let (action, began) = (action[rng.random_range(0..4)], Instant::now());
            let reply = match action {
                Some((action, row, col)) => {
                    let batch = json!({"moves": [step(action, row, col)], "batch_id": rng.random::<u64>().to_string()});
                    self.insist("POST", &format!("/api/v1/games/{id}/moves"), batch)
                }
                None => self.insist("GET", &format!("/api/v1/games/{id}"), Value::Null),
            };
            calls.push(Call { began, ended: Instant::now(), action, reply });
            self.answered.fetch_add(1, Relaxed);
        }
        calls
    }

    /// Every change of a game, through as many reconnections as it takes.
    fn watch(&self, watch_id: &str) -> Vec<Value> {
        let (mut changes, began) = (Vec::<Value>::new(), Instant::now());
        while changes.last().is_none_or(|change| change["status"] != "lost") {
            assert!(began.elapsed() < 2 * PATIENCE, "a watcher never saw the end");
            let path = format!("/api/v1/watch/{watch_id}/events");
            let events = eventually(|| self.any().with("last-event-id", &changes.len().to_string()).try_events(&path));
            changes.extend(events.map(|(_, change)| change));
        }
        changes
    }

    /// Two entrants play a contest's boards, and leave some unfinished. Gives it, and its final standings.
    fn one_contest(&self) -> (Contest, Vec<Value>) {
        let setup = json!({"width": 5, "height": 5, "mines": 3, "first_click": "safe", "boards": 6});
        let contest = Contest::of(&self.insist("POST", "/api/v1/contests", setup));
        let entrants = [0, 1].map(|number| {
            let join = json!({"name": format!("Team {number}"), "join_id": format!("{:032x}", rand::random::<u128>())});
            let entrant = self.insist("POST", &contest.own("/entrants"), join);
            assert_eq!(entrant["number"], number);
            text(&entrant["id"])
        });
        self.insist("POST", &contest.own("/open"), json!({}));
        let mut games = Vec::new();
        for (board, entrant) in (0..6).flat_map(|board| entrants.iter().map(move |entrant| (board, entrant))) {
            let game = self.insist("POST", &format!("/api/v1/entrants/{entrant}/games/{board}"), Value::Null);
            let moves: Vec<_> = (0..board * 5).map(|cell| step("reveal", cell / 5, cell % 5)).collect();
            let batch = json!({"moves": moves, "batch_id": "all"});
            let status =
                self.insist("POST", &format!("/api/v1/games/{}/moves", text(&game["id"])), batch)["status"].clone();
            games.push(status);
            let standings = self.insist("GET", &contest.public(""), Value::Null)["standings"].clone();
            let sum = |key| standings.as_array().unwrap().iter().map(|standing| number(&standing[key])).sum::<usize>();
            let count = |status| games.iter().filter(|&other| other == status).count();
            assert_eq!(
                ["played", "won", "finished"].map(sum),
                [games.len(), count("won"), count("won") + count("lost")]
            );
        }
        let closed = self.insist("POST", &contest.own("/close"), Value::Null);
        (contest, closed["standings"].as_array().unwrap().clone())
    }

    /// Several people play one game while two watch, and then somebody steps on a mine.
    fn one_game(&self, seed: u64) -> (String, Vec<Call>, [Vec<Value>; 2]) {
        let game = self.insist("POST", "/api/v1/games", json!({"layout": stripes(WIDTH, HEIGHT)}));
        let (id, watch_id) = (text(&game["id"]), text(&game["watch_id"]));
        thread::scope(|scope| {
            let watchers = [(); 2].map(|()| scope.spawn(|| self.watch(&watch_id)));
            let seeds: [_; PLAYERS_A_TABLE] = std::array::from_fn(|player| seed * 16 + player as u64);
            let players = seeds
                .map(|seed| (StdRng::seed_from_u64(seed), &id))
                .map(|(mut rng, id)| scope.spawn(move || self.play(id, &mut rng)));
            let mut calls: Vec<_> = players.into_iter().flat_map(|player| player.join().unwrap()).collect();
            let began = Instant::now();
            let last = json!({"moves": [step("reveal", 2, 0)], "batch_id": "last"});
            let reply = self.insist("POST", &format!("/api/v1/games/{id}/moves"), last);
            calls.push(Call { began, ended: Instant::now(), action: Some(("reveal", 2, 0)), reply });
            (id.clone(), calls, watchers.map(|watcher| watcher.join().unwrap()))
        })
    }
}

fn check(stored: &[Value], calls: &[Call]) {
    let version = |call: &Call| number(&call.reply["version"]);
    let applied = |call: &&Call| call.reply["results"][0] == "applied";
    let order: BTreeMap<_, _> = calls.iter().filter(applied).map(|call| (version(call), call)).collect();
    assert_eq!(order.len(), calls.iter().filter(applied).count(), "two moves were given one version");
    assert!(order.keys().copied().eq(1..=stored.len()), "a move is missing, or was applied twice");

    let mut referee = Referee::new(&stripes(WIDTH, HEIGHT));
    let mut seen = referee.rows(true);
    for at in 0..=stored.len() {
        if let Some(Call { action: Some((action, row, col)), reply, .. }) = order.get(&at) {
            assert_eq!(referee.apply(action, *col, *row), "applied");
            assert_eq!(reply["changes"], stored[at - 1]["changes"]);
            patch(&mut seen, reply);
            assert_eq!(seen, referee.rows(true));
        }
        for call in calls.iter().filter(|call| version(call) == at && !applied(call)) {
            match call.action {
                Some((action, row, col)) => assert_eq!(call.reply["results"][0], referee.apply(action, col, row)),
                None => assert_eq!(rows(&call.reply), seen),
            }
        }
    }
    for call in calls {
        let before = calls.iter().filter(|earlier| earlier.ended < call.began).map(version).max().unwrap_or(0);
        assert!(version(call) >= before + usize::from(applied(&call)), "an answer went back in time");
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn nothing_is_lost_when_any_part_fails() {
    let faults = std::env::var("SAPEUR_TEST_FAULTS").map_or(12, |faults| faults.parse().unwrap());
    let postgres = Postgres::new();
    let store = Store::on(&postgres);
    // The second server is far enough from the database for its commits to overlap.
    let distant = store.through(&[&Proxy::new(postgres.port, Duration::from_millis(1), u32::MAX)]);
    let serve = |side| if side == 0 { store.serve(&["--threads", "1"]) } else { distant.serve(&["--threads", "2"]) };
    let mut servers = [0, 1].map(serve);
    let clients = RwLock::new(servers.each_ref().map(|server| Client::clone(server)));
    let cluster = Cluster { servers: clients, running: AtomicBool::new(true), answered: AtomicUsize::new(0) };
    let (games, seeds) = (Mutex::new(HashMap::new()), AtomicUsize::new(0));

    let contests = Mutex::new(Vec::new());

    thread::scope(|scope| {
        scope.spawn(|| {
            while cluster.running.load(Relaxed) {
                let contest = cluster.one_contest();
                contests.lock().unwrap().push(contest);
            }
        });
        for _ in 0..TABLES {
            scope.spawn(|| {
                while cluster.running.load(Relaxed) {
                    let (id, calls, watched) = cluster.one_game(seeds.fetch_add(1, Relaxed) as u64);
                    games.lock().unwrap().insert(id, (calls, watched));
                }
            });
        }
        let breaker = scope.spawn(|| {
            for fault in 0..faults {
                let enough = cluster.answered.load(Relaxed) + 100;
                eventually(|| (cluster.answered.load(Relaxed) > enough).then_some(()));
                match fault % 6 {
                    side @ (0 | 1) => {
                        servers[side].signal(rustix::process::Signal::KILL);
                        servers[side] = serve(side);
                        cluster.servers.write().unwrap()[side] = Client::clone(&servers[side]);
                    }
                    2 => (postgres.crash(), postgres.start()).1,
                    3 if fault % 24 == 3 => postgres.freeze(|| sleep(Duration::from_millis(2200))),
                    _ => postgres.cut_connections(),
                }
            }
        });
        let outcome = breaker.join();
        cluster.running.store(false, Relaxed);
        outcome.unwrap();
    });

    // What is stored is read by a new server, after one more crash.
    postgres.crash();
    postgres.start();
    let (fresh, games) = (store.serve(&[]), games.into_inner().unwrap());
    for (id, (calls, watched)) in &games {
        let events = fresh.with("last-event-id", "0").events(&format!("/api/v1/games/{id}/events"));
        let stored: Vec<_> = events.map(|(_, change)| change).collect();
        check(&stored, calls);
        assert!(watched.iter().all(|changes| *changes == stored), "a watcher saw another order");
    }
    let contests = contests.into_inner().unwrap();
    contests.iter().for_each(|(contest, standings)| assert_eq!(&fresh.audited_standings(contest), standings));
    println!(
        "{faults} faults, {} games, {} contests, {} answers",
        games.len(),
        contests.len(),
        cluster.answered.into_inner()
    );
}
