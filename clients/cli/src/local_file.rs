//! Reading and replacing the files that commands write themselves.

use std::{
    fs,
    io::{self, ErrorKind},
    path::Path,
};

use crate::failure::{Failure, Outcome};

pub fn read_if_there(path: &Path) -> Outcome<Option<Vec<u8>>> {
    match fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        read => read.map(Some).map_err(|error| io_failure(path, &error)),
    }
}

/// Replaces a file at a stroke, so that a daemon never reads half of it. Its permissions stay.
pub fn replace(path: &Path, bytes: &[u8]) -> Outcome<()> {
    let write = || -> io::Result<()> {
        let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = real.parent().unwrap_or(&real);
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        io::Write::write_all(&mut file, bytes)?;
        if let Ok(old) = real.metadata() {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        Ok(file.persist(&real).map(drop)?)
    };
    write().map_err(|error| io_failure(path, &error))
}

pub fn io_failure(path: &Path, error: &io::Error) -> Failure {
    Failure::file(format!(
        "{} cannot be used ({error}): check its permissions, and the disk's room",
        path.display()
    ))
}
