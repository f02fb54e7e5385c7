//! Work on a stream of items with several threads, and get the output in the order of the stream.
//!
//! Each thread takes a batch and reserves the next place in a queue of channels. The consumer drains
//! those channels in turn. Everything is bounded, so memory does not grow with the stream, and a
//! batch that is at the head of the queue can stream output of any length.

use std::any::Any;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// Batches are sized to take about this long, which makes their overhead negligible.
const BATCH_TIME: Duration = Duration::from_millis(20);
const MAX_BATCH_ITEMS: usize = 1024;

/// A batch ends with the item that brings it to this weight.
pub(crate) const MAX_BATCH_WEIGHT: usize = 1 << 20;

/// How many batches may wait behind a slow one, and how many pieces each may hold.
const WAITING_BATCHES: usize = 64;
const WAITING_PIECES: usize = 8;

/// Runs `threads` workers over `items`, and gives `consume` the pieces that they send.
///
/// `weight` is roughly an item's size in memory, in words. Once `consume` fails, so does sending,
/// and its error is returned. All of the threads have ended when this returns.
pub(crate) fn run<Item, Piece: Send, Worker, Error>(
    items: impl Iterator<Item = Item> + Send,
    weight: impl Fn(&Item) -> usize + Sync,
    threads: usize,
    make_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Piece) -> Result<(), Error>,
) -> Result<(), Error>
where
    Worker: FnMut(Vec<Item>, SyncSender<Piece>),
{
    let source = Mutex::new(items.fuse());
    let work = |places: SyncSender<_>| {
        let mut worker = make_worker();
        let mut size = 1;
        while let Ok(mut items) = source.lock() {
            let start = Instant::now();
            let batch = take_batch(&mut *items, size, &weight);
            let (pieces, place) = mpsc::sync_channel(WAITING_PIECES);
            if batch.is_empty() || places.send(place).is_err() {
                return;
            }
            drop(items);
            let taken = batch.len();
            worker(batch, pieces);
            let fitting = taken as f64 * BATCH_TIME.div_duration_f64(start.elapsed());
            size = (fitting as usize).clamp(1, (2 * size).min(MAX_BATCH_ITEMS));
        }
    };
    let mut result = Ok(());
    run_threads(threads, &work, &mut |piece| {
        result = consume(piece);
        result.is_ok()
    });
    result
}

/// As [`run`], for a worker that returns one output for each batch. The outputs travel in boxes, so
/// that the channels are compiled once for all their types.
pub(crate) fn map<Item, Output: Any + Send, Worker: FnMut(Vec<Item>) -> Output, Error>(
    items: impl Iterator<Item = Item> + Send,
    item_weight: usize,
    threads: usize,
    make_worker: impl Fn() -> Worker + Sync,
    mut consume: impl FnMut(Output) -> Result<(), Error>,
) -> Result<(), Error> {
    let make_sender = || {
        let mut worker = make_worker();
        move |batch, out: SyncSender<Box<dyn Any + Send>>| drop(out.send(Box::new(worker(batch))))
    };
    let unbox = |output: Box<dyn Any + Send>| consume(*output.downcast().expect("it is an output"));
    run(items, |_| item_weight, threads, make_sender, unbox)
}

/// This part of [`run`] is compiled only once for each kind of piece.
fn run_threads<Piece: Send>(
    threads: usize,
    work: &(dyn Fn(SyncSender<Receiver<Piece>>) + Sync),
    consume: &mut dyn FnMut(Piece) -> bool,
) {
    keep_freed_memory();
    let (places, queue) = mpsc::sync_channel(WAITING_BATCHES.max(2 * threads));
    thread::scope(|scope| {
        for places in itertools::repeat_n(places, threads) {
            scope.spawn(|| work(places));
        }
        queue.into_iter().flatten().all(consume);
    });
}

/// Stops glibc from returning the memory of each batch to the system and faulting it in again for
/// the next. Once glibc has seen a large block freed, it keeps up to twice that much.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
}

fn take_batch<Item>(
    items: &mut impl Iterator<Item = Item>,
    size: usize,
    weight: impl Fn(&Item) -> usize,
) -> Vec<Item> {
    let (mut batch, mut total) = (Vec::with_capacity(size), 0);
    while batch.len() < size
        && total < MAX_BATCH_WEIGHT
        && let Some(item) = items.next()
    {
        total += weight(&item);
        batch.push(item);
    }
    batch
}

#[cfg(test)]
mod tests {
    use super::*;

    fn doubled(items: impl Iterator<Item = u32> + Send, wanted: usize) -> Vec<u32> {
        let worker = |batch: Vec<u32>, pieces: SyncSender<u32>| {
            let _ = batch.into_iter().try_for_each(|item| pieces.send(2 * item));
        };
        let mut output = Vec::new();
        let consume = |piece| {
            output.push(piece);
            if output.len() < wanted { Ok(()) } else { Err(()) }
        };
        let _ = run(items, |_| 1, 5, || worker, consume);
        output
    }

    #[test]
    fn output_keeps_the_order_of_the_input() {
        assert!(doubled(0..5000, usize::MAX).into_iter().eq((0..10_000).step_by(2)));
    }

    #[test]
    fn an_endless_stream_ends_when_the_consumer_has_had_enough() {
        assert_eq!(doubled(0.., 3), [0, 2, 4]);
    }
}
