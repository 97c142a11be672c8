//! What the HTTP handlers and the sockets share.

use std::sync::Arc;

use crate::{editors::Editors, lifetime::Lifetime, maps::Maps, requests::Requests, running::Running};

#[derive(Clone)]
pub struct Daemon {
    pub maps: Arc<Maps>,
    pub lifetime: Arc<Lifetime>,
    pub running: Arc<Running>,
    pub editors: Arc<Editors>,
}

impl Daemon {
    pub fn new(maps: Arc<Maps>) -> Self {
        Self { maps, lifetime: Arc::new(Lifetime::new()), running: Arc::default(), editors: Arc::default() }
    }

    pub fn requests(&self) -> &Requests {
        &self.maps.context.requests
    }
}
