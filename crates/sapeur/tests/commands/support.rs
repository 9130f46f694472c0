use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_sapeur");

/// Somebody with a folder of their own, for their files and their saved games.
pub struct User(pub TempDir);

impl User {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), bytes).unwrap();
    }

    /// The files in the folder that have that extension.
    pub fn files(&self, extension: &str) -> Vec<PathBuf> {
        let paths = self.0.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect()
    }

    pub fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(&self.0).env("SAPEUR_DATA_DIR", self.0.path());
        command.env_remove("CLICOLOR_FORCE").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    }

    pub fn run(&self, arguments: &str, input: impl AsRef<[u8]>) -> Output {
        let mut child = self.start(arguments);
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || stdin.write_all(&input));
        child.wait_with_output().unwrap()
    }

    /// What a command that must succeed prints.
    pub fn output(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let output = self.run(arguments, input);
        assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, arguments: &str, input: impl AsRef<[u8]>) -> Vec<Value> {
        self.output(arguments, input).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// The one line that a command that must fail prints.
    pub fn error(&self, arguments: &str, input: impl AsRef<[u8]>) -> String {
        let output = self.run(arguments, input);
        let error = String::from_utf8(output.stderr).unwrap();
        assert!(!output.status.success() && error.lines().count() == 1, "{arguments}: {error}");
        error.strip_prefix("sapeur: ").unwrap().trim_end().to_owned()
    }
}

/// A user with a small layout in `board.txt`.
pub fn with_board() -> User {
    let user = User::new();
    user.write("board.txt", "*...\n....\n...*\n*...\n");
    user
}

/// `analyze --json` kept open, as a bot would keep it.
pub struct Pipe {
    child: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Pipe {
    pub fn open(user: &User, options: &str) -> Self {
        let mut child = user.start(&format!("analyze --json - {options}"));
        Self { questions: child.stdin.take().unwrap(), answers: BufReader::new(child.stdout.take().unwrap()), child }
    }

    pub fn ask(&mut self, line: impl std::fmt::Display) -> Value {
        self.questions.write_all(format!("{line}\n").as_bytes()).unwrap();
        serde_json::from_str(&(&mut self.answers).lines().next().unwrap().unwrap()).unwrap()
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

pub fn position(mines: usize, rows: &[impl AsRef<str> + serde::Serialize]) -> Value {
    serde_json::json!({"width": rows[0].as_ref().len(), "height": rows.len(), "mines": mines, "rows": rows})
}

pub fn rows(board: &Value) -> Vec<String> {
    serde_json::from_value(board["rows"].clone()).unwrap()
}

/// A cell's column and row.
pub fn place(cell: &Value) -> (usize, usize) {
    (cell["col"].as_u64().unwrap() as usize, cell["row"].as_u64().unwrap() as usize)
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in:\n{text}");
}
