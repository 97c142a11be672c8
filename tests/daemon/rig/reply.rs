use std::{
    io::{BufRead, BufReader, Read},
    net::TcpStream,
};

use serde_json::Value;
use ureq::http::{HeaderMap, HeaderName, Response};

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

impl Reply {
    /// None if the connection closed first.
    pub fn read(stream: TcpStream) -> Option<Self> {
        let mut stream = BufReader::new(stream);
        let head: Vec<String> =
            (&mut stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
        let status = head.first()?.split(' ').nth(1)?.parse().ok()?;
        let headers = head.iter().filter_map(|line| line.split_once(": "));
        let headers =
            headers.map(|(name, value)| (name.parse::<HeaderName>().unwrap(), value.parse().unwrap()));
        let mut reply = Self { status, headers: headers.collect(), body: Vec::new() };
        reply.body = vec![0; reply.header("content-length").parse().unwrap()];
        stream.read_exact(&mut reply.body).unwrap();
        Some(reply)
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.text());
        serde_json::from_slice(&self.body).unwrap_or_else(|_| panic!("not JSON: {:?}", self.text()))
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.json(200)
    }

    /// Checks that this is whole problem details, and returns its `detail`.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> Detail {
        let problem = self.json(status);
        assert_eq!(self.header("content-type"), "application/problem+json");
        assert!(problem["code"] == code && problem["status"] == status, "expected {code}: {problem}");
        assert!(problem["type"].is_string() && problem["title"].is_string(), "{problem}");
        Detail(problem["detail"].as_str().unwrap().into())
    }
}

impl From<Response<ureq::Body>> for Reply {
    fn from(response: Response<ureq::Body>) -> Self {
        let (head, body) = response.into_parts();
        let body = body.into_with_config().limit(u64::MAX).read_to_vec().unwrap();
        Self { status: head.status.as_u16(), headers: head.headers, body }
    }
}

pub struct Detail(String);

impl Detail {
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.0.contains(words), "no {words:?} in {:?}", self.0);
        self
    }
}
