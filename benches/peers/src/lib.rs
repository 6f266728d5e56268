//! What the benchmarks share.

/// The microseconds of CPU time that `work` takes on this thread.
pub fn cpu_time<T>(work: impl FnOnce() -> T) -> f64 {
    let now = || {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the pointer is to a live timespec.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 * 1e6 + time.tv_nsec as f64 / 1e3
    };
    let start = now();
    std::hint::black_box(work());
    now() - start
}
