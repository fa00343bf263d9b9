//! Putting staged files in place, all or none.
//!
//! Files are moved one by one, so the folder stays the one that a shell or an editor has open. A journal of the steps
//! lets a swap that fails be undone at once, and one that is killed by the next run. The record goes out first and comes
//! in last, so in between the folder does not pass for whole.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::patience::{move_patiently, patiently, read_if_there, wait_until_free};
use super::workshop::Workshop;
use super::{Digests, is_inside, sha256};

/// One file to replace, add or remove.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Step {
    pub name: String,
    /// The digest of the file that takes its place, if one does.
    pub new: Option<String>,
}

pub(super) fn put_in_place(workshop: &Workshop, steps: &[Step], wanted: &Digests) -> io::Result<()> {
    let target = &workshop.target;
    workshop.flush()?;
    if !target.exists() {
        return move_patiently(&workshop.new_files(), target);
    } else if steps.is_empty() {
        return Ok(());
    }
    for Step { name, .. } in steps {
        wait_until_free(&target.join(name)).map_err(|error| named(name, &error))?;
    }
    write_journal(workshop, steps)?;
    let is_ours = |name: &str| wanted.contains_key(name) || steps.iter().any(|step| step.name == name);
    // Windows cannot exchange folders, and could not remove a twin of a file that is open.
    if !cfg!(windows) && make_stand_in(workshop, is_ours).and_then(|()| exchange(&workshop.stand_in(), target)).is_ok()
    {
        take_steps(workshop, steps, &workshop.stand_in())?;
        exchange(&workshop.stand_in(), target)?;
    } else {
        take_steps(workshop, steps, target)?;
    }
    patiently(|| fs::remove_file(workshop.journal()))
}

fn write_journal(workshop: &Workshop, steps: &[Step]) -> io::Result<()> {
    let mut journal = File::create(workshop.journal())?;
    journal.write_all(&serde_json::to_vec(steps)?)?;
    journal.sync_data()
}

/// A twin of a folder that holds nothing but our files, as a package's does. While the folder is changed out of sight,
/// the twin holds its place, so that even a kill leaves the old files whole.
fn make_stand_in(workshop: &Workshop, is_ours: impl Fn(&str) -> bool) -> io::Result<()> {
    let twin = workshop.stand_in();
    fs::create_dir(&twin)?;
    for entry in fs::read_dir(&workshop.target)? {
        let entry = entry?;
        if !entry.file_name().to_str().is_some_and(&is_ours) {
            return Err(io::ErrorKind::Unsupported.into());
        }
        fs::hard_link(entry.path(), twin.join(entry.file_name()))?;
    }
    fs::set_permissions(twin, workshop.target.metadata()?.permissions())
}

fn take_steps(workshop: &Workshop, steps: &[Step], folder: &Path) -> io::Result<()> {
    for Step { name, .. } in steps.iter().rev() {
        if is_there(&folder.join(name)) {
            move_file(name, folder, &workshop.old_files())?;
        }
    }
    for Step { name, new } in steps {
        match new {
            Some(_) => move_file(name, &workshop.new_files(), folder)?,
            None => remove_emptied_folders(name, folder),
        }
    }
    Ok(())
}

/// Takes back the steps of a swap that did not finish. A file that someone has written since stays.
pub(super) fn undo(workshop: &Workshop) -> io::Result<()> {
    let Some(journal) = read_if_there(&workshop.journal())? else { return Ok(()) };
    // A journal that is cut short was written before any step was taken.
    let mut steps: Vec<Step> = serde_json::from_slice(&journal).unwrap_or_default();
    // It may have come with a download.
    steps.retain(|step| is_inside(&step.name));
    let target = &workshop.target;
    for Step { name, new } in steps.iter().rev() {
        let was_moved_in = new.is_some() && !is_there(&workshop.new_files().join(name));
        if was_moved_in && digest_of(name, target)? == *new {
            move_file(name, target, &workshop.new_files())?;
            remove_emptied_folders(name, target);
        }
    }
    for Step { name, .. } in &steps {
        if is_there(&workshop.old_files().join(name)) && !is_there(&target.join(name)) {
            move_file(name, &workshop.old_files(), target)?;
        }
    }
    patiently(|| fs::remove_file(workshop.journal()))
}

/// None if there is no such file.
fn digest_of(name: &str, folder: &Path) -> io::Result<Option<String>> {
    let path = folder.join(name);
    if !path.is_file() {
        return Ok(None);
    }
    let bytes = read_if_there(&path).map_err(|error| named(name, &error))?;
    Ok(bytes.as_deref().map(sha256))
}

/// Unlike `exists`, this is true of a broken link too.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn move_file(name: &str, from: &Path, to: &Path) -> io::Result<()> {
    let destination = to.join(name);
    fs::create_dir_all(destination.parent().unwrap_or(to)).map_err(|error| named(name, &error))?;
    move_patiently(&from.join(name), &destination).map_err(|error| named(name, &error))
}

fn named(name: &str, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{name}: {error}"))
}

fn remove_emptied_folders(name: &str, root: &Path) {
    let parents = Path::new(name).ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty());
    for parent in parents {
        if fs::remove_dir(root.join(parent)).is_err() {
            return;
        }
    }
}

