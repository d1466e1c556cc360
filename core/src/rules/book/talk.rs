//! Chooses what the people present have to say.

use heapless::Vec;

/// The most that is said at once.
pub const MAX_SAID: usize = 12;
/// Ranks from here on are of companions who merely travel along.
pub const COMPANIONS: u16 = 0x200;
/// However full the scene is, they get so many places.
const RESERVED: usize = 2;

/// Something that could be said.
#[derive(Clone, Copy)]
struct Offer {
    rank: u16,
    /// Of the routine that says it.
    address: i32,
}

/// The best offers so far, in their order.
pub(super) struct Talk {
    scene: Vec<Offer, MAX_SAID>,
    companions: Vec<Offer, MAX_SAID>,
}

impl Talk {
    pub const EMPTY: Self = Self { scene: Vec::new(), companions: Vec::new() };

    pub fn clear(&mut self) {
        self.scene.clear();
        self.companions.clear();
    }

    /// A lower rank comes first, and of equals the earlier offer.
    pub fn offer(&mut self, rank: u16, address: i32) {
        let list = if rank >= COMPANIONS { &mut self.companions } else { &mut self.scene };
        let place = list.iter().take_while(|known| known.rank <= rank).count();
        if place < MAX_SAID {
            list.truncate(MAX_SAID - 1);
            let _ = list.insert(place, Offer { rank, address });
        }
    }

    /// The routine of what is said in that place, which is below [`MAX_SAID`].
    pub fn get(&self, place: usize) -> Option<i32> {
        let Self { scene, companions } = self;
        let from_scene = scene.len().min(MAX_SAID - companions.len().min(RESERVED));
        let said = if place < from_scene { scene.get(place) } else { companions.get(place - from_scene) };
        said.map(|offer| offer.address)
    }
}
