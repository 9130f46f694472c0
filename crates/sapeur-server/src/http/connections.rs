//! Accepting connections, each with its limits of size and time.

use std::net::IpAddr;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_io_timeout::TimeoutWriter;
use tokio_util::io::InspectReader;

use super::head_timer::HeadTimer;
use super::{App, Table, edge};
use crate::limits::{HEADER_BYTES, Share};

const LINGER: Duration = Duration::from_secs(2);

pub async fn serve(listener: TcpListener, app: &Arc<App>, routes: Table) {
    let routes = Arc::new(routes);
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let peer = peer.ip().to_canonical();
                if let Ok(share) = app.connections.take(app.clients.connecting(peer), 1) {
                    tokio::spawn(serve_connection(stream, peer, Arc::clone(app), Arc::clone(&routes), share));
                }
            }
            Err(error) => {
                tracing::warn!(%error, "cannot accept a connection");
                tokio::time::sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

async fn serve_connection(stream: TcpStream, peer: IpAddr, app: Arc<App>, routes: Arc<Table>, _share: Share) {
    stream.set_nodelay(true).ok();
    let timer = HeadTimer::new(app.config.request_timeout);
    let mut stream = TimeoutWriter::new(InspectReader::new(stream, |bytes| timer.note(bytes)));
    stream.set_timeout(Some(app.config.request_timeout));
    let service = service_fn(|request| edge::answer(&app, &routes, peer, request));
    let mut stream = pin!(stream);
    let mut connection = http1::Builder::new()
        .timer(timer.clone())
        .header_read_timeout(app.config.idle_timeout)
        .max_buf_size(HEADER_BYTES)
        .serve_connection(TokioIo::new(stream.as_mut()), service);
    // A token of its own, so that connections do not contend for one lock whenever they wake.
    let stopping = app.stopping.child_token();
    match stopping.run_until_cancelled(&mut connection).await {
        None => {
            Pin::new(&mut connection).graceful_shutdown();
            connection.await.ok();
        }
        // Closing on a client that is still sending a refused body would reset the connection and lose it the reply.
        Some(Ok(())) => {
            drop(connection);
            stopping.run_until_cancelled(timeout(LINGER, io::copy(&mut stream, &mut io::sink()))).await;
        }
        Some(Err(_)) => {}
    }
}
