//! A fighter's part in an encounter.

use super::Fight;

/// What an encounter tells each of its fighters. No snapshot of the fighter keeps it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Role {
    /// Whether the encounter or its wave has yet to start. Until then the fighter notices nobody and takes no hits.
    pub is_waiting: bool,
    /// Whether it has come with a wave, and so goes for its target at any distance.
    pub is_alert: bool,
    /// How many others of the encounter are in the fight.
    pub allies: u32,
    /// How many have fallen.
    pub allies_lost: u32,
    /// Its own share of the health that it shares with others. It loses that share of each hit.
    pub health_share: f64,
}

impl Default for Role {
    fn default() -> Self {
        Self { is_waiting: false, is_alert: false, allies: 0, allies_lost: 0, health_share: 1.0 }
    }
}

impl Fight {
    /// Its part in an encounter. One that is in none has the default.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Gives it another part.
    pub fn set_role(&mut self, role: Role) {
        self.role = role;
        self.follow_role();
        self.announce_target();
    }

    /// Makes it go for its target at any distance, until it is reset.
    pub fn alert(&mut self) {
        self.state.aggro.is_alert = true;
    }

    pub(crate) fn follow_role(&mut self) {
        self.state.aggro.is_held = self.role.is_waiting;
        self.state.aggro.is_alert |= self.role.is_alert;
    }
}
