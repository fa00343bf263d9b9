//! The command line, on small parts of the embedded Earth.

mod desk;
mod godot;
mod downloads;
mod edits;
mod grow;
mod history;
mod merge;
mod packages;
mod recipes;
mod shapes;
mod route;
