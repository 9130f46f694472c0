//! The player's folder: a file for each unfinished game, and a list of winning times.
//!
//! Files only grow, so a kill can at worst cut the last line short. A game's file is locked while it is played, so that
//! games in two terminals never meet.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use etcetera::BaseStrategy;

const EXTENSION: &str = "game";
const TIMES: &str = "times.tsv";

#[derive(Clone)]
pub struct Saves {
    folder: Option<PathBuf>,
}

/// One game's file, locked.
pub struct SaveFile {
    pub path: PathBuf,
    file: File,
}

impl Saves {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder: folder.or_else(|| Some(etcetera::choose_base_strategy().ok()?.data_dir().join("sapeur"))) }
    }

    fn create(&self, name: &str) -> io::Result<SaveFile> {
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder: give --data-dir"))?;
        let path = folder.join(name);
        let file = fs::create_dir_all(folder).and_then(|()| File::options().append(true).create(true).open(&path));
        Ok(SaveFile { file: file.map_err(|error| io::Error::other(format!("{}: {error}", folder.display())))?, path })
    }

    /// A new file with a name of its own.
    pub fn create_unique(&self, extension: &str) -> io::Result<SaveFile> {
        let micros = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros();
        self.create(&format!("{micros}-{}.{extension}", std::process::id()))
    }

    pub fn create_game(&self) -> io::Result<SaveFile> {
        let save = self.create_unique(EXTENSION)?;
        save.file.lock()?;
        Ok(save)
    }

    /// The last played game that nobody is playing now, and its whole lines.
    pub fn latest_game(&self) -> Option<(SaveFile, String)> {
        let paths = fs::read_dir(self.folder.as_ref()?).ok()?.flatten().map(|entry| entry.path());
        let mut paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|end| end == EXTENSION)).collect();
        paths.sort_by_cached_key(|path| (path.metadata().and_then(|data| data.modified()).ok(), path.clone()));
        paths.into_iter().rev().find_map(|path| {
            let (mut file, mut bytes) = (File::options().read(true).append(true).open(&path).ok()?, Vec::new());
            file.try_lock().ok()?;
            file.read_to_end(&mut bytes).ok()?;
            let whole = bytes.iter().rposition(|&byte| byte == b'\n')? + 1;
            if whole < bytes.len() {
                file.set_len(whole as u64).ok()?;
            }
            Some((SaveFile { path, file }, String::from_utf8_lossy(&bytes[..whole]).into_owned()))
        })
    }

    /// The shortest winning time on a board of that name, in milliseconds.
    pub fn best_time(&self, board: &str) -> Option<u64> {
        let times = fs::read_to_string(self.folder.as_ref()?.join(TIMES)).ok()?;
        times.lines().filter_map(|line| line.strip_prefix(board)?.strip_prefix('\t')?.parse().ok()).min()
    }

    pub fn add_time(&self, board: &str, milliseconds: u64) -> io::Result<()> {
        self.create(TIMES)?.append(&format!("{board}\t{milliseconds}\n"))
    }
}

impl SaveFile {
    pub fn append(&mut self, text: &str) -> io::Result<()> {
        self.file.write_all(text.as_bytes())
    }

    pub fn delete(self) -> io::Result<()> {
        fs::remove_file(self.path)
    }

    /// Keeps the file under a name that is not offered again, and gives that name.
    pub fn set_aside(self) -> PathBuf {
        let aside = self.path.with_extension("damaged");
        fs::rename(&self.path, &aside).map_or(self.path, |()| aside)
    }
}
