//! The game in its window.

use crate::display::Display;
use crate::drawer::Drawer;
use crate::input::{Messages, now};
use crate::launch::Launch;
use crate::os::resource::Library;
use crate::sound::Sound;
use crate::volume::Volume;
use crate::waiting::Waiting;
use crate::{App, NO_MEMORY, file};
use questling_core::platform::Io;
use questling_core::shell::Flow;
use questling_core::store::slots;

#[inline(never)]
pub fn run(app: &mut App, launch: &Launch, dos: &Library) -> Result<(), &'static str> {
    let home = launch.go_home(dos)?;
    // Before anything else is read, so that no other disk can pass for ours.
    let volume = Volume::of(&home).ok_or(NO_MEMORY)?;
    // Opening the screen takes AROS so long that the drive's motor would stop, and starting that takes half
    // a second. This keeps it going, and brings the head to what is read first.
    file::lock(slots::FILES[0].as_bytes());
    let mut display = Display::open().ok_or(NO_MEMORY)?;
    // SAFETY: it is declared after the display, and so dropped before it.
    let mut messages = unsafe { Messages::new(&display) }.ok_or(NO_MEMORY)?;
    // SAFETY: likewise.
    let waiting = unsafe { Waiting::new(&display) };
    let mut drawer = Drawer::new(volume, Some(waiting)).ok_or(NO_MEMORY)?;
    drawer.start(app, &mut display)?;
    app.animate();
    let (mut sound, mut is_sound_due, mut is_seeded) = (None, true, false);
    while !drawer.is_given_up {
        // SAFETY: only the core closes a picture, and each time that it has run the loop starts again.
        unsafe { messages.follow(&display) };
        if drawer.end_waiting() {
            messages.drop_waiting_input();
        }
        let Some(event) = app.poll(&mut messages) else {
            let mut has_worked = true;
            drawer.quietly(|storage| {
                if core::mem::take(&mut is_sound_due) {
                    sound = Sound::load(storage);
                    storage.add_cache();
                } else {
                    let audio = sound.as_mut().map(Sound::audio);
                    has_worked = app.work_ahead(&mut Io { canvas: &mut display, storage, audio });
                }
            });
            if !has_worked {
                messages.sleep(sound.as_mut().map_or(0, Sound::listen));
            }
            continue;
        };
        // Without a battery clock, every boot reaches the title at the same time of day.
        if !core::mem::replace(&mut is_seeded, true) {
            let (seconds, micros) = now();
            app.seed((seconds << 16) ^ micros);
        }
        let audio = sound.as_mut().map(Sound::audio);
        if app.handle(event, &mut Io { canvas: &mut display, storage: &mut drawer, audio }) == Flow::Quit {
            break;
        }
    }
    Ok(())
}
