//! Most clients read no reply until they have sent their whole body. If the connection closed on a
//! body refused unread, they would get a broken pipe instead of the refusal, or lose the
//! next request that they send on that connection.

use std::{task::Poll, time::Duration};

use axum::{
    body::{Body, BodyDataStream, HttpBody},
    extract::Request,
    http::header,
};
use futures_util::{StreamExt, stream};

const PATIENCE: Duration = Duration::from_secs(10);

/// Has whatever a handler leaves of the body read and thrown away, while its answer goes out.
pub async fn on_unread_body(request: Request) -> Request {
    // Reading would invite the body of a client that asked first.
    if request.body().is_end_stream() || request.headers().contains_key(header::EXPECT) {
        return request;
    }
    request.map(|body| {
        let mut rest = Rest(Some(body.into_data_stream()));
        Body::from_stream(stream::poll_fn(move |context| {
            let next = rest.0.as_mut().map_or(Poll::Ready(None), |chunks| chunks.poll_next_unpin(context));
            if matches!(next, Poll::Ready(None)) {
                rest.0 = None;
            }
            next
        }))
    })
}

struct Rest(Option<BodyDataStream>);

impl Drop for Rest {
    fn drop(&mut self) {
        if let (Some(mut chunks), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            let discard = async move { while let Some(Ok(_)) = chunks.next().await {} };
            runtime.spawn(tokio::time::timeout(PATIENCE, discard));
        }
    }
}
