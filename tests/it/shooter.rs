//! The example shooter, as golden images.

#[path = "../../examples/shooter/game.rs"]
mod game;
#[path = "../../examples/shooter/view.rs"]
mod view;

use blitcade::cabinet::Cabinet;
use blitcade::game::Seeded;
use blitcade::golden::Batch;
use game::{Control, Shooter};

#[test]
fn ships_turn_hits_flash_and_explosions_add_light() {
    let (mut cabinet, mut batch) = (Cabinet::<Shooter>::new(Seeded { seed: 3 }), Batch::new());
    cabinet.feed((Control::Right, true));
    cabinet.feed((Control::Fire, true));
    type HasCome = fn(&Shooter) -> bool;
    let moments: [(_, HasCome); 2] = [
        ("flash", |game| {
            game.enemies.len() > 2 && game.enemies.iter().any(|it| it.flash == game::FLASH_TICKS)
        }),
        ("explosion", |game| game.sparks.first().is_some_and(|it| it.age == 12)),
    ];
    for (name, has_come) in moments {
        assert!((0..3000).any(|_| {
            cabinet.step();
            has_come(cabinet.game())
        }));
        batch.check(cabinet.picture(), format!("tests/golden/shooter/{name}.png"));
    }
}
