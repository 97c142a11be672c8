//! A commit of several files, failed, overtaken or killed at each of its steps in turn.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use spawnite_protocol::{
    Spot,
    maps::{SetStorage, Storage},
};

use super::{crashes::copy, *};
use crate::disk::read_map;

/// Either side of the line between two regions, and in a third.
const SPOTS: [Spot; 3] = [Spot::new(127.0, 0.0), Spot::new(128.0, 0.0), Spot::new(128.0, 128.0)];

/// A game whose queue runs an action at the nth step of any kind.
struct Counted {
    stage: Stage,
    steps_left: Arc<AtomicUsize>,
    action: Arc<Mutex<Option<Action>>>,
}

impl Counted {
    /// Its first spot is raised by a metre.
    async fn new(storage: Storage) -> Self {
        let folder = TempDir::new().unwrap();
        fs::create_dir_all(folder.path().join("src/maps")).unwrap();
        fs::write(folder.path().join("src/maps/field.json"), FIELD.replace("16", "300")).unwrap();
        let (steps_left, action) =
            (Arc::new(AtomicUsize::new(usize::MAX)), Arc::new(Mutex::new(None::<Action>)));
        let (left, due) = (Arc::clone(&steps_left), Arc::clone(&action));
        let checkpoint = Arc::new(move |_| {
            // Held throughout, so that no other file is being written meanwhile.
            let mut due = due.lock();
            due.take_if(|_| left.fetch_sub(1, SeqCst) == 0).map_or(Ok(()), |action| action())
        });
        let game = Game::open(folder.path()).unwrap();
        let maps = Maps::new(GameContext::new(game.clone(), GameLock::take(&game).unwrap(), checkpoint));
        let stage = Stage { queue: maps.find("field").unwrap(), maps, script: Arc::default(), folder };
        stage.raise(json!({ "at": SPOTS[0], "radius": 0.5 })).await.unwrap();
        stage.queue.set_storage(SetStorage { storage, keep: false }).await.unwrap();
        Self { stage, steps_left, action }
    }

    fn at(&self, step: usize, action: impl FnOnce() -> io::Result<()> + Send + 'static) {
        self.steps_left.store(step, SeqCst);
        *self.action.lock() = Some(Box::new(action));
    }

    fn has_acted(&self) -> bool {
        self.action.lock().take().is_none()
    }
}

/// It replaces one region's file, adds two, and rewrites the index and the map's own.
async fn edit_all(stage: &Stage) -> Result<EditAnswer, Problem> {
    let raise = SPOTS.map(|at| json!({ "tool": "sculpt", "at": at, "radius": 0.5, "height": 1 }));
    let edits = [&raise[..], &[json!({ "tool": "sea", "level": -3 })]].concat();
    let request = EditRequest::read(json!({ "edits": edits, "id": "cut" }).as_object().unwrap().clone())?;
    stage.maps.edit(&stage.queue, request, "test").await.map(|it| it.answer)
}

const BEFORE: [f64; 4] = [1.0, 0.0, 0.0, 0.0];
const AFTER: [f64; 4] = [2.0, 1.0, 1.0, -3.0];

/// The spots' heights and the sea, on which memory and the disk must agree.
async fn ground(stage: &Stage) -> [f64; 4] {
    let now = stage.queue.read_from_disk().await.unwrap();
    let held = now.writable().unwrap();
    assert_eq!(read_map(&stage.path(), held.map().library()).unwrap().fingerprint(), held.fingerprint());
    let names = fs::read_dir(stage.folder.path().join("src/maps")).unwrap().map(|it| it.unwrap().file_name());
    assert_eq!(Vec::from_iter(names.filter(|name| !name.to_string_lossy().starts_with("field."))), [""; 0]);
    let [one, two, three] = SPOTS.map(|at| spawnite_terrain::reads::query(held.map(), at).unwrap().height);
    [one, two, three, held.map().sea().metres()]
}

