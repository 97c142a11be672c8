//! The files of an import, taken from a request without holding large ones in memory.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use axum::{body::Bytes, extract::Request, http::header};
use futures_util::{Stream, StreamExt, stream};
use spawnite_protocol::{
    Code, Problem,
    exchange::{LINKED_PART, LINKS_FOLDER},
    limits,
    wording::quoted,
};
use spawnite_terrain::InputFile;
use tokio::io::AsyncWriteExt;
use xxhash_rust::xxh3::Xxh3;

/// What a request's files may take of memory together. The rest go to the disk.
const MEMORY_BYTES: usize = 64 << 20;

pub struct Uploads<'a> {
    /// Its disk takes what memory does not, since the system's temporary folder may itself be memory.
    state_folder: &'a Path,
    files: Vec<InputFile>,
    hasher: Xxh3,
    total_bytes: u64,
    free_memory: usize,
}

impl<'a> Uploads<'a> {
    /// A multipart form's files, or else the body as one file called `name`. Also gives a hash of them all.
    pub async fn read(
        request: Request,
        name: Option<String>,
        state_folder: &'a Path,
    ) -> Result<(Vec<InputFile>, u64), Problem> {
        let (head, body) = request.into_parts();
        let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
        check_size(header(header::CONTENT_LENGTH).and_then(|length| length.parse().ok()).unwrap_or(0))?;
        let boundary = header(header::CONTENT_TYPE).and_then(|kind| multer::parse_boundary(kind).ok());
        let body = body.into_data_stream();
        let mut uploads = Self {
            state_folder,
            files: Vec::new(),
            hasher: Xxh3::new(),
            total_bytes: 0,
            free_memory: MEMORY_BYTES,
        };
        match boundary {
            None => uploads.receive(name, body).await?,
            Some(_) if name.is_some() => {
                return Err(Problem::invalid("a form names its own files: leave name out"));
            }
            Some(boundary) => uploads.receive_form(multer::Multipart::new(paced(body), boundary)).await?,
        }
        Ok((uploads.files, uploads.hasher.digest()))
    }

    async fn receive_form(&mut self, mut form: multer::Multipart<'_>) -> Result<(), Problem> {
        while let Some(mut part) = form.next_field().await.map_err(broken)? {
            if self.files.len() == limits::IMPORT_FILES {
                return Err(Problem::limit(format!(
                    "the form has over {} files: send fewer",
                    limits::IMPORT_FILES
                )));
            }
            let name = part.file_name().map(str::to_owned).ok_or_else(|| {
                let part = quoted(part.name().unwrap_or_default());
                Problem::invalid(format!(
                    "the form's part {part} is no file: put options in the query string"
                ))
            })?;
            self.hasher.update(name.as_bytes());
            if part.name() != Some(LINKED_PART) {
                self.receive(Some(name), part).await?;
                continue;
            }
            let mut link = Vec::new();
            while let Some(chunk) = part.chunk().await.map_err(broken)?.filter(|_| link.len() < 256) {
                link.extend(chunk);
            }
            self.open_link(name, &String::from_utf8_lossy(&link))?;
        }
        Ok(())
    }

    async fn receive<E: std::fmt::Display>(
        &mut self,
        name: Option<String>,
        mut chunks: impl Stream<Item = Result<Bytes, E>> + Unpin,
    ) -> Result<(), Problem> {
        let (mut bytes, mut spool) = (Vec::new(), None);
        while let Some(chunk) = chunks.next().await.map(|chunk| chunk.map_err(broken)).transpose()? {
            self.total_bytes += chunk.len() as u64;
            check_size(self.total_bytes)?;
            self.hasher.update(&chunk);
            bytes.extend_from_slice(&chunk);
            if bytes.len() > self.free_memory.max(1 << 20) {
                let file = match &mut spool {
                    Some(file) => file,
                    None => spool.insert(tokio::fs::File::from(
                        tempfile::tempfile_in(self.state_folder).map_err(no_room)?,
                    )),
                };
                file.write_all(&std::mem::take(&mut bytes)).await.map_err(no_room)?;
                self.free_memory = 0;
            }
        }
        if spool.is_none() && bytes.len() <= self.free_memory {
            self.free_memory -= bytes.len();
            self.files.push(InputFile::from_bytes(name, bytes));
            return Ok(());
        }
        let spool = spool.map_or_else(|| tempfile::tempfile_in(self.state_folder).map(Into::into), Ok);
        let mut file = spool.map_err(no_room)?;
        file.write_all(&bytes).await.and(file.flush().await).map_err(no_room)?;
        self.files.push(InputFile::new(name, Box::new(file.into_std().await))?);
        Ok(())
    }

    /// A client on this machine puts a hard link to a large file in the state folder, so that nothing is copied. Only
    /// someone who can write there can do so. A symbolic link is refused, since a repository could carry one.
    fn open_link(&mut self, name: String, link: &str) -> Result<(), Problem> {
        let folder = self.state_folder.join(LINKS_FOLDER);
        let is_plain =
            !link.is_empty() && link.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        let is_real = |path: &Path| fs::symlink_metadata(path).is_ok_and(|it| !it.is_symlink());
        let path = Some(folder.join(link))
            .filter(|path| is_plain && is_real(&folder) && is_real(path) && path.is_file());
        let opened = path.and_then(|path| Some((File::open(&path).ok()?, path)));
        let (file, path) = opened.ok_or_else(|| {
            Problem::invalid(format!(
                "{} is no file in .spawnite/{LINKS_FOLDER}: send the file itself",
                quoted(link)
            ))
        })?;
        // The open file outlives its name. The client removes a link that is left.
        let _ = fs::remove_file(path);
        let stamp = file.metadata().ok().map(|it| (it.len(), it.modified().ok()));
        self.hasher.update(format!("{stamp:?}").as_bytes());
        self.files.push(InputFile::new(Some(name), Box::new(file))?);
        Ok(())
    }
}

/// Multer buffers all that is ready, so the stream pauses before each chunk. It also pauses before its end, since
/// Multer refuses a form whose first chunk and end come in one poll.
fn paced<T: Send>(chunks: impl Stream<Item = T> + Send + Unpin) -> impl Stream<Item = T> + Send {
    stream::unfold(chunks, |mut chunks| async {
        tokio::task::yield_now().await;
        Some((chunks.next().await?, chunks))
    })
}

fn check_size(bytes: u64) -> Result<(), Problem> {
    if bytes <= limits::UPLOAD_BYTES {
        return Ok(());
    }
    let most = limits::UPLOAD_BYTES >> 30;
    Err(Problem::new(
        Code::TooLarge,
        format!("the request is over the limit of {most} GiB: send fewer or smaller files"),
    ))
}

fn broken(cause: impl std::fmt::Display) -> Problem {
    Problem::invalid(format!("the request's body is not whole ({cause}): send it again"))
}

fn no_room(error: io::Error) -> Problem {
    Problem::new(
        Code::WriteFailed,
        format!("the file could not be kept in .spawnite ({error}): make room on that disk"),
    )
}
