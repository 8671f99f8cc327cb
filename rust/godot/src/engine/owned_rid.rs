//! An object of the rendering server that is freed with its owner.

use godot::classes::RenderingServer;
use godot::prelude::*;

pub struct OwnedRid(pub Rid);

impl Drop for OwnedRid {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.0);
    }
}
