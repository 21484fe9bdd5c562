//! Runs an algorithm up to its next question. The algorithms are `async` only so that they can wait for Prolog here.
//!
//! Questions and answers are written on one form, which passes to and fro. Whoever does not have it holds a blank.

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use atomic_refcell::AtomicRefCell;

/// The two ends take turns, so they need no lock, which would cost twice as much.
struct Slot<F>(AtomicRefCell<Box<F>>);

impl<F> Slot<F> {
    #[inline]
    fn swap(&self, form: &mut Box<F>) {
        std::mem::swap(&mut *self.0.borrow_mut(), form);
    }
}

/// The algorithm's end.
pub struct Line<F> {
    pub form: Box<F>,
    slot: Arc<Slot<F>>,
}

impl<F> Line<F> {
    /// Hands the form over, and waits until it comes back.
    #[inline]
    pub fn ask(&mut self) -> impl Future<Output = ()> {
        let mut has_asked = false;
        poll_fn(move |_| {
            self.slot.swap(&mut self.form);
            if std::mem::replace(&mut has_asked, true) { Poll::Ready(()) } else { Poll::Pending }
        })
    }
}

pub struct Coroutine<F, T> {
    pub form: Box<F>,
    slot: Arc<Slot<F>>,
    future: Pin<Box<dyn Future<Output = T> + Send>>,
}

impl<F: Default, T> Coroutine<F, T> {
    pub fn new<Body: Future<Output = T> + Send + 'static>(form: F, body: impl FnOnce(Line<F>) -> Body) -> Self {
        let slot = Arc::new(Slot(AtomicRefCell::default()));
        let line = Line { form: Box::new(form), slot: slot.clone() };
        Coroutine { form: Box::default(), future: Box::pin(body(line)), slot }
    }

    /// What it takes before the algorithm has allocated anything: its state, and the three forms.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.future) + 3 * size_of::<F>()
    }

    /// Runs on to the algorithm's result, or else to its next question, which is then on the form.
    #[inline]
    pub fn resume(&mut self) -> Poll<T> {
        self.slot.swap(&mut self.form);
        let progress = self.future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        self.slot.swap(&mut self.form);
        progress
    }
}
