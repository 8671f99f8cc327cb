//! Ties a fighter to its driver through the scene tree's notifications.

use godot::prelude::*;

/// Seconds between checks for new warnings in the editor. Much of what they depend on, such as a
/// dragged shape or an edited transition, announces no change.
const WARNING_INTERVAL: f64 = 1.0;

/// The warnings that the editor was last told of.
#[derive(Default)]
pub struct WarningPoll {
    shown: PackedStringArray,
    age: f64,
}

impl WarningPoll {
    /// Whether it is time to look again, `delta` seconds on.
    pub fn is_due(&mut self, delta: f64) -> bool {
        self.age += delta;
        self.age >= WARNING_INTERVAL
    }

    /// Notes the `current` warnings, and returns whether they are news.
    pub fn note(&mut self, current: PackedStringArray) -> bool {
        std::mem::replace(self, Self { shown: current, age: 0.0 }).shown != self.shown
    }
}

/// Implements the engine's callbacks for `$class`, whose exported list of resources is `$slots`.
macro_rules! fighter_lifecycle {
    ($class:ident: $virtuals:ident, $slots:ident, $set_slots:ident) => {
        #[godot_api]
        impl $virtuals for $class {
            // Notifications, because a script's `_ready` or `_physics_process` would replace those here.
            fn on_notification(&mut self, what: Notification) {
                match what {
                    Notification::INTERNAL_PHYSICS_PROCESS => {
                        let (driver, steps) = (self.shared_driver().clone(), self.auto_step);
                        let _reentrant = self.base_mut();
                        driver.physics_frame(steps);
                    }
                    Notification::TRANSFORM_CHANGED => {
                        _ = self.driver.get().map(|it| it.notice_move())
                    }
                    Notification::RESET_PHYSICS_INTERPOLATION => {
                        _ = self.driver.get().map(|it| it.steady_marks())
                    }
                    Notification::CHILD_ORDER_CHANGED => self.edited(),
                    Notification::ENTER_TREE => _ = self.driver.get().map(|it| it.enter_tree()),
                    Notification::READY if in_editor() => {
                        self.base_mut().set_process_internal(true)
                    }
                    Notification::INTERNAL_PROCESS if in_editor() => self.poll_warnings(),
                    _ if in_editor() => {}
                    Notification::POST_ENTER_TREE => self.shared_driver().arrive(),
                    Notification::READY => self.drive(Driver::begin),
                    Notification::EXIT_TREE => self.drive(Driver::leave_tree),
                    Notification::DISABLED => self.drive(Driver::disable),
                    Notification::ENABLED => self.drive(Driver::enable),
                    _ => {}
                }
            }

            fn on_set(&mut self, property: StringName, value: Variant) -> bool {
                if property == *sname!("anchors") {
                    return retyped_places(&value).map(|it| self.set_anchors(it)).is_some();
                }
                property == *sname!(stringify!($slots))
                    && retyped(&value).map(|slots| self.$set_slots(slots)).is_some()
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                $crate::properties::spell_out(property);
                adapt(property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.driver().problems()
            }
        }

        impl $class {
            /// The driver, up to date with any edits. Use it only to read.
            fn driver(&self) -> &Driver {
                let driver = self.shared_driver();
                driver.refresh();
                driver
            }

            /// Runs `act` with this node free for game code to call back into.
            fn drive<R>(&mut self, act: impl FnOnce(&Driver) -> R) -> R {
                let driver = self.shared_driver().clone();
                let _reentrant = self.base_mut();
                driver.refresh();
                act(&driver)
            }

            pub(in crate::nodes) fn shared_driver(&self) -> &Rc<Driver> {
                self.driver.get_or_init(|| {
                    let this = self.to_gd();
                    let body = Body::of(this.clone()).expect("a fighter is a character body");
                    Driver::new(body, move || this.bind().authored())
                })
            }

            fn edited(&mut self) {
                if let Some(driver) = self.driver.get() {
                    driver.mark_stale();
                }
            }

            fn poll_warnings(&mut self) {
                let delta = self.base().get_process_delta_time();
                if self.warnings.is_due(delta) {
                    let current = self.drive(Driver::problems);
                    if self.warnings.note(current) {
                        self.base_mut().update_configuration_warnings();
                    }
                }
            }
        }
    };
}
pub(crate) use fighter_lifecycle;
