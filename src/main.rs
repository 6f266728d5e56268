//! x
fn main() {
    let a: Vec<String> = std::env::args().collect();
    blitcade::scene::Scene::draw_file(a[2].as_ref()).unwrap().save(&a[4]).unwrap();
}
