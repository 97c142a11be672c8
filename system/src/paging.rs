//! Holds tiles of samples to a budget of memory. Those past it are allocated in a mapped scratch file, which the system
//! reads in as they are used. Nothing else changes for the code that has them, so every snapshot, draft and cache
//! counts. It is for Linux, which may have no swap. Windows and macOS page memory out by themselves.
#![expect(unsafe_code, reason = "an allocator")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    fs::File,
    io,
    ptr::null_mut,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rustix::{
    fs::{FallocateFlags, fallocate},
    mm::{Advice, MapFlags, ProtFlags, madvise, mmap},
};

/// A tile is 16 KiB on a cache line's edge, and a shared one has a line of counts before it.
const ALIGNMENT: usize = 64;
const SLOT: usize = (16 << 10) + ALIGNMENT;
/// Slots that the file grows by.
const GROWTH: usize = 2048;
/// Address space alone.
const MOST_SLOTS: usize = 4096 * GROWTH;

static IN_MEMORY: AtomicUsize = AtomicUsize::new(0);
static SCRATCH: OnceLock<Scratch> = OnceLock::new();

struct Scratch {
    file: File,
    start: usize,
    /// Tiles that stay in ordinary memory.
    budget: usize,
    slots: Mutex<Slots>,
}

#[derive(Default)]
struct Slots {
    count: usize,
    free: Vec<usize>,
    /// Since the last trim.
    taken: usize,
}

/// From now on, tiles past a budget of bytes go to a file that nothing else has.
pub fn page_to(file: File, budget: usize) -> io::Result<()> {
    let (access, flags) = (ProtFlags::READ | ProtFlags::WRITE, MapFlags::SHARED | MapFlags::NORESERVE);
    // SAFETY: the system chooses the address, and the mapping is never taken back.
    let start = unsafe { mmap(null_mut(), MOST_SLOTS * SLOT, access, flags, &file, 0) }?.expose_provenance();
    let _ = SCRATCH.set(Scratch { file, start, budget: budget / SLOT, slots: Mutex::default() });
    Ok(())
}

/// Gives back the memory of the paged tiles that have been used.
pub fn trim() {
    if let Some(scratch) = SCRATCH.get() {
        let count = scratch.slots.lock().unwrap_or_else(PoisonError::into_inner).count;
        scratch.trim(count);
    }
}

impl Scratch {
    /// None if the disk is full.
    fn take(&self) -> Option<*mut u8> {
        let mut slots = self.slots.lock().unwrap_or_else(PoisonError::into_inner);
        if slots.free.is_empty() && slots.count < MOST_SLOTS {
            // Blocks are taken now, since a full disk would otherwise fault on a write.
            fallocate(
                &self.file,
                FallocateFlags::empty(),
                (slots.count * SLOT) as u64,
                (GROWTH * SLOT) as u64,
            )
            .ok()?;
            let first = slots.count;
            slots.count += GROWTH;
            slots.free.extend((first..first + GROWTH).rev());
        }
        slots.taken += 1;
        if slots.taken.is_multiple_of(2 * GROWTH) {
            self.trim(slots.count);
        }
        Some(std::ptr::with_exposed_provenance_mut(self.start + slots.free.pop()? * SLOT))
    }

    fn trim(&self, slots: usize) {
        // SAFETY: the mapping is shared, so the file keeps what its pages hold, and the next use reads that back.
        let _ = unsafe {
            madvise(std::ptr::with_exposed_provenance_mut(self.start), slots * SLOT, Advice::LinuxDontNeed)
        };
    }
}

fn is_a_tile(layout: Layout) -> bool {
    layout.align() == ALIGNMENT && (SLOT - ALIGNMENT..=SLOT).contains(&layout.size())
}

pub struct Allocator;

// SAFETY: a slot is aligned, is large enough and has one owner at a time. Its lock is never taken twice, since what is
// allocated under it is no tile. All else is the system allocator's.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if is_a_tile(layout) {
            if let Some(slot) =
                SCRATCH.get().filter(|it| IN_MEMORY.load(Relaxed) >= it.budget).and_then(Scratch::take)
            {
                return slot;
            }
            IN_MEMORY.fetch_add(1, Relaxed);
        }
        // SAFETY: as the caller promises.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        if is_a_tile(layout) {
            let slot = |scratch: &Scratch| pointer.addr().wrapping_sub(scratch.start) / SLOT;
            if let Some(scratch) = SCRATCH.get().filter(|it| slot(it) < MOST_SLOTS) {
                return scratch.slots.lock().unwrap_or_else(PoisonError::into_inner).free.push(slot(scratch));
            }
            IN_MEMORY.fetch_sub(1, Relaxed);
        }
        // SAFETY: it is no slot, so it came from there.
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises, and only what was allocated is written.
        unsafe {
            if !is_a_tile(layout) {
                return System.alloc_zeroed(layout);
            }
            let pointer = self.alloc(layout);
            if !pointer.is_null() {
                pointer.write_bytes(0, layout.size());
            }
            pointer
        }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises, and the two blocks are apart.
        unsafe {
            let new = Layout::from_size_align_unchecked(size, layout.align());
            if !is_a_tile(layout) && !is_a_tile(new) {
                return System.realloc(pointer, layout, size);
            }
            let moved = self.alloc(new);
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(pointer, size.min(layout.size()));
                self.dealloc(pointer, layout);
            }
            moved
        }
    }
}
