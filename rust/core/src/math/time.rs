//! The rounding rule that every timer shares.

/// Seconds by which a sum of tick lengths may fall short and still count, so that 0.5 s is
/// 30 ticks at 60 Hz and not 31.
pub const TOLERANCE: f64 = 1e-6;

/// Whether `elapsed` seconds complete `duration`.
pub fn reached(elapsed: f64, duration: f64) -> bool {
    elapsed >= duration - TOLERANCE
}

/// How much of `duration` has passed, from 0 to 1. No duration is over at once.
pub fn progress(elapsed: f64, duration: f64) -> f64 {
    if duration > 0.0 { (elapsed / duration).clamp(0.0, 1.0) } else { 1.0 }
}
