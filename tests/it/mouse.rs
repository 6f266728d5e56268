//! Minesweeper as it is played: buttons, keys, the clock and the view.

use blitcade::app::Origin;
use blitcade::game::Button::{Left, Middle, Right};
use blitcade::game::Input::{Blur, KeyDown, Pointer, Press, Release, Wheel};
use blitcade::game::{Controls, Game, Input, Key, Room, Score};
use blitcade::games::mines::{
    self, Board, Cell, Clicks, Cover, FirstClick, Level, Mines, Minesweeper, Move, Setup, Status,
};
use blitcade::raster::Size;

use crate::player::Player;
use crate::support::{at, board, seen};

const ROWS: &str = "*...* ..... ....*";

fn on_board(rows: &str) -> Player {
    Player::mines(Setup { left_chord: false, ..Setup::on(board(rows).try_into().unwrap()) })
}

/// What the player sees at the end, and the left, right and chord clicks.
fn result(player: Player) -> (String, [u32; 3]) {
    let game = player.outcome::<Mines>();
    let Clicks { left, right, chord } = game.summary().clicks;
    (seen(game.board()), [left, right, chord])
}

#[test]
fn a_release_opens_the_cell_under_the_pointer_then() {
    let mut player = on_board(ROWS);
    player.send(&[player.over(at(0, 0)), Press(Left), player.over(at(1, 0)), Release(Left)]);
    assert_eq!(result(player), ("#1### ##### #####".into(), [1, 0, 0]));
}

#[test]
fn dragging_out_releasing_and_coming_back_opens_nothing() {
    for leave in [[Pointer(-5, -5), Release(Left)], [Blur, Blur]] {
        let mut player = on_board(ROWS);
        let mine = player.over(at(0, 0));
        player.send(&[mine, Press(Left)]).send(&leave).send(&[mine, Release(Left)]);
        assert_eq!(result(player).0, "##### ##### #####");
    }
}

fn both_buttons() -> impl Iterator<Item = [Input; 4]> {
    let orders = [[Left, Right], [Right, Left]];
    orders.into_iter().flat_map(move |down| {
        orders.map(|up| [Press(down[0]), Press(down[1]), Release(up[0]), Release(up[1])])
    })
}

#[test]
fn both_buttons_chord_once_in_any_order_and_leave_nothing_sunken() {
    let chorded = |inputs: &[Input]| {
        let mut player = on_board("*..* .... ...*");
        player.click(Left, at(1, 1)).click(Right, at(0, 0));
        let number = player.over(at(1, 1));
        player.send(&[number]).send(inputs);
        (player.screenshot(), result(player))
    };
    let by_middle = chorded(&[Press(Middle), Release(Middle)]);
    assert_eq!(by_middle.1, ("F11# 112# 001#".into(), [1, 1, 1]));
    both_buttons().for_each(|inputs| assert_eq!(chorded(&inputs), by_middle, "{inputs:?}"));
    assert_eq!(chorded(&[KeyDown(Key::Shift), Press(Left), Release(Left)]), by_middle);
}

#[test]
fn both_buttons_over_a_covered_mine_never_open_it() {
    for inputs in both_buttons() {
        let mut player = on_board(ROWS);
        player.send(&[player.over(at(0, 0))]).send(&inputs);
        assert_eq!(player.outcome::<Mines>().board().status(), Status::Playing, "{inputs:?}");
    }
}

#[test]
fn a_click_and_a_half_flags_and_chords() {
    let mut player = on_board("*..* .... ...*");
    player.click(Left, at(1, 1));
    player.send(&[
        player.over(at(0, 0)),
        Press(Right),
        player.over(at(1, 1)),
        Press(Left),
        Release(Left),
        Release(Right),
    ]);
    assert_eq!(result(player), ("F11# 112# 001#".into(), [1, 1, 1]));
}

#[test]
fn a_left_click_on_a_number_chords_only_if_that_is_on() {
    for (left_chord, expected) in [(true, "F11# 112# 001#"), (false, "F### #1## ####")] {
        let mut player = Player::mines(Setup {
            left_chord,
            ..Setup::on(board("*..* .... ...*").try_into().unwrap())
        });
        player.click(Left, at(1, 1)).click(Right, at(0, 0)).click(Left, at(1, 1));
        assert_eq!(result(player).0, expected);
    }
}

#[test]
fn the_clock_runs_from_the_first_opening_by_the_stamps_and_skips_a_pause() {
    let mut player = on_board(".*.");
    player.click(Right, at(1, 0)).wait(70_000).click(Left, at(0, 0)).wait(1234);
    player.send(&[Blur]).wait(60_000).tap(&[Key::Space]).wait(3);
    // The last click is read long after it happened.
    let click =
        [player.over(at(2, 0)), Press(Left), Release(Left)].map(|input| (player.window.now, input));
    (player.window.inputs, player.window.now) = (click.into(), player.window.now + 5000);
    player.send(&[]);
    let report = player.outcome::<Mines>().summary();
    assert_eq!((report.result, report.time_ms, report.solved_3bv), (Status::Won, 1237, 2));
}

