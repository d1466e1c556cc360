//! Each library's calls, by their offsets from its base.

pub mod exec {
    pub const DISABLE: i32 = -120;
    pub const ENABLE: i32 = -126;
    pub const FORBID: i32 = -132;
    pub const PERMIT: i32 = -138;
    pub const ADD_INT_SERVER: i32 = -168;
    pub const REM_INT_SERVER: i32 = -174;
    pub const ALLOC_MEM: i32 = -198;
    pub const FREE_MEM: i32 = -210;
    pub const AVAIL_MEM: i32 = -216;
    pub const FIND_TASK: i32 = -294;
    pub const SET_SIGNAL: i32 = -306;
    pub const WAIT: i32 = -318;
    pub const SIGNAL: i32 = -324;
    pub const ALLOC_SIGNAL: i32 = -330;
    pub const FREE_SIGNAL: i32 = -336;
    pub const PUT_MSG: i32 = -366;
    pub const GET_MSG: i32 = -372;
    pub const REPLY_MSG: i32 = -378;
    pub const WAIT_PORT: i32 = -384;
    pub const CLOSE_LIBRARY: i32 = -414;
    pub const OPEN_DEVICE: i32 = -444;
    pub const CLOSE_DEVICE: i32 = -450;
    pub const DO_IO: i32 = -456;
    pub const WAIT_IO: i32 = -474;
    pub const OPEN_RESOURCE: i32 = -498;
    pub const OPEN_LIBRARY: i32 = -552;
    pub const CACHE_CLEAR_U: i32 = -636;
}

pub mod dos {
    pub const OPEN: i32 = -30;
    pub const CLOSE: i32 = -36;
    pub const READ: i32 = -42;
    pub const WRITE: i32 = -48;
    pub const OUTPUT: i32 = -60;
    pub const SEEK: i32 = -66;
    pub const DELETE_FILE: i32 = -72;
    pub const LOCK: i32 = -84;
    pub const UNLOCK: i32 = -90;
    pub const EXAMINE: i32 = -102;
    pub const EX_NEXT: i32 = -108;
    pub const INFO: i32 = -114;
    pub const CREATE_DIR: i32 = -120;
    pub const CURRENT_DIR: i32 = -126;
    pub const IO_ERR: i32 = -132;
    pub const DELAY: i32 = -198;
}

pub mod intuition {
    pub const CLEAR_MENU_STRIP: i32 = -54;
    pub const CLEAR_POINTER: i32 = -60;
    pub const CLOSE_SCREEN: i32 = -66;
    pub const CLOSE_WINDOW: i32 = -72;
    pub const CURRENT_TIME: i32 = -84;
    pub const GET_PREFS: i32 = -132;
    pub const MODIFY_IDCMP: i32 = -150;
    pub const OPEN_SCREEN: i32 = -198;
    pub const OPEN_WINDOW: i32 = -204;
    pub const SCREEN_TO_BACK: i32 = -246;
    pub const SCREEN_TO_FRONT: i32 = -252;
    pub const SET_MENU_STRIP: i32 = -264;
    pub const SET_POINTER: i32 = -270;
    pub const SHOW_TITLE: i32 = -282;
    pub const AUTO_REQUEST: i32 = -348;
    pub const ACTIVATE_WINDOW: i32 = -450;
}

pub mod graphics {
    pub const BLT_TEMPLATE: i32 = -36;
    pub const LOAD_RGB4: i32 = -192;
    pub const WAIT_BLIT: i32 = -228;
    pub const RECT_FILL: i32 = -306;
    pub const SET_A_PEN: i32 = -342;
    pub const SET_DR_MD: i32 = -354;
    pub const LOCK_LAYER_ROM: i32 = -432;
    pub const UNLOCK_LAYER_ROM: i32 = -438;
    pub const BLT_BIT_MAP_RAST_PORT: i32 = -606;
    pub const GET_BIT_MAP_ATTR: i32 = -960;
}

pub mod console {
    pub const RAW_KEY_CONVERT: i32 = -48;
}

pub mod audio {
    pub const BEGIN_IO: i32 = -30;
}

pub mod misc {
    pub const ALLOC_MISC_RESOURCE: i32 = -6;
    pub const FREE_MISC_RESOURCE: i32 = -12;
}
