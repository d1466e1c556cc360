//! The sizes of the system's structures, and the offsets of their fields, after the ROM Kernel manuals.
//!
//! They are written down here apart from any program's own, since the rig is the check on those.

/// The address that holds exec's base.
pub const EXEC_BASE_AT: u32 = 4;

/// What a library, a port, a message and an interrupt start with.
pub mod node {
    pub const TYPE: u32 = 8;
    pub const PRIORITY: u32 = 9;
    pub const NAME: u32 = 10;
}

/// An empty list's head points to its tail, and its last node is its head.
pub mod list {
    pub const HEAD: u32 = 0;
    pub const TAIL: u32 = 4;
    pub const LAST: u32 = 8;
}

pub mod library {
    pub const VERSION: u32 = 20;
}

/// `ExecBase`.
pub mod exec_base {
    pub const THIS_TASK: u32 = 276;
    pub const VERTICAL_BLANK_RATE: u32 = 530;
    pub const SIZE: u32 = 588;
}

pub mod interrupt {
    pub const DATA: u32 = 14;
    pub const CODE: u32 = 18;
}

/// `MsgPort`.
pub mod port {
    pub const SIGNAL: u32 = 15;
    pub const TASK: u32 = 16;
    pub const MESSAGES: u32 = 20;
    pub const SIZE: u32 = 34;
}

pub mod message {
    pub const REPLY_PORT: u32 = 14;
}

/// `IOStdReq`, which starts with a message.
pub mod request {
    pub const DEVICE: u32 = 20;
    pub const UNIT: u32 = 24;
    pub const COMMAND: u32 = 28;
    pub const FLAGS: u32 = 30;
    pub const ERROR: u32 = 31;
    pub const ACTUAL: u32 = 32;
}

/// `IOAudio`, which is a request up to its error.
pub mod audio_request {
    pub const ALLOCATION_KEY: u32 = 32;
    pub const DATA: u32 = 34;
    pub const LENGTH: u32 = 38;
}

/// It starts with a task.
pub mod process {
    /// The stack's lowest address, and the one above its highest.
    pub const STACK_LOWER: u32 = 58;
    pub const STACK_UPPER: u32 = 62;
    pub const PORT: u32 = 92;
    pub const SHELL: u32 = 172;
    pub const REQUESTER_WINDOW: u32 = 184;
    pub const SIZE: u32 = 188;
    /// From version 36 on.
    pub const HOME_FOLDER: u32 = 188;
    pub const SIZE_FROM_36: u32 = 228;
}

/// `CommandLineInterface`.
pub mod shell {
    pub const COMMAND_NAME: u32 = 16;
    pub const SIZE: u32 = 64;
}

/// `WBStartup`.
pub mod workbench_startup {
    pub const ARGUMENTS: u32 = 36;
}

/// `WBArg`.
pub mod workbench_argument {
    pub const LOCK: u32 = 0;
}

/// `DosLibrary`.
pub mod dos_base {
    pub const ROOT_NODE: u32 = 34;
}

pub mod root_node {
    pub const DOS_INFO: u32 = 24;
    pub const SIZE: u32 = 32;
}

pub mod dos_info {
    pub const DEVICE_LIST: u32 = 4;
    pub const SIZE: u32 = 20;
}

/// `DosList`: a drive or a volume in that list.
pub mod dos_entry {
    pub const NEXT: u32 = 0;
    pub const TYPE: u32 = 4;
    pub const HANDLER: u32 = 8;
    /// Only a volume has it.
    pub const DATE: u32 = 16;
    /// Only a drive has it.
    pub const STARTUP: u32 = 28;
    pub const SIZE: u32 = 44;
}

/// `FileSysStartupMsg`.
pub mod drive_startup {
    pub const UNIT: u32 = 0;
    pub const DEVICE_NAME: u32 = 4;
    pub const SIZE: u32 = 16;
}

