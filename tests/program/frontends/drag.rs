//! A file manager's half of a drag and drop, by the XDND protocol.

use std::path::PathBuf;

use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode,
    SELECTION_NOTIFY_EVENT, SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::Desktop;

const VERSION: u32 = 5;

pub fn drop_files(desktop: &Desktop, paths: &[PathBuf]) {
    let target = desktop.window("Winesap");
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom =
        |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
    server
        .create_window(
            0,
            source,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &CreateWindowAux::new(),
        )
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), CURRENT_TIME).unwrap();
    let send = |name, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, atom(name), [source, a, b, c, d]);
        server.send_event(false, target, EventMask::NO_EVENT, message).unwrap();
        server.flush().unwrap();
    };
    send("XdndEnter", [VERSION << 24, atom("text/uri-list"), 0, 0]);
    send("XdndPosition", [0, 300 << 16 | 300, CURRENT_TIME, atom("XdndActionCopy")]);

    let uris: String = paths.iter().map(|it| format!("file://{}\r\n", it.display())).collect();
    let request = loop {
        if let Event::SelectionRequest(request) = server.wait_for_event().unwrap() {
            break request;
        }
    };
    server
        .change_property8(
            PropMode::REPLACE,
            target,
            request.property,
            request.target,
            uris.as_bytes(),
        )
        .unwrap();
    let answer = SelectionNotifyEvent {
        response_type: SELECTION_NOTIFY_EVENT,
        sequence: 0,
        time: request.time,
        requestor: request.requestor,
        selection: request.selection,
        target: request.target,
        property: request.property,
    };
    server.send_event(false, target, EventMask::NO_EVENT, answer).unwrap();
    send("XdndDrop", [0, CURRENT_TIME, 0, 0]);
    let is_finished =
        |event| matches!(event, Event::ClientMessage(it) if it.type_ == atom("XdndFinished"));
    while !is_finished(server.wait_for_event().unwrap()) {}
}