#[tokio::test]
async fn a_failure_at_any_step_leaves_all_of_the_edit_or_none_and_its_retry_lands_once() {
    let mut outcomes = Vec::new();
    for step in 0.. {
        let game = Counted::new(Storage::Regions).await;
        game.at(step, || Err(io::ErrorKind::StorageFull.into()));
        let answer = edit_all(&game.stage).await;
        if !game.has_acted() {
            break;
        }
        assert_eq!(ground(&game.stage).await, if answer.is_ok() { AFTER } else { BEFORE }, "step {step}");
        assert_eq!(edit_all(&game.stage).await.unwrap().revision, Revision(2), "step {step}");
        assert_eq!(ground(&game.stage).await, AFTER, "step {step}");
        outcomes.push(answer.is_ok());
    }
    // Six files are staged in four steps each, and five are moved.
    assert!(
        outcomes.is_sorted() && outcomes.len() > 30 && outcomes.iter().filter(|it| **it).count() > 5,
        "{outcomes:?}"
    );
}

#[tokio::test]
async fn a_kill_at_any_step_does_too_even_if_the_state_folder_is_lost() {
    let mut outcomes = Vec::new();
    for step in 0.. {
        let (game, left) = (Counted::new(Storage::Regions).await, TempDir::new().unwrap());
        let (from, to) = (game.stage.folder.path().to_owned(), left.path().to_owned());
        game.at(step, move || {
            copy(&from, &to);
            Ok(())
        });
        edit_all(&game.stage).await.unwrap();
        if !game.has_acted() {
            break;
        }
        let bare = TempDir::new().unwrap();
        copy(left.path(), bare.path());
        fs::remove_dir_all(bare.path().join(".spawnite")).unwrap();
        let (stage, found) = (Stage::over(left), ground(&Stage::over(bare)).await);
        assert!([BEFORE, AFTER].contains(&found) && ground(&stage).await == found, "step {step}: {found:?}");
        assert_eq!(edit_all(&stage).await.unwrap().revision, Revision(2), "step {step}");
        assert_eq!(ground(&stage).await, AFTER, "step {step}");
        outcomes.push(found == AFTER);
    }
    assert!(outcomes.is_sorted() && outcomes.contains(&true) && outcomes.contains(&false), "{outcomes:?}");
}

#[tokio::test]
async fn a_kill_at_any_step_of_moving_the_grids_either_way_loses_none() {
    for (from, to) in [(Storage::File, Storage::Regions), (Storage::Regions, Storage::File)] {
        for step in 0.. {
            let (game, left) = (Counted::new(from).await, TempDir::new().unwrap());
            let paths = (game.stage.folder.path().to_owned(), left.path().to_owned());
            game.at(step, move || {
                copy(&paths.0, &paths.1);
                Ok(())
            });
            game.stage.queue.set_storage(SetStorage { storage: to, keep: false }).await.unwrap();
            if !game.has_acted() {
                assert!(step > 10);
                break;
            }
            assert_eq!(ground(&Stage::over(left)).await, BEFORE, "step {step} to {to:?}");
        }
    }
}

#[tokio::test]
async fn a_region_that_someone_saves_at_any_step_is_never_overwritten() {
    for step in 0.. {
        let game = Counted::new(Storage::Regions).await;
        let path = game.stage.folder.path().join("src/maps/field.regions/x0_z0.json");
        let theirs = path.clone();
        game.at(step, move || {
            fs::write(&theirs, fs::read_to_string(&theirs)?.replacen(".*256", "9 .*255", 1))
        });
        edit_all(&game.stage).await.unwrap();
        if !game.has_acted() {
            break;
        }
        let now = game.stage.queue.read_from_disk().await.unwrap();
        let corner = spawnite_terrain::reads::query(now.map().unwrap(), Spot::new(-128.0, -128.0)).unwrap();
        assert!(corner.height == 9.0 && fs::read_to_string(path).unwrap().contains("9 .*255"), "step {step}");
    }
}
