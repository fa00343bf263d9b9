//! What the files of several games have in common.

mod countries;
mod map_folder;
mod scripts;
mod tables;

pub(crate) use self::countries::colour_for;
pub(super) use self::countries::{colour_of, country_files, country_histories};
pub(super) use self::map_folder::{MapFolder, lay_out, wasteland};
pub(super) use self::scripts::{
    file_name, is_script_or_locators, listed, locators, read_towns, roles_of_a_key, sounds_like_a_province,
};
pub(crate) use self::tables::BARRIER;
pub(super) use self::tables::definitions;
