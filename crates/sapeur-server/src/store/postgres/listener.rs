//! Hears of other servers' commits, while this server has watchers. Measuring the database is the connection's heartbeat.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::MissedTickBehavior;
use tokio_postgres::Notification;

use super::{Address, PATIENCE, schema, within};
use crate::id::WatchId;
use crate::store::{MEASURE_EVERY, State};

const RETRY: Duration = Duration::from_millis(250);

pub async fn keep_listening(address: Address, state: Arc<State>) {
    loop {
        if let Err(error) = listen(&address, &state).await {
            tracing::debug!(error = format!("{error:#}"), "not listening to PostgreSQL");
        }
        tokio::time::sleep(RETRY).await;
    }
}

async fn listen(address: &Address, state: &Arc<State>) -> anyhow::Result<()> {
    let notified = Arc::clone(state);
    let notify = move |notice: Notification| {
        notified.subscriptions.notify(notice.payload().split(' ').flat_map(WatchId::parse));
    };
    let mut link = address.connect(notify).await?;
    let (mut is_listening, mut heartbeat) = (false, tokio::time::interval(MEASURE_EVERY));
    heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        // Each commit wakes every listener, which is a tenth of what it costs the database.
        if is_listening != state.subscriptions.any() {
            is_listening = !is_listening;
            within(PATIENCE, link.client.batch_execute(if is_listening { "LISTEN sapeur" } else { "UNLISTEN sapeur" }))
                .await?;
            // The notices sent while nobody listened are gone.
            state.subscriptions.notify_all();
        }
        tokio::select! {
            _ = &mut link.driver => return Ok(()),
            () = state.subscriptions.added() => {}
            _ = heartbeat.tick() => {
                let usage = within(PATIENCE, schema::measure(&link.client)).await?;
                *state.usage.lock() = usage;
            }
        }
    }
}
