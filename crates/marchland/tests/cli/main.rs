//! The command line, on small parts of the embedded Earth.

mod desk;
mod downloads;
mod drawn;
mod edits;
mod examples;
mod format_1;
mod godot;
mod golden;
mod grow;
mod help;
mod history;
mod idle;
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
