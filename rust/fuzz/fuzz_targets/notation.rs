//! No text makes a reader panic, and whatever is read is written and read back unchanged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use yukon_engine::notation::{Board, WrittenMove, read_moves, read_position, read_typed_moves};
use yukon_engine::{Card, DealNumber, View};

fuzz_target!(|text: &str| {
    if let Ok(position) = read_position(text, None) {
        assert!(read_position(&position.to_string(), None) == Ok(position));
        for played in position.legal_moves() {
            position.clone().play(played).unwrap();
        }
    }
    if let Some(view) = read_view(text) {
        assert_eq!(read_view(&view.to_string()).as_ref(), Some(&view));
        assert_eq!(View::hiding(&view.sample(0), view.unseen()), view);
    }
    for (_, written) in read_moves(text).unwrap_or_default() {
        assert_eq!(written.to_string().parse(), Ok(written));
    }
    for written in read_typed_moves(text).unwrap_or_default() {
        assert_eq!(written.to_string().parse(), Ok(written));
    }
    if let Ok(written) = text.parse::<WrittenMove>() {
        assert_eq!(written.to_string().parse(), Ok(written));
    }
    if let Ok(card) = text.parse::<Card>() {
        assert_eq!(card.to_string().parse(), Ok(card));
    }
    if let Ok(number) = text.parse::<DealNumber>() {
        assert_eq!(number.to_string().parse(), Ok(number));
    }
});

fn read_view(text: &str) -> Option<View> {
    View::try_from(Board::read(text, None).ok()?.layout).ok()
}
