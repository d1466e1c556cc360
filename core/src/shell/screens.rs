//! Which screen shows: the title or an activity's, or an overlay that covers it and returns to it.

use super::{App, Shell, about, notice, saved_games, title};
use crate::activities::{Activity, Loader, View};
use crate::catalog::Fault;
use crate::catalog::folder::FileName;
use crate::platform::{COLOURS, Canvas, Io, colour};
use crate::ui::{self, Action, Area, FIRST, NO_ACTION};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Base {
    Title,
    /// The title's picture alone, while there are no words yet.
    Starting,
    /// The title without its buttons.
    Loading,
    Activity,
    /// Shows only while the last things are saved.
    Leaving,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    None,
    About,
    Notice,
    SavedGames,
    DeleteSave,
}

impl Shell {
    pub(super) fn shows_activity(&self) -> bool {
        self.base == Base::Activity && self.overlay == Overlay::None
    }

    /// Gives the screen an activity's colours, or the game's own again.
    fn set_colours(&mut self, own: Option<&[u16]>, canvas: &mut dyn Canvas) {
        if core::mem::replace(&mut self.has_picture_colours, own.is_some()) || own.is_some() {
            let mut palette = self.assets.palette;
            if let Some(own) = own {
                palette[COLOURS - own.len()..].copy_from_slice(own);
            }
            // The old screen mustn't show in the new colours.
            canvas.fill(&Area::SCREEN.rect(), colour::NIGHT);
            canvas.set_palette(&palette);
        }
    }

    /// Shows a base screen from scratch.
    pub(super) fn go(&mut self, base: Base) {
        self.base = base;
        self.cover(Overlay::None);
    }

    pub(super) fn cover(&mut self, overlay: Overlay) {
        self.overlay = overlay;
        self.widgets.open(FIRST);
    }
}

impl<L: Loader> App<L> {
    /// Takes the overlay away.
    pub(super) fn uncover(&mut self, io: &mut Io) {
        self.shell.cover(Overlay::None);
        if self.shell.base == Base::Activity {
            self.pass_on(io, &mut |activity, context| activity.resume(context));
        }
    }

    /// Does what a button says.
    pub(super) fn act(&mut self, action: Action, io: &mut Io) {
        match (self.shell.overlay, self.shell.base) {
            _ if action == NO_ACTION => {}
            (Overlay::None, Base::Activity) => {
                self.pass_on(io, &mut |activity, context| activity.act(action, context))
            }
            (Overlay::None, Base::Title) => title::act(self, action, io),
            (Overlay::None, Base::Starting | Base::Loading | Base::Leaving) => {}
            (Overlay::About, _) => self.uncover(io),
            (Overlay::Notice, _) => notice::act(self, action, io),
            (Overlay::SavedGames, _) => saved_games::act(self, action, io),
            (Overlay::DeleteSave, _) => saved_games::act_on_delete(&mut self.shell, action),
        }
    }

    /// Describes the present screen, and draws what has changed.
    pub(super) fn draw(&mut self, io: &mut Io) {
        let (shell, activity) = (&mut self.shell, self.loader.loaded().map(|activity| &*activity));
        if shell.widgets.is_cleared() {
            let shown = activity.filter(|_| shell.shows_activity());
            shell.set_colours(shown.and_then(Activity::own_colours), io.canvas);
        }
        let view = View { store: &shell.store, catalog: &shell.catalog, is_saving: shell.saving.is_writing };
        let mut damaged = FileName::new();
        ui::draw(&mut shell.widgets, &shell.assets, io, &mut shell.scratch, &mut damaged, |ui| {
            match (shell.overlay, shell.base, activity) {
                (Overlay::None, Base::Activity, Some(activity)) => activity.draw(&view, ui),
                (Overlay::None, Base::Leaving, _) => ui.saving_note(view.is_saving, 96),
                (Overlay::None, base, _) => title::draw(base, &view, ui),
                (Overlay::About, ..) => about::draw(ui),
                (Overlay::Notice, ..) => notice::draw(&shell.message, shell.exit, &view, ui),
                (Overlay::SavedGames, ..) => saved_games::draw(shell.among_saves, &view, ui),
                (Overlay::DeleteSave, ..) => saved_games::draw_delete(shell.among_saves, &view, ui),
            }
        });
        if !damaged.is_empty() && !shell.told.of_picture {
            shell.told.of_picture = true;
            shell.catalog.report.set(Fault::Damaged, &damaged);
        }
    }
}