/// `FileLock`.
pub mod lock {
    pub const HANDLER: u32 = 12;
    pub const VOLUME: u32 = 16;
    pub const SIZE: u32 = 20;
}

/// `DosPacket`. Its message's name points to it.
pub mod packet {
    pub const MESSAGE: u32 = 0;
    pub const REPLY_PORT: u32 = 4;
    pub const ACTION: u32 = 8;
    /// Two longs.
    pub const RESULTS: u32 = 12;
}

/// `InfoData`.
pub mod disk_info {
    pub const DISK_TYPE: u32 = 24;
    pub const SIZE: u32 = 36;
}

/// `FileInfoBlock`.
pub mod file_info {
    pub const ENTRY_TYPE: u32 = 4;
    pub const NAME: u32 = 8;
    pub const SIZE: u32 = 260;
}

/// `GfxBase`.
pub mod graphics_base {
    pub const NORMAL_DISPLAY_ROWS: u32 = 216;
}

pub mod bitmap {
    pub const BYTES_PER_ROW: u32 = 0;
    pub const ROWS: u32 = 2;
    pub const DEPTH: u32 = 5;
    /// An address for each.
    pub const PLANES: u32 = 8;
    pub const SIZE: u32 = 40;
}

pub mod rast_port {
    pub const LAYER: u32 = 0;
    pub const BITMAP: u32 = 4;
    pub const SIZE: u32 = 100;
}

pub mod layer {
    /// The layer in front of it, if there is one.
    pub const FRONT: u32 = 0;
    pub const SIZE: u32 = 160;
}

/// `IntuitionBase`.
pub mod intuition_base {
    pub const FIRST_SCREEN: u32 = 60;
    pub const SECONDS: u32 = 72;
    pub const MICROS: u32 = 76;
}

pub mod preferences {
    pub const POINTER_COLOURS: u32 = 102;
    pub const SIZE: u32 = 232;
}

pub mod new_screen {
    pub const TOP: u32 = 2;
    pub const WIDTH: u32 = 4;
    pub const HEIGHT: u32 = 6;
    pub const DEPTH: u32 = 8;
    pub const VIEW_MODES: u32 = 12;
    pub const TYPE: u32 = 14;
}

pub mod screen {
    pub const VIEW_PORT: u32 = 44;
    pub const SIZE: u32 = 346;
}

pub mod new_window {
    /// Its left and top edge.
    pub const CORNER: u32 = 0;
    pub const WIDTH_AND_HEIGHT: u32 = 4;
    pub const MESSAGE_CLASSES: u32 = 10;
    pub const FLAGS: u32 = 14;
    pub const SCREEN: u32 = 30;
}

pub mod window {
    pub const SCREEN: u32 = 46;
    pub const RAST_PORT: u32 = 50;
    pub const USER_PORT: u32 = 86;
    pub const SIZE: u32 = 132;
}

pub mod menu {
    pub const NAME: u32 = 14;
    pub const FIRST_ITEM: u32 = 18;
}

pub mod menu_item {
    pub const NEXT: u32 = 0;
    /// `ItemFill`, here always a label.
    pub const LABEL: u32 = 18;
}

/// `IntuiText`.
pub mod label {
    pub const TEXT: u32 = 12;
}

/// `IntuiMessage`.
pub mod window_message {
    pub const CLASS: u32 = 20;
    pub const CODE: u32 = 24;
    pub const QUALIFIER: u32 = 26;
    /// For a raw key, it points to the keys before it, which a dead key needs.
    pub const ADDRESS: u32 = 28;
    pub const MOUSE_X: u32 = 32;
    pub const MOUSE_Y: u32 = 34;
    pub const SECONDS: u32 = 36;
    pub const MICROS: u32 = 40;
    pub const SIZE: u32 = 52;
}

pub mod input_event {
    pub const CLASS: u32 = 4;
    pub const CODE: u32 = 6;
    pub const QUALIFIER: u32 = 8;
}
