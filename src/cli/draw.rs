//! `blitcade draw`.

use anyhow::Result;

use super::{InFile, args, output};
use crate::files;
use crate::scene::Scene;

pub fn run(args::Draw { scene: path, output, no_shortcuts }: &args::Draw) -> Result<()> {
    let (scene, folder) = (Scene::load(path).in_file(path)?, files::folder_of(path));
    let images = scene.image_paths().iter().map(|image| folder.join(image));
    output::check(output, images.chain([path.clone()]))?;
    let scene = if *no_shortcuts { scene.without_shortcuts() } else { scene };
    scene.draw(folder).in_file(path)?.save(output).in_file(output)
}
