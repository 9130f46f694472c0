use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use signal_hook::{consts, flag};

/// Notes Ctrl-C or a request to terminate, so that a command can finish tidily.
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    pub fn catch() -> io::Result<Self> {
        let caught = Arc::new(AtomicBool::new(false));
        for &signal in consts::TERM_SIGNALS {
            flag::register(signal, Arc::clone(&caught))?;
        }
        Ok(Self(caught))
    }

    /// Notes a hang-up too. That is left out of [`Self::catch`], which must not undo `nohup`.
    pub fn and_hang_up(self) -> io::Result<Self> {
        #[cfg(unix)]
        flag::register(consts::SIGHUP, Arc::clone(&self.0))?;
        Ok(self)
    }

    pub fn caught(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
