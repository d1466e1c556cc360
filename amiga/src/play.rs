//! The game in its window.

use crate::display::Display;
use crate::drawer::Drawer;
use crate::input::{Messages, now};
use crate::launch::Launch;
use crate::os::resource::Library;
use crate::speaker::Speaker;
use crate::waiting::Waiting;
use crate::{App, NO_MEMORY};
use questling_core::platform::{Audio, Io};
use questling_core::shell::Flow;

#[inline(never)]
pub fn run(app: &mut App, launch: &Launch, dos: &Library) -> Result<(), &'static str> {
    let home = launch.go_home(dos)?;
    let mut display = Display::open().ok_or(NO_MEMORY)?;
    // SAFETY: it is declared after the display, and so dropped before it.
    let mut messages = unsafe { Messages::new(&display) }.ok_or(NO_MEMORY)?;
    // SAFETY: likewise.
    let waiting = unsafe { Waiting::new(&display) };
    let mut drawer = Drawer::new(&home, Some(waiting)).ok_or(NO_MEMORY)?;
    let mut speaker = Speaker::new();
    drawer.start(app, &mut display)?;
    app.animate();
    let mut is_seeded = false;
    while !drawer.is_given_up {
        messages.drops_waiting_keys |= drawer.end_waiting();
        let Some(event) = app.poll(&mut messages) else {
            drawer.quietly(|storage| app.work_ahead(&mut Io::silent(&mut display, storage)));
            messages.sleep(speaker.as_mut().map_or(0, Speaker::listen));
            continue;
        };
        // Without a battery clock, every boot reaches the title at the same time of day.
        if !core::mem::replace(&mut is_seeded, true) {
            let (seconds, micros) = now();
            app.seed((seconds << 16) ^ micros);
        }
        let audio = speaker.as_mut().map(|speaker| speaker as &mut dyn Audio);
        if app.handle(event, &mut Io { canvas: &mut display, storage: &mut drawer, audio }) == Flow::Quit {
            break;
        }
    }
    Ok(())
}