#[test]
fn a_pause_hides_the_board_and_the_click_that_ends_it_is_no_move() {
    let paused = |rows| on_board(rows).click(Left, at(0, 0)).tap(&[Key::F(5)]).screenshot();
    assert_eq!(paused(".*... ....."), paused("...*. ....."));
    let mut player = on_board(ROWS);
    player.click(Left, at(1, 0)).tap(&[Key::F(5)]).click(Left, at(0, 0));
    assert_eq!(result(player), ("#1### ##### #####".into(), [1, 0, 0]));
}

pub const START: Cell = Cell::new(4, 4);

/// Opens every safe cell of the Beginner board with this seed.
pub fn win(player: &mut Player, seed: u64, ms_a_click: u64) {
    let field = Level::BEGINNER.deal(FirstClick::Opening, seed, START).unwrap();
    let mut board = Board::new(field.clone());
    for cell in [START].into_iter().chain(field.grid().cells()).filter(|&cell| !field.is_mine(cell))
    {
        if board.cover(cell).can_open() {
            board.play(Move::Reveal(cell), &mut Vec::new());
            player.wait(ms_a_click).click(Left, cell);
        }
    }
}

/// A ranked game, on the board with seed 1.
pub fn beginner() -> Player {
    let mut player = Player::new(|player| player.start(Minesweeper, Origin::Fresh, false));
    player.mines = Some(Mines::new(&Setup::new(Level::BEGINNER, FirstClick::Opening, 1)));
    player
}

#[test]
fn only_a_fresh_unhelped_uninspected_game_sets_a_record() {
    let record_after = |keys: &[Key]| {
        let mut player = beginner();
        player.click(Left, START).tap(keys);
        win(&mut player, 1, 100);
        assert_eq!(player.sounds().last(), Some(&"win"));
        player.record("mines-9x9-10-opening")
    };
    assert!(matches!(record_after(&[]), Some(Score::Ms(100..))));
    for keys in [
        &[Key::F(1)][..],
        &[Key::F(4), Key::F(4)],
        &[Key::F(3)],
        &[Key::F(7), Key::F(7), Key::Space],
    ] {
        assert_eq!(record_after(keys), None, "{keys:?}");
    }
}

#[test]
fn the_face_and_f2_deal_anew_and_f3_keeps_the_board() {
    let field_after = |restart: fn(&mut Player)| {
        let mut player = beginner();
        restart(player.click(Left, START));
        player.click(Left, START);
        player.outcome::<Mines>().board().field().clone()
    };
    let first = field_after(|_| {});
    let second = field_after(|player| _ = player.tap(&[Key::F(2)]));
    assert_ne!(first, second);
    assert_eq!(
        field_after(|player| _ = player.send(&[player.over_face(), Press(Left), Release(Left)])),
        second
    );
    assert_eq!(
        field_after(|player| _ =
            player.send(&[player.over_face(), Press(Left), Pointer(0, 0), Release(Left)])),
        first
    );
    assert_eq!(field_after(|player| _ = player.tap(&[Key::F(3)])), first);
}

#[test]
fn the_keyboard_opens_flags_and_chords() {
    use Key::{Down, Left, Space, Tab, Up};
    let mut player = on_board("*..* .... ...*");
    player.tap(&[Left, Space, Up, Up, Left, Left, Tab, Down, Key::Right, Key::Enter]);
    assert_eq!(result(player), ("F11# 112# 001#".into(), [1, 1, 1]));
}

#[test]
fn a_large_board_scrolls_and_zooms_about_the_pointer() {
    let flagged_after = |inputs: &[Input]| {
        let mut player =
            Player::mines(Setup::new(Level::new(255, 255, 9).unwrap(), FirstClick::Opening, 1));
        player.resize(Size::new(800, 500)).send(&[Pointer(300, 200)]).send(inputs).send(&[
            Pointer(300, 200),
            Press(Right),
            Release(Right),
        ]);
        let game = player.outcome::<Mines>();
        game.board()
            .grid()
            .cells()
            .find(|&cell| game.board().cover(cell) == Cover::Flagged)
            .unwrap()
    };
    let Cell { x, y } = flagged_after(&[]);
    assert_eq!(flagged_after(&[Wheel(1, 0), Wheel(0, 1), Wheel(0, 1)]), at(x + 3, y + 6));
    assert!(
        flagged_after(&[&[KeyDown(Key::Ctrl)][..], &[Wheel(0, -1); 12]].concat())
            .distance(at(x, y))
            <= 1
    );
}

#[test]
fn dragging_a_scroll_bar_moves_the_view_along_it_alone() {
    let edges_shown = |grab: Input, to: Input| {
        let level = Level::new(60, 60, 9).unwrap();
        let mut game = Mines::new(&Setup::new(level, FirstClick::Opening, 1));
        game.fit(Some(Room::new(Size::new(331, 203), 1)));
        let (mut controls, mut events) = (mines::Controls::default(), Vec::new());
        for input in [grab, Press(Left), to, Release(Left)] {
            controls.input(&game, input, 0, &mut events);
            events.drain(..).for_each(|event| game.apply(&event, &mut Vec::new()));
        }
        [at(59, 30), at(30, 59)].map(|cell| game.tile(cell).is_some())
    };
    assert_eq!(edges_shown(Pointer(160, 198), Pointer(999, 999)), [true, false]);
    assert_eq!(edges_shown(Pointer(326, 110), Pointer(999, 999)), [false, true]);
}
