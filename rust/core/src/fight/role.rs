//! A fighter's part in an encounter.

use super::Fight;

/// What an encounter tells each of its fighters. No snapshot of the fighter keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// Whether the encounter has yet to start. Until then the fighter notices nobody and takes no hits.
    pub is_waiting: bool,
    /// How many others of the encounter are in the fight.
    pub allies: u32,
    /// Its own share of the health that it shares with others. It loses that share of each hit.
    pub health_share: f64,
}

impl Default for Role {
    fn default() -> Self {
        Self { is_waiting: false, allies: 0, health_share: 1.0 }
    }
}

impl Fight {
    /// Its part in an encounter. One that is in none has the default.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Gives it another part.
    pub fn set_role(&mut self, role: Role) {
        (self.role, self.state.aggro.is_held) = (role, role.is_waiting);
        self.announce_target();
    }
}
