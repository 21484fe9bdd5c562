//! The clocks. WebAssembly has no system to ask, so there they are JavaScript's.

#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
use std::time as source;
use std::time::Duration;
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
use web_time as source;

pub use source::Instant;

#[derive(Clone, Copy)]
pub enum Dial {
    ProcessorMilliseconds,
    ElapsedMilliseconds,
    CalendarSeconds,
}

pub struct Clock {
    started: Instant,
    /// The last lap's reading of each dial.
    laps: [i64; 3],
}

impl Clock {
    pub fn start() -> Clock {
        Clock { started: Instant::now(), laps: [0; 3] }
    }

    /// The processor time of the current thread.
    #[cfg(any(unix, windows))]
    pub fn processor_seconds(&self) -> f64 {
        cpu_time::ThreadTime::try_now().map_or(0.0, |time| time.as_duration().as_secs_f64())
    }

    #[cfg(not(any(unix, windows)))]
    pub fn processor_seconds(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// The time since 1970.
    pub fn calendar_seconds(&self) -> f64 {
        source::UNIX_EPOCH.elapsed().map_or(0.0, |time| time.as_secs_f64())
    }

    /// A dial's reading, and how far it has moved since the last lap.
    pub fn lap(&mut self, dial: Dial) -> [i64; 2] {
        let now = match dial {
            Dial::ProcessorMilliseconds => (self.processor_seconds() * 1000.0) as i64,
            Dial::ElapsedMilliseconds => self.started.elapsed().as_millis() as i64,
            Dial::CalendarSeconds => self.calendar_seconds() as i64,
        };
        [now, now - std::mem::replace(&mut self.laps[dial as usize], now)]
    }

    /// Lets at most this much time pass. Where a thread cannot sleep, it returns at once.
    pub fn doze(&self, time: Duration) {
        if !cfg!(all(target_family = "wasm", target_os = "unknown")) {
            std::thread::sleep(time);
        }
    }
}

/// A time zone at one moment.
pub struct Zone {
    pub seconds_west: i32,
    pub name: String,
    pub is_summer: bool,
}

impl Zone {
    pub fn utc() -> Zone {
        Zone { seconds_west: 0, name: "UTC".into(), is_summer: false }
    }

    /// The system's zone, this many seconds after the start of 1970.
    #[cfg(any(unix, windows))]
    pub fn local(seconds: i64) -> Option<Zone> {
        let zone = jiff::tz::TimeZone::try_system().ok()?;
        let info = zone.to_offset_info(jiff::Timestamp::from_second(seconds).ok()?);
        let (name, is_summer) = (info.abbreviation().into(), info.dst().is_dst());
        Some(Zone { seconds_west: -info.offset().seconds(), name, is_summer })
    }

    #[cfg(not(any(unix, windows)))]
    pub fn local(_: i64) -> Option<Zone> {
        None
    }
}
