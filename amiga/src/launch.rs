//! Being started by a shell or by Workbench: where our files are, and where messages go.

use crate::file;
use crate::os::calls::{self, Base};
use crate::os::resource::{Held, Library};
use crate::os::structs::{CLI_COMMAND_NAME, IntuiText, LIBRARY_VERSION, WORKBENCH_ARGUMENTS, process};
use crate::os::{Address, CText, field};

/// The first dos.library that knows where a program was loaded from.
const KNOWS_HOME: u16 = 36;
/// In place of a window, it makes calls fail instead of showing a requester.
const NO_REQUESTERS: Address = Address::MAX;

pub fn this_process() -> Address {
    // SAFETY: no name means our own task, which is a process.
    unsafe { calls::FindTask(core::ptr::null()) }
}

/// The shell that started us, or 0.
fn shell() -> Address {
    // SAFETY: a field of our own process, which holds a BPTR.
    unsafe { 4 * field::<Address>(this_process(), process::CLI) }
}

/// Workbench's message, or 0. It must be the first resource, since the reply lets Workbench unload us.
pub struct Launch(Held);

/// While it lives, our drawer is the current folder and dos shows no requesters.
pub struct Home {
    _requesters: Held,
    _folder: Held,
    lock: Held,
}

impl Home {
    /// A lock on our drawer. It is never 0, which would stand for whatever disk is in the boot drive.
    pub fn lock(&self) -> Address {
        self.lock.handle
    }
}

impl Launch {
    /// To be called before any call of dos.library, which uses the same port.
    pub fn receive() -> Self {
        let port = this_process() + process::MESSAGE_PORT;
        // SAFETY: without a shell, Workbench sends one message to that port. With task switching
        // off from the reply on, we have ended before it can unload our code.
        unsafe {
            let message = if shell() == 0 { (calls::WaitPort(port), calls::GetMsg(port)).1 } else { 0 };
            Self(Held::new(message, 0, |message, _| {
                if message != 0 {
                    calls::Forbid();
                    calls::ReplyMsg(message);
                }
            }))
        }
    }

    pub fn is_from_shell(&self) -> bool {
        self.0.handle == 0
    }

    #[inline(never)]
    pub fn go_home(&self, dos: &Library) -> Result<Home, &'static str> {
        let requesters = this_process() + process::WINDOW;
        // SAFETY: dos.library is open, this is a field of our process, and both changes to that
        // are undone before our lock goes.
        unsafe {
            let lock = self.lock_drawer(dos).ok_or_else(|| match file::last_error() {
                None => crate::NO_MEMORY,
                Some(_) => "The game's drawer can't be found.",
            })?;
            let folder = enter(lock.handle);
            let old = (requesters as *mut Address).replace(NO_REQUESTERS);
            let requesters = Held::new(requesters, old, |place, old| (place as *mut Address).write(old));
            Ok(Home { _requesters: requesters, _folder: folder, lock })
        }
    }

    /// A lock of our own on the drawer that the program was loaded from.
    fn lock_drawer(&self, dos: &Library) -> Option<Held> {
        // SAFETY: dos.library is open, and these are fields of live structures. The system's lock
        // is the current folder only for the one call.
        unsafe {
            let systems_lock = if !self.is_from_shell() {
                field(field(self.0.handle, WORKBENCH_ARGUMENTS), 0)
            } else if field::<u16>(dos.0.handle, LIBRARY_VERSION) >= KNOWS_HOME {
                field(this_process(), process::HOME_FOLDER)
            } else {
                let name = 4 * field::<Address>(shell(), CLI_COMMAND_NAME);
                let command =
                    core::slice::from_raw_parts((name + 1) as *const u8, field::<u8>(name, 0).into());
                return file::lock(folder_of(command).unwrap_or_default());
            };
            let _folder = (systems_lock != 0).then(|| enter(systems_lock));
            file::lock(b"")
        }
    }
}

/// Makes a folder the current one for as long as the result lives.
///
/// # Safety
/// dos.library must be open, and the lock must outlive the result.
unsafe fn enter(lock: Address) -> Held {
    // SAFETY: the caller's promise.
    unsafe { Held::new(calls::CurrentDir(lock), 0, |old, _| _ = calls::CurrentDir(old)) }
}

/// `Work:Games` of `Work:Games/Questling`, and `df1:` of `df1:Questling`. A slash that stands
/// first, or after another separator, means the parent and stays.
fn folder_of(path: &[u8]) -> Option<&[u8]> {
    let is_separator = |code: &u8| matches!(code, b'/' | b':');
    match path.get(..=path.iter().rposition(is_separator)?)? {
        [folder @ .., b'/'] if folder.last().is_some_and(|code| !is_separator(code)) => Some(folder),
        folder => Some(folder),
    }
}

/// Shows a message in the shell or on the Workbench, and returns `code`. dos.library must be open.
#[inline(never)]
pub fn complain(message: &str, code: u32) -> u32 {
    if shell() != 0 {
        for part in ["Questling: ", message, "\n"] {
            file::print(part.as_bytes());
        }
    } else if let Some(_intuition) = Library::open(c"intuition.library", Base::Intuition) {
        let text = CText::<72>::new(message.as_bytes());
        let (body, button) =
            (IntuiText::new(12, 8, text.as_ptr()), IntuiText::new(6, 3, c"OK".as_ptr().cast()));
        // SAFETY: Intuition is open, and the texts outlive the call.
        unsafe {
            calls::AutoRequest(0, &body, core::ptr::null(), &button, 0, 0, 8 * message.len() as u32 + 56, 60)
        };
    }
    code
}
