//! The simulated player, who runs, jumps, dodges, blocks, parries and attacks. A host moves its body.

mod opponent;
mod weapon;

use bosskit_core::damage::{Damage, Outcome};
use glam::DVec3;
pub use opponent::Opponent;
use smol_str::SmolStr;
pub use weapon::Blow;

use self::weapon::Shot;
use crate::level::Slide;
use crate::options::DEFAULT_HITS;
use crate::{Profile, Stage, TICK, seconds, ticks};

/// Ticks over which a knockback is spread.
const PUSH_TICKS: u32 = 10;
/// A share of the player's health that is only a rounding error.
pub const HEALTH_TOLERANCE: f64 = 1e-9;
/// The tag of a hit that no block or parry stops.
pub const UNBLOCKABLE: &str = "unblockable";

/// The player's input for one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// The direction to run or dodge in, with a length of at most 1.
    pub way: DVec3,
    /// What to do besides.
    pub action: Action,
}

/// What a player does, apart from choosing a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Nothing more.
    #[default]
    Run,
    /// Begins a dodge, from the floor.
    Dodge,
    /// Begins a jump, from the floor.
    Jump,
    /// Stands and blocks, for this tick.
    Block,
    /// Begins a parry.
    Parry,
    /// Begins a strike or a shot.
    Attack,
}

/// A player's state.
#[derive(Clone, Debug, PartialEq)]
pub struct Player {
    /// The player's abilities.
    pub profile: Profile,
    /// The health that is left.
    pub health: f64,
    /// Where the player's feet are.
    pub feet: DVec3,
    /// Whether they are on a floor. From above, they always are.
    pub is_on_floor: bool,
    /// The normal of the wall that the last move ran into, or zero.
    pub(crate) bump: DVec3,
    /// Whether the last move ended in a pit, and so back at `home`.
    pub(crate) has_fallen: bool,
    pub(crate) is_at_rest: bool,
    is_blocking: bool,
    home: DVec3,
    climb: f64,
    dodge_direction: DVec3,
    push: DVec3,
    timers: Timers,
    shots: Vec<Shot>,
}

/// The ticks that are left of each thing that the player does or suffers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Timers {
    dodging: u32,
    parrying: u32,
    /// Until the next dodge or parry.
    cooldown: u32,
    attacking: u32,
    invulnerable: u32,
    frozen: u32,
    held: u32,
    pushed: u32,
}

impl Timers {
    fn advance(&mut self) {
        let Self { dodging, parrying, cooldown, attacking, invulnerable, frozen, held, pushed } =
            self;
        for timer in [dodging, parrying, cooldown, attacking, invulnerable, frozen, held, pushed] {
            *timer = timer.saturating_sub(1);
        }
    }
}

impl Player {
    /// A player at full health, who stands at `feet`.
    pub fn new(profile: Profile, feet: DVec3) -> Self {
        Self {
            profile,
            health: profile.health,
            feet,
            is_on_floor: true,
            bump: DVec3::ZERO,
            has_fallen: false,
            is_at_rest: false,
            is_blocking: false,
            home: feet,
            climb: 0.0,
            dodge_direction: DVec3::ZERO,
            push: DVec3::ZERO,
            timers: Timers::default(),
            shots: Vec::new(),
        }
    }

    /// Whether any health is left, ignoring rounding errors.
    pub fn is_alive(&self) -> bool {
        self.health > self.profile.health * HEALTH_TOLERANCE
    }

    /// Whether the player is frozen or held. A rooted player can still attack.
    pub(crate) fn is_rooted(&self) -> bool {
        self.timers.frozen > 0 || self.timers.held > 0
    }

    pub(crate) fn is_dodging(&self) -> bool {
        self.timers.dodging > 0
    }

    /// Whether a parry or a block would stop a hit now.
    pub(crate) fn is_guarded(&self) -> bool {
        self.timers.parrying > 0 || self.is_blocking
    }

    /// The ticks until the next dodge or parry.
    pub(crate) fn cooldown(&self) -> u32 {
        self.timers.cooldown
    }

    /// Whether `action` would do anything now.
    pub(crate) fn can(&self, action: Action) -> bool {
        let (profile, timers) = (&self.profile, &self.timers);
        let is_busy = timers.dodging > 1 || timers.parrying > 1 || self.is_striking();
        let is_ready = !is_busy && !self.is_rooted() && self.is_on_floor;
        match action {
            Action::Run => true,
            Action::Dodge => is_ready && profile.dodge_time > 0.0 && timers.cooldown == 0,
            Action::Parry => is_ready && profile.parry_time > 0.0 && timers.cooldown == 0,
            Action::Jump => is_ready && profile.jump_height > 0.0,
            Action::Block => is_ready && profile.can_block,
            Action::Attack => timers.attacking == 0 && timers.dodging == 0 && timers.parrying == 0,
        }
    }

