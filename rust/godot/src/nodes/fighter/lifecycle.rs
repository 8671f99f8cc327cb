//! Ties a fighter to its driver through the scene tree's notifications.

use godot::prelude::*;

/// Seconds between checks for new warnings in the editor. Much of what they depend on, such as a
/// dragged shape or an edited transition, announces no change.
const WARNING_INTERVAL: f64 = 1.0;

/// Polls a fighter's configuration warnings in the editor.
#[derive(Default)]
pub struct WarningPoll {
    shown: PackedStringArray,
    age: f64,
}

impl WarningPoll {
    /// Adds `delta` seconds, and returns whether it is time to check again.
    pub fn is_due(&mut self, delta: f64) -> bool {
        self.age += delta;
        self.age >= WARNING_INTERVAL
    }

    /// Stores the `current` warnings, and returns whether they have changed.
    pub fn update(&mut self, current: PackedStringArray) -> bool {
        std::mem::replace(self, Self { shown: current, age: 0.0 }).shown != self.shown
    }
}

/// Implements the engine's callbacks for `$class`, whose exported list of resources is `$slots`.
macro_rules! fighter_lifecycle {
    ($class:ident: $virtuals:ident, $slots:ident, $set_slots:ident) => {
        #[godot_api]
        impl $virtuals for $class {
            fn init(base: Base<Self::Base>) -> Self {
                Self::create(base)
            }

            // Notifications, because a script's `_ready` or `_physics_process` would replace those here.
            fn on_notification(&mut self, what: Notification) {
                match what {
                    Notification::TRANSFORM_CHANGED => self.tell_driver(Driver::notice_move),
                    Notification::RESET_PHYSICS_INTERPOLATION => {
                        self.tell_driver(Driver::reset_mark_interpolation)
                    }
                    Notification::CHILD_ORDER_CHANGED => self.tell_driver(Driver::note_children),
                    Notification::ENTER_TREE => self.tell_driver(Driver::enter_tree),
                    Notification::READY if in_editor() => {
                        self.base_mut().set_process_internal(true)
                    }
                    Notification::INTERNAL_PROCESS if in_editor() => self.poll_warnings(),
                    _ if in_editor() => {}
                    Notification::POST_ENTER_TREE => {
                        self.shared_driver().actor.tree_state.set($crate::actor::TreeState::Inside)
                    }
                    Notification::READY => {
                        $crate::debugger::start();
                        self.notify_driver(Driver::begin);
                    }
                    Notification::EXIT_TREE => self.notify_driver(Driver::leave_tree),
                    Notification::PAUSED => self.tell_driver(Driver::pause),
                    Notification::DISABLED => self.notify_driver(Driver::disable),
                    Notification::ENABLED => {
                        self.notify_driver(|it| it.actor.is_disabled.set(false))
                    }
                    Notification::PREDELETE => {
                        let driver = self.driver.get().cloned();
                        let _reentrant = self.base_mut();
                        driver.inspect(|driver| driver.before_deletion());
                    }
                    _ => {}
                }
            }

            #[func(gd_self)]
            fn on_set(mut this: Gd<Self>, property: StringName, value: Variant) -> bool {
                let handled = if property == *sname!("health") {
                    let health = value.try_to_relaxed().ok();
                    health.map(|it| Self::drive(this, |driver| driver.set_health(it)))
                } else if property == *sname!("target") {
                    let target = value.try_to::<Option<Gd<Target>>>().ok();
                    let target = target.map(|it| it.and_then(Spatial::of));
                    target.map(|it| Self::drive(this, |driver| driver.assign_target(it)))
                } else if property == *sname!("anchors") {
                    retyped_dictionary(&value).map(|it| this.bind_mut().set_anchors(it))
                } else if property == *sname!("tag_multipliers") {
                    retyped_dictionary(&value).map(|it| this.bind_mut().set_tag_multipliers(it))
                } else if property == *sname!("meters") {
                    retyped(&value).map(|it| this.bind_mut().set_meters(it))
                } else if property == *sname!("rules") {
                    retyped(&value).map(|it| this.bind_mut().set_rules(it))
                } else if property == *sname!(stringify!($slots)) {
                    retyped(&value).map(|slots| this.bind_mut().$set_slots(slots))
                } else {
                    let is_about_collision = [sname!("collision_layer"), sname!("collision_mask")];
                    if is_about_collision.contains(&&property) {
                        this.bind().tell_driver(Driver::wake);
                    }
                    None
                };
                handled.is_some()
            }

            fn on_validate_property(&self, property: &mut godot::register::info::PropertyInfo) {
                // `duplicate` and `pack` list the node's properties before they read its children.
                if property.property_name == *sname!("max_health") && !in_editor() {
                    self.tell_driver(Driver::show_as_authored);
                }
                $crate::resources::properties::spell_out(property);
                adapt(property);
            }

            fn get_configuration_warnings(&self) -> PackedStringArray {
                self.driver().problems()
            }
        }

        #[godot_dyn]
        impl $crate::components::FighterNode for $class {
            fn fighter(&self) -> Rc<dyn Fighter> {
                self.shared_driver().clone()
            }
        }

        impl $class {
            /// The driver, up to date with any edits. Use it only to read.
            fn driver(&self) -> &Driver {
                let driver = self.shared_driver();
                driver.refresh();
                driver
            }

            /// Runs `act` with nothing borrowed, so that game code may call back in or free the node.
            fn drive<R>(this: Gd<Self>, act: impl FnOnce(&Driver) -> R) -> R {
                let driver = this.bind().shared_driver().clone();
                driver.refresh();
                act(&driver)
            }

            fn hit(this: Gd<Self>, call: DamageCall) -> Outcome {
                let driver = this.bind().shared_driver().clone();
                driver.take_hit(call, $crate::components::HitZone::BODY)
            }

            /// Like `drive`, for a setter. The node is borrowed there, so no game code may run.
            fn drive_quietly(&mut self, act: impl FnOnce(&Driver)) {
                self.notify_driver(|driver| driver.quietly(act));
            }

            /// Like `drive`, for a notification. Game code may call back in but must not free the
            /// node, as for any node that is entering or leaving the tree.
            fn notify_driver<R>(&mut self, act: impl FnOnce(&Driver) -> R) -> R {
                let driver = self.shared_driver().clone();
                let _reentrant = self.base_mut();
                driver.refresh();
                act(&driver)
            }

            fn shared_driver(&self) -> &Rc<Driver> {
                self.driver.get_or_init(|| {
                    let this = self.to_gd();
                    let body = Body::of(this.clone()).expect("a fighter is a character body");
                    Driver::new(body, move || this.bind().all_properties())
                })
            }

            /// Calls `act` if the driver has been created.
            fn tell_driver(&self, act: impl FnOnce(&Driver)) {
                self.driver.get().inspect(|driver| act(driver));
            }

            fn edited(&mut self) {
                self.tell_driver(Driver::request_scan);
            }

            fn poll_warnings(&mut self) {
                let delta = self.base().get_process_delta_time();
                if self.warnings.is_due(delta) {
                    let current = self.notify_driver(Driver::problems);
                    if self.warnings.update(current) {
                        self.base_mut().update_configuration_warnings();
                    }
                }
            }
        }
    };
}
pub(crate) use fighter_lifecycle;
