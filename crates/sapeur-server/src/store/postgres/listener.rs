//! Hears of other servers' commits, for this server's watchers.

use std::sync::Arc;
use std::time::Duration;

use super::{Address, patiently};
use crate::bells::Bells;
use crate::id::WatchId;

const HEARTBEAT: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_millis(250);

pub async fn keep_listening(address: Address, bells: Arc<Bells>) {
    loop {
        if let Err(error) = listen(&address, &bells).await {
            tracing::debug!(error = format!("{error:#}"), "not listening to PostgreSQL");
        }
        tokio::time::sleep(RETRY).await;
    }
}

async fn listen(address: &Address, bells: &Arc<Bells>) -> anyhow::Result<()> {
    let ringer = Arc::clone(bells);
    let connect = address.connect(move |notice| ringer.ring(notice.payload().split(' ').flat_map(WatchId::parse)));
    let mut link = patiently(connect).await?;
    patiently(link.client.batch_execute("LISTEN sapeur")).await?;
    // The notices sent while nobody listened are gone.
    bells.ring_all();
    while tokio::time::timeout(HEARTBEAT, &mut link.driver).await.is_err() {
        patiently(link.client.check_connection()).await?;
    }
    Ok(())
}
