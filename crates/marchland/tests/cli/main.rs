//! The command line, on small parts of the embedded Earth.

mod desk;
mod downloads;
mod edits;
mod godot;
mod grow;
mod help;
mod history;
mod merge;
mod packages;
mod recipes;
mod route;
mod shapes;
