//! The command line, on small parts of the embedded Earth.

mod classes;
mod desk;
mod downloads;
mod drawn;
mod edits;
mod examples;
mod flat_shapes;
mod format_1;
mod godot;
mod golden;
mod grow;
mod help;
mod history;
mod idle;
mod init_images;
mod init_shapes;
mod merge;
mod own_data;
mod packages;
mod painted;
mod recipes;
mod route;
mod shape_faults;
mod shapes;
mod units;
mod writing;
