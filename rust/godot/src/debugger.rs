//! Answers the editor's requests in the running game.

use std::cell::Cell;
use std::rc::Rc;

use bosskit_core::Fight;
use godot::classes::{Engine, EngineDebugger};
use godot::prelude::*;

use crate::crowd::Sleeper;
use crate::engine::node_ref::NodeRef;
use crate::runtime::debug_messages::{CAPTURE, Listing, MESSAGE, Reply, Request, decode, encode};
use crate::runtime::{Driver, driver_of, fighters_below};

thread_local! {
    static HAS_STARTED: Cell<bool> = const { Cell::new(false) };
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    static WATCHED: Cell<Option<NodeRef<Node>>> = const { Cell::new(None) };
}

/// Begins to listen, if this is the first call and a debugger is attached.
pub fn start() {
    if HAS_STARTED.replace(true) || !EngineDebugger::singleton().is_active() {
        return;
    }
    // The engine polls for messages between any two lines of a script, so the answer has to wait.
    let capture = Callable::from_fn("capture", |arguments| {
        let mut request = decode(&arguments[1].to());
        Callable::from_fn("answer", move |_| _ = request.take().map(answer)).call_deferred(&[]);
        true
    });
    EngineDebugger::singleton().register_message_capture(CAPTURE, &capture);
    IS_LISTENING.set(true);
    send(&Reply::Hello);
}

/// The engine must not keep a callable of a library that is unloaded.
pub fn stop() {
    if IS_LISTENING.take() {
        EngineDebugger::singleton().unregister_message_capture(CAPTURE);
    }
}

fn answer(request: Request) {
    match (request, watched()) {
        (Request::List, _) => send(&Reply::Roster(roster())),
        (Request::Look(id), _) => {
            watch(InstanceId::try_from_i64(id).and_then(|it| Gd::try_from_instance_id(it).ok()));
            watched()
                .and_then(|driver| driver.report())
                .map(Box::new)
                .map(Reply::Report)
                .inspect(send);
        }
        (Request::Close, _) => watch(None),
        (Request::Attack(id), Some(driver)) => _ = driver.request_attack(&id),
        (Request::Phase(slot), Some(driver)) => {
            driver.try_command("request_phase", |it| Fight::request_phase(it, slot as i64));
        }
        (Request::Pause(is_paused), Some(driver)) => {
            _ = driver.with_recorder(|it| it.pause(is_paused))
        }
        (Request::Step, Some(driver)) => {
            driver.with_recorder(|it| it.allow_one_tick());
            driver.wake();
        }
        (_, None) => {}
    }
}

fn watched() -> Option<Rc<Driver>> {
    driver_of(WATCHED.get()?.get()?).inspect(|driver| driver.refresh())
}

fn watch(fighter: Option<Gd<Node>>) {
    let fighter = fighter.as_ref().map(NodeRef::new);
    if WATCHED.get() != fighter {
        watched().inspect(|driver| driver.set_recording(false));
        WATCHED.set(fighter);
        watched().inspect(|driver| driver.set_recording(true));
    }
}

fn roster() -> Vec<Listing> {
    let tree = Engine::singleton().get_main_loop().and_then(|it| it.try_cast::<SceneTree>().ok());
    let Some(root) = tree.and_then(|tree| tree.get_root()) else { return Vec::new() };
    let listing = |fighter: Gd<Node>| Listing {
        id: fighter.instance_id().to_i64(),
        path: root.get_path_to(&fighter).to_string(),
    };
    fighters_below(&root).into_iter().map(listing).collect()
}

fn send(reply: &Reply) {
    EngineDebugger::singleton().send_message(MESSAGE, &encode(reply));
}
