//! The README's game and the tutorial work as they are printed, and every link leads somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use kineo_tests::game::{cargo_kineo, pin_releases, root, succeeds};
use tempfile::TempDir;

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(root().join(path)).unwrap()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

#[test]
fn the_tutorial_ends_in_chips_and_the_readmes_game_builds_with_its_art() {
    let folder = TempDir::new().unwrap();
    let game = folder.path().join("fox");
    let (mut here, mut printed) = (folder.path().to_owned(), String::new());
    for (language, text) in blocks(&read("docs/tutorial.md")) {
        match language {
            "rust" => fs::write(game.join("src/main.rs"), text).unwrap(),
            "toml" => {
                let manifest = read(game.join("kineo.toml"));
                let with_keys = manifest.replace(".aseprite\"\n", &format!(".aseprite\"\n{text}"));
                fs::write(game.join("kineo.toml"), with_keys).unwrap();
            }
            _ => {
                for line in text.lines().map(|line| line.split('#').next().unwrap().trim()) {
                    let Some(words) = line.strip_prefix("cargo kineo ") else {
                        assert_eq!(line, "cd fox");
                        pin_releases(&game);
                        here.clone_from(&game);
                        continue;
                    };
                    let place = |word: &str| {
                        word.strip_prefix("kineo/")
                            .map_or(PathBuf::from(word), |it| root().join(it))
                    };
                    let mut command = cargo_kineo();
                    command.args(words.split(' ').map(place)).current_dir(&here);
                    command.args((words == "run --machine nes").then_some("--frames=1"));
                    printed += &succeeds(&mut command);
                }
            }
        }
    }
    for result in
        ["landed at 128", "fox.prg", "fox.tap", "fox.adf", "fox.nes-prg.bin", "fox.nes-chr.bin"]
    {
        assert!(printed.contains(result), "{result} is not in:\n{printed}");
    }

    let macro_docs = read("src/runtime/entry.rs").replace("\n/// ", "\n").replace("\n///", "\n");
    for page in [read("README.md"), macro_docs] {
        let (_, main) = blocks(&page).find(|block| block.1.starts_with("#![no_std]")).unwrap();
        fs::write(game.join("src/main.rs"), main).unwrap();
        succeeds(cargo_kineo().args(["build", "--machine", "nes"]).current_dir(&game));
    }
}

/// As GitHub makes them.
fn anchors(page: &str) -> Vec<String> {
    let spell = |heading: &str| {
        let kept = heading.chars().filter(|it| it.is_alphanumeric() || " -_".contains(*it));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    page.lines().filter(|line| line.starts_with('#')).map(spell).collect()
}

#[test]
fn every_link_leads_somewhere() {
    let files = |folder| fs::read_dir(root().join(folder)).unwrap().map(|it| it.unwrap().path());
    let pages = ["", "docs", "docs/reference", "fuzz"].into_iter().flat_map(files);
    let mut links = 0;
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = read(&page);
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in targets.filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || anchors(&read(&path)).iter().any(|it| it == anchor);
            assert!(path.exists() && (anchor.is_empty() || has_anchor()), "{page:?}: {link}");
            links += 1;
        }
    }
    assert!(links > 100);
}
