//! Workbench icons. Kickstart 1.3 shows only files that have one.
//!
//! A `.info` file is the structures of `workbench/workbench.h`, one after the other: a `DiskObject`, a
//! `DrawerData` if the icon opens a window, an `Image` with its planes, and the name of a default tool.
//! A pointer only says whether its part follows.

use crate::pack::Fields;
use crate::pack::picture::Indexed;
use anyhow::Result;
use questling_assets::icons;

/// Workbench 1.3's. Later ones swap white and black, so the pictures are drawn to read either way.
const PALETTE: [u16; 4] = [0x05A, 0xFFF, 0x002, 0xF80];
const PLANES: u16 = 2;
/// As a position, it lets Workbench choose one.
const ANYWHERE: u32 = 0x8000_0000;
/// Every Workbench from 1.3 on has it there.
const TEXT_VIEWER: &[u8] = b"SYS:Utilities/More\0";
/// From Workbench 3.0 on. With an earlier one, the text files say the same.
const GUIDE_VIEWER: &[u8] = b"SYS:Utilities/MultiView\0";

/// What an icon stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// The floppy.
    Disk,
    /// The game's folder on a hard disk.
    Drawer,
    /// The program.
    Tool,
    /// A text, which opens in Workbench's viewer.
    Manual,
    /// The same as AmigaGuide.
    Guide,
}

/// The contents of a `.info` file.
pub fn build(kind: Kind) -> Result<Vec<u8>> {
    // With Workbench's number for the kind.
    let (number, picture, tool) = match kind {
        Kind::Disk => (1, icons::DISK, None),
        Kind::Drawer => (2, icons::DRAWER, None),
        Kind::Tool => (3, icons::TOOL, None),
        Kind::Manual => (4, icons::MANUAL, Some(TEXT_VIEWER)),
        Kind::Guide => (4, icons::MANUAL, Some(GUIDE_VIEWER)),
    };
    let image = Indexed::read(picture, &PALETTE)?;
    let size = [image.width as u16, image.height as u16];
    let has_window = matches!(kind, Kind::Disk | Kind::Drawer);

    let mut file = Fields::default();
    file.u16s(&[0xE310, 1]); // magic, version
    add_gadget(&mut file, size);
    file.bytes(&[number, 0]); // type, padding
    file.u32s(&[tool.is_some().into(), 0]); // default tool, tool types
    file.u32s(&[ANYWHERE, ANYWHERE]);
    file.u32s(&[has_window.into(), 0, 4096]); // drawer data, tool window, stack size
    if has_window {
        add_drawer_data(&mut file);
    }
    add_image(&mut file, size);
    for plane in 0..PLANES {
        file.0.extend(image.plane(plane as u8, 0..image.width, 0..image.height));
    }
    if let Some(tool) = tool {
        file.u32(tool.len() as u32);
        file.bytes(tool);
    }
    Ok(file.0)
}

fn add_gadget(file: &mut Fields, [width, height]: [u16; 2]) {
    file.u32(0); // next gadget
    file.u16s(&[0, 0, width, height]);
    file.u16s(&[5, 3, 1]); // an image with a filled highlight; reports both clicks; a button
    file.u32s(&[1, 0, 0, 0, 0]); // image, second image, text, exclusions, special info
    file.u16(0); // id
    file.u32(0); // user data
}

/// A `NewWindow`, and how far it is scrolled.
fn add_drawer_data(file: &mut Fields) {
    file.u16s(&[60, 40, 400, 110]); // left, top, width, height
    file.u16(0xFFFF); // the screen's pens
    file.u32s(&[0; 7]); // flags and pointers, which Workbench fills in
    file.u16s(&[90, 40, 0xFFFF, 0xFFFF]); // smallest and largest size
    file.u16(1); // on the Workbench screen
    file.u32s(&[0, 0]);
}

fn add_image(file: &mut Fields, [width, height]: [u16; 2]) {
    file.u16s(&[0, 0, width, height, PLANES]);
    file.u32(1); // planes
    file.bytes(&[0b11, 0]); // the screen's planes that it fills, and what the others get
    file.u32(0); // next image
}