/// Swaps two folders in one step.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use tempfile::TempDir;

    use super::*;

    /// A folder with the files `kept` and `gone`, and the steps that replace one, remove the other and add `deep/added`.
    fn about_to_swap(root: &TempDir) -> (Workshop, Vec<Step>) {
        let target = root.path().join("map");
        fs::create_dir(&target).unwrap();
        fs::write(target.join("kept"), "old").unwrap();
        fs::write(target.join("gone"), "old").unwrap();
        let workshop = Workshop::open(&target).unwrap();
        let mut steps = vec![Step { name: "gone".into(), new: None }];
        for name in ["deep/added", "kept"] {
            workshop.stage(name, b"new").unwrap();
            steps.push(Step { name: name.into(), new: Some(sha256(b"new")) });
        }
        (workshop, steps)
    }

    fn files(root: &TempDir) -> BTreeMap<String, String> {
        let entries = fs::read_dir(root.path().join("map")).unwrap().map(Result::unwrap);
        let file = |entry: fs::DirEntry| {
            (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap_or_default())
        };
        entries.map(file).collect()
    }

    #[track_caller]
    fn assert_as_before(root: &TempDir) {
        assert_eq!(files(root), [("gone".into(), "old".into()), ("kept".into(), "old".into())].into());
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_swap_that_fails_half_way_is_undone() {
        let root = TempDir::new().unwrap();
        let (workshop, steps) = about_to_swap(&root);
        // With this in it, the folder gets no stand-in.
        fs::write(workshop.target.join("mine"), "").unwrap();
        fs::remove_file(workshop.new_files().join("kept")).unwrap();
        assert!(put_in_place(&workshop, &steps, &Digests::new()).is_err());
        drop(workshop);
        fs::remove_file(root.path().join("map/mine")).unwrap();
        assert_as_before(&root);
    }

    #[test]
    fn a_swap_that_is_killed_after_any_step_is_undone_by_the_next_run() {
        for taken in 0..=3 {
            let root = TempDir::new().unwrap();
            let (workshop, steps) = about_to_swap(&root);
            write_journal(&workshop, &steps).unwrap();
            take_steps(&workshop, &steps[..taken], &workshop.target).unwrap();
            workshop.die();
            drop(Workshop::open(&root.path().join("map")).unwrap());
            assert_as_before(&root);
        }
    }

    #[test]
    fn undoing_spares_what_was_written_after_the_kill() {
        let root = TempDir::new().unwrap();
        let (workshop, steps) = about_to_swap(&root);
        write_journal(&workshop, &steps).unwrap();
        take_steps(&workshop, &steps, &workshop.target).unwrap();
        workshop.die();
        fs::write(root.path().join("map/kept"), "mine").unwrap();
        drop(Workshop::open(&root.path().join("map")).unwrap());
        assert_eq!(files(&root)["kept"], "mine");
    }

    #[test]
    fn a_journal_moves_nothing_outside_the_folder() {
        let root = TempDir::new().unwrap();
        let (workshop, _) = about_to_swap(&root);
        fs::write(root.path().join("mine"), "mine").unwrap();
        write_journal(&workshop, &[Step { name: "../mine".into(), new: Some(sha256(b"mine")) }]).unwrap();
        drop(workshop);
        assert!(root.path().join("mine").exists());
    }

    #[test]
    fn read_only_files_are_replaced_and_leave_nothing_behind() {
        let root = TempDir::new().unwrap();
        let (workshop, steps) = about_to_swap(&root);
        let mut permissions = workshop.target.join("kept").metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(workshop.target.join("kept"), permissions).unwrap();
        put_in_place(&workshop, &steps, &Digests::new()).unwrap();
        drop(workshop);
        assert_eq!(files(&root)["kept"], "new");
        assert_eq!(fs::read_dir(root.path()).unwrap().count(), 1);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn behind_a_stand_in_the_old_files_are_whole_at_every_moment() {
        let root = TempDir::new().unwrap();
        let (workshop, steps) = about_to_swap(&root);
        let before = files(&root);
        write_journal(&workshop, &steps).unwrap();
        make_stand_in(&workshop, |_| true).unwrap();
        exchange(&workshop.stand_in(), &workshop.target).unwrap();
        take_steps(&workshop, &steps, &workshop.stand_in()).unwrap();
        workshop.die();
        assert_eq!(files(&root), before);
        drop(Workshop::open(&root.path().join("map")).unwrap());
        assert_as_before(&root);
    }

    #[cfg(windows)]
    #[test]
    fn while_another_program_holds_what_a_kill_left_the_old_files_are_kept() {
        use std::os::windows::fs::OpenOptionsExt;
        for held in [".map.writing/journal.json", "map/kept"] {
            let root = TempDir::new().unwrap();
            let (workshop, steps) = about_to_swap(&root);
            write_journal(&workshop, &steps).unwrap();
            take_steps(&workshop, &steps, &workshop.target).unwrap();
            workshop.die();
            let held = File::options().read(true).share_mode(0).open(root.path().join(held)).unwrap();
            let error = Workshop::open(&root.path().join("map")).unwrap_err();
            assert!(error.to_string().contains("another program has it open"), "{error}");
            drop(held);
            drop(Workshop::open(&root.path().join("map")).unwrap());
            assert_as_before(&root);
        }
    }
}