    fn is_striking(&self) -> bool {
        self.timers.attacking > 0 && self.profile.shot_speed == 0.0
    }

    /// Runs one tick, and returns how far the body has to move. `is_held` says whether a grab still holds.
    pub fn step(&mut self, Intent { way, action }: Intent, is_held: bool, stage: &Stage) -> DVec3 {
        self.timers.held *= u32::from(is_held);
        self.is_blocking = false;
        if action != Action::Run && self.can(action) {
            self.begin(action, way);
        }
        let (profile, timers) = (&self.profile, &self.timers);
        let stands =
            self.is_blocking || timers.parrying > 1 || (self.is_striking() && self.is_on_floor);
        let own = match timers.dodging {
            2.. => {
                self.dodge_direction * profile.dodge_distance / seconds(ticks(profile.dodge_time))
            }
            _ if stands || self.is_rooted() => DVec3::ZERO,
            _ => way * profile.speed,
        };
        let push = if timers.pushed > 0 { self.push } else { DVec3::ZERO };
        let goal = stage.confined(self.feet + (own + push).with_y(0.0) * TICK, profile.radius);
        // The mean speed over the tick makes a jump exactly as high as the profile says.
        let rise = (self.climb - profile.gravity * TICK / 2.0) * TICK;
        self.climb -= profile.gravity * TICK;
        self.timers.advance();
        stage.plane().flatten((goal - self.feet).with_y(rise))
    }

    /// A dodge and a parry last one more tick, which covers the boss's turn after their last step.
    fn begin(&mut self, action: Action, way: DVec3) {
        let (profile, timers) = (&self.profile, &mut self.timers);
        match action {
            Action::Dodge => {
                (timers.dodging, self.dodge_direction) = (ticks(profile.dodge_time) + 1, way);
                timers.cooldown = ticks(profile.dodge_time + profile.dodge_cooldown);
            }
            Action::Parry => {
                timers.parrying = ticks(profile.parry_time) + 1;
                timers.cooldown = ticks(profile.parry_time + profile.dodge_cooldown);
            }
            Action::Jump => self.climb = profile.jump_speed(),
            Action::Block => self.is_blocking = true,
            Action::Attack => timers.attacking = ticks(profile.attack_time).max(2),
            Action::Run => {}
        }
    }

    /// Takes in what came of the move. A player who has fallen out of the level is hurt, and is back
    /// where the fight began. Returns whether that has happened.
    pub fn arrive(&mut self, slide: Slide, stage: &Stage) -> bool {
        (self.feet, self.is_at_rest) = (self.feet + slide.offset, slide.is_at_rest);
        (self.is_on_floor, self.bump) =
            (slide.is_on_floor || !stage.plane().has_height(), slide.bump);
        self.climb = if self.is_on_floor { 0.0 } else { slide.climb_after(self.climb) };
        self.has_fallen = stage.is_in_a_pit(self.feet);
        if self.has_fallen {
            (self.feet, self.climb) = (self.home, 0.0);
            self.health -= self.profile.health / DEFAULT_HITS;
            self.timers =
                Timers { invulnerable: ticks(self.profile.mercy_time), ..Timers::default() };
        }
        self.has_fallen
    }

    /// Takes a hit. Invulnerability after a hit does not stop the repeated hits of a grab, and
    /// nothing but a dodge stops a grab or a hit that is tagged as unblockable.
    pub fn receive(&mut self, damage: Damage, tags: &[SmolStr]) -> Outcome {
        let (timers, is_blockable) =
            (&mut self.timers, damage.hold == 0.0 && !tags.iter().any(|it| it == UNBLOCKABLE));
        if timers.dodging > 0 {
            return Outcome::Dodged;
        } else if timers.invulnerable > 0 && timers.held == 0 {
            return Outcome::Ignored;
        } else if is_blockable && timers.parrying > 0 {
            return Outcome::Parried;
        } else if is_blockable && self.is_blocking {
            return Outcome::Blocked;
        }
        self.health -= damage.amount;
        (timers.invulnerable, timers.attacking) = (ticks(self.profile.mercy_time), 0);
        timers.frozen = timers.frozen.max(ticks(damage.freeze));
        timers.held = if damage.hold > 0.0 { ticks(damage.hold) + 2 } else { 0 };
        (timers.pushed, self.push) = (PUSH_TICKS, damage.knockback / seconds(PUSH_TICKS));
        Outcome::Landed
    }
}
